// The panels that show the past: the chart of needs, the timeline and the conversations.
import { byId, list, make, write } from "./dom.js";
import { icon } from "./icons.js";
import { ago, distinctNames, duration, label, stopwatch } from "./words.js";

const FAULTS = { plugin: "Its policy's file has a fault.", fault: "The bot met a fault of its own, and worked round it." };

let pickedPerson = null;
let opened = null; // An entry of the timeline, with the lines around it, which may be older than the story's.
let shownPassport = null;

export function pickTalk(entry, lines) {
  [pickedPerson, opened] = [entry.person, { time: entry.time, lines }];
}

// The timeline is one stop for Tab, and the arrows move through it.
byId("timeline").onkeydown = (event) => {
  const entries = [...byId("timeline").querySelectorAll("button, summary")];
  const at = entries.indexOf(event.target);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: entries.length - 1 }[event.key];
  if (!entries[to]) return;
  event.preventDefault();
  entries[to].focus();
};

export function showHistory(scene, story, needs) {
  const samples = [...story.history, [scene.time - scene.unheard_seconds, ...needs.map((need) => scene.needs[need.name])]];
  const span = Math.max(1, scene.time - samples[0][0]);
  // The line breaks where the resident was offline.
  const outages = story.timeline.filter((entry) => entry.kind === "outage" && entry.amount > span / 100);
  const stretches = [[]];
  samples.forEach((sample, index) => {
    const isAfterGap = ({ time }) => index && samples[index - 1][0] < time - 1 && sample[0] >= time - 1;
    if (outages.some(isAfterGap)) stretches.push([]);
    stretches.at(-1).push(sample);
  });
  write(byId("span"), `the last ${duration(span)}`);
  list(
    byId("history"),
    needs,
    (need) => need.name,
    newStrip,
    (strip, need) => {
      const column = needs.indexOf(need) + 1;
      const x = (sample) => (100 - (100 * (scene.time - sample[0])) / span).toFixed(2);
      const curve = (part) => `M${part.map((sample) => `${x(sample)} ${(100 - sample[column]).toFixed(1)}`).join("L")}`;
      const area = (part) => `${curve(part)}V104H${x(part[0])}z`;
      strip.querySelector(".curve").setAttribute("d", stretches.map(curve).join(""));
      strip.querySelector(".area").setAttribute("d", stretches.map(area).join(""));
    },
  );
}

function newStrip(need) {
  const limit = 100 - need.act_when;
  return make(
    "div",
    {
      class: "strip",
      "data-need": need.name,
      title: `It must act before the dotted line, at ${need.act_when}.`,
    },
    icon(need.name),
    make("span", {}, label(need.name)),
    make(
      "svg",
      { class: "plot", viewBox: "0 -6 100 110", preserveAspectRatio: "none" },
      make("path", { class: "area" }),
      make("line", { class: "limit", x1: 0, x2: 100, y1: limit, y2: limit }),
      make("path", { class: "curve" }),
    ),
  );
}

// With `onPick` it is a button.
export function newEntry(entry, onPick) {
  const { kind, tone, name, text } = entry;
  const heading = { decision: name, heard: name || "Somebody", said: entry.person ? `To ${name}` : "Aloud" }[kind];
  const words = [...(heading ? [make("b", {}, heading), " "] : []), text];
  let body = make("p", {}, ...words);
  if (kind in FAULTS) body = make("details", {}, make("summary", {}, FAULTS[kind]), text);
  else if (onPick) body = Object.assign(make("button", {}, ...words), { onclick: () => onPick(entry) });
  return make("li", { class: "happening", "data-tone": tone }, make("time"), body);
}

export function showTimeline({ timeline, more }, { now, isReplay, isSearch, onPick }) {
  const create = (entry) => newEntry(entry, (isReplay || entry.person || entry.tone === "talk") && onPick);
  byId("timeline").dataset.empty = isSearch ? "Nothing matches." : "Nothing has happened yet.";
  byId("timeline").classList.toggle("more", Boolean(more));
  list(byId("timeline"), timeline.toReversed(), JSON.stringify, create, (row, entry) => {
    write(row.firstChild, isReplay ? stopwatch(entry.time) : ago(now - entry.time));
    row.firstChild.title ||= isReplay ? "" : new Date(1000 * entry.time).toLocaleString();
  });
  const entries = [...byId("timeline").querySelectorAll("button, summary")];
  const stop = entries.includes(document.activeElement) ? document.activeElement : entries[0];
  for (const entry of entries) entry.tabIndex = entry === stop ? 0 : -1;
}

// It follows the latest line, until the reader picks somebody.
export function showConversations(scene, story, now) {
  if (scene.passport !== shownPassport) [shownPassport, pickedPerson, opened] = [scene.passport, null, null];
  const known = new Map([...(opened?.lines ?? []), ...story.lines].map((line) => [line.time, line]));
  const oldestFirst = [...known.values()].sort((a, b) => a.time - b.time);
  const newestFirst = oldestFirst.toReversed();
  const names = distinctNames(oldestFirst.map((line) => [line.person, line.person ? line.name : "Aloud"]));
  const people = [...new Set(newestFirst.map((line) => line.person))];
  const isFollowing = !names.has(pickedPerson);
  const shown = isFollowing ? people[0] : pickedPerson;
  list(byId("people"), isFollowing ? people : [null, ...people], String, () => make("button"), (button, person) => {
    write(button, person === null ? "← Latest" : names.get(person));
    button.setAttribute("aria-pressed", person === shown);
    button.onclick = () => {
      if (person === null) button.nextSibling.focus();
      [pickedPerson, opened] = [person, null];
      showConversations(scene, story, now);
    };
  });
  const newLine = (line) =>
    make("li", { class: line.kind === "said" ? "line mine" : "line" }, make("p", {}, line.text), make("time"));
  const lines = newestFirst.filter((line) => line.person === shown);
  list(byId("lines"), lines, (line) => `${line.time} ${line.text}`, newLine, (row, line) => {
    // In a replay, the rest of a conversation that was opened is still to come.
    write(row.lastChild, line.time > now + 1 ? "later" : ago(now - line.time));
    row.classList.toggle("opened", line.time === opened?.time);
    if (line.time !== opened?.time || opened.wasShown) return;
    opened.wasShown = true;
    requestAnimationFrame(() => row.scrollIntoView({ block: "nearest" }));
  });
}
