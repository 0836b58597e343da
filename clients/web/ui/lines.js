// Fills a chronicle template with an event's values. The values are never read as template or markup.
import { html } from "../lib/html.js";
import { elided, find, term } from "../lib/i18n.js";
import { dice, number, signed, verdict } from "./parts.js";
import { withoutMarks } from "./speech.js";

/** @import { Entry, Table, Values } from "../table/types.js" */

const SLOT = /\{(\w+)(?::(\w+))?\}/;
const OPENING_MARK = /(^|\s)(?:[*_`]+|~~)(?=[^\s*_`])/g;

/** @param {unknown} value @param {string | undefined} kind @returns {boolean} */
function isEmpty(value, kind) {
  if (kind === "unless") return !isEmpty(value, "if");
  return (value ?? "") === "" || (Array.isArray(value) && !value.length) || ((kind === "if" || kind === "signed") && !value);
}

/** @param {Table} table @param {any} value @param {string | undefined} kind @returns {unknown} */
function shown(table, value, kind) {
  if (kind === "if" || kind === "unless") return "";
  if (Array.isArray(value)) return value.map((each, index) => [index ? ", " : "", shown(table, each, kind)]);
  switch (kind) {
    case "seat":
      return html`<b dir="auto">${table.seatName(value)}</b>`;
    case "character":
      return html`<b dir="auto">${table.characterName(value)}</b>`;
    case "strong":
      return html`<strong>${shown(table, value, undefined)}</strong>`;
    case "term":
      return html`<bdi>${term(value)}</bdi>`;
    case "option":
      return find(`option.${value}`) ?? value;
    case "field":
      return value.name ? [shown(table, value.name, kind), " (", shown(table, value.value, "term"), ")"] : (find(`field.${value}`) ?? value);
    case "verdict":
      return verdict(value);
    case "signed":
      return signed(value);
    case "modifier":
      return `${term(value.source)} ${signed(value.amount)}`;
    case "name":
      return typeof value.uses === "number" ? `${value.name} (×${value.uses})` : value.name;
    default:
      return typeof value === "object" ? shown(table, Object.values(value), undefined) : typeof value === "number" ? number(value) : html`<bdi>${String(value)}</bdi>`;
  }
}

/** @param {Table} table @param {Entry} entry @param {string} name @param {string | undefined} kind @param {any} value */
function slot(table, entry, name, kind, value) {
  const own = table.presenters.map((each) => each.lineValue?.(entry, name)).find(Boolean);
  if (own || kind !== "dice") return own || shown(table, value, kind);
  return name === "dice" ? dice(value, entry.data?.dropped, entry.sides) : dice(value, [], entry.sides?.[0]);
}

/** A change to a sheet, whose texts may be Markdown, without their marks. @param {Table} table @param {Values} change */
function plainChange(table, { before, after, details }) {
  /** @param {unknown} value */
  function plain(value) {
    if (typeof value !== "string") return value;
    const words = withoutMarks(table, value.replace(/^#+ /gm, ""));
    // The server cuts a long text, which can leave a mark open.
    return value.endsWith("…") ? words.replace(OPENING_MARK, "$1") : words;
  }
  return { before: plain(before), after: plain(after), details: details?.map((/** @type {Values} */ each) => ({ ...each, value: plain(each.value) })) };
}

/** @param {Table} table @param {Entry} entry @param {string} text @param {boolean} optional @returns {unknown[]} */
function fill(table, entry, text, optional) {
  /** @type {Values} */
  const values = { by: entry.by, ...entry.data };
  // A free roll shows its formula as typed, and the number that got its verdict.
  if (entry.type === "rolled") Object.assign(values, { expr: values.typed ?? values.expr, total: values.compared ?? values.total });
  const pieces = text.split(SLOT);
  const filled = [];
  for (let at = 0; at < pieces.length; at += 3) {
    const [literal, name, kind] = pieces.slice(at, at + 3);
    const value = values[name];
    const [first] = [value].flat();
    const named = kind === "seat" ? table.seatName(first) : kind === "character" ? table.characterName(first) : "";
    if (literal) filled.push(elided(literal, named));
    if (!name) continue;
    if (!isEmpty(value, kind)) filled.push(slot(table, entry, name, kind, value));
    else if (optional) return [];
  }
  return filled;
}

/** The content of an event's line. It is empty for an event that the chronicle leaves out. @param {Table} table @param {Entry} entry */
export function lineOf(table, entry) {
  const { type = "", data = {} } = entry;
  const template = find(`event.${type}`);
  if (template === undefined) {
    return [type.replace(/^\w+\./, "").replaceAll("_", " "), " · ", shown(table, Object.values(data), undefined)];
  }
  const told = ["sheet_changed", "sheet_row_added"].includes(type) ? { ...entry, data: { ...data, ...plainChange(table, data) } } : entry;
  return template.split(/\[(.*?)\]/s).flatMap((part, index) => fill(table, told, part, index % 2 === 1));
}
