// What stands on a map, as elements that keep their sharpness at any zoom: tokens, pins, pings, rulers and the cursor.
// They take no pointer and screen readers skip them: the board finds what a tap fell on, and the list says it all in words.
import { guard, html, nothing, repeat, when } from "../../lib/html.js";
import { avatar, portraitOf } from "../../ui/parts.js";
import { placeOf, snap } from "./geometry.js";
import { shapes, through } from "./shapes.js";

/** @import { Board } from "./board.js" */
/** @import { Mark, Point, Pointer, Token } from "./types.js" */

/** @param {Point} point */
const at = ([x, y], size = 1) => `--x: ${x}; --y: ${y}; --size: ${size}`;

/** @param {Board} board @param {Token} token */
export const faceOf = (board, token) => (board.characterOf(token) ? portraitOf(board.table, token.character ?? "") : avatar(board.nameOf(token)));

/** A name that is cut short keeps its number, which tells one goblin from the next. @param {string} name */
function nameTag(name) {
  const [number = ""] = name.match(/ \d{1,3}$/) ?? [];
  return html`<b dir="auto"><span>${name.slice(0, name.length - number.length)}</span>${number}</b>`;
}

/** @param {Board} board @param {Token} token */
function tokenPiece(board, token) {
  const { id, size, character } = token;
  const { view } = board.table;
  const looks = {
    selected: id === board.selection,
    active: character && view.turns.active.includes(character),
    ally: board.characterOf(token)?.seat ?? token.seat,
    unseen: board.isOnTable ? token.to : token.hidden,
  };
  const classes = Object.entries(looks).flatMap(([name, isSo]) => (isSo ? name : []));
  const content = () => html`${faceOf(board, token)}<span class="map-label">${nameTag(board.nameOf(token))}<span>${board.statusOf(token)}</span></span>`;
  return html`<div class="map-token ${classes.join(" ")}" .style=${at(placeOf(token), size)}>${guard([board.drawings], content)}</div>`;
}

/** @param {Mark} pin */
const pinPiece = ({ points, text, hidden }) =>
  html`<div class="map-pin ${hidden ? "unseen" : ""}" .style=${at(points[0])}>${when(text, () => html`<span class="map-label">${nameTag(text)}</span>`)}</div>`;

/** @param {Board} board @param {Point[]} points @param {{ closed?: boolean, width?: number }} looks */
function line({ heading: { width, height } }, points, { closed, width: thickness } = {}) {
  return html`<svg class="map-line ${thickness ? "wide" : ""}" viewBox="0 0 ${width} ${height}" .style=${at([width, height])}>
    <path class=${closed ? "closed" : ""} d=${through(points, closed)} stroke-width=${thickness ?? nothing} />
  </svg>`;
}

/** @param {Board} board @param {Pointer} pointer */
function pointerPiece(board, { kind, x, y, seat, token: id, from }) {
  const who = seat && board.table.seatName(seat);
  if (kind === "ping") return html`<div class="map-ping" .style=${at([x, y])}>${when(who, () => html`<span class="map-distance">${who}</span>`)}</div>`;
  const token = board.tokens.find((each) => each.id === id);
  const start = token ? placeOf(token) : from;
  if (!start) return nothing;
  const end = token ? snap(board.grid, [x, y], token.size) : /** @type {Point} */ ([x, y]);
  return html`
    ${line(board, [start, end])}
    <div class="map-held" .style=${at(end, token?.size ?? 0)}>
      ${token && faceOf(board, token)}<span class="map-distance">${who && `${who} · `}${board.measure(start, end)}</span>
    </div>
  `;
}

/** @param {Board} board */
export function pieces(board) {
  const { plan, tokens, pointers, sketch, aim, anchor } = board;
  if (!plan) return nothing;
  const pins = Object.values(plan.marks).filter(({ kind }) => kind === "pin");
  return html`
    ${shapes(board, plan)} ${guard([plan], () => pins.map(pinPiece))} ${repeat(tokens, ({ id }) => id, (token) => tokenPiece(board, token))}
    ${repeat(pointers.shown, ([key]) => key, ([, { pointer }]) => pointerPiece(board, pointer))}
    ${pointers.own ? pointerPiece(board, pointers.own) : aim && html`<div class="map-cursor" .style=${at(aim)}></div>`}
    ${anchor && html`<div class="map-anchor" .style=${at(anchor)}></div>`} ${sketch && line(board, sketch.points, sketch)}
  `;
}
