// The map: its camera, day and night, and speech bubbles. It repaints only while something moves.
import { byId, list, make, write } from "./dom.js";
import { icon } from "./icons.js";
import { Tags, paintGoal, paintInset, paintMe, paintPerson, paintSign, paintUses } from "./markers.js";
import { disc, paintBuilding, paintLand, paintNode, survey } from "./scenery.js";
import { clamp, label, twoDigits } from "./words.js";

const GLIDE_MS = 110;
const BUBBLE_SECONDS = 20;
const MOST_BUBBLES = 2;
const ELBOW_ROOM = 46;
const IS_STILL = matchMedia("(prefers-reduced-motion: reduce)").matches;

// From 0 by day to 1 by night, and a half at 06:00 and 20:00, where one turns into the other.
function darknessAt(worldTime) {
  if (worldTime === null) return 0;
  const hour = (worldTime / 3600) % 24;
  return clamp(Math.max((7 - hour) / 2, (hour - 19) / 2), 0, 1);
}

// Residents stand closer than their markers are wide, so one who would be hidden is drawn a little aside.
function beside(me, person) {
  const [dx, dy] = [person.x - me.x, person.y - me.y];
  if (Math.hypot(dx, dy) >= ELBOW_ROOM) return person;
  return { x: me.x + (dx < 0 ? -1 : 1) * Math.sqrt(ELBOW_ROOM ** 2 - dy ** 2), y: person.y };
}

export class CityView {
  #canvas = byId("map");
  #pen = this.#canvas.getContext("2d");
  #isFollowing = true;
  #gliding = new Map();
  #paintedAt = 0;
  #isPending = false;
  #isMoving = false;
  #pace = 1;
  #shownAt = 0;
  #speaking = [];
  #scene;
  #ground;
  #land;

  constructor() {
    new ResizeObserver(() => this.#repaint()).observe(this.#canvas);
    for (const id of ["follow", "whole"]) {
      byId(id).onclick = () => {
        this.#isFollowing = id === "follow";
        byId("follow").setAttribute("aria-pressed", this.#isFollowing);
        byId("whole").setAttribute("aria-pressed", !this.#isFollowing);
        this.#repaint();
      };
    }
  }

  // `pace` is the city's seconds to one of ours. It is measured where it is not given.
  show(scene, lines, ground, pace) {
    const isSameLife = scene.passport === this.#scene?.passport;
    const measured = isSameLife
      ? (1000 * (scene.time - this.#scene.time)) / (performance.now() - this.#shownAt)
      : 1;
    this.#pace = pace || 0.7 * this.#pace + 0.3 * clamp(measured, 0, 600);
    if (!isSameLife) this.#gliding.clear();
    if (ground !== this.#ground) this.#land = survey(ground, scene.city.buildings);
    [this.#scene, this.#ground, this.#shownAt] = [scene, ground, performance.now()];
    this.#speaking = speakers(scene, lines, Math.max(BUBBLE_SECONDS, 4 * this.#pace));
    showCaptions(scene);
    this.#repaint();
  }

  #repaint() {
    if (this.#isPending || !this.#scene) return;
    this.#isPending = true;
    requestAnimationFrame((time) => {
      this.#isPending = this.#isMoving = false;
      const share = IS_STILL ? 1 : 1 - Math.exp(-Math.min(50, time - this.#paintedAt) / GLIDE_MS);
      this.#paintedAt = time;
      if (this.#canvas.clientWidth) this.#paint(share);
      if (this.#isMoving) this.#repaint();
    });
  }

  // Moves each named point a share of the way to where it should be.
  #glide(goals, share) {
    this.#gliding = new Map(
      [...goals].map(([key, goal]) => {
        const from = this.#gliding.get(key) ?? goal;
        const isThere = Math.hypot(goal.x - from.x, goal.y - from.y) < 0.5;
        this.#isMoving ||= !isThere;
        return [
          key,
          isThere ? goal : { x: from.x + (goal.x - from.x) * share, y: from.y + (goal.y - from.y) * share },
        ];
      }),
    );
    return this.#gliding;
  }

  #aim(frame) {
    const { city, me } = this.#scene;
    const fit = 0.94 * Math.min(frame.width / city.width, frame.height / city.height);
    const scale = this.#isFollowing ? Math.max(fit, clamp(frame.width / 1500, 0.42, 0.75)) : fit;
    const within = (wanted, shown, extent) =>
      shown >= extent ? extent / 2 : clamp(wanted, shown / 2 - 110, extent - shown / 2 + 110);
    const camera = {
      x: within(me.x, frame.width / scale, city.width),
      y: within(me.y, frame.height / scale, city.height),
    };
    return [
      ["camera", camera],
      ["zoom", { x: 1000 * scale, y: 0 }],
    ];
  }

  #paint(share) {
    const [pen, scene, canvas] = [this.#pen, this.#scene, this.#canvas];
    const frame = { width: canvas.clientWidth, height: canvas.clientHeight };
    const people = scene.people.map((person) => [`person ${person.id}`, beside(scene.me, person)]);
    const places = this.#glide([...this.#aim(frame), ["me", scene.me], ...people], share);
    const me = places.get("me");
    const [camera, scale] = [places.get("camera"), places.get("zoom").x / 1000];
    const [left, top] = [camera.x - frame.width / scale / 2, camera.y - frame.height / scale / 2];
    const seen = { left, top, right: left + frame.width / scale, bottom: top + frame.height / scale };
    const at = ({ x, y }) => ({ x: (x - left) * scale, y: (y - top) * scale });

    const [width, height] = [frame.width, frame.height].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = "#3f6350";
    pen.fillRect(0, 0, frame.width, frame.height);
    pen.save();
    pen.scale(scale, scale);
    pen.translate(-left, -top);
    paintLand(pen, scene.city, this.#land, [...scene.trail.slice(0, -1), [me.x, me.y]], seen);
    for (const node of scene.city.nodes) paintNode(pen, node);
    for (const building of scene.city.buildings) paintBuilding(pen, building);
    paintLight(pen, scene, me, seen);
    pen.restore();
    this.#paintMarkers(places, at, scale);
    if (this.#isFollowing) paintInset(pen, scene, seen, frame);
    showBubbles(this.#speaking, (key) => at(places.get(key)), frame);
  }

  #paintMarkers(places, at, scale) {
    const [pen, scene, isClose] = [this.#pen, this.#scene, scale > 0.3];
    const me = at(places.get("me"));
    const spotOf = (person) => at(places.get(`person ${person.id}`));
    const size = isClose ? 8.5 : 4.5;
    for (const building of scene.city.buildings)
      paintSign(pen, building, [scene.me, ...scene.people], at, isClose);
    for (const node of scene.city.nodes) paintUses(pen, node, at, scale);
    if (scene.goal) paintGoal(pen, me, at(scene.goal));
    for (const person of scene.people) paintPerson(pen, spotOf(person), person, size);
    paintMe(pen, me, scene.me, size + 2);
    const tags = new Tags(pen);
    tags.place(
      scene.name + (scene.me.status === "asleep" ? ", asleep" : ""),
      me.x,
      me.y + size + 16,
      "#ffc857",
      "#141a24",
    );
    if (!isClose) return;
    for (const person of scene.people.filter((each) => each.in_sight)) {
      tags.place(
        person.name + (person.dead ? " (dead)" : ""),
        spotOf(person).x,
        spotOf(person).y + size + 14,
      );
    }
  }
}

function paintLight(pen, scene, me, seen) {
  const darkness = darknessAt(scene.world_time);
  if (!darkness) return;
  const gloom = darkness ** 3; // Most of twilight is golden rather than dim.
  pen.globalCompositeOperation = "multiply";
  for (const [colour, strength] of [
    ["#ffd9b0", 2 * darkness * (1 - darkness)],
    ["#38508f", 0.92 * gloom],
  ]) {
    Object.assign(pen, { fillStyle: colour, globalAlpha: strength });
    pen.fillRect(seen.left, seen.top, seen.right - seen.left, seen.bottom - seen.top);
  }
  Object.assign(pen, { globalCompositeOperation: "screen", globalAlpha: gloom });
  for (const [{ x, y }, radius] of [[me, 200], ...scene.city.buildings.map((door) => [door, 130])]) {
    const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
    for (const [stop, alpha] of [
      [0, "99"],
      [0.4, "3c"],
      [1, "00"],
    ])
      glow.addColorStop(stop, `#ffbe5c${alpha}`);
    disc(pen, x, y, radius, glow);
  }
}

function showCaptions(scene) {
  const { world_time: time, me } = scene;
  const clock = byId("clock");
  clock.hidden = time === null;
  const sky = darknessAt(time) <= 0.5 ? "sun" : "moon";
  if (clock.dataset.sky !== sky) clock.replaceChildren(icon(sky), make("span"));
  clock.dataset.sky = sky;
  write(
    clock.lastChild,
    `Day ${Math.floor(time / 86400) + 1}, ${twoDigits((time / 3600) % 24)}:${twoDigits((time / 60) % 60)}`,
  );
  const isGone = scene.condition === "gone";
  write(byId("doing"), isGone ? "Gone" : label(scene.doing ?? me.status));
  write(
    byId("why"),
    isGone
      ? ""
      : [scene.reason, me.inside && `in ${me.inside}`, me.wanted && "wanted"].filter(Boolean).join(" · "),
  );
}

// The last line of each of those in sight who have just spoken.
function speakers(scene, lines, seconds) {
  const latest = new Map();
  for (const line of lines.toReversed()) {
    const key = line.mine ? "me" : `person ${line.person_id}`;
    const isThere = line.mine || scene.people.some((person) => person.id === line.person_id);
    if (isThere && scene.time - line.time < seconds && !latest.has(key)) latest.set(key, { ...line, key });
  }
  return [...latest.values()].slice(0, MOST_BUBBLES);
}

// People who talk stand close, so of two bubbles the lower speaker's hangs below.
function showBubbles(lines, spotOf, frame) {
  const isInFrame = ({ x, y }) => x > 0 && x < frame.width && y > 0 && y < frame.height;
  const ordered = lines
    .filter((line) => isInFrame(spotOf(line.key)))
    .sort((a, b) => spotOf(a.key).y - spotOf(b.key).y);
  const newBubble = (line) =>
    make("div", { class: line.mine ? "bubble mine" : "bubble" }, make("span", {}, line.text));
  list(
    byId("bubbles"),
    ordered,
    (line) => line.key + line.text,
    newBubble,
    (bubble, line) => {
      const { x, y } = spotOf(line.key);
      const isBelow = line !== ordered[0] || y < bubble.offsetHeight + 24;
      const left = clamp(x - bubble.offsetWidth / 2, 6, frame.width - bubble.offsetWidth - 6);
      bubble.classList.toggle("below", isBelow);
      bubble.style.setProperty("--tail", `${clamp(x - left, 14, bubble.offsetWidth - 14)}px`);
      bubble.style.left = `${Math.round(left)}px`;
      bubble.style.top = `${Math.round(isBelow ? y + 42 : y - bubble.offsetHeight - 20)}px`;
    },
  );
}
