// The map of one resident (`scene.me`) or of a fleet: its camera, and day and night.
// It repaints only while something moves.
import { showBubbles, speakers } from "./bubbles.js";
import { byId, list, make, write } from "./dom.js";
import { icon } from "./icons.js";
import { Tags, coatOf, paintGoal, paintInset, paintMember, paintPerson, paintSign, paintUses } from "./markers.js";
import { disc, paintBuilding, paintLand, paintNode, survey } from "./scenery.js";
import { clamp, twoDigits } from "./words.js";

const GLIDE_MS = 110;
const BUBBLE_SECONDS = 20;
const MOST_LAMPS = 25;
const ELBOW_ROOM = 28;
const PLACES_TRIED = 40;
const IS_STILL = matchMedia("(prefers-reduced-motion: reduce)").matches;

// From 0 by day to 1 by night, and a half at 06:00 and 20:00, where one turns into the other.
function darknessAt(worldTime) {
  if (worldTime === null) return 0;
  const hour = (worldTime / 3600) % 24;
  return clamp(Math.max((7 - hour) / 2, (hour - 19) / 2), 0, 1);
}

// Residents stand closer than their markers are wide, so one who would be hidden is drawn a little aside.
function spreadOut(people, room) {
  const placed = [];
  const isFree = ({ x, y }) => placed.every((other) => Math.hypot(other.x - x, other.y - y) >= room);
  for (const { x, y, key } of people) {
    let spot = { x, y };
    for (let turn = 1; turn <= PLACES_TRIED && !isFree(spot); turn++) {
      const reach = room * (0.6 + 0.45 * Math.sqrt(turn));
      spot = { x: x + reach * Math.cos(turn * 2.4), y: y + 0.7 * reach * Math.sin(turn * 2.4) };
    }
    placed.push({ ...spot, key });
  }
  return placed.map((spot) => [spot.key, spot]);
}

export class CityView {
  #canvas = byId("map");
  #pen = this.#canvas.getContext("2d");
  #follows = { resident: true, fleet: false };
  #gliding = new Map();
  #paintedAt = 0;
  #isPending = false;
  #isMoving = false;
  #spots = [];
  #goals = null;
  #followed = null;
  #speaking = [];
  #scene;
  #ground;
  #land;

  constructor() {
    new ResizeObserver(() => this.#replan()).observe(this.#canvas);
    for (const id of ["follow", "whole"]) {
      byId(id).onclick = () => {
        this.#follows[this.#scene.me ? "resident" : "fleet"] = id === "follow";
        this.#replan();
      };
    }
    const memberAt = ({ offsetX, offsetY }) => this.#spots.find(({ x, y }) => Math.hypot(x - offsetX, y - offsetY) < 14);
    this.#canvas.onpointermove = (event) => (this.#canvas.style.cursor = memberAt(event) ? "pointer" : "");
    this.#canvas.onclick = (event) => memberAt(event) && (location.hash = encodeURIComponent(memberAt(event).passport));
  }

  get #isFollowing() {
    return this.#follows[this.#scene.me ? "resident" : "fleet"];
  }

  // `pace` is the seconds of a recording that pass in one of ours.
  show(scene, lines, ground, pace) {
    if (scene.passport !== this.#scene?.passport) this.#gliding.clear();
    if (ground !== this.#ground) this.#land = survey(ground, scene.city.buildings);
    [this.#scene, this.#ground] = [scene, ground];
    this.#speaking = speakers(scene, lines, Math.max(BUBBLE_SECONDS, 4 * pace));
    const isSpeaking = this.#speaking.some((line) => line.speaker === this.#followed);
    if (!isSpeaking) this.#followed = this.#speaking[0]?.speaker ?? this.#followed;
    showClock(scene.world_time);
    showGatherings(scene);
    this.#replan();
  }

  #replan() {
    if (!this.#scene) return;
    write(byId("follow"), this.#scene.me ? "Follow" : "Follow talk");
    write(byId("whole"), this.#scene.me ? "Whole city" : "Everyone");
    byId("follow").setAttribute("aria-pressed", this.#isFollowing);
    byId("whole").setAttribute("aria-pressed", !this.#isFollowing);
    this.#goals = null;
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

  // Where the camera and everybody should be drawn.
  #aim(frame) {
    const { city, me, members, people } = this.#scene;
    const fitting = (width, height) => Math.min(frame.width / width, frame.height / height);
    const fit = 0.94 * fitting(city.width, city.height);
    const close = Math.max(fit, clamp(frame.width / 1500, 0.42, 0.75));
    const everybody = [...members, ...people];
    let [scale, centre] = [fit, me];
    if (this.#isFollowing) {
      [scale, centre] = [close, me ?? everybody.find(({ key }) => key === this.#followed) ?? members[0]];
    } else if (!me) {
      // In steps, so that the view holds still while people walk about in it.
      const ends = (axis) => {
        const places = members.map((member) => member[axis] / 200);
        return [200 * Math.floor(Math.min(...places) - 0.8), 200 * Math.ceil(Math.max(...places) + 0.8)];
      };
      const [[left, right], [top, bottom]] = [ends("x"), ends("y")];
      scale = clamp(fitting(right - left, bottom - top), fit, close);
      centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    }
    const within = (wanted, shown, extent) =>
      shown >= extent ? extent / 2 : clamp(wanted, shown / 2 - 110, extent - shown / 2 + 110);
    const camera = {
      x: within(centre.x, frame.width / scale, city.width),
      y: within(centre.y, frame.height / scale, city.height),
    };
    const room = (ELBOW_ROOM * (scale > 0.3 ? 1.1 : 0.7)) / scale;
    return [["camera", camera], ["zoom", { x: 1000 * scale, y: 0 }], ...spreadOut(everybody, room)];
  }

  #paint(share) {
    const [pen, scene, canvas] = [this.#pen, this.#scene, this.#canvas];
    const frame = { width: canvas.clientWidth, height: canvas.clientHeight };
    const places = this.#glide((this.#goals ??= this.#aim(frame)), share);
    const members = scene.members.map(({ key }) => places.get(key));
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
    const trail = scene.me ? [...scene.trail.slice(0, -1), [members[0].x, members[0].y]] : [];
    paintLand(pen, scene.city, this.#land, trail, seen);
    for (const node of scene.city.nodes) paintNode(pen, node);
    for (const building of scene.city.buildings) paintBuilding(pen, building);
    paintLight(pen, scene, members, seen);
    pen.restore();
    const spots = [...scene.members, ...scene.people].map(({ key }) => [key, at(places.get(key))]);
    showBubbles(pen, this.#speaking, new Map(spots));
    this.#paintMarkers(places, at, scale);
    if (this.#isFollowing) paintInset(pen, scene, seen, frame);
  }

  #paintMarkers(places, at, scale) {
    const [pen, scene, isClose] = [this.#pen, this.#scene, scale > 0.3];
    const spotOf = ({ key }) => at(places.get(key));
    const size = isClose ? 8.5 : 5;
    const colourOf = ({ key }) => (scene.me ? undefined : coatOf(key));
    for (const building of scene.city.buildings)
      paintSign(pen, building, [...scene.members, ...scene.people], at, isClose);
    for (const node of scene.city.nodes) paintUses(pen, node, at, scale);
    if (scene.goal) paintGoal(pen, spotOf(scene.me), at(scene.goal));
    for (const person of scene.people) paintPerson(pen, spotOf(person), person, size);
    for (const member of scene.members) paintMember(pen, spotOf(member), member, size + 2, colourOf(member));
    this.#spots = scene.me ? [] : scene.members.map((member) => ({ ...member, ...spotOf(member) }));
    const tags = new Tags(pen, [...scene.members, ...scene.people].map(spotOf), size);
    const named = ({ name, dead, asleep }) => name + (dead ? ", dead" : asleep ? ", asleep" : "");
    for (const member of scene.members)
      tags.place(named(member), spotOf(member), ...(scene.me ? ["#ffc857", "#141a24"] : []));
    for (const person of scene.people.filter((each) => isClose && each.in_sight))
      tags.place(named(person), spotOf(person));
  }
}

function paintLight(pen, scene, members, seen) {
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
  const lamps = members.slice(0, MOST_LAMPS).map((member) => [member, scene.me ? 200 : 90]);
  for (const [{ x, y }, radius] of [...lamps, ...scene.city.buildings.map((door) => [door, 130])]) {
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

function showClock(time) {
  const clock = byId("clock");
  clock.hidden = time === null;
  const sky = darknessAt(time) <= 0.5 ? "sun" : "moon";
  if (clock.dataset.sky !== sky) clock.replaceChildren(icon(sky), make("span"));
  clock.dataset.sky = sky;
  write(
    clock.lastChild,
    `Day ${Math.floor(time / 86400) + 1}, ${twoDigits((time / 3600) % 24)}:${twoDigits((time / 60) % 60)}`,
  );
}

function showGatherings({ gatherings, me }) {
  list(byId("gatherings"), gatherings, (each) => each.place + each.clock, () => make("li"), (row, each) => {
    const going = me ? (each.coming ? "going" : "not going") : `${each.coming} going`;
    write(row, `${each.host}'s gathering at the ${each.place}, ${each.wait > 0 ? each.clock : "now"} · ${going}`);
  });
}
