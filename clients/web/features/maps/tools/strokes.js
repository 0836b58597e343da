// What the tools that draw share: a stroke is dragged, or given by a tap at each end.
import { LineUtil, point as leafletPoint } from "leaflet";
import { asArgs } from "./controls.js";

/** @import { Board } from "../board.js" */
/** @import { Drag, Point, Sketch } from "../types.js" */
/** @typedef {{ sketch(board: Board, points: Point[]): Sketch, send(board: Board, points: Point[]): unknown }} Stroke */

const MOST_POINTS = 256;

/** A stroke as a command's `points`, smoothed until one message holds it. @param {Board} board @param {Point[]} points */
export function pointsArg({ stage, heading: { width, height } }, points) {
  let kept = points.map(([x, y]) => leafletPoint(Math.min(Math.max(x, -width), 2 * width), Math.min(Math.max(y, -height), 2 * height)));
  for (let tolerance = 0.7 / stage.scale; kept.length > 4; tolerance *= 1.5) {
    kept = LineUtil.simplify(kept, tolerance);
    if (kept.length <= MOST_POINTS) break;
  }
  return kept.map(({ x, y }) => asArgs([x, y]));
}

/** The sketch stays until the server has answered. @param {Board} board @param {Stroke} stroke @param {Point[]} points */
async function finish(board, stroke, points) {
  const sketch = (board.sketch = stroke.sketch(board, points));
  board.anchor = undefined;
  await stroke.send(board, sketch.points);
  if (board.sketch === sketch) board.sketch = undefined;
  board.draw();
}

/** @param {Board} board @param {Stroke} stroke @returns {Drag} */
export const dragged = (board, stroke) => ({
  move: (points) => ((board.sketch = stroke.sketch(board, points)), board.draw()),
  drop: (points) => finish(board, stroke, points),
});

/** @param {Board} board @param {Stroke} stroke @param {Point} point */
export function tapped(board, stroke, point) {
  if (!board.anchor) board.anchor = point;
  else if (Math.hypot(point[0] - board.anchor[0], point[1] - board.anchor[1]) < board.reach / 2) board.anchor = undefined;
  else finish(board, stroke, [board.anchor, point]);
}
