// From a record as the server sends it to an event as the page uses it.
import { decode } from "./vendor/msgpack.js";

/** @import { Entry, Mark, Values } from "./types.js" */

/** @param {Values} wire @returns {Entry} */
export function entryOf({ seq, at, mark, body }) {
  return { ...(body && decode(body)), seq, at, mark: mark && /** @type {Mark} */ (decode(mark)) };
}
