// Paints one tile of what lies over the picture: the grid, a game's hints, fog, walls and drawings.
import { cellOf, centresIn, distance, endsOf, isDoor, isHex, middleOf, outline, piecesIn } from "./geometry.js";

/** @import { MapHints } from "../../types.js" */
/** @import { Box, Grid, Plan, Point } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Context */
/**
 * @typedef {object} Painting
 * @property {Plan} plan
 * @property {boolean} isMasked whether the fog is opaque
 * @property {boolean} showsWalls a picture has its own, so only doors are drawn over one otherwise
 * @property {boolean} stressesGrid
 * @property {MapHints[]} hints
 */

/** @type {Record<string, string>} */
export const COLOURS = { red: "#e5322d", orange: "#f58518", yellow: "#f7d417", green: "#2fb344", blue: "#2f7df6", purple: "#a24be0", white: "#ffffff", black: "#111111" };
/** @type {Record<string, string>} */
const WALL_COLOURS = { wall: "#f3e8d7", door: "#f5a623", open: "#58d68d", locked: "#ff5a4d", secret: "#c883ff", window: "#6cc7ff" };
const [PAPER, FOG, INK] = ["#efe6d2", "#000000", "#2c2019"];
// Under this many of the screen's pixels a cell, the grid would only grey the picture.
const SMALLEST_CELL = 9;

/** @param {Context | Path2D} path @param {Point[]} points */
function trace(path, points, closed = false) {
  points.forEach(([x, y], at) => (at ? path.lineTo(x, y) : path.moveTo(x, y)));
  if (closed) path.lineTo(...points[0]);
}

/** @param {Context} context @param {string} colour @param {number} width */
function stroke(context, colour, width) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
}

/** @param {Context} context @param {string} colour */
function fill(context, colour) {
  Object.assign(context, { fillStyle: colour }).fill();
}

/** Whether the box around some points comes within a margin of another. @param {Point[]} points @param {Box} box @param {number} margin */
const comesNear = (points, box, margin) => [0, 1].every((axis) => points.some((each) => each[axis] > box[axis] - margin) && points.some((each) => each[axis] < box[axis + 2] + margin));

/** @param {Context} context @param {Grid} grid @param {Box} box */
function traceGrid(context, grid, box) {
  const [[left, top, right, bottom], cell] = [box, cellOf(grid)];
  context.beginPath();
  // Three sides of each hex, since its neighbours have the others.
  if (isHex(grid)) return centresIn(grid, box).forEach((centre) => trace(context, outline(grid, centre).slice(0, 4)));
  for (let x = left - ((left - grid.x / 100) % cell); x <= right + cell; x += cell) trace(context, [[x, top], [x, bottom]]);
  for (let y = top - ((top - grid.y / 100) % cell); y <= bottom + cell; y += cell) trace(context, [[left, y], [right, y]]);
}

/** @param {Context} context @param {Grid} grid @param {MapHints} hints @param {Box} box @param {number} pixel */
function paintHints(context, grid, { places = [], areas = [] }, box, pixel) {
  const cell = cellOf(grid);
  context.beginPath();
  for (const place of places) if (comesNear([place], box, cell)) trace(context, outline(grid, place), true);
  fill(context, "#2fb3e048");
  stroke(context, "#0b6f9688", pixel);
  for (const area of areas) {
    context.beginPath();
    if ("points" in area) trace(context, area.points, true);
    else if (grid.kind === "none") context.arc(area.x, area.y, area.cells * cell, 0, 2 * Math.PI);
    else for (const centre of centresIn(grid, box)) if (distance(grid, centre, [area.x, area.y]) <= area.cells) trace(context, outline(grid, centre), true);
    fill(context, "#e5322d55");
  }
}

/** @param {Context} context @param {Painting} painting @param {Box} box @param {number} pixel */
function paintFog(context, { plan, isMasked }, box, pixel) {
  const [left, top, right, bottom] = [box[0] - pixel, box[1] - pixel, box[2] + pixel, box[3] + pixel];
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  // Each is traced the other way round, which makes it a hole.
  for (const [x, y, x2, y2] of piecesIn(plan.lifted, [left, top, right, bottom])) context.rect(x2, y, x - x2, y2 - y);
  fill(context, isMasked ? FOG : "#0a103080");
}

/** @param {Context} context @param {Painting} painting @param {Box} box @param {number} pixel */
function paintWalls(context, { plan, showsWalls }, box, pixel) {
  const walls = plan.walls.filter((wall) => (showsWalls || plan.blank || isDoor(wall)) && comesNear(endsOf(wall), box, 10 * pixel));
  const knob = Math.min(6 * pixel, cellOf(plan.grid) / 5);
  for (const [kind, colour] of Object.entries(WALL_COLOURS)) {
    const ofKind = walls.filter((wall) => wall[4] === kind);
    context.beginPath();
    for (const wall of ofKind) trace(context, endsOf(wall));
    context.setLineDash(kind === "open" ? [2 * pixel, 8 * pixel] : []);
    stroke(context, INK, 5 * pixel);
    if (showsWalls || kind !== "wall") stroke(context, colour, 2.5 * pixel);
    context.setLineDash([]);
    for (const wall of ofKind.filter(isDoor)) {
      context.beginPath();
      context.arc(...middleOf(wall), knob, 0, 2 * Math.PI);
      fill(context, colour);
      stroke(context, INK, 1.5 * pixel);
    }
  }
}

/** @param {Context} context @param {Plan} plan @param {Box} box @param {number} pixel */
function paintDrawings(context, { marks }, box, pixel) {
  for (const { kind, points, colour, hidden } of Object.values(marks)) {
    if (kind === "pin" || !comesNear(points, box, 4 * pixel)) continue;
    context.beginPath();
    trace(context, points, kind === "area");
    if (kind === "area") fill(context, `${COLOURS[colour]}55`);
    context.setLineDash(hidden ? [6 * pixel, 8 * pixel] : []);
    stroke(context, COLOURS[colour], 3.5 * pixel);
  }
}

/** @param {Context} context in the map's pixels @param {Painting} painting @param {Box} box @param {number} pixel the length of one of the screen's */
export function paint(context, painting, box, pixel) {
  const { plan, hints, stressesGrid } = painting;
  const { grid, width, height, blank } = plan;
  context.save();
  context.beginPath();
  context.rect(0, 0, width, height);
  if (blank) fill(context, PAPER);
  context.clip();
  if (grid.kind !== "none" && cellOf(grid) > SMALLEST_CELL * pixel && !stressesGrid) {
    traceGrid(context, grid, box);
    stroke(context, "#00000040", pixel);
  }
  for (const each of hints) paintHints(context, grid, each, box, pixel);
  // A GM aligns the grid on the bare picture.
  if (!stressesGrid) paintFog(context, painting, box, pixel);
  else if (grid.kind !== "none" && cellOf(grid) > 3 * pixel) {
    traceGrid(context, grid, box);
    stroke(context, "#ff2fd0", pixel);
  }
  context.restore();
  context.save();
  context.lineCap = context.lineJoin = "round";
  paintWalls(context, painting, box, pixel);
  paintDrawings(context, plan, box, pixel);
  context.restore();
}
