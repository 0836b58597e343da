// Fills a chronicle template with an event's values. The values are never read as template or markup.
import { elided, find, term } from "./i18n.js";
import { dice, modifier, signed, verdict } from "./parts.js";
import { html } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */
/** @import { Entry, Values } from "./types.js" */

const SLOT = /\{(\w+)(?::(\w+))?\}/;

/** @param {unknown} value @param {string | undefined} kind */
const isEmpty = (value, kind) =>
  value === undefined ||
  value === "" ||
  (Array.isArray(value) && !value.length) ||
  (kind === "unless" && value) ||
  ((kind === "if" || kind === "signed") && !value);

/** @param {Table} table @param {any} value @param {string | undefined} kind @returns {unknown} */
function shown(table, value, kind) {
  if (Array.isArray(value)) return value.map((each, index) => [index ? ", " : "", shown(table, each, kind)]);
  switch (kind) {
    case "if":
    case "unless":
      return "";
    case "seat":
      return html`<b>${table.seatName(value)}</b>`;
    case "character":
      return html`<b>${table.characterName(value)}</b>`;
    case "strong":
      return html`<strong>${value}</strong>`;
    case "term":
      return term(value);
    case "option":
      return find(`option.${value}`) ?? value;
    case "verdict":
      return verdict(value);
    case "signed":
      return signed(value);
    case "modifier":
      return modifier(value);
    case "name":
      return typeof value.uses === "number" ? `${value.name} (×${value.uses})` : value.name;
    default:
      return typeof value === "object" ? shown(table, Object.values(value), undefined) : String(value);
  }
}

/** @param {Table} table @param {string} text @param {Values} values @param {boolean} optional @returns {unknown[]} */
function fill(table, text, values, optional) {
  const pieces = text.split(SLOT);
  const filled = [];
  for (let at = 0; at < pieces.length; at += 3) {
    const [literal, name, kind] = pieces.slice(at, at + 3);
    const value = values[name];
    const [first] = [value].flat();
    const named = kind === "seat" ? table.seatName(first) : kind === "character" ? table.characterName(first) : "";
    if (literal) filled.push(elided(literal, named));
    if (!name) continue;
    if (!isEmpty(value, kind)) {
      filled.push(kind === "dice" ? dice(value, name === "dice" ? values.dropped : []) : shown(table, value, kind));
    } else if (optional) return [];
  }
  return filled;
}

/** Empty for an event that the chronicle leaves out. @param {Table} table @param {Entry} entry */
export function lineOf(table, { type = "", data = {}, by }) {
  const template = find(`event.${type}`);
  if (template === undefined) {
    return [type.replace(/^\w+\./, "").replaceAll("_", " "), " · ", shown(table, Object.values(data), undefined)];
  }
  const values = { by, ...data };
  return template.split(/\[(.*?)\]/).flatMap((part, index) => fill(table, part, values, index % 2 === 1));
}
