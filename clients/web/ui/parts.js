// Small pieces that every panel and game draws with.
import { html } from "../lib/html.js";
import { t, term } from "../lib/i18n.js";
import { icon } from "./icons.js";
import { sheetNumber } from "./things.js";

export { dice } from "./faces.js";
export { icon };

/** @import { Table } from "../table/types.js" */

const HUES = 7;

/** Formats a number with a real minus sign. @param {number} amount */
export const number = (amount) => String(amount).replace("-", "−");

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? number(amount) : `+${amount}`);

/** @param {string} outcome */
export const verdict = (outcome) => html`<strong class="verdict" data-outcome=${outcome}>${term(outcome)}</strong>`;

/** @param {unknown[]} labels */
export const tags = (labels) => labels.filter(Boolean).map((label) => html`<span class="tag">${label}</span> `);

/** @param {string} label @param {number} filled @param {number} all @param {"" | "drops" | "gems"} shape */
export const pips = (label, filled, all, shape = "") => sheetNumber(label, html`
  <span class="pips ${shape}" role="img" aria-label="${label} ${filled}/${all}">
    ${label} ${Array.from({ length: all }, (_, index) => html`<i class=${index < filled ? "filled" : ""}></i>`)}
  </span>
`);

/** An initial on a colour that follows from the name. @param {string} name */
export function avatar(name) {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 0) % HUES;
  return html`<span class="avatar" data-hue=${hue} data-initial=${letters[0]?.toUpperCase() ?? ""} aria-hidden="true"></span>`;
}

/** A character's portrait, or else her initial. @param {Table} table @param {string} id */
export function portraitOf(table, id, name = table.characterName(id)) {
  const character = table.view.characters.find((each) => each.id === id);
  return (character && table.features.map((each) => each.portrait?.(table, character)).find(Boolean)) || avatar(name);
}

/** A lock and the names of those who may see something. Nothing, if all may. @param {Table} table @param {string[] | null | undefined} to seats, or "gm" */
export function audienceNote(table, to) {
  const names = to?.map((id) => (id === "gm" ? t("page.role.gm") : table.seatName(id))).join(", ");
  return to ? html`<small class="audience">${icon("lock")} ${t("page.seen_by", { names })}</small>` : "";
}

/** The company's picture, with the buttons that change it. @param {Table} table */
export const emblem = (table) => table.features.map((each) => each.emblem?.(table));

/** @param {[unknown, unknown][]} scores each a label and its value */
export const scoreTiles = (scores) =>
  html`<ul class="scores">${scores.map(([label, value]) => html`<li>${sheetNumber(label, html`<strong>${value}</strong> <small>${label}</small>`)}</li>`)}</ul>`;
