// Asks the server for what is on show, a few times a second, and keeps asking when there is no answer.
import { byId, write } from "./dom.js";
import { showFleet } from "./fleet.js";
import { CityView } from "./map.js";
import { showBody, showHeading, showRanking, showResidentHeading } from "./panels.js";
import { showConversations, showHistory, showTimeline } from "./story.js";
import { Transport } from "./transport.js";

const SCENE_MS = 250;
const OVERVIEW_MS = 1000;
const PATIENCE_MS = 5000;

const map = new CityView();
const transport = new Transport(() => hurry());
const cache = new Map();
let run = null;
let isHurried = false;
let wake = () => {};

function hurry() {
  isHurried = true;
  wake();
}

async function ask(part, query = {}) {
  const response = await fetch(`api/${part}?${new URLSearchParams(query)}`, {
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.headers.get("X-Otra-Run") !== run) {
    run = response.headers.get("X-Otra-Run");
    cache.clear();
  }
  if (!response.ok) throw new Error(`${part}: HTTP ${response.status}`);
  return response.json();
}

async function askIfChanged(part, version, query) {
  if (cache.get(part)?.version !== version) {
    const data = await ask(part, query);
    cache.set(part, { version, data });
  }
  return cache.get(part).data;
}

let replayRun = null;

// A recording's overview never changes.
async function overviewNow() {
  if (cache.get("overview")?.data.replay) return cache.get("overview").data;
  const overview = await askIfChanged("overview", Math.floor(performance.now() / OVERVIEW_MS));
  if (replayRun !== run) transport.load(overview.replay);
  replayRun = run;
  return overview;
}

function reveal(page) {
  for (const id of ["resident", "fleet", "waiting"]) byId(id).hidden = id !== page;
}

async function refresh() {
  const overview = await overviewNow();
  const { residents, needs, replay } = overview;
  const picked = residents.find(({ passport }) => `#${encodeURIComponent(passport)}` === location.hash);
  const resident = residents.length === 1 ? residents[0] : picked;
  byId("everyone").hidden = !resident || residents.length === 1;
  if (resident) {
    await showResident({ resident: resident.passport, step: transport.step }, needs, replay);
  } else if (residents.length) {
    reveal("fleet");
    showFleet(overview);
  } else {
    reveal("waiting");
    showHeading({ name: "otra-bot", about: [] });
  }
  return replay;
}

async function showResident(query, needs, replay) {
  const scene = await ask("scene", query);
  if (!scene.me) {
    showResidentHeading(scene, replay);
    return reveal("waiting");
  }
  const story = await askIfChanged("story", `${query.resident} ${scene.story}`, query);
  const ground = await askIfChanged("ground", String(scene.city.ground), query);
  reveal("resident");
  showResidentHeading(scene, replay);
  showBody(scene, needs);
  showRanking(scene);
  showHistory(scene, story, needs);
  showTimeline(scene, story);
  showConversations(scene, story);
  map.show(scene, story.lines, ground, replay && transport.pace);
}

function showLink(text, tone) {
  write(byId("link"), text);
  byId("link").dataset.tone = tone;
  document.body.classList.toggle("cut-off", tone === "bad");
}

addEventListener("hashchange", hurry);
document.addEventListener("visibilitychange", hurry);

for (;;) {
  let pause = OVERVIEW_MS;
  isHurried = false;
  try {
    if (!document.hidden) {
      const replay = await refresh();
      showLink(replay ? "Replay" : "Live", replay ? "" : "good");
      if (!replay) pause = SCENE_MS;
    }
  } catch (error) {
    console.warn(error);
    showLink("Reconnecting", "bad");
  }
  if (!isHurried) await new Promise((resolve) => setTimeout((wake = resolve), pause));
}
