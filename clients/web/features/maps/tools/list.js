// The map in words: its tokens, doors and pins, each with how far it is and in which direction.
import { html, repeat, when } from "../../../lib/html.js";
import { t, term } from "../../../lib/i18n.js";
import { openEntry } from "../../binder/opened.js";
import { apart, endsOf, isDoor, middleOf, placeOf } from "../geometry.js";
import { faceOf } from "../pieces.js";
import { button } from "./controls.js";
import { actionsButton, doorButton } from "./move.js";

/** @import { Board, Tool } from "../board.js" */
/** @import { Mark, Point, Token, Wall } from "../types.js" */

const DIRECTIONS = ["east", "south_east", "south", "south_west", "west", "north_west", "north", "north_east"];

/** @param {Board} board */
function cover(board) {
  const { tokens, table, plan, stage } = board;
  const own = tokens.filter((each) => board.mayMove(each));
  const viewer = own.find(({ character }) => character && table.view.turns.active.includes(character)) ?? own[0] ?? tokens[0];
  const origin = viewer ? placeOf(viewer) : stage.centre;
  /** @param {Point} point */
  function where(point) {
    const eighths = Math.round((4 * Math.atan2(point[1] - origin[1], point[0] - origin[0])) / Math.PI);
    return apart(point, origin) < 1 ? "" : html`<small>${board.measure(origin, point)}, ${t(`map.${DIRECTIONS.at(eighths)}`)}</small>`;
  }
  /**
   * Its rows have keys, so that the focus stays with its thing when a move sorts them anew.
   * @template T @param {string} title @param {[string, T][]} things by key @param {(thing: T) => Point} place @param {(thing: T) => [unknown, unknown]} draw its words and its buttons
   */
  function group(title, things, place, draw) {
    const sorted = [...things].sort(([, a], [, b]) => apart(origin, place(a)) - apart(origin, place(b)));
    /** @param {T} thing */
    const line = (thing, [words, buttons] = draw(thing)) => html`<li><span>${words} ${where(place(thing))}</span>${buttons}</li>`;
    return when(things.length, () => html`<h3 class="eyebrow">${title}</h3><ul class="map-list">${repeat(sorted, ([key]) => key, ([, thing]) => line(thing))}</ul>`);
  }
  /** @param {Token} token */
  function select(token) {
    board.use(board.tools[0]);
    [board.selection, board.isFollowing] = [token.id, false];
    board.draw();
    stage.reveal(placeOf(token));
    stage.element.focus();
  }
  /** @param {Token} token @returns {[unknown, unknown]} */
  const tokenLine = (token) => [
    html`${faceOf(board, token)} <b dir="auto">${board.nameOf(token)}</b> ${when(token.hidden, () => html`<span class="tag">${t("field.hidden")}</span>`)} ${board.statusOf(token)}`,
    [button(t(board.mayMove(token) ? "map.move" : "map.see"), () => select(token)), actionsButton(board, token)],
  ];
  /** @param {Wall} door @returns {[unknown, unknown]} */
  const doorLine = (door) => [term(door[4]), doorButton(board, door)];
  /** @param {Mark} pin @returns {[unknown, unknown]} */
  const pinLine = ({ text, entry }) => [html`<b dir="auto">${text || t("field.pin")}</b>`, when(entry && table.view.offers?.length, () => button(t("map.read"), () => openEntry(table, entry ?? "")))];
  return html`
    <p class="muted">${viewer ? t("map.measured_from", { name: board.nameOf(viewer) }) : t("map.no_token")}</p>
    ${group(t("map.tool.tokens"), tokens.map((each) => [each.id, each]), placeOf, tokenLine)}
    ${group(t("map.doors"), plan?.walls.filter(isDoor).map((each) => [String(endsOf(each)), each]) ?? [], middleOf, doorLine)}
    ${group(t("map.tool.pins"), Object.entries(plan?.marks ?? {}).filter(([, { kind }]) => kind === "pin"), ({ points }) => points[0], pinLine)}
  `;
}

/** @type {Tool} */
export const list = { name: "list", icon: "M9 6h12M9 12h12M9 18h12M4 6h.1M4 12h.1M4 18h.1", cover };
