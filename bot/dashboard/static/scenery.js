// Paints what stands still, in the city's own pixels: the land, buildings, bushes and springs.

const ROOFS = new Map(
  Object.entries({
    station: "#b9705a",
    shop: "#e08a4e",
    bank: "#5f9e9a",
    hall: "#c8625f",
    toilet: "#8f86c9",
    mortuary: "#77808f",
    police: "#5580c4",
    info: "#cfa348",
  }),
);
const LEAVES = ["#4f9160", "#5a9c63", "#468659"];
const SHADOW = "#1c3a2833";
const FENCE_FROM = 5;
const TRAIL_COATS = 10;

export const roofOf = (building) => ROOFS.get(building.kind) ?? "#a08c78";
export const isWater = (node) => /spring|water|well/.test(node.kind);
export const boundsOf = ({ bounds, x, y }) => bounds ?? [x - 64, y - 96, x + 64, y];

export function disc(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

export function slab(pen, x, y, width, height, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

// The same from 0 to 1 for a place, every time.
function chance(x, y) {
  const wave = Math.sin(x * 12.9898 + y * 78.233) * 43758.5453;
  return wave - Math.floor(wave);
}

// A resident knows only which tiles are blocked. A long thin run is drawn as a barrier, the rest as trees.
export function survey({ rows, tile }, buildings) {
  const walls = buildings.map(boundsOf);
  const centre = (index) => (index + 0.5) * tile;
  const isBuilt = (x, y) =>
    walls.some(([left, top, right, bottom]) => x > left && x < right && y > top && y < bottom);
  const blocked = rows.map((row, y) =>
    [...row].map((mark, x) => mark === "#" && !isBuilt(centre(x), centre(y))),
  );
  const runFrom = (x, y, dx, dy) => {
    let length = 0;
    while (blocked[y + dy * length]?.[x + dx * length]) length++;
    return length;
  };
  const land = { tile, trees: [], barriers: [] };
  blocked.forEach((row, y) =>
    row.forEach((isBlocked, x) => {
      if (!isBlocked) return;
      const across = runFrom(x, y, 1, 0) + runFrom(x, y, -1, 0) > FENCE_FROM;
      const down = runFrom(x, y, 0, 1) + runFrom(x, y, 0, -1) > FENCE_FROM;
      (across || down ? land.barriers : land.trees).push({ x: centre(x), y: centre(y), across, down });
    }),
  );
  return land;
}

export function paintLand(pen, city, land, trail, seen) {
  const isSeen = ({ x, y }) =>
    x > seen.left - 60 && x < seen.right + 60 && y > seen.top - 60 && y < seen.bottom + 60;
  slab(pen, 0, 0, city.width, city.height, 24, "#9cc484");
  paintMeadow(pen, city, seen);
  paintTrail(pen, trail);
  for (const barrier of land.barriers.filter(isSeen)) paintBarrier(pen, barrier, land.tile);
  for (const building of city.buildings) {
    const [left, top, right, bottom] = boundsOf(building);
    slab(pen, left - 22, top - 22, right - left + 44, bottom - top + 44, 26, "#d9d2b0");
  }
  for (const { x, y } of land.trees.filter(isSeen)) {
    const radius = land.tile * (0.56 + 0.2 * chance(x, y));
    disc(pen, x + 5, y + 8, radius, SHADOW);
    disc(pen, x, y, radius, LEAVES[Math.floor(chance(y, x) * LEAVES.length)]);
    disc(pen, x - radius * 0.25, y - radius * 0.28, radius * 0.55, "#ffffff1f");
  }
}

function paintMeadow(pen, city, seen) {
  const cell = Math.max(120, Math.ceil(Math.max(city.width, city.height) / 60));
  const first = (edge) => Math.max(1, Math.floor(edge / cell) - 2) * cell;
  Object.assign(pen, { strokeStyle: "#7fab6c", lineWidth: 3, lineCap: "round", lineJoin: "round" });
  for (let y = first(seen.top); y < Math.min(city.height - 2 * cell, seen.bottom + cell); y += cell) {
    for (let x = first(seen.left); x < Math.min(city.width - 2 * cell, seen.right + cell); x += cell) {
      const [a, b] = [chance(x, y), chance(y + 1, x)];
      const [spotX, spotY] = [x + a * cell, y + b * cell];
      disc(pen, spotX, spotY, cell * (0.4 + 0.55 * chance(a, b)), a > 0.5 ? "#f4ffc007" : "#2a6a4005");
      if (chance(b, a) > 0.55) continue;
      pen.beginPath();
      pen.moveTo(spotX - 7, spotY - 7);
      for (const [dx, dy] of [
        [-3, 0],
        [0, -10],
        [3, 0],
        [7, -7],
      ])
        pen.lineTo(spotX + dx, spotY + dy);
      pen.stroke();
    }
  }
}

// Worn into the grass, and grown over with age. Each coat covers a newer part than the one before.
function paintTrail(pen, trail) {
  Object.assign(pen, { strokeStyle: "#ece0b636", lineWidth: 22, lineCap: "round", lineJoin: "round" });
  for (let coat = 0; coat < TRAIL_COATS; coat++) {
    pen.beginPath();
    for (const [x, y] of trail.slice(Math.floor((trail.length * coat) / TRAIL_COATS))) pen.lineTo(x, y);
    pen.stroke();
  }
}

function paintBarrier(pen, { x, y, across, down }, tile) {
  const [half, colour] = [tile / 2, "#7d7160"];
  if (across) {
    slab(pen, x - 4, y - 13, 8, 26, 2, "#b09b7a");
    for (const offset of [-8, 5]) slab(pen, x - half, y + offset, tile + 1, 3, 0, colour);
  }
  if (down) {
    slab(pen, x - 13, y - 4, 26, 8, 2, "#b09b7a");
    for (const offset of [-8, 5]) slab(pen, x + offset, y - half, 3, tile + 1, 0, colour);
  }
}

export function paintBuilding(pen, building) {
  const [left, top, right, bottom] = boundsOf(building);
  const [width, height] = [right - left, bottom - top];
  const hip = Math.min(width, height) / 2;
  slab(pen, left + 8, top + 12, width, height, 10, SHADOW);
  slab(pen, left, top, width, height, 10, roofOf(building));
  pen.save();
  pen.clip();
  const slopes = [
    ["#ffffff26", [left, top], [left + hip, top + hip], [right - hip, top + hip], [right, top]],
    ["#00000021", [left, bottom], [left + hip, bottom - hip], [right - hip, bottom - hip], [right, bottom]],
    ["#0000000f", [right, top], [right - hip, top + hip], [right - hip, bottom - hip], [right, bottom]],
  ];
  for (const [shade, ...corners] of slopes) {
    pen.fillStyle = shade;
    pen.beginPath();
    for (const corner of corners) pen.lineTo(...corner);
    pen.fill();
  }
  pen.restore();
  slab(pen, building.x - 15, building.y - 15, 30, 30, 6, "#fff3d1");
  slab(pen, building.x - 9, building.y - 9, 18, 18, 3, "#6b4d36");
}

export function paintNode(pen, node) {
  const { x, y, uses } = node;
  if (isWater(node)) {
    disc(pen, x, y, 32, "#d9d2b0");
    disc(pen, x, y, 25, uses ? "#4db2ee" : "#9fb0ad");
    disc(pen, x - 6, y - 7, 10, "#ffffff55");
    return;
  }
  disc(pen, x + 4, y + 7, 28, SHADOW);
  for (const [dx, dy] of [
    [-12, 6],
    [12, 6],
    [0, -10],
  ])
    disc(pen, x + dx, y + dy, 19, uses ? "#2f7350" : "#8a9670");
  if (uses)
    for (const [dx, dy] of [
      [-14, 4],
      [12, 10],
      [2, -13],
    ])
      disc(pen, x + dx, y + dy, 6, "#ff6f91");
}
