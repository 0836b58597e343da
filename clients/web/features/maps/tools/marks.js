// The tools that every player has: pings, the ruler, drawing and erasing.
import { html, when } from "../../../lib/html.js";
import { t, term } from "../../../lib/i18n.js";
import { ask } from "../../../lib/taps.js";
import { tick } from "../../../ui/fields.js";
import { apart, gap, nearest, rectangle, snap } from "../geometry.js";
import { COLOURS } from "../shapes.js";
import { asArgs, button, hint, menu } from "./controls.js";
import { dragged, pointsArg, tapped } from "./strokes.js";

/** @import { Board, Tool } from "../board.js" */
/** @import { Point } from "../types.js" */
/** @import { Stroke } from "./strokes.js" */

/** @type {Tool} */
export const ping = {
  name: "ping",
  icon: "M12 4a8 8 0 100 16 8 8 0 000-16M12 9a3 3 0 100 6 3 3 0 000-6",
  needs: "move_token",
  tap: (board, point) => board.contains(point) && board.pointers.ping(point),
  bar: () => hint("map.hint.ping"),
};

/** @param {Board} board @param {Point[]} points */
function measure(board, points) {
  const [from, to] = [snap(board.grid, points[0]), snap(board.grid, points[points.length - 1])];
  board.anchor = undefined;
  if (board.contains(from) && board.contains(to)) board.pointers.hold({ kind: "ruler", from, ...asArgs(to) });
  board.draw();
}

/** @type {Tool} */
export const ruler = {
  name: "ruler",
  icon: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2",
  needs: "move_token",
  tap: (board, point) => (board.anchor ? measure(board, [board.anchor, point]) : (board.pointers.release(), (board.anchor = point))),
  grab: (board) => ({ move: (points) => measure(board, points), drop() {} }),
  bar(board) {
    const { from, x = 0, y = 0 } = board.pointers.own ?? {};
    return html`<span class="map-about" role="status">${from ? board.measure(from, [x, y]) : hint("map.hint.ruler")}</span>`;
  },
};

const pen = { shape: "freehand", colour: "red", hidden: false };

/** @param {Point[]} points from its centre to its edge @returns {Point[]} */
function circle(points) {
  const [[x, y], radius] = [points[0], apart(points[0], points[points.length - 1])];
  return Array.from({ length: 48 }, (_, at) => [x + radius * Math.cos((at * Math.PI) / 24), y + radius * Math.sin((at * Math.PI) / 24)]);
}

/** @type {Record<string, Stroke["sketch"]>} */
const SHAPES = {
  freehand: (_, points) => ({ points }),
  line: (_, points) => ({ points: [points[0], points[points.length - 1]] }),
  rectangle: (_, points) => ({ points: rectangle(points), closed: true }),
  circle: (_, points) => ({ points: circle(points), closed: true }),
};

/** @type {Stroke} */
const drawing = {
  sketch: (board, points) => SHAPES[pen.shape](board, points),
  send: (board, points) => board.send("draw_on_map", { points: pointsArg(board, points), colour: pen.colour, filled: Boolean(board.sketch?.closed), hidden: pen.hidden }),
};

/** @type {Tool} */
export const draw = {
  name: "draw",
  icon: "M4 20l1-5L16 4l4 4L9 19z",
  needs: "draw_on_map",
  tap: (board, point) => tapped(board, drawing, point),
  grab: (board) => dragged(board, drawing),
  bar: (board) => [
    menu(t("map.shape"), Object.keys(SHAPES).map((name) => [name, t(`map.shape.${name}`)]), pen.shape, (shape) => (pen.shape = shape)),
    menu(t("field.colour"), Object.keys(COLOURS).map((name) => [name, term(name)]), pen.colour, (colour) => (pen.colour = colour)),
    when(board.isGm, () => tick(t("map.hidden"), pen.hidden, (hidden) => (pen.hidden = hidden))),
  ],
};

/** @param {Board} board */
const erasable = ({ plan, isGm, table }) => Object.entries(plan?.marks ?? {}).filter(([, { seat }]) => isGm || seat === table.admission.seat);

/** @type {Tool} */
export const erase = {
  name: "erase",
  icon: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h11",
  needs: "erase_marks",
  tap(board, point, input) {
    const reach = input === "keyboard" ? board.grid.size / 140 : board.reach;
    const found = nearest(erasable(board), ([, { kind, points }]) => gap(point, kind === "area" ? [...points, points[0]] : points), reach);
    if (found) board.send("erase_marks", { mark: found[0] });
  },
  bar: (board) => [
    hint("map.hint.erase"),
    when(erasable(board).some(([, { kind }]) => kind !== "pin"), () => button(t("map.erase_all"), () => ask(t("page.confirm", { action: t("map.erase_all") })) && board.send("erase_marks", {}))),
  ],
};
