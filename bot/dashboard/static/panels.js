// The panels that show the present: who it is, its needs and belongings, and its ranking.
import { byId, list, make, write } from "./dom.js";
import { clamp, condition, duration, isStale, label, verdict } from "./words.js";

const DIAL = "M13.6 56.4A29 29 0 1 1 54.4 56.4";

export function showHeading({ name, about, title = name, state, troubles = [], tone = state?.tone }) {
  write(byId("name"), name);
  write(byId("about"), about.filter(Boolean).join("  ·  "));
  document.title = title === "otra-bot" ? title : `${title} · otra-bot`;
  byId("condition").hidden = !state;
  byId("condition").dataset.tone = state?.tone ?? "";
  byId("troubles").dataset.tone = tone ?? "";
  write(byId("condition"), state?.words ?? "");
  list(byId("troubles"), troubles, String, (text) => make("li", {}, text));
}

export function showResidentHeading(scene, replay, silence) {
  const policy = scene.me?.rescued ? `${scene.policy}, with the lifeguard in charge` : scene.policy;
  const state = condition(scene, silence);
  const left = scene.condition === "danger" && `${duration(scene.hours_to_live * 3600)} left without help`;
  showHeading({
    name: scene.name,
    title: `${state.tone === "ok" ? "" : `${state.words}: `}${scene.name} ${scene.passport}`,
    about: [replay?.title, scene.passport, policy, scene.me && `in the city ${duration(scene.age)}`, scene.me && left],
    state,
    troubles: scene.troubles,
    tone: scene.condition === "gone" ? "bad" : scene.condition,
  });
}

export function showCaption(scene, silence) {
  const doing = `${isStale(scene, silence) ? "Last seen: " : ""}${label(scene.activity)}`;
  const why = scene.fate ? [scene.where] : [scene.reason, scene.where, scene.me.wanted && "wanted by the police"];
  byId("caption").hidden = false;
  write(byId("doing"), scene.fate ? condition(scene).words : doing);
  write(byId("why"), why.filter(Boolean).join(" · "));
}

export function showLikes(container, likes) {
  const words = ({ feeling, name }) => ({ friend: `♥ ${name}`, likes: name, dislikes: `dislikes ${name}` })[feeling];
  list(container, likes, JSON.stringify, (like) => make("span", { class: like.feeling, title: like.reason }, words(like)));
}

export function showBody(scene, needs) {
  list(
    byId("gauges"),
    needs,
    (need) => need.name,
    newGauge,
    (gauge, need) => {
      const level = scene.needs[need.name];
      const isFalling = need.name === "health" && scene.me.losing_health && !scene.fate;
      const { tone, word } = isFalling ? { tone: "bad", word: "falling" } : verdict(need, level);
      gauge.dataset.tone = tone;
      gauge.setAttribute("aria-valuenow", level);
      gauge.querySelector(".level").style.strokeDasharray = `${clamp(level, 0, 100)} 200`;
      write(gauge.querySelector("text"), Math.round(level));
      write(gauge.querySelector("small"), word);
    },
  );
  showLikes(byId("likes"), scene.likes);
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
      make("b", {}, label(choice.activity)),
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
      write(row.querySelector("span"), choice.reason);
      write(row.querySelector("data"), choice.score ? choice.score.toFixed(2) : "–");
      row.querySelector("i").style.width = `${clamp(choice.score * 100, 0, 100)}%`;
    },
  );
}
