// Asks the bot for what is on show, a few times a second, and keeps asking when there is no answer.
import { ask, askIfChanged, run, whenItEnds } from "./api.js";
import { showControls } from "./controls.js";
import { byId, write } from "./dom.js";
import { showFleet, showFleetHeading, showTownStory } from "./fleet.js";
import { CityView } from "./map.js";
import { showBody, showCaption, showHeading, showRanking, showResidentHeading } from "./panels.js";
import { pickTalk, showConversations, showHistory, showTimeline } from "./story.js";
import { Transport } from "./transport.js";
import { duration, isStale } from "./words.js";

const SCENE_MS = 250;
const TOWN_MS = 500;
const OVERVIEW_MS = 1000;

const map = new CityView();
const transport = new Transport(() => hurry());
let shown = null; // The last full answer, which stays on show when no more come.
let recording = null;
let ending = null;
let focused = null;
let isHurried = false;
let wake = () => {};

function hurry() {
  isHurried = true;
  wake();
}

const thisSecond = () => Math.floor(performance.now() / OVERVIEW_MS);

// A recording's overview never changes.
async function overviewNow() {
  if (recording?.run === run) return recording.overview;
  const overview = await askIfChanged("overview", thisSecond());
  if (overview.replay || recording) transport.load(overview.replay);
  recording = overview.replay && { run, overview };
  return overview;
}

function wantedPassport() {
  return new URLSearchParams(`passport=${location.hash.slice(1).replaceAll("+", "%2B")}`).get("passport").trim();
}

async function gather() {
  const overview = await overviewNow();
  const { residents, replay } = overview;
  const wanted = replay ? "" : wantedPassport();
  const resident = wanted
    ? residents.find(({ passport }) => passport.toLowerCase() === wanted.toLowerCase())
    : residents.length === 1 && residents[0];
  const answer = { overview, run, at: performance.now() };
  if (!residents.length) return answer;
  if (wanted && !resident) return { ...answer, unknown: wanted };
  const query = { resident: resident ? resident.passport : "", step: transport.step };
  const scene = await ask("scene", query);
  // A recording has one scene for the whole of an outage.
  if (replay && scene.condition === "unheard")
    Object.assign(scene, { unheard_seconds: Math.max(0, transport.time - scene.time), time: transport.time });
  if (!scene.city) return { ...answer, scene };
  const version = `${query.resident} ${scene.story ?? thisSecond()}`;
  const story = await askIfChanged("story", version, query);
  const ground = await askIfChanged("ground", String(scene.city.ground), query);
  const filter = { resident: query.resident, text: byId("search").value.trim(), only: byId("only").value };
  const isSearching = resident && (filter.text || filter.only);
  const searched = JSON.stringify([filter, replay ? 0 : Math.floor(thisSecond() / 5)]);
  const found = isSearching && (await askIfChanged("search", searched, filter));
  return { ...answer, scene, story, ground, found };
}

// The keyboard's focus goes to the heading of a new view, or back to the row that it came from.
function reveal(page, passport = "", words = "") {
  for (const id of ["resident", "fleet", "waiting"]) byId(id).hidden = id !== page;
  write(byId("waiting"), words);
  if (page !== "waiting" && byId("world").parentNode.id !== page) byId(page).prepend(byId("world"));
  if (focused !== null && focused !== passport) {
    const row = [...byId("members").querySelectorAll("a")].find((link) => link.dataset.passport === focused);
    ((page === "fleet" && row) || byId("name")).focus();
  }
  focused = passport;
}

// `silence` is the seconds for which the bot itself has not answered.
function show({ overview, scene, story, ground, found, unknown }, silence) {
  const { residents, needs, replay } = overview;
  byId("everyone").hidden = !unknown && !(scene?.passport && residents.length > 1);
  write(byId("everyone"), residents.length === 1 ? `Show ${residents[0].name}` : "Everyone");
  if (!scene) {
    showHeading({ name: unknown ? "No such resident" : "otra-bot", about: [] });
    const words = unknown ? `This bot runs nobody with the passport ${unknown}.` : "Waiting for a resident.";
    return reveal("waiting", unknown, words);
  }
  const now = scene.time + silence;
  if (!scene.passport) {
    showFleetHeading(overview, silence);
    showFleet(overview, silence);
    byId("world").hidden = !story;
    reveal("fleet");
    if (!story) return;
    showTownStory(story, now);
    byId("caption").hidden = true;
    return map.show({ ...scene, time: now }, story.lines, ground, 1);
  }
  showResidentHeading(scene, replay, silence);
  if (!story) return reveal("waiting", scene.passport, scene.fate ? "" : "Waiting for the first frame from the city.");
  byId("world").hidden = false;
  reveal("resident", scene.passport);
  showBody(scene, needs);
  showCaption(scene, silence);
  showRanking(scene);
  showControls(scene, overview, silence);
  showHistory(scene, story, needs);
  showTimeline(found || story, { now, isReplay: Boolean(replay), isSearch: Boolean(found), onPick: goTo });
  showConversations(scene, story, now);
  const lines = story.lines.map((line) => ({ ...line, speaker: line.kind === "said" ? scene.me.key : line.person }));
  map.show({ ...scene, time: now, members: [scene.me] }, lines, ground, replay ? transport.pace : 1);
}

async function goTo(entry) {
  if (recording) transport.jumpTo(entry.time);
  if (entry.tone === "talk" || entry.person) {
    const query = { resident: shown.scene.passport, at: Math.floor(entry.time) };
    const { lines } = await ask("talk", query).catch(() => ({ lines: [] }));
    pickTalk(entry, lines);
  }
  hurry();
}

// Says whether what is on show is current, and if not, how old it is.
function showFreshness(silence) {
  const { residents = [], replay, problem } = shown?.overview ?? {};
  const those = (shown?.scene?.passport ? [shown.scene] : residents).filter((each) => each.condition !== "gone");
  const isOver = residents.length > 0 && !those.length;
  const isCutOff = those.length > 0 && those.every((each) => isStale(each, 0));
  const age = Math.min(...those.map((each) => each.unheard_seconds)) + silence;
  const figures = those.some((each) => each.hours_to_live !== null) ? `These figures are ${duration(age)} old.` : "";
  let [link, tone, words] = replay ? ["Replay", "", ""] : isOver ? ["Ended", "", ""] : ["Live", "good", problem];
  if (silence && !isOver) {
    const hasStopped = ending?.run === run;
    [link, tone] = [hasStopped ? "Stopped" : "Reconnecting", "bad"];
    words = `${hasStopped ? "The bot has stopped." : "The bot is not answering."} ${replay ? "" : figures}`;
  } else if (isCutOff) {
    [link, tone, words] = [replay ? link : "Offline", "warn", `Nothing is coming from the city. ${figures}`];
  }
  write(byId("link"), link);
  byId("link").dataset.tone = tone;
  write(byId("stale"), words ?? "");
  document.body.classList.toggle("stale", Boolean(silence) || isCutOff || isOver);
}

function showWithoutAnswer() {
  const silence = Math.max(0.001, (performance.now() - (shown?.at ?? 0)) / 1000);
  if (shown && ending?.run === shown.run && ending.residents.length) {
    const lastWord = ending.residents.find(({ passport }) => passport === shown.scene?.passport);
    const fates = ending.residents.filter((each) => each.fate);
    const others = shown.overview.residents.filter(({ passport }) => !fates.some((it) => it.passport === passport));
    shown.overview = { ...shown.overview, residents: [...fates, ...others] };
    if (lastWord?.fate) shown.scene = { ...shown.scene, ...lastWord };
  }
  if (shown) show(shown, silence);
  showFreshness(silence);
}

whenItEnds((lastWord) => {
  ending = lastWord;
  showWithoutAnswer();
});
addEventListener("hashchange", hurry);
document.addEventListener("visibilitychange", hurry);
for (const id of ["search", "only"]) byId(id).addEventListener("input", hurry);

for (;;) {
  isHurried = false;
  let pause = OVERVIEW_MS;
  if (!document.hidden || !shown) {
    const answer = await gather().catch((error) => console.warn(error));
    // A bot that is stopping lists nobody for its last moments.
    const isStopping = answer?.run === shown?.run && shown?.scene && !answer?.overview.residents.length;
    try {
      if (answer && !isStopping) {
        show((shown = answer), 0);
        showFreshness(0);
        if (!recording) pause = answer.scene?.passport ? SCENE_MS : TOWN_MS;
      } else showWithoutAnswer();
    } catch (error) {
      reportError(error);
    }
  }
  if (!isHurried) await new Promise((resolve) => setTimeout((wake = resolve), pause));
}
