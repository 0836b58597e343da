// The usual tool: it selects and moves tokens, and opens doors and pins. A tap on the map itself never sends a move.
import { html, when } from "../../../lib/html.js";
import { t } from "../../../lib/i18n.js";
import { offerOf } from "../../../ui/offers.js";
import { showActions } from "../../../ui/things.js";
import { openEntry } from "../../binder/opened.js";
import { apart, cellOf, endsOf, gap, isDoor, middleOf, nearest, placeOf, snap } from "../geometry.js";
import { faceOf } from "../pieces.js";
import { asArgs, button } from "./controls.js";

/** @import { Board, Tool } from "../board.js" */
/** @import { Input, Mark, Point, Token, Wall } from "../types.js" */

/** @param {Board} board @param {Point} point @returns {[string, Mark] | undefined} */
export const pinAt = ({ plan, reach }, point) =>
  nearest(Object.entries(plan?.marks ?? {}).filter(([, { kind }]) => kind === "pin"), ([, { points }]) => apart(point, points[0]), reach);

/** @param {Board} board @param {Point} point @param {number} reach */
const doorAt = ({ plan }, point, reach) => nearest(plan?.walls.filter(isDoor) ?? [], (door) => gap(point, endsOf(door)), reach);

/** A door's knob lies over the rim of a token that stands beside it. @param {Board} board @param {Point} point @param {Wall} door @param {Token} token */
const isOnKnob = ({ grid }, point, door, token) => apart(point, middleOf(door)) < cellOf(grid) / 3 && apart(point, placeOf(token)) > cellOf(grid) * (token.size / 2 - 0.2);

/** @param {Board} board @param {Wall} door */
const useDoor = (board, door) => board.send("use_door", { ...asArgs(middleOf(door)), open: door[4] !== "open" });

/** @param {Board} board @param {Wall} door */
export const doorButton = (board, door) =>
  when(offerOf(board.table, "use_door"), () => button(t(door[4] === "open" ? "map.shut" : "map.open"), () => (board.clear(), useDoor(board, door))));

/** @param {Board} board @param {Token} token */
function openActions({ table, isOnTable }, { character }) {
  if (character && isOnTable && table.view.offers?.length) showActions(table, { id: character });
}

/** @param {Board} board @param {Token} token */
export const actionsButton = (board, token) =>
  when(board.characterOf(token) && board.isOnTable && board.table.view.offers?.length, () => button(t("map.actions"), () => openActions(board, token)));

/** Shows where the selected token would go, to her and to the others. @param {Board} board @param {Point} point */
function aimAt(board, point) {
  const { selected, grid } = board;
  if (!board.contains(point)) return board.clear();
  board.aim = snap(grid, point, selected?.size);
  if (selected && board.mayMove(selected)) board.pointers.hold({ kind: "drag", token: selected.id, ...asArgs(board.aim) });
}

/** The place that the selected token would move to, if she may move it. @param {Board} board */
function destination(board) {
  const { selected, aim } = board;
  return selected && aim && board.mayMove(selected) && board.pointers.own && apart(aim, placeOf(selected)) >= 1 ? aim : undefined;
}

/** @param {Board} board */
function sendMove(board) {
  const to = destination(board);
  // A cell that the map's edge cuts may have its centre outside.
  if (to) board.send("move_token", { token: board.selection, turn: board.table.view.turns.turn, ...asArgs([Math.min(Math.max(to[0], 0), board.heading.width - 1), Math.min(Math.max(to[1], 0), board.heading.height - 1)]) });
  board.clear();
}

/** @param {Board} board @param {Token} token @param {Input} input */
function tapToken(board, token, input) {
  const wasSelected = token.id === board.selection;
  board.clear();
  board.selection = token.id;
  // Where the actions would cover the map or take the keys, a token that she may move is first only selected.
  const isBeside = input === "mouse" && matchMedia("(min-width: 1000px)").matches;
  if (wasSelected || isBeside || !board.mayMove(token)) openActions(board, token);
}

/** @type {Tool} */
export const move = {
  name: "move",
  icon: "M6 3l13 9-6 1.5L10 20z",

  tap(board, point, input) {
    const [token, pin] = [board.tokenAt(point, input === "keyboard" ? 0 : board.reach), pinAt(board, point)?.[1]];
    if (input === "keyboard" && destination(board) && (!token || token === board.selected)) return sendMove(board);
    const door = doorAt(board, point, input === "keyboard" ? cellOf(board.grid) * 0.6 : Math.min(board.reach, cellOf(board.grid) / 3));
    if (token && !(door && isOnKnob(board, point, door, token))) return tapToken(board, token, input);
    if (pin?.entry && board.table.view.offers?.length) return openEntry(board.table, pin.entry);
    if (!door) return board.contains(point) ? aimAt(board, point) : board.use(move);
    board.clear();
    // An open door may show a room for good, so a finger is asked first.
    if (input === "touch") board.aim = middleOf(door);
    else useDoor(board, door);
  },

  grab(board, point, input) {
    const token = board.tokenAt(point);
    // A GM's map is crowded with her tokens: her finger pans, unless it is on the selected one.
    if (!token || !board.mayMove(token) || (input === "touch" && board.isGm && token.id !== board.selection)) return undefined;
    /** @param {Point[]} points @returns {Point} */
    const centre = (points) => [token.x + points[points.length - 1][0] - point[0], token.y + points[points.length - 1][1] - point[1]];
    // A finger may have meant to pan, and during turns a move may cost something.
    const asksFirst = input === "touch" && token.character && board.isOnTable && board.table.view.turns.round;
    return {
      move: (points) => ((board.selection = token.id), aimAt(board, centre(points)), board.draw()),
      drop: () => (asksFirst && destination(board) ? board.draw() : sendMove(board)),
    };
  },

  bar(board) {
    const { selected, aim, hints } = board;
    const [to, door, under] = [destination(board), aim && doorAt(board, aim, 1), aim && board.tokenAt(aim, 0)];
    const notes = hints.flatMap(({ note }) => note || []);
    if (!selected && !aim) return notes.length ? notes : undefined;
    return html`
      <span class="map-about" role="status">
        ${selected && html`${faceOf(board, selected)}<b dir="auto">${board.nameOf(selected)}</b> ${aim ? board.measure(placeOf(selected), aim) : board.statusOf(selected)}`}
        ${under && under !== selected ? `→ ${board.nameOf(under)}` : ""}
      </span>
      ${notes} ${door && doorButton(board, door)}
      ${when(to, () => button(t("map.move_here"), () => sendMove(board), "primary"))}
      ${when(aim && !to && !door && board.isOnTable && offerOf(board.table, "move_token"), () => button(t("map.ping_here"), () => (aim && board.pointers.ping(aim), board.clear())))}
      ${selected && !aim ? [actionsButton(board, selected), when(board.isGm && board.isEditable, () => button(t("map.edit"), () => edit(board, selected)))] : ""}
      <button class="icon-button" aria-label=${t("map.deselect")} @click=${() => board.use(move)}>✕</button>
    `;
  },
};

/** @param {Board} board @param {Token} token */
function edit(board, token) {
  board.use(board.tools.find(({ name }) => name === "tokens") ?? move);
  board.selection = token.id;
  board.draw();
}
