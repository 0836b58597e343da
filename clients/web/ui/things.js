// Things that can be tapped: a character, a counter, a number on a sheet, or whatever else an offer is aimed at.
// This keeps whose actions are on show, and screens/actions/ draws them.
import { html } from "../lib/html.js";

/** @import { Offer, Table, Values } from "../table/types.js" */
/** @typedef {{ id: string, name?: string, number?: string }} Thing `number` names one on that character's sheet */
/**
 * @typedef {object} Actions
 * @property {Thing} [thing] without one, it is the search of commands
 * @property {Values} values what was typed or ticked in the panel itself
 * @property {Map<string, boolean>} unfolded its forms that were opened or closed by hand
 * @property {Element | null} opener where the focus goes back to
 */

/** @type {WeakMap<Table, Actions>} */
const shown = new WeakMap();
/** The sheet that is being drawn. @type {{ table: Table, id: string } | undefined} */
let sheet;

/** @param {Table} table */
export const shownActions = (table) => shown.get(table);

/** Opens the panel of what can be done with a thing or, without one, the search of commands. @param {Table} table @param {Thing} [thing] */
export function showActions(table, thing) {
  const { activeElement } = document;
  const opener = activeElement?.closest("#actions") ? (shown.get(table)?.opener ?? null) : activeElement;
  shown.set(table, { thing, values: {}, unfolded: new Map(), opener });
  table.changed();
  queueMicrotask(focusActions);
}

/** Gives the keyboard to the panel's search box or keypad, or else to the panel. */
export function focusActions() {
  const panel = document.getElementById("actions");
  // On a phone, the focus would cover the keypad with the phone's own.
  const box = panel?.querySelector(matchMedia("(pointer: fine)").matches ? "[type=search], .keypad input" : "[type=search]");
  /** @type {HTMLElement | null} */ (box ?? panel)?.focus();
}

/** @param {Table} table */
export function closeActions(table) {
  const opener = shown.get(table)?.opener;
  const hadFocus = document.activeElement?.closest("#actions");
  shown.delete(table);
  table.changed();
  if (hadFocus && opener instanceof HTMLElement) queueMicrotask(() => opener.focus({ preventScroll: true }));
}

/** Makes the content a button that opens the thing's actions. In a replay it is only drawn. @param {Table} table @param {Thing} thing @param {unknown} content */
export const thingButton = (table, thing, content) =>
  table.view.offers?.length
    ? html`<button type="button" class="thing" aria-haspopup="dialog" @click=${() => showActions(table, thing)}>${content}</button>`
    : html`<span class="thing">${content}</span>`;

/** What the presenters draw on a character's sheet. @param {Table} table @param {import("../table/types.js").Character} character */
export function sheetOf(table, character) {
  sheet = { table, id: character.id };
  const drawn = table.presenters.map((each) => each.sheet?.(table, character));
  sheet = undefined;
  return drawn;
}

/** On a sheet, makes the content a button for the number of that name. @param {unknown} name @param {unknown} content */
export const sheetNumber = (name, content) => (sheet ? thingButton(sheet.table, { id: sheet.id, number: String(name) }, content) : content);

/** The field in which an offer must be told whom it is for: its first required choice among characters. @param {Table} table @param {Offer} offer */
export const pickerOf = ({ view }, { fields = [] }) =>
  fields.find(
    ({ kind, optional, least, options }) =>
      (kind === "choice" ? !optional : kind === "choices" && least) && view.characters.some(({ id }) => id === options?.[0]?.value),
  );

/** Whether the GM finds an offer on its character or counter alone. Usual moves, those of whoever is up, and what is about a roll stay in the play panel. @param {Table} table @param {Offer} offer */
export function isOnThing(table, offer) {
  const { place, rank, override, args } = offer;
  const isMove = place === "play" && (rank === "lead" || (rank !== "minor" && !override));
  if (table.me?.role !== "gm" || "check" in args) return false;
  // What one character may do in another's turn would take a row for each of them.
  const { active } = table.view.turns;
  if ("turn" in args) return rank !== "lead" && !override && Boolean(args.character) && !active.includes(args.character);
  if (isMove) return false;
  return Boolean(args.counter || table.view.characters.some(({ id, retired }) => id === args.character && !retired) || pickerOf(table, offer));
}
