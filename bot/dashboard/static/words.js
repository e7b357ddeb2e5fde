// How figures and names are put to the reader.

const STALE_AFTER = 5;
const CONDITIONS = { ok: "Doing well", warning: "Needs a look", danger: "In danger", unheard: "Offline" };
const FATES = { death: "Dead", departed: "Departed", gone: "Gone", locked_out: "Locked out" };

// `silence` is the seconds for which the bot itself has not answered.
export function isStale(resident, silence) {
  return silence > 0 || resident.condition === "unheard" || resident.unheard_seconds > STALE_AFTER;
}

export function condition(resident, silence) {
  if (resident.fate) return { tone: resident.condition, words: FATES[resident.fate] };
  if (silence) return { tone: "gone", words: "Unknown" };
  if (resident.condition === "ok" && resident.hours_to_live === null) return { tone: "gone", words: "Starting" };
  const tone = resident.condition !== "danger" && isStale(resident, 0) ? "unheard" : resident.condition;
  return { tone, words: resident.paused && tone === "ok" ? "Paused" : CONDITIONS[tone] };
}

// From pairs of a key and a name. The second Sam is "Sam (2)".
export function distinctNames(pairs) {
  const [names, counts] = [new Map(), new Map()];
  for (const [key, given] of pairs) {
    if (names.has(key)) continue;
    const name = given || "Somebody";
    counts.set(name, (counts.get(name) ?? 0) + 1);
    names.set(key, counts.get(name) > 1 ? `${name} (${counts.get(name)})` : name);
  }
  return names;
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export function label(name) {
  const spaced = String(name ?? "").replaceAll("_", " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return `${Math.floor(seconds)} s`;
  if (hours < 1) return `${minutes} min`;
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days`;
}

export function ago(seconds) {
  if (seconds < 5) return "now";
  return seconds < 3600 || seconds >= 48 * 3600 ? duration(seconds) : `${(seconds / 3600).toFixed(1)} h`;
}

export const twoDigits = (value) => String(Math.floor(value)).padStart(2, "0");

export function stopwatch(seconds) {
  return `${Math.floor(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
}

// Judged by the distance from the bad end, which for the bladder is the top.
export function verdict(need, level) {
  const room = (value) => (need.inverted ? 100 - value : value);
  if (room(level) < room(need.act_when))
    return { tone: "bad", word: need.inverted ? "bursting" : "critical" };
  if (room(level) < room(need.act_when) + (need.name === "health" ? 40 : 15))
    return { tone: "warn", word: need.inverted ? "filling" : "low" };
  return { tone: "good", word: "fine" };
}
