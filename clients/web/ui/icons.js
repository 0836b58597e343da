// Line icons on a grid of 24. They are decorative, so screen readers skip them.
import { html } from "../lib/html.js";

/** @type {Record<string, string>} */
const STROKES = {
  play: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 17l4-1M21 17l-4-1",
  chronicle: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
  sheets: "M5 3h14v18H5zM12 7a2.5 2.5 0 100 5 2.5 2.5 0 000-5M8 17c1-3 7-3 8 0",
  binder: "M6 3h14v18H6zM3 7h5M3 12h5M3 17h5M12 8h5",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6",
  start: "M7 4l13 8-13 8z",
  search: "M10 3a7 7 0 100 14 7 7 0 000-14M15 15l6 6",
  archives: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
  table: "M9 5a3 3 0 100 6 3 3 0 000-6M3 20c0-8 12-8 12 0M16 5a3 3 0 010 6M18 14.5c2 1 3 3 3 5.5",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M19 19l-1.5-1.5M5 19l1.5-1.5M19 5l-1.5 1.5",
  moon: "M20 14A8.5 8.5 0 1110 4a7 7 0 0010 10z",
  picture: "M3 5h18v14H3zM3 16l5-5 4 4 3-3 6 6M16 9h.1",
  down: "M5 9l7 7 7-7",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  hourglass: "M6 3h12M6 21h12M7 3c0 7 10 11 10 18M17 3c0 7-10 11-10 18",
  redo: "M16 4l5 5-5 5M21 9H10a6 6 0 000 12h3",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-3",
  gear: "M9 3h6l-2 5c9 5 9 13-1 13S2 13 11 8zM9 8h6",
  armour: "M12 3l8 3c0 8-2 12-8 15C6 18 4 14 4 6z",
  animal: "M12 12c-3 0-8 8-3 8l3-.5 3 .5c5 0 0-8-3-8zM4.5 10v2M9 5v2.5M15 5v2.5M19.5 10v2",
  star: "M12 3l2.5 6.5L21 12l-6.5 2.5L12 21l-2.5-6.5L3 12l6.5-2.5z",
  flag: "M5 21V3h14v14l-7-4-7 4",
  proven: "M4 13l5 5L20 6",
  keyless: "M4 14c5-10 11 6 16-4",
  unproven: "M7 8a5 5 0 0110 0c0 4-5 3-5 8M12 20v1",
  physical: "M4 20l1-5L16 4l4 4L9 19z",
  failed: "M5 5l14 14M19 5L5 19",
  sword: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
};

/** @param {string} name */
export const icon = (name) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[name] ?? STROKES.star} /></svg>`;
