// Play, step and scrub through a recording. `step` counts the moments that the server keeps.
import { byId, make, write } from "./dom.js";
import { icon } from "./icons.js";
import { clamp, stopwatch } from "./words.js";

const TICK_MS = 100;
const SAME_INSTANT = 0.002;
const ADDRESS_MS = 400; // Browsers limit how often the address may change.

export class Transport {
  step = 0;
  #time = 0;
  #timer = null;
  #replay = null;
  #addressTimer = null;

  constructor(onMove) {
    this.onMove = onMove;
    const moves = {
      earlier: () => this.#replay.eventful.findLast((step) => step < this.step) ?? 0,
      back: () => this.step - 1,
      forward: () => this.step + 1,
      later: () => this.#replay.eventful.find((step) => step > this.step) ?? Infinity,
    };
    for (const [name, destination] of Object.entries(moves)) {
      byId(name).append(icon(name));
      byId(name).onclick = () => this.#stepTo(destination());
    }
    byId("play").onclick = () => this.#setPlaying(!this.#timer);
    byId("scrubber").oninput = (event) => this.#seek(event.target.valueAsNumber);
    addEventListener("hashchange", () => this.#replay && this.#followAddress());
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  // Seconds of the recording that pass in one second.
  get pace() {
    return this.#timer ? Number(byId("speed").value) : 1;
  }

  get time() {
    return this.#time;
  }

  load(replay) {
    this.#replay = replay;
    byId("transport").hidden = !replay;
    this.#setPlaying(false);
    this.step = 0;
    if (!replay) return;
    byId("search").placeholder = "Search it all";
    byId("scrubber").max = replay.times.at(-1);
    byId("marks").replaceChildren(...replay.marks.map((mark) => this.#newMark(mark)));
    this.#followAddress();
  }

  // To the first moment that knows of what happened at `time`.
  jumpTo(time) {
    const step = this.#replay.times.findIndex((at) => at >= time - SAME_INSTANT);
    this.#stepTo(step < 0 ? Infinity : step);
  }

  // The timeline lists the same entries for the keyboard.
  #newMark({ time, tone, text }) {
    const title = `${stopwatch(time)} ${text}`;
    const mark = make("button", { "data-tone": tone, title, "aria-label": title, tabindex: -1 });
    mark.style.left = `${(100 * time) / (this.#replay.times.at(-1) || 1)}%`;
    mark.onclick = () => this.jumpTo(time);
    return mark;
  }

  #followAddress() {
    const time = Number(location.hash.match(/^#at=([\d.]+)$/)?.[1]) || 0;
    this.#seek(Math.min(time, this.#replay.times.at(-1)));
  }

  #keepAddress() {
    const keep = () => history.replaceState(null, "", `#at=${Number(this.#time.toFixed(3))}`);
    if (this.#addressTimer) return;
    keep();
    this.#addressTimer = setTimeout(() => {
      this.#addressTimer = null;
      if (this.#replay) keep();
    }, ADDRESS_MS);
  }

  #onKey(event) {
    if (!this.#replay || event.altKey || event.metaKey || event.ctrlKey || event.target.matches("select, #search"))
      return;
    const keys = event.shiftKey
      ? { ArrowLeft: "earlier", ArrowRight: "later" }
      : { ArrowLeft: "back", ArrowRight: "forward", " ": event.target.matches("button, summary") ? null : "play" };
    if (!keys[event.key]) return;
    event.preventDefault();
    byId(keys[event.key]).click();
  }

  #setPlaying(isPlaying) {
    clearInterval(this.#timer);
    this.#timer = null;
    byId("play").replaceChildren(icon(isPlaying ? "pause" : "play"));
    byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    if (!isPlaying) return;
    const end = this.#replay.times.at(-1);
    if (this.#time >= end) this.#seek(0);
    this.#timer = setInterval(() => {
      this.#seek(Math.min(end, this.#time + (this.pace * TICK_MS) / 1000));
      if (this.#time >= end) this.#setPlaying(false);
    }, TICK_MS);
  }

  #stepTo(wanted) {
    this.#setPlaying(false);
    const step = clamp(wanted, 0, this.#replay.times.length - 1);
    this.#moveTo(step, this.#replay.times[step]);
  }

  #seek(time) {
    this.#moveTo(
      Math.max(
        0,
        this.#replay.times.findLastIndex((at) => at <= time),
      ),
      time,
    );
  }

  #moveTo(step, time) {
    const hasMoved = step !== this.step;
    [this.step, this.#time] = [step, time];
    byId("scrubber").value = time;
    byId("position").dataset.step = step;
    write(byId("position"), `${stopwatch(time)} / ${stopwatch(this.#replay.times.at(-1))}`);
    this.#keepAddress();
    if (hasMoved || !this.#timer) this.onMove();
  }
}
