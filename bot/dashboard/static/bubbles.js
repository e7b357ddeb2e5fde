// Speech bubbles on the map. Each goes as near its speaker as it can without hiding anybody.
import { byId, list, make } from "./dom.js";
import { clamp } from "./words.js";

const WIDTH_FOR_EACH = 260;
const MARGIN = 6;
const COST_OF_HIDING = 90; // Costs are in pixels of distance from the speaker.
const COST_OF_MOVING = 40;
const MARKER_WITH_NAME = { width: 100, height: 50 };

// The last line of each of those on the map who have just spoken, newest first.
export function speakers(scene, lines, seconds) {
  const present = new Set([...scene.members, ...scene.people].map(({ key }) => key));
  const latest = new Map();
  for (const line of lines.toReversed()) {
    const isFresh = scene.time - line.time < seconds && present.has(line.speaker);
    if (isFresh && !latest.has(line.speaker)) latest.set(line.speaker, line);
  }
  return [...latest.values()];
}

// Boxes are given by their middles.
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + MARGIN && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + MARGIN;

function boxOf({ offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height }) {
  return { x: offsetLeft + width / 2, y: offsetTop + height / 2, width, height };
}

function placesAround(spot, { width, height }, canvas) {
  const within = (middle, length, room) => clamp(middle, length / 2 + MARGIN, room - length / 2 - MARGIN);
  const shifts = (length, gaps) => [0, ...gaps.flatMap((gap) => [-length / 2 - gap, length / 2 + gap])];
  return shifts(width, [60, 140]).flatMap((dx) =>
    shifts(height, [32, 70, 110]).map((dy) => ({
      x: within(spot.x + dx, width, canvas.clientWidth),
      y: within(spot.y + dy, height, canvas.clientHeight),
      width,
      height,
    })),
  );
}

function paintTail(pen, spot, box, colour) {
  const x = clamp(spot.x, box.x - box.width / 2 + 14, box.x + box.width / 2 - 14);
  const y = clamp(spot.y, box.y - box.height / 2 + 8, box.y + box.height / 2 - 8);
  const length = Math.hypot(x - spot.x, y - spot.y) || 1;
  const [alongX, alongY] = [(x - spot.x) / length, (y - spot.y) / length];
  pen.beginPath();
  pen.lineTo(spot.x + 11 * alongX, spot.y + 11 * alongY);
  for (const side of [-5, 5]) pen.lineTo(x + side * alongY, y - side * alongX);
  pen.fillStyle = colour;
  pen.fill();
}

// `spots` has everybody's place on the screen, by key. A bubble that would cover a newer one is left out.
export function showBubbles(pen, lines, spots) {
  const { canvas } = pen;
  const isInFrame = ({ x, y }) => x > 0 && x < canvas.clientWidth && y > 0 && y < canvas.clientHeight;
  const most = Math.max(1, Math.round(canvas.clientWidth / WIDTH_FOR_EACH));
  const shown = lines.filter((line) => isInFrame(spots.get(line.speaker))).slice(0, most);
  const markers = [...spots.values()].map((spot) => ({ ...spot, ...MARKER_WITH_NAME }));
  const taken = [...canvas.parentNode.querySelectorAll(".glass")].map(boxOf);
  const newBubble = (line) =>
    line.kind === "said"
      ? make("div", { class: "bubble mine" }, make("span", {}, line.text))
      : make("div", { class: "bubble" }, make("span", { "data-name": line.name }, line.text));
  list(byId("bubbles"), shown, (line) => line.speaker + line.kind + line.text, newBubble, (bubble, line) => {
    const [spot, before] = [spots.get(line.speaker), boxOf(bubble)];
    const cost = (box) =>
      Math.hypot((box.x - spot.x) / 2, box.y - spot.y) +
      COST_OF_HIDING * markers.filter((marker) => overlap(box, marker)).length +
      COST_OF_MOVING * (Math.hypot(box.x - before.x, box.y - before.y) > 20);
    const [[, box] = []] = placesAround(spot, before, canvas)
      .filter((place) => !taken.some((other) => overlap(place, other)))
      .map((place) => [cost(place), place])
      .sort((a, b) => a[0] - b[0]);
    bubble.style.visibility = box ? "" : "hidden";
    if (!box) return;
    taken.push(box);
    bubble.style.left = `${Math.round(box.x - box.width / 2)}px`;
    bubble.style.top = `${Math.round(box.y - box.height / 2)}px`;
    paintTail(pen, spot, box, getComputedStyle(bubble).backgroundColor);
  });
}
