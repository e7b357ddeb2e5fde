// The open tasks and, for a page that has the secret, the means to give and cancel them.
import { giveTask, hasSecret } from "./api.js";
import { byId, list, make, write } from "./dom.js";
import { distinctNames, label } from "./words.js";

let resident = null;
let outcome = null;

async function give(task) {
  const { passport } = resident;
  const { status, reason, text } = await giveTask(passport, task);
  const isTaken = status === "accepted" || status === "done";
  const words = isTaken ? [text, reason].filter(Boolean).join(": ") : `Not done: ${reason}`;
  outcome = { passport, tone: isTaken ? "" : "bad", words: status === "accepted" ? "" : label(words), at: Date.now() };
  return isTaken;
}

byId("say").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("line").value;
  byId("line").value = "";
  if (!(await give({ kind: "say", text, to: byId("hearer").value || null }))) byId("line").value ||= text;
};
byId("go").onsubmit = (event) => {
  event.preventDefault();
  give({ kind: "go", target: byId("target").value });
};
byId("pause").onclick = () => give({ kind: resident.paused ? "resume" : "pause" });

// A list in use is left alone, and what is picked stays picked, so that a task never goes astray.
function offer(select, options) {
  if (document.activeElement === select) return;
  const picked = select.value;
  const kept = picked && !options.some(([value]) => value === picked) ? [[picked, select.selectedOptions[0].text]] : [];
  const newOption = ([value]) => make("option", { value });
  list(select, [...options, ...kept], ([value]) => value, newOption, (option, [, words]) => write(option, words));
  select.value = picked;
}

export function showControls(scene, overview, silence) {
  if (resident?.passport !== scene.passport) byId("hearer").value = byId("target").value = "";
  resident = scene;
  const mayControl = overview.may_control && !scene.fate && !silence;
  byId("controls").hidden = !mayControl;
  write(byId("pause"), scene.paused ? "Resume" : "Pause");

  const living = scene.people.filter((person) => !person.dead).sort((a, b) => a.key.localeCompare(b.key));
  const names = distinctNames(living.map((person) => [person.id, person.name]));
  const people = [...names].sort((a, b) => a[1].localeCompare(b[1]));
  const places = scene.city.buildings.map(({ id, name }) => [id, name]);
  const wild = [...new Set(scene.city.nodes.map(({ kind }) => kind))].map((kind) => [kind, label(kind)]);
  offer(byId("hearer"), [["", "to all"], ...people.map(([id, name]) => [id, `to ${name}`])]);
  offer(byId("target"), [["", "A place or person"], ...places, ...wild, ...people]);

  const newTask = ({ id, text }) => {
    const cancel = make("button", { "aria-label": `Cancel: ${text}`, title: "Cancel" }, "×");
    cancel.onclick = () => {
      byId("pause").focus();
      give({ kind: "cancel", id });
    };
    return make("li", {}, label(text), cancel);
  };
  list(byId("open"), scene.tasks, JSON.stringify, newTask, (chip) => (chip.lastChild.hidden = !mayControl));

  const isRecent = outcome?.passport === scene.passport && Date.now() - outcome.at < 15000 && outcome.words;
  const isLocked = !overview.may_control && !overview.replay && !scene.fate;
  const link = hasSecret() ? "the new link" : "the link";
  const standing = [
    scene.paused && "Paused: it does only what keeps it alive.",
    isLocked && `Read-only. To direct it, open ${link} that the bot printed at its start.`,
  ];
  write(byId("outcome"), isRecent ? outcome.words : standing.filter(Boolean).join(" "));
  byId("outcome").dataset.tone = isRecent ? outcome.tone : "";
  byId("tasks").hidden = !mayControl && !scene.tasks.length && !byId("outcome").textContent;
}
