// Holds a roll on a random table against the rows that were sealed before its dice. The twin of games/features/tables/.
import { encode } from "@msgpack/msgpack";
import { same, taggedHash } from "../lib/bytes.js";
import { parse } from "./notation/parser.js";
import { Tray } from "./notation/tree.js";
import { equal } from "./requests.js";

/** @import { Entry, Values } from "../types.js" */

/** The root of the tree that has this row at this place. @param {Values} row @param {number} at */
function rootOf({ texts, calls, salt, path }, at) {
  const digest = taggedHash("tablee.table.row", encode([texts, calls.map((/** @type {Values} */ call) => [call.die, call.root ?? null])]));
  let found = taggedHash("tablee.table.leaf", salt, digest);
  for (const [depth, other] of path.entries()) found = (at >> depth) & 1 ? taggedHash("tablee.table.node", other, found) : taggedHash("tablee.table.node", found, other);
  return found;
}

/** What takes a call's place once it is thrown, or null if this throw does not answer it. @param {Values} call @param {Entry} thrown @returns {(string | Values)[] | null} */
function answerTo({ die, root }, { sides = [], data = {} }) {
  const formula = parse(die, {}).root;
  const tray = new Tray((size, at) => (sides[at] === size ? data.dice[at] : NaN));
  const worked = [die, tray.evaluate(formula), tray.dice, [...tray.dropped].sort((a, b) => a - b)];
  if (!equal(worked, [data.die, data.total, data.dice, data.dropped])) return null;
  if (!root) return [String(data.total)];
  // A table's die is a sum, so it is lowest when all its dice show 1.
  if (!same(rootOf(data.row, data.total - new Tray(() => 1).evaluate(formula)), root)) return null;
  return data.row.texts.flatMap((/** @type {string} */ text, /** @type {number} */ at) => (at ? [data.row.calls[at - 1], text] : [text]));
}

/** @param {Entry[]} events those of a command, up to one of its throws */
function isAsSealed(events) {
  const sealed = events.slice(0, events.findIndex(({ sides }) => sides?.length)).find(({ type }) => type === "table_sealed")?.data ?? {};
  const [parts, throws] = [[sealed.call], events.filter(({ type }) => type === "table_rolled")];
  const waiting = () => parts.findIndex((part) => typeof part !== "string");
  return throws.every((thrown, index) => {
    const answer = answerTo(parts[waiting()], thrown);
    if (!answer) return false;
    parts.splice(waiting(), 1, ...answer);
    const { title = null, text = null } = thrown.data ?? {};
    return title === (index ? null : sealed.title) && (waiting() < 0 ? text.trim() === parts.join("").trim() : text === null);
  });
}

/** Whether a line's total follows from its dice, and its words from the rows sealed for them. @param {Entry} line @param {Entry[]} earlier */
export function tellsTruly(line, earlier) {
  try {
    return isAsSealed([...earlier.filter(({ seq }) => seq < line.seq), line]);
  } catch {
    // A field is missing, or the die cannot be read.
    return false;
  }
}
