// The panels that show the present: who it is, its needs and belongings, and its ranking.
import { byId, list, make, write } from "./dom.js";
import { CONDITIONS, clamp, duration, label, verdict } from "./words.js";

const DIAL = "M13.6 56.4A29 29 0 1 1 54.4 56.4";

export function showHeading({ name, about, condition, troubles = [] }) {
  write(byId("name"), name);
  write(byId("about"), about.filter(Boolean).join("  ·  "));
  document.title = name === "otra-bot" ? name : `${name} · otra-bot`;
  byId("condition").hidden = !condition;
  byId("condition").dataset.tone = byId("troubles").dataset.tone = condition ?? "";
  write(byId("condition"), CONDITIONS[condition] ?? "");
  list(byId("troubles"), troubles, String, (text) => make("li", {}, text));
}

export function showResidentHeading(scene, replay) {
  const policy = scene.me?.rescued ? `${scene.policy}, with the lifeguard in charge` : scene.policy;
  showHeading({
    ...scene,
    about: [replay?.title, scene.passport, policy, scene.me && `in the city ${duration(scene.age)}`],
  });
}

export function showBody(scene, needs) {
  list(
    byId("gauges"),
    needs,
    (need) => need.name,
    newGauge,
    (gauge, need) => {
      const level = scene.needs[need.name];
      const isFalling = need.name === "health" && scene.me.losing_health;
      const { tone, word } = isFalling ? { tone: "bad", word: "falling" } : verdict(need, level);
      gauge.dataset.tone = tone;
      gauge.setAttribute("aria-valuenow", level);
      gauge.querySelector(".level").style.strokeDasharray = `${clamp(level, 0, 100)} 200`;
      write(gauge.querySelector("text"), Math.round(level));
      write(gauge.querySelector("small"), word);
    },
  );
  write(byId("wallet"), `${scene.wallet} QUID`);
  write(byId("job"), scene.job ? scene.job + (scene.me.on_shift ? ", on shift" : "") : "None");
  list(
    byId("inventory"),
    scene.inventory,
    (item) => item.type,
    () => make("span"),
    (chip, item) => {
      write(chip, `${label(item.type)} ×${item.quantity}`);
    },
  );
}

function newGauge(need) {
  return make(
    "div",
    { class: "gauge", role: "meter", "aria-label": need.name, "data-need": need.name },
    make(
      "svg",
      { class: "dial", viewBox: "0 0 68 68" },
      make("path", { class: "track", d: DIAL }),
      make("path", { class: "level", d: DIAL, pathLength: 100 }),
      make("text", { x: 34, y: 43 }),
    ),
    make("b", {}, label(need.name)),
    make("small"),
  );
}

export const newBar = () => make("div", { class: "bar" }, make("i"));

export function showRanking(scene) {
  const newChoice = (choice) =>
    make(
      "li",
      { class: "choice" },
      make("b", {}, label(choice.behaviour)),
      make("span"),
      make("data"),
      newBar(),
    );
  list(
    byId("ranking"),
    scene.ranking,
    (choice) => choice.behaviour,
    newChoice,
    (row, choice) => {
      row.classList.toggle("chosen", choice.chosen);
      row.classList.toggle("vetoed", !choice.score);
      row.title = choice.reason;
      write(row.querySelector("span"), choice.reason);
      write(row.querySelector("data"), choice.score ? choice.score.toFixed(2) : "–");
      row.querySelector("i").style.width = `${clamp(choice.score * 100, 0, 100)}%`;
    },
  );
}
