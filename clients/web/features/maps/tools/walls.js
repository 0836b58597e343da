// The GM's tool for walls and doors: drawing them, changing their kind, moving their ends and erasing them.
import { t, term } from "../../../lib/i18n.js";
import { apart, cellOf, endsOf, gap, nearest, nearestOn, rounded, snap } from "../geometry.js";
import { hint, menu } from "./controls.js";
import { dragged, tapped } from "./strokes.js";

/** @import { Board, Tool } from "../board.js" */
/** @import { Point, Wall } from "../types.js" */
/** @import { Stroke } from "./strokes.js" */

const KINDS = ["wall", "door", "locked", "secret", "window"];
/** One of the kinds, `mend` or `erase`. */
let mode = "wall";

/** @param {Board} board */
const wallsOf = ({ plan }) => plan?.walls ?? [];

/** @param {Board} board @param {Point} point */
const endAt = (board, point, walls = wallsOf(board)) => nearest(walls.flatMap(endsOf), (end) => apart(end, point), board.reach);

/** @param {Board} board @param {Point} point */
const wallAt = (board, point, walls = wallsOf(board)) => nearest(walls, (wall) => gap(point, endsOf(wall)), board.reach);

/** Draws a point to a wall's end, a square's corner or a wall, so that rooms close. @param {Board} board @param {Point} point @returns {Point} */
function attracted(board, point, walls = wallsOf(board)) {
  const [end, wall, { grid }] = [endAt(board, point, walls), wallAt(board, point, walls), board];
  if (end) return end;
  const corner = snap(grid, point, 0);
  const near = grid.kind === "square" && apart(corner, point) < Math.min(board.reach, cellOf(grid) / 3) ? corner : point;
  return rounded(wall ? nearestOn(near, ...endsOf(wall)) : near);
}

/** @param {Point[]} ends @param {string} [kind] none erases it */
const row = ([[x, y], [x2, y2]], kind) => ({ x, y, x2, y2, kind });

/** @type {Stroke} */
const newWall = {
  sketch: (board, points) => ({ points: [attracted(board, points[0]), attracted(board, points[points.length - 1])] }),
  send: (board, ends) => apart(ends[0], ends[1]) && board.send("set_walls", { walls: [row(ends, mode)] }),
};

/** Moves a corner, with every wall that ends there. @param {Board} board @param {Point} corner @returns {Stroke} */
function mending(board, corner) {
  /** @param {Wall} wall */
  const endsThere = (wall) => endsOf(wall).some((end) => !apart(end, corner));
  const [held, others] = [wallsOf(board).filter(endsThere), wallsOf(board).filter((wall) => !endsThere(wall))];
  /** @param {Wall} wall */
  const farEnd = (wall) => endsOf(wall).find((end) => apart(end, corner)) ?? corner;
  return {
    sketch(_, points) {
      const to = attracted(board, points[points.length - 1], others);
      return { points: held.flatMap((wall) => [to, farEnd(wall)]) };
    },
    send: (_, [to]) => apart(to, corner) && board.send("set_walls", { walls: [...held.map((wall) => row(endsOf(wall))), ...held.map((wall) => row([farEnd(wall), to], wall[4]))] }),
  };
}

/** @type {Tool} */
export const walls = {
  name: "walls",
  icon: "M3 5h18v14H3zM3 12h18M9 5v7M15 12v7",
  needs: "set_walls",

  tap(board, point) {
    const [wall, corner] = [wallAt(board, point), endAt(board, board.anchor ?? point)];
    if (mode === "mend") return corner && tapped(board, mending(board, corner), point);
    if (mode === "erase") return wall && board.send("set_walls", { walls: [row(endsOf(wall))] });
    if (wall && !corner && !board.anchor && wall[4] !== mode) return board.send("set_walls", { walls: [row(endsOf(wall), mode)] });
    return tapped(board, newWall, point);
  },

  grab(board, point) {
    const corner = mode === "mend" && endAt(board, point);
    return corner ? dragged(board, mending(board, corner)) : KINDS.includes(mode) ? dragged(board, newWall) : undefined;
  },

  bar: (board) => [
    menu(t("field.kind"), [...KINDS.map((kind) => [kind, term(kind)]), ["mend", t("map.mend")], ["erase", t("map.tool.erase")]], mode, (value) => ((mode = value), board.clear())),
    hint(KINDS.includes(mode) ? "map.hint.walls" : mode === "mend" ? "map.hint.mend" : "map.hint.erase_wall"),
  ],
};
