// Dice as they look: spots on a d6, and each other die in its own outline.
import { html, nothing } from "../lib/html.js";
import { t } from "../lib/i18n.js";

/** @typedef {number | string} Sides a number, or "F" for a Fate die */

const SQUARE = "M6 1.5h12q4.5 0 4.5 4.5v12q0 4.5-4.5 4.5H6q-4.5 0-4.5-4.5V6Q1.5 1.5 6 1.5z";
const ROUND = "M12 .5a11.5 11.5 0 100 23 11.5 11.5 0 000-23z";

/** The SVG paths of each die: its outline, then the edges within it. @type {Record<Sides, string[]>} */
const SHAPES = {
  4: ["M12 1l12 21H0z"],
  6: [SQUARE],
  8: ["M12 0l12 12-12 12L0 12z", "M12 0L4 16h16z"],
  10: ["M12 0l12 10v5l-12 9-12-9v-5z", "M12 0L4 15l8 5 8-5zM12 20v4M0 15h4M20 15h4"],
  12: ["M12 0l12 9-4.6 14H4.6L0 9z", "M12 3.5l8.5 6.5-3.2 10H6.7L3.5 10z"],
  20: ["M12 0l11 6v12l-11 6-11-6V6z", "M12 2l10 16H2zM1 6l11-4 11 4M2 18l10 6 10-6"],
  F: [SQUARE],
};

const [CENTRE, CORNERS, OTHER_CORNERS, EDGES] = ["M12 12h0", "M7 17h0M17 7h0", "M7 7h0M17 17h0", "M7 12h0M17 12h0"];
const FOUR = CORNERS + OTHER_CORNERS;
const SPOTS = ["", CENTRE, CORNERS, CORNERS + CENTRE, FOUR, FOUR + CENTRE, FOUR + EDGES];

/** @param {number | string} face @param {Sides | undefined} sides @param {boolean} dropped */
export function die(face, sides, dropped = false) {
  const [outline, facets] = sides === undefined ? [SQUARE] : (SHAPES[sides] ?? [ROUND]);
  const spots = sides === 6 && SPOTS[Number(face)];
  const shown = sides === "F" ? (["−", "0", "+"][Number(face) + 1] ?? face) : face;
  return html`<span
    class="die ${dropped ? "dropped" : ""}"
    data-sides=${sides ?? nothing}
    role=${dropped ? "img" : nothing}
    aria-label=${dropped ? t("page.dropped", { face }) : nothing}
    ><svg viewBox="0 0 24 24" preserveAspectRatio="none" aria-hidden="true"
      ><path d=${outline} /><path class=${spots ? "spots" : "facets"} d=${spots || (facets ?? nothing)} /></svg
    ><b class=${spots ? "sr-only" : ""}>${shown}</b></span
  >`;
}

/** @param {number[]} faces @param {number[]} dropped their indices @param {Sides | Sides[]} [sides] of all, or of each */
export const dice = (faces, dropped = [], sides) =>
  faces.map((face, index) => [die(face, Array.isArray(sides) ? sides[index] : sides, dropped.includes(index)), " "]);
