// The GM's tool for fog: by room, brush, rectangle or outline, lifted or put back.
import { when } from "../../../lib/html.js";
import { t } from "../../../lib/i18n.js";
import { ask } from "../../../lib/taps.js";
import { cellOf, rectangle } from "../geometry.js";
import { asArgs, button, hint, menu } from "./controls.js";
import { dragged, pointsArg, tapped } from "./strokes.js";

/** @import { Board, Tool } from "../board.js" */
/** @import { Stroke } from "./strokes.js" */

const chosen = { command: "lift_fog", shape: "", brush: "2" };
const LARGEST_RADIUS = 4000;

/** With no walls, a room would be the whole map. @param {Board} board */
const shapesOn = ({ plan }) => [...(plan?.walls.length ? ["room"] : []), "rectangle", "brush", "outline"];

/** @param {Board} board */
const shapeOn = (board) => shapesOn(board).find((each) => each === chosen.shape) ?? shapesOn(board)[0];

/** @param {Board} board */
const radiusOn = ({ grid }) => Math.min(LARGEST_RADIUS, Math.ceil((Number(chosen.brush) * cellOf(grid)) / 2));

/** @type {Stroke} */
const stroke = {
  sketch(board, points) {
    if (shapeOn(board) === "brush") return { points, width: 2 * radiusOn(board) };
    return { points: shapeOn(board) === "outline" && points.length > 2 ? points : rectangle(points), closed: true };
  },
  send(board, points) {
    const args = { points: pointsArg(board, points), radius: shapeOn(board) === "brush" ? radiusOn(board) : undefined };
    return (args.radius || args.points.length > 2) && board.send(chosen.command, args);
  },
};

/** @type {Tool} */
export const fog = {
  name: "fog",
  icon: "M7 18a4 4 0 01-.5-8 6 6 0 0111.5 1 3.5 3.5 0 01-.5 7z",
  needs: "lift_fog",

  tap(board, point) {
    if (shapeOn(board) === "room") return board.contains(point) && board.send(chosen.command, { points: [asArgs(point)], room: true });
    return shapeOn(board) === "brush" ? stroke.send(board, [point]) : tapped(board, stroke, point);
  },

  grab: (board) => (shapeOn(board) === "room" ? undefined : dragged(board, stroke)),

  bar(board) {
    /** @param {keyof typeof chosen} name */
    const set = (name) => (/** @type {string} */ value) => ((chosen[name] = value), board.clear());
    const everything = () => ask(t("page.confirm", { action: `${t(`command.${chosen.command}`)} (${t("field.everything")})` })) && board.send(chosen.command, { everything: true });
    return [
      menu(t("map.tool.fog"), ["lift_fog", "drop_fog"].map((name) => [name, t(`map.${name}`)]), chosen.command, set("command")),
      menu(t("map.shape"), shapesOn(board).map((name) => [name, t(`map.shape.${name}`)]), shapeOn(board), set("shape")),
      when(shapeOn(board) === "brush", () => menu(t("map.brush"), ["1", "2", "4", "8"].map((count) => [count, t(count === "1" ? "map.cell" : "map.cells", { count })]), chosen.brush, set("brush"))),
      button(t("map.everything"), everything),
      hint(shapeOn(board) === "room" ? "map.hint.room" : "map.hint.drag"),
    ];
  },
};
