// Paints what keeps its size at any zoom, in the screen's pixels. `at` turns a place into a point on screen.
import { outline } from "./icons.js";
import { boundsOf, disc, isWater, roofOf, slab } from "./scenery.js";

const ACCENT = "#ffc857";
const INK = "#141a24";
const DEAD = "#59616e";
const FONT = "Inter, system-ui, sans-serif";
const MOST_PIPS = 6;

// The same colour for a person wherever they are shown. A key is hexadecimal.
export const coatOf = (key) => `oklch(0.76 0.14 ${parseInt(key.slice(0, 6), 16) % 360})`;

function shortened(text) {
  const letters = [...text];
  return letters.length > 22 ? `${letters.slice(0, 21).join("")}…` : text;
}

// Names are placed first come, first served, so that none covers another or anybody's marker.
export class Tags {
  #taken;

  constructor(pen, markers, radius) {
    Object.assign(this, { pen, radius });
    this.#taken = markers.map(({ x, y }) => ({ x, y, width: 2 * radius, height: 2 * radius }));
  }

  place(text, spot, paper = "#10151ecc", ink = "#fff") {
    const { pen, radius } = this;
    const words = shortened(text);
    Object.assign(pen, { font: `600 11px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    const [width, height] = [pen.measureText(words).width + 12, 18];
    const isFree = ({ x, y }) =>
      x > width / 2 &&
      x < pen.canvas.clientWidth - width / 2 &&
      this.#taken.every(
        (tag) => Math.abs(tag.x - x) > (tag.width + width) / 2 || Math.abs(tag.y - y) > (tag.height + height) / 2,
      );
    const [aside, below] = [radius + 5 + width / 2, radius + 15];
    const shifts = [[0, below], [aside, 0], [-aside, 0], [0, -below], [width / 3, below], [-width / 3, below]];
    const found = shifts.map(([dx, dy]) => ({ x: spot.x + dx, y: spot.y + dy })).find(isFree);
    if (!found) return;
    this.#taken.push({ ...found, width, height });
    slab(pen, found.x - width / 2, found.y - 9, width, height, 9, paper);
    pen.fillStyle = ink;
    pen.fillText(words, found.x, found.y + 0.5);
  }
}

// Those indoors stand in the middle, so the sign of an occupied building is just its name, higher up.
export function paintSign(pen, building, people, at, isClose) {
  const [left, top, right, bottom] = boundsOf(building);
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const isOccupied = people.some(({ x, y }) => Math.hypot(x - middle.x, y - middle.y) < 40);
  const { x, y } = at(middle);
  const size = isClose ? 20 : 13;
  pen.save();
  Object.assign(pen, { strokeStyle: "#fff", fillStyle: "#fff", shadowColor: "#0007", shadowBlur: 3 });
  Object.assign(pen, { font: `600 11px ${FONT}`, textAlign: "center", textBaseline: "middle" });
  if (isClose) pen.fillText(shortened(building.name), x, y + (isOccupied ? -24 : 13));
  pen.translate(x - size / 2, y - size / 2 - (isClose ? 8 : 0));
  pen.scale(size / 24, size / 24);
  Object.assign(pen, { lineWidth: 2.2, lineCap: "round", lineJoin: "round" });
  if (!isOccupied) pen.stroke(new Path2D(outline(building.kind)));
  pen.restore();
}

export function paintUses(pen, node, at, scale) {
  const { x, y } = at(node);
  const [count, below] = [Math.min(node.max_uses, MOST_PIPS), y + 32 * scale + 7];
  slab(pen, x - count * 4.5 - 2, below - 5.5, count * 9 + 4, 11, 5.5, "#10151ecc");
  for (let pip = 0; pip < count; pip++) {
    const colour = isWater(node) ? "#6cc8ff" : "#ff8ba7";
    disc(pen, x + (pip - (count - 1) / 2) * 9, below, 3, pip < node.uses ? colour : "#ffffff38");
  }
}

export function paintGoal(pen, me, goal) {
  Object.assign(pen, { lineCap: "round", lineWidth: 3, strokeStyle: "#fffbe8" });
  pen.setLineDash([0.1, 8]);
  pen.beginPath();
  for (const { x, y } of [goal, me]) pen.lineTo(x, y);
  pen.stroke();
  pen.setLineDash([]);
  disc(pen, goal.x, goal.y, 14, `${ACCENT}66`);
  disc(pen, goal.x, goal.y, 8, INK);
  disc(pen, goal.x, goal.y, 6.5, ACCENT);
  disc(pen, goal.x, goal.y, 2.5, INK);
}

export function paintPerson(pen, { x, y }, person, size) {
  pen.globalAlpha = person.in_sight ? 1 : 0.45;
  disc(pen, x, y + 1.5, size + 2, "#0003");
  disc(pen, x, y, size + 1.5, "#fff");
  disc(pen, x, y, size, person.dead ? DEAD : "#64789b");
  disc(pen, x, y - size * 0.28, size * 0.3, "#fff");
  slab(pen, x - size * 0.48, y + size * 0.14, size * 0.96, size * 0.46, [size, size, 2, 2], "#fff");
  pen.globalAlpha = 1;
}

export function paintMember(pen, { x, y }, me, size, colour = ACCENT) {
  const facing = (me.facing * Math.PI) / 180;
  const [lookX, lookY] = [Math.cos(facing) * size * 0.22, Math.sin(facing) * size * 0.22];
  if (colour === ACCENT && !me.dead) disc(pen, x, y, size * 2, `${ACCENT}44`);
  disc(pen, x, y, size + 2, INK);
  disc(pen, x, y, size, me.dead ? DEAD : colour);
  const [width, height] = me.asleep || me.dead ? [size * 0.42, size * 0.16] : [size * 0.24, size * 0.5];
  for (const side of [-0.32, 0.32]) {
    slab(pen, x + lookX + side * size - width / 2, y + lookY - height / 2, width, height, 2, INK);
  }
}

export function paintInset(pen, scene, seen, frame) {
  const { city, members } = scene;
  const scale = (frame.width < 500 ? 88 : 124) / Math.max(city.width, city.height);
  const [width, height] = [city.width * scale, city.height * scale];
  pen.save();
  pen.translate(frame.width - width - 12, frame.height - height - 12);
  slab(pen, 0, 0, width, height, 10, "#10151ee6");
  pen.clip();
  const view = [seen.left, seen.top, seen.right - seen.left, seen.bottom - seen.top];
  slab(pen, ...view.map((length) => length * scale), 3, "#ffffff1c");
  for (const building of city.buildings) {
    const [left, top, right, bottom] = boundsOf(building).map((edge) => edge * scale);
    slab(pen, left, top, right - left, bottom - top, 1.5, roofOf(building));
  }
  for (const node of city.nodes) {
    const colour = isWater(node) ? "#6cc8ff" : "#ff8ba7";
    disc(pen, node.x * scale, node.y * scale, 2, node.uses ? colour : "#ffffff38");
  }
  for (const { x, y, key } of members) {
    disc(pen, x * scale, y * scale, scene.me ? 5 : 3.5, INK);
    disc(pen, x * scale, y * scale, scene.me ? 3.5 : 2.5, scene.me ? ACCENT : coatOf(key));
  }
  pen.restore();
}
