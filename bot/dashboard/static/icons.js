// Outlines on a 24 × 24 grid, for the page and the map alike.
import { make } from "./dom.js";

const OUTLINES = new Map(
  Object.entries({
    hunger: "M5 3v6a3 3 0 0 0 6 0V3M8 3v18M19 21V3c-3 2-4 6-4 10h4",
    thirst: "M12 3c4 5 6.5 8 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 11 8 8 12 3z",
    energy: "M13 3 5 14h6l-1 7 9-11h-6z",
    bladder: "M6 3h5v9H6zM5 12h15c0 3-2 5-5 6l1 3H8l1-3c-3-1-4-3-4-6z",
    social: "M4 5h16v11h-9l-4 4v-4H4z",
    health: "M12 20C6 16 3 12.5 3 9a4.6 4.6 0 0 1 9-1.5A4.6 4.6 0 0 1 21 9c0 3.5-3 7-9 11z",
    sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.4 1.4M19 19l-1.4-1.4M5 19l1.4-1.4M19 5l-1.4 1.4",
    moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
    station: "M6 3h12v14H6zM6 11h12M9 14h.1M15 14h.1M9 17l-2 4m8-4 2 4",
    shop: "M5 8h14l1 13H4zM9 11V6a3 3 0 0 1 6 0v5",
    bank: "M3 9l9-6 9 6zM6 12v6m6-6v6m6-6v6M3 21h18",
    hall: "M6 21V3M6 4h13l-3 4 3 4H6",
    mortuary: "M6 21V9a6 6 0 0 1 12 0v12M3 21h18M10 10h4m-4 4h4",
    police: "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z",
    info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v6m0-9.5v.1",
    house: "M4 11l8-7 8 7v9H4z",
    play: "M8 5l11 7-11 7z",
    pause: "M7 5h3v14H7zM14 5h3v14h-3z",
    back: "M15 6l-6 6 6 6",
    forward: "M9 6l6 6-6 6",
    earlier: "M18 6l-6 6 6 6M7 6v12",
    later: "M6 6l6 6-6 6M17 6v12",
  }),
);
OUTLINES.set("toilet", OUTLINES.get("bladder"));

export const outline = (name) => OUTLINES.get(name) ?? OUTLINES.get("house");

export function icon(name) {
  return make(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    make("path", { d: outline(name) }),
  );
}
