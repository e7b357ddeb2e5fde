// The table of everyone. The server sends it worst first.
import { byId, list, make, write } from "./dom.js";
import { icon } from "./icons.js";
import { newBar, showHeading } from "./panels.js";
import { CONDITIONS, clamp, label, verdict } from "./words.js";

export function showFleet({ residents, needs }) {
  const tally = Object.entries(CONDITIONS).map(([condition, words]) => {
    const count = residents.filter((resident) => resident.condition === condition).length;
    return count && `${count} ${condition === "warning" ? "to watch" : words.toLowerCase()}`;
  });
  showHeading({ name: `${residents.length} residents`, about: tally });
  if (!byId("columns").children.length) byId("columns").append(...newColumns(needs));
  list(
    byId("members"),
    residents,
    (resident) => resident.passport,
    (resident) => newRow(resident, needs),
    (row, resident) => {
      row.dataset.tone = resident.condition;
      row.classList.toggle("troubled", resident.troubles.length > 0);
      write(row.querySelector("a"), resident.name);
      write(row.querySelector(".pill"), CONDITIONS[resident.condition]);
      row.querySelectorAll(".need").forEach((cell, index) => showNeed(cell, needs[index], resident));
      write(row.querySelector(".wallet"), resident.wallet ?? "–");
      write(row.querySelector(".doing b"), resident.condition === "gone" ? "" : label(resident.doing));
      write(row.querySelector(".reason"), resident.troubles[0] ?? resident.reason ?? "");
    },
  );
}

function showNeed(cell, need, resident) {
  const level = resident.needs[need.name];
  cell.dataset.tone = level === undefined ? "" : verdict(need, level).tone;
  write(cell.querySelector("span"), level === undefined ? "–" : Math.round(level));
  cell.querySelector("i").style.width = `${clamp(level ?? 0, 0, 100)}%`;
}

function newColumns(needs) {
  const needColumn = ({ name }) =>
    make("th", { class: "need", title: name }, icon(name), make("span", {}, label(name)));
  return [
    make("th", { class: "member" }, "Resident"),
    make("th", { class: "state" }, "Worst first"),
    ...needs.map(needColumn),
    make("th", { class: "wallet" }, "QUID"),
    make("th", { class: "doing" }, "Doing"),
  ];
}

function newRow({ passport }, needs) {
  const href = `#${encodeURIComponent(passport)}`;
  const row = make(
    "tr",
    {},
    make("td", { class: "member" }, make("a", { href }), make("small", {}, passport)),
    make("td", {}, make("span", { class: "pill" })),
    ...needs.map(() => make("td", { class: "need" }, make("span"), newBar())),
    make("td", { class: "wallet" }),
    make("td", { class: "doing" }, make("b"), make("span", { class: "reason" })),
  );
  row.onclick = () => (location.hash = href);
  return row;
}
