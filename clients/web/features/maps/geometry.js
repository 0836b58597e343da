// Grids, fog and walls, as far as the page needs them to draw and to aim. The server decides where a token lands.

/** @import { Box, Grid, Point, Region, Wall } from "./types.js" */

const HEIGHT = Math.sqrt(3) / 2;

/** The distance from one cell's centre to the next, in pixels. @param {Grid} grid */
export const cellOf = (grid) => grid.size / 100;

/** @param {Grid} grid */
export const isHex = (grid) => grid.kind.startsWith("hex");

/** @param {Point} one @param {Point} other */
export const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {{ x: number, y: number }} thing @returns {Point} */
export const placeOf = ({ x, y }) => [x, y];

/** A move in pixels, along the grid's two axes. @param {Grid} grid @param {number} dx @param {number} dy */
function inCells(grid, dx, dy) {
  const [across, down] = [dx / cellOf(grid), dy / cellOf(grid)];
  if (grid.kind === "hex_rows") return [across - down / HEIGHT / 2, down / HEIGHT];
  if (grid.kind === "hex_columns") return [across / HEIGHT, down - across / HEIGHT / 2];
  return [across, down];
}

/** @param {Grid} grid @param {number} column @param {number} row @returns {Point} */
function inPixels({ kind, size, x, y }, column, row) {
  const [across, down] = kind === "hex_rows" ? [column + row / 2, row * HEIGHT] : kind === "hex_columns" ? [column * HEIGHT, row + column / 2] : [column, row];
  return [(x + across * size) / 100, (y + down * size) / 100];
}

/** @param {Point} point @returns {Point} */
export const rounded = ([x, y]) => [Math.round(x), Math.round(y)];

/** Where a token of this size stands, if it is dropped there. Size 0 gives a square's corner. @param {Grid} grid @param {Point} point @returns {Point} */
export function snap(grid, point, size = 1) {
  if (grid.kind === "none") return rounded(point);
  const [column, row] = inCells(grid, point[0] - grid.x / 100, point[1] - grid.y / 100);
  if (!isHex(grid)) return rounded(inPixels(grid, Math.round(column - size / 2) + size / 2, Math.round(row - size / 2) + size / 2));
  const around = [0, 1].flatMap((right) => [0, 1].map((below) => inPixels(grid, Math.floor(column) + right, Math.floor(row) + below)));
  return rounded(around.reduce((best, each) => (apart(each, point) < apart(best, point) ? each : best)));
}

/** In cells, unrounded. @param {Grid} grid @param {Point} one @param {Point} other */
function lengthOf(grid, one, other) {
  const [across, down] = inCells(grid, other[0] - one[0], other[1] - one[1]);
  if (grid.kind === "none") return Math.hypot(across, down);
  return Math.max(Math.abs(across), Math.abs(down), isHex(grid) ? Math.abs(across + down) : 0);
}

/** In cells, which are whole on a grid. @param {Grid} grid @param {Point} one @param {Point} other */
export const distance = (grid, one, other) => (grid.kind === "none" ? lengthOf(grid, one, other) : Math.round(lengthOf(grid, one, other)));

/** The centres of the cells that may show in a box. @param {Grid} grid @param {Box} box @returns {Point[]} */
export function centresIn(grid, [left, top, right, bottom]) {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => inCells(grid, x - grid.x / 100, y - grid.y / 100)));
  const [columns, rows] = [0, 1].map((axis) => {
    const along = corners.map((each) => each[axis]);
    const first = Math.floor(Math.min(...along));
    return Array.from({ length: Math.ceil(Math.max(...along)) - first + 1 }, (_, at) => first + at + (isHex(grid) ? 0 : 0.5));
  });
  return columns.flatMap((column) => rows.map((row) => inPixels(grid, column, row)));
}

/** The corners of the cell around a centre. @param {Grid} grid @param {Point} centre @returns {Point[]} */
export function outline(grid, [x, y]) {
  const [sides, turn] = isHex(grid) ? [6, grid.kind === "hex_rows" ? 0.5 : 0] : [4, 0.5];
  const radius = cellOf(grid) / 2 / Math.cos(Math.PI / sides);
  return Array.from({ length: sides }, (_, at) => (2 * Math.PI * (at + turn)) / sides).map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
}

/** The rectangles of a region, cut to a box. @param {Region} region @param {Box} box @returns {Box[]} */
export function piecesIn({ ys, rows }, [left, top, right, bottom]) {
  /** @type {Box[]} */
  const pieces = [];
  rows.forEach((runs, band) => {
    if (ys[band] >= bottom || ys[band + 1] <= top) return;
    for (let at = 0; at < runs.length && runs[at] < right; at += 2) {
      if (runs[at + 1] <= left) continue;
      /** @type {Box} */
      const piece = [Math.max(left, runs[at]), Math.max(top, ys[band]), Math.min(right, runs[at + 1]), Math.min(bottom, ys[band + 1])];
      const above = pieces.at(-1);
      if (above?.[0] === piece[0] && above[2] === piece[2] && above[3] === piece[1]) above[3] = piece[3];
      else pieces.push(piece);
    }
  });
  return pieces;
}

/** @param {Region} region @param {Point} point */
export const holds = (region, [x, y]) => piecesIn(region, [x, y, x + 1, y + 1]).length > 0;

/** @param {Region} region @returns {Box | undefined} */
export function boundsOf({ ys, rows }) {
  const filled = rows.filter((runs) => runs.length);
  if (!filled.length) return undefined;
  return [Math.min(...filled.map((runs) => runs[0])), ys[0], Math.max(...filled.map((runs) => runs[runs.length - 1])), ys[ys.length - 1]];
}

/** @param {Wall} wall @returns {[Point, Point]} */
export const endsOf = ([x, y, x2, y2]) => [[x, y], [x2, y2]];

/** @param {Wall} wall @returns {Point} */
export const middleOf = ([x, y, x2, y2]) => rounded([(x + x2) / 2, (y + y2) / 2]);

/** @param {Wall} wall */
export const isDoor = (wall) => !["wall", "window"].includes(wall[4]);

/** Which side of the line through two points a third is on, as a sign. @param {Point} start @param {Point} end @param {Point} point */
const sideOf = ([x, y], [x2, y2], point) => Math.sign((x2 - x) * (point[1] - y) - (y2 - y) * (point[0] - x));

/** Whether a wall stops the way between two points. Touching counts, but for the start. @param {Point} start @param {Point} end @param {Wall} wall */
function stops(start, end, wall) {
  const [one, other] = endsOf(wall);
  const side = sideOf(one, other, start);
  return wall[4] !== "open" && side !== 0 && side !== sideOf(one, other, end) && sideOf(start, end, one) * sideOf(start, end, other) <= 0;
}

/** The centres of the cells within so many of a token of this size, less those behind a wall. @param {Grid} grid @param {Wall[]} walls @param {Point} centre @param {number} cells */
export function burst(grid, walls, centre, cells, size = 1) {
  const [[x, y], length] = [centre, cells + size / 2];
  const radius = length * cellOf(grid);
  const near = walls.filter((wall) => gap(centre, endsOf(wall)) < 1.5 * radius);
  const around = centresIn(grid, [x - radius, y - radius, x + radius, y + radius]).map(rounded);
  return around.filter((each) => lengthOf(grid, centre, each) < length && !near.some((wall) => stops(centre, each, wall)));
}

/** The point of a segment that is nearest to another. @param {Point} point @param {Point} start @param {Point} end @returns {Point} */
export function nearestOn([x, y], start, end) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const share = Math.min(1, Math.max(0, ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy || 1)));
  return [start[0] + share * dx, start[1] + share * dy];
}

/** How far a point is from a line through these points. @param {Point} point @param {Point[]} points */
export const gap = (point, points) => Math.min(...points.map((each, at) => apart(point, nearestOn(point, each, points[at + 1] ?? each))));

/** The thing at the least distance, if that is within reach. @template T @param {T[]} things @param {(thing: T) => number} measure @param {number} reach */
export function nearest(things, measure, reach) {
  let found;
  for (const thing of things) {
    const away = measure(thing);
    if (away <= reach) [found, reach] = [thing, away];
  }
  return found;
}

/** The rectangle between a stroke's two ends. @param {Point[]} points @returns {Point[]} */
export function rectangle(points) {
  const [[x, y], [x2, y2]] = [points[0], points[points.length - 1]];
  return [[x, y], [x2, y], [x2, y2], [x, y2]];
}
