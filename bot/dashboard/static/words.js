// How figures and names are put to the reader.

export const CONDITIONS = {
  ok: "Doing well",
  warning: "Watch",
  danger: "In danger",
  unheard: "Unheard",
  gone: "Gone",
};

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export function label(name) {
  const spaced = String(name ?? "")
    .replaceAll("_", " ")
    .replace(/\bubi\b/, "UBI");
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
  if (seconds > 1e10) return "";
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
  if (room(level) <= room(need.act_when))
    return { tone: "bad", word: need.inverted ? "bursting" : "critical" };
  if (room(level) < room(need.act_when) + 15)
    return { tone: "warn", word: need.inverted ? "filling" : "low" };
  return { tone: "good", word: "fine" };
}
