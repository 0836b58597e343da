// Checks that a roll is the one that was asked for: a host that could choose the dice could choose among results.
import { same } from "../lib/bytes.js";
import { byEventType } from "../net/entries.js";
import { isMap } from "./scheme.js";

/** @import { DieSizes, Values } from "../types.js" */
/** @import { Sides } from "./scheme.js" */

/** @param {unknown} a @param {unknown} b @returns {boolean} */
export function equal(a, b) {
  if (a instanceof Uint8Array && b instanceof Uint8Array) return same(a, b);
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, at) => equal(each, b[at]));
  if (!isMap(a) || !isMap(b)) return a === b;
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => equal(a[key], b[key]));
}

/** The die sizes that an event may roll, or undefined for any. @param {Values} body @param {DieSizes} dieSizes @returns {Sides[] | undefined} */
export function diceAllowed({ type, data }, dieSizes) {
  if (type === "rolled") {
    const matches = [...data.expr.normalize("NFKD").toLowerCase().matchAll(/d[^0-9a-z%]*([0-9]+|%|f)/g)];
    return matches.map(([, size]) => (size === "%" ? 100 : size === "f" ? "F" : Number(size)));
  }
  const size = byEventType(dieSizes, type);
  return size ? [size] : undefined;
}

/** What is left of a formula however it was spaced or accented, with "2 dés 6" and "2W6" as the server logs them. @param {string} text */
export const squeezed = (text) => text.normalize("NFKD").replace(/[^!-~]|#/g, "").replace(/(?:des?(?:a|de)?|w)(?=[0-9%])/gi, "d");

/** @param {Values} body @param {Values | undefined} cause @param {Values} request its `command` and `args` */
export function answers({ type, data }, cause, { command, args }) {
  if (type === "rolled") {
    const formula = squeezed(data.expr + (data.label ?? ""));
    if (command === "say") return squeezed(args.text).includes(`[[${formula}]]`);
    return command === "roll" && formula === squeezed(args.expr) && data.mode === (args.mode ?? "public");
  }
  if (command === "roll" || command === "say") return false;
  if (!cause) return true;
  return cause.command === command && Object.keys(args).every((name) => !Object.hasOwn(cause.args, name) || equal(args[name], cause.args[name]));
}

/** Whether a command's first event is that of a signed request. @param {Values} request @param {Values} first */
export function isCausedBy({ command, args }, { cause, type, data }) {
  if (cause && !(cause.command === command && equal(cause.args, args))) return false;
  if (command === "say" && type === "said") return data.text === args.text && (data.reply ?? null) === (args.reply || null);
  return Boolean(cause) || (command === "roll" && type === "rolled");
}

/** Who is to see the free rolls of a request, or null for all. @param {Values} request @param {string} seat @returns {string[] | null | undefined} */
export function audienceAsked({ command, args }, seat) {
  if (command === "say") return args.to?.length ? [...new Set([seat, ...args.to])] : null;
  return /** @type {Values} */ ({ public: null, gm: [seat, "gm"], blind: ["gm"], self: [seat] })[args.mode];
}
