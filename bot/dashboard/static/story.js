// The panels that show the past: the chart of needs, the timeline and the conversations.
import { byId, list, make, write } from "./dom.js";
import { icon } from "./icons.js";
import { ago, duration, label } from "./words.js";

const BAD = ["refused", "death", "gone", "plugin", "fault", "no_supplies", "stuck", "token_refused", "relay_stuck"];
const GOOD = [
  "connected",
  "lifeguard_done",
  "prison_release",
  "gift_received",
  "token_renewed",
  "relay_resumed",
];
const PLAIN = ["decision", "arrangement", "narration", "policy", "hint", "dry_run"];

let pickedPerson = null;

export function showHistory(scene, story, needs) {
  const samples = [...story.history, [scene.time, ...needs.map((need) => scene.needs[need.name])]];
  const span = Math.max(1, scene.time - samples[0][0]);
  write(byId("span"), `the last ${duration(span)}`);
  list(
    byId("history"),
    needs,
    (need) => need.name,
    newStrip,
    (strip, need) => {
      const column = needs.indexOf(need) + 1;
      const x = (sample) => (100 - (100 * (scene.time - sample[0])) / span).toFixed(2);
      const curve = `M${samples.map((sample) => `${x(sample)} ${(100 - sample[column]).toFixed(1)}`).join("L")}`;
      strip.querySelector(".curve").setAttribute("d", curve);
      strip.querySelector(".area").setAttribute("d", `${curve}V104H${x(samples[0])}z`);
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

function toneOf(kind) {
  if (PLAIN.includes(kind)) return "";
  if (GOOD.includes(kind)) return "good";
  return BAD.includes(kind) ? "bad" : "warn";
}

export function showTimeline(scene, story) {
  const newEntry = ({ kind, title, text }) =>
    make(
      "li",
      { class: "happening", "data-tone": toneOf(kind) },
      make("time"),
      make("p", {}, make("b", {}, label(title)), text),
    );
  list(byId("timeline"), story.timeline.toReversed(), JSON.stringify, newEntry, (row, entry) => {
    write(row.querySelector("time"), ago(scene.time - entry.time));
  });
}

// It follows whoever spoke last, until the reader picks somebody.
export function showConversations(scene, story) {
  const newestFirst = story.lines.toReversed();
  const names = new Map();
  for (const line of newestFirst) {
    if (!names.get(line.person_id)) names.set(line.person_id, line.person_id ? line.name : "Aloud");
  }
  const people = [...names.keys()];
  const shown = names.has(pickedPerson) ? pickedPerson : (people.find(Boolean) ?? people[0]);
  list(
    byId("people"),
    people,
    String,
    () => make("button"),
    (button, person) => {
      write(button, names.get(person) || "Somebody");
      button.setAttribute("aria-pressed", person === shown);
      button.onclick = () => {
        pickedPerson = person === pickedPerson ? null : person;
        showConversations(scene, story);
      };
    },
  );
  const newLine = (line) =>
    make("li", { class: line.mine ? "line mine" : "line" }, make("p", {}, line.text), make("time"));
  const lines = newestFirst.filter((line) => line.person_id === shown);
  list(byId("lines"), lines, JSON.stringify, newLine, (row, line) => {
    write(row.querySelector("time"), ago(scene.time - line.time));
  });
}
