// What lies over the picture, as one SVG: the grid, a game's hints, fog, walls and drawings. Its looks are in map.css.
// The browser cuts it into tiles and paints them off the page's thread, so a pan runs none of this.
import { guard, html, svg, when } from "../../lib/html.js";
import { burst, cellOf, centresIn, endsOf, isDoor, isHex, middleOf, outline, piecesIn } from "./geometry.js";

/** @import { MapHints } from "../../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Grid, Mark, Plan, Point } from "./types.js" */

/** @type {Record<string, string>} */
export const COLOURS = { red: "#e5322d", orange: "#f58518", yellow: "#f7d417", green: "#2fb344", blue: "#2f7df6", purple: "#a24be0", white: "#ffffff", black: "#111111" };
const WALL_COLOURS = { wall: "#f3e8d7", door: "#f5a623", open: "#58d68d", locked: "#ff5a4d", secret: "#c883ff", window: "#6cc7ff" };

/** @param {Point[]} points */
export const through = (points, closed = false) => `M${points.join("L")}${closed ? "z" : ""}`;

/** @param {Grid} grid @param {Point[]} centres */
const cellsAt = (grid, centres) => centres.map((centre) => through(outline(grid, centre), true)).join("");

/** @param {Plan} plan */
function gridLines({ grid, width, height }) {
  const cell = cellOf(grid);
  if (!isHex(grid)) {
    /** @param {number} offset @param {number} length */
    const along = (offset, length) => Array.from({ length: Math.ceil(length / cell) + 1 }, (_, at) => ((offset / 100) % cell) + at * cell);
    return svg`<path class="grid" d=${[...along(grid.x, width).map((x) => `M${x},0V${height}`), ...along(grid.y, height).map((y) => `M0,${y}H${width}`)].join("")} />`;
  }
  // A pattern is a little blurred, but hexes are too many to trace one by one.
  const [across, down] = grid.kind === "hex_rows" ? [cell, cell * Math.sqrt(3)] : [cell * Math.sqrt(3), cell];
  return svg`<g class="grid">
    <pattern id="map-hexes" patternUnits="userSpaceOnUse" width=${across} height=${down}><path d=${cellsAt(grid, centresIn(grid, [0, 0, across, down]))} /></pattern>
    <rect width=${width} height=${height} fill="url(#map-hexes)" stroke="none" />
  </g>`;
}

/** @param {Plan} plan @param {NonNullable<MapHints["areas"]>[number]} area */
function areaOf({ grid, walls }, area) {
  if ("points" in area) return svg`<path class="area" d=${through(area.points, true)} />`;
  const { x, y, cells, size = 1 } = area;
  if (grid.kind === "none") return svg`<circle class="area" cx=${x} cy=${y} r=${(cells + size / 2) * cellOf(grid)} />`;
  return svg`<path class="area" d=${cellsAt(grid, burst(grid, walls, [x, y], cells, size))} />`;
}

/** @param {Plan} plan @param {MapHints} hints */
const tints = (plan, { places = [], areas = [] }) => svg`<path class="reach" d=${cellsAt(plan.grid, places)} />${areas.map((area) => areaOf(plan, area))}`;

/** Each lifted piece is traced the other way round, which makes it a hole. @param {Plan} plan */
const fogOf = ({ width, height, lifted }) => `M0,0H${width}V${height}H0z${piecesIn(lifted, [0, 0, width, height]).map(([x, y, x2, y2]) => `M${x},${y}V${y2}H${x2}V${y}z`).join("")}`;

/** @param {Plan} plan @param {boolean} showsWalls a picture has its own, so only doors are drawn over one otherwise */
const wallsOf = ({ walls, blank }, showsWalls) =>
  Object.entries(WALL_COLOURS).map(([kind, colour]) => {
    const ofKind = walls.filter((wall) => wall[4] === kind && (showsWalls || blank || isDoor(wall)));
    const lines = ofKind.map((wall) => through(endsOf(wall))).join("");
    // A line of no length shows as its round ends.
    const knobs = ofKind.filter(isDoor).map((door) => `M${middleOf(door)}h0`).join("");
    return svg`<g class="walls" data-kind=${kind} stroke=${colour}>
      <path class="rim" d=${lines} /><path d=${showsWalls || kind !== "wall" ? lines : ""} /><path class="knob rim" d=${knobs} /><path class="knob" d=${knobs} />
    </g>`;
  });

/** @param {Mark} mark */
const drawing = ({ kind, points, colour, hidden }) =>
  svg`<path class="drawing ${hidden ? "unseen" : ""}" d=${through(points, kind === "area")} stroke=${COLOURS[colour]} fill=${kind === "area" ? `${COLOURS[colour]}55` : "none"} />`;

/** @param {Board} board @param {Plan} plan */
export function shapes({ hints, tool, isMasked }, plan) {
  const { grid, width, height, blank, marks } = plan;
  const showsWalls = tool?.name === "walls" || tool?.name === "fog";
  // The inner <svg> cuts what it holds at the map's edge.
  return html`<svg class="map-shapes" viewBox="0 0 ${width} ${height}">
    <svg width=${width} height=${height}>
      ${when(blank, () => svg`<rect class="paper" width=${width} height=${height} />`)}
      ${guard([plan], () => when(grid.kind !== "none", () => gridLines(plan)))} ${hints.map((each) => tints(plan, each))}
      <path class="fog ${isMasked ? "opaque" : ""}" d=${guard([plan], () => fogOf(plan))} />
    </svg>
    ${guard([plan, showsWalls], () => [wallsOf(plan, showsWalls), Object.values(marks).filter(({ kind }) => kind !== "pin").map(drawing)])}
  </svg>`;
}
