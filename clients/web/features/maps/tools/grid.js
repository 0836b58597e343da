// The GM's tool for the grid: she drags over a few of the picture's cells, or types the numbers.
import { html, when } from "../../../lib/html.js";
import { t, term } from "../../../lib/i18n.js";
import { apart, cellOf, isHex, rectangle } from "../geometry.js";
import { hint, menu, numberBox, textBox } from "./controls.js";
import { dragged, tapped } from "./strokes.js";

/** @import { Board, Tool } from "../board.js" */
/** @import { Grid, Point } from "../types.js" */
/** @import { Stroke } from "./strokes.js" */

const KINDS = ["none", "square", "hex_rows", "hex_columns"];
const SMALLEST_CELL = 4;
/** How many cells she drags over. */
let count = 3;

/** @param {Board} board @param {Partial<Grid>} parts */
const change = (board, parts) => board.send("set_grid", parts);

/** @param {number} pixels */
const hundredths = (pixels) => Math.round(100 * pixels);

/**
 * Squares, from one corner to another. A hand is off by a few pixels, which would add up across the map. Most pictures
 * hold a whole number of squares each way, so the nearest such grid is taken if it passes through both corners.
 * @param {Board} board @param {Point} start @param {Point} end
 */
function squares({ heading: { width, height }, stage }, start, end) {
  const cell = Math.max(Math.abs(end[0] - start[0]), Math.abs(end[1] - start[1])) / count;
  const slack = Math.min(4 / stage.scale, cell / 6);
  /** @param {number} length @param {number} size */
  const offBy = (length, size) => Math.abs(length - size * Math.round(length / size));
  /** @param {number} size */
  const error = (size) => Math.max(...[...start, ...end].map((length) => offBy(length, size)), Math.abs(size - cell) * count / 2);
  const whole = [0, -1, 1, -2, 2, -3, 3].map((more) => width / Math.max(1, Math.round(width / cell) + more)).filter((size) => offBy(height, size) < 1 && error(size) < slack);
  const [best] = whole.sort((a, b) => error(a) - error(b));
  return best ? { size: hundredths(best), x: 0, y: 0 } : { size: hundredths(cell), x: hundredths(start[0]), y: hundredths(start[1]) };
}

/** Hexes, from one centre to another in a straight line. Its angle tells rows from columns. @param {Point} start @param {Point} end */
function hexes(start, end) {
  const twelfths = Math.round((6 * Math.atan2(end[1] - start[1], end[0] - start[0])) / Math.PI);
  return { kind: twelfths % 2 ? "hex_columns" : "hex_rows", size: hundredths(apart(start, end) / count), x: hundredths(start[0]), y: hundredths(start[1]) };
}

/** @type {Stroke} */
const alignment = {
  sketch: ({ grid }, points) => (isHex(grid) ? { points: [points[0], points[points.length - 1]] } : { points: rectangle(points), closed: true }),
  send(board, points) {
    const grid = isHex(board.grid) ? hexes(points[0], points[1]) : { kind: "square", ...squares(board, points[0], points[2]) };
    return grid.size < hundredths(SMALLEST_CELL) ? board.table.warn(t("map.grid_too_fine")) : change(board, grid);
  },
};

/** @type {Tool} */
export const grid = {
  name: "grid",
  icon: "M3 9h18M3 15h18M9 3v18M15 3v18",
  needs: "set_grid",
  tap: (board, point) => tapped(board, alignment, point),
  grab: (board) => dragged(board, alignment),

  bar(board) {
    const { grid, heading } = board;
    /** @param {"size" | "x" | "y" | "step"} name @param {string} label @param {number} min */
    const box = (name, label, min) => numberBox(label, grid[name] / 100, { min, max: 32_000, step: 0.01 }, (value) => change(board, { [name]: hundredths(value) }));
    const columns = () => numberBox(t("field.columns"), Math.round(heading.width / cellOf(grid)), { min: 1, max: Math.floor(heading.width / SMALLEST_CELL) }, (value) => change(board, { size: hundredths(heading.width / value), x: 0, y: 0 }));
    return html`
      ${menu(t("field.grid"), KINDS.map((kind) => [kind, term(kind)]), grid.kind, (kind) => change(board, { kind }))}
      ${numberBox(t("map.dragged_cells"), count, { min: 1, max: 200 }, (value) => ((count = value), board.draw()))}
      ${hint(isHex(grid) ? "map.hint.hexes" : "map.hint.squares", { count })}
      <details>
        <summary>${t("map.by_numbers")}</summary>
        <div class="row">
          ${when(!isHex(grid), columns)} ${box("size", t("map.cell_pixels"), SMALLEST_CELL)} ${box("x", "x", -32_000)} ${box("y", "y", -32_000)}
          ${box("step", t("field.step"), 0.01)} ${textBox(t("field.unit"), grid.unit, 20, (unit) => change(board, { unit }), "change")}
        </div>
      </details>
    `;
  },
};
