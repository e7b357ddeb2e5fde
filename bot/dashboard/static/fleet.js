// The whole fleet: its table, which the bot sends in order of time left to live, its talk, likings and news.
import { byId, list, make, write } from "./dom.js";
import { icon } from "./icons.js";
import { coatOf } from "./markers.js";
import { newBar, showHeading, showLikes } from "./panels.js";
import { newEntry } from "./story.js";
import { ago, clamp, condition, duration, isStale, label, verdict } from "./words.js";

export function showFleetHeading({ residents }, silence) {
  const counts = new Map();
  for (const resident of residents) {
    const { words } = condition(resident, silence);
    counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  const about = [...counts].map(([words, count]) => `${words}: ${count}`);
  showHeading({ name: `${residents.length} residents`, about });
}

export function showFleet({ residents, needs }, silence) {
  if (!byId("columns").children.length) byId("columns").append(...newColumns(needs));
  const passportOf = (resident) => resident.passport;
  list(byId("members"), residents, passportOf, (resident) => newRow(resident, needs), (row, resident) => {
    const { tone, words } = condition(resident, silence);
    const isOld = !resident.fate && isStale(resident, silence) && resident.hours_to_live !== null;
    const age = isOld && `These figures are ${duration(resident.unheard_seconds + silence)} old.`;
    row.dataset.tone = tone;
    row.classList.toggle("troubled", resident.troubles.length > 0);
    row.classList.toggle("old", isOld || Boolean(resident.fate));
    write(row.querySelector("a"), resident.name);
    write(row.querySelector(".pill"), words);
    write(row.querySelector(".left"), timeLeft(resident));
    row.querySelectorAll(".need").forEach((cell, index) => showNeed(cell, needs[index], resident));
    write(row.querySelector(".wallet"), resident.wallet ?? "–");
    write(row.querySelector(".doing b"), resident.fate ? "" : label(resident.activity));
    write(row.querySelector(".where"), resident.where ?? "");
    write(row.querySelector(".reason"), [age, resident.troubles[0] ?? label(resident.reason)].filter(Boolean).join(" "));
  });
  const sociable = residents.filter((resident) => resident.likes?.length);
  sociable.sort((a, b) => a.name.localeCompare(b.name) || a.passport.localeCompare(b.passport));
  const newLiker = () => make("li", {}, make("b"), make("div", { class: "chips" }), make("small"));
  list(byId("friendships"), sociable, passportOf, newLiker, (row, resident) => {
    write(row.firstChild, resident.name);
    showLikes(row.children[1], resident.likes);
    const explained = resident.likes.findLast((like) => like.reason && like.feeling === "dislikes") ?? resident.likes.find((like) => like.reason);
    write(row.lastChild, explained ? `${explained.name}: “${explained.reason}”` : "");
  });
}

export function showTownStory({ lines, timeline }, now) {
  const newLine = ({ speaker, name, to, text }) => {
    const who = make("b", {}, name || "Somebody");
    who.style.color = coatOf(speaker);
    const heading = make("div", {}, who, make("span", {}, to ? `to ${to}` : "aloud"), make("time"));
    return make("li", {}, heading, make("p", {}, text));
  };
  const showAge = (row, { time }) => write(row.querySelector("time"), ago(now - time));
  list(byId("town-lines"), lines.toReversed(), JSON.stringify, newLine, showAge);
  list(byId("news"), timeline.toReversed(), JSON.stringify, (entry) => newEntry(entry), showAge);
}

function timeLeft({ hours_to_live: hours, condition }) {
  if (hours === null || condition === "gone") return "–";
  return hours >= 10 ? `${Math.round(hours)} h` : duration(hours * 3600);
}

function showNeed(cell, need, resident) {
  const level = resident.needs[need.name];
  cell.dataset.tone = level === undefined ? "" : verdict(need, level).tone;
  write(cell.querySelector("span"), level === undefined ? "–" : Math.round(level));
  cell.querySelector("i").style.width = `${clamp(level ?? 0, 0, 100)}%`;
}

function newColumns(needs) {
  return [
    make("th", { class: "member" }, "Resident"),
    make("th", { class: "state" }, "State"),
    make("th", { class: "left", title: "With no more food, drink or talk", "aria-sort": "ascending" }, "Time left"),
    ...needs.map(({ name }) => make("th", { class: "need" }, label(name))),
    make("th", { class: "wallet" }, "QUID"),
    make("th", { class: "doing" }, "Doing"),
  ];
}

function newRow({ passport }, needs) {
  const href = `#${encodeURIComponent(passport)}`;
  const row = make(
    "tr",
    {},
    make("td", { class: "member" }, make("a", { href, "data-passport": passport }), make("small", {}, passport)),
    make("td", { class: "state" }, make("span", { class: "pill" })),
    make("td", { class: "left" }),
    ...needs.map(({ name }) => make("td", { class: "need", title: label(name) }, icon(name), make("span"), newBar())),
    make("td", { class: "wallet" }),
    make("td", { class: "doing" }, make("b"), " ", make("span", { class: "where" }), make("p", { class: "reason" })),
  );
  row.onclick = () => (location.hash = href);
  return row;
}
