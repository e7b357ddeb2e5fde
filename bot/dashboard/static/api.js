// Talks to the bot. The secret is taken out of the address at once, so that a copied link is read-only.

const PATIENCE_MS = 5000;
const TASK_PATIENCE_MS = 25000;

const cache = new Map();
export let run = null;

function takeSecret() {
  const secret = location.hash.match(/^#control=([\w-]*)/)?.[1];
  if (secret === undefined) return;
  sessionStorage.setItem("secret", secret);
  history.replaceState(null, "", location.pathname);
  cache.delete("overview");
}
takeSecret();
addEventListener("hashchange", takeSecret);

export const hasSecret = () => sessionStorage.getItem("secret") !== null;

function call(part, query, patience, options = {}) {
  return fetch(`api/${part}?${new URLSearchParams(query)}`, {
    headers: { "X-Otra-Secret": sessionStorage.getItem("secret") ?? "" },
    signal: AbortSignal.timeout(patience),
    ...options,
  });
}

export async function ask(part, query = {}) {
  const response = await call(part, query, PATIENCE_MS);
  if (response.headers.get("X-Otra-Run") !== run) {
    run = response.headers.get("X-Otra-Run");
    cache.clear();
  }
  if (!response.ok) throw new Error(`${part}: HTTP ${response.status}`);
  return response.json();
}

export async function askIfChanged(part, version, query) {
  if (cache.get(part)?.version !== version) {
    const data = await ask(part, query);
    cache.set(part, { version, data });
  }
  return cache.get(part).data;
}

export async function giveTask(resident, task) {
  try {
    const response = await call("task", { resident }, TASK_PATIENCE_MS, { method: "POST", body: JSON.stringify(task) });
    return response.ok ? await response.json() : { status: "refused", reason: await response.text() };
  } catch {
    return { status: "refused", reason: "The bot is not answering." };
  }
}

// The bot answers this as it stops. One tab asks for all, since a browser allows a site few connections.
export function whenItEnds(listener) {
  const tabs = new BroadcastChannel("ending");
  tabs.onmessage = ({ data }) => listener(data);
  navigator.locks.request("ending", async () => {
    for (;;) {
      try {
        const response = await fetch("api/ending");
        const ending = { ...(await response.json()), run: response.headers.get("X-Otra-Run") };
        tabs.postMessage(ending);
        listener(ending);
      } catch {
        // It is not running, and may be started again.
      }
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  });
}
