// What became of messages, from the edits and retractions that have been read, in any order.

/** @import { Entry } from "../types.js" */

/** @param {Entry} entry */
export const isRevision = ({ type }) => type === "message_edited" || type === "message_retracted";

/** By the seq of a message, its latest edit or its retraction. @extends {Map<number, Entry>} */
export class Revisions extends Map {
  /** @param {Entry[]} entries */
  read(entries) {
    for (const entry of entries.filter(isRevision)) {
      if (entry.seq > (this.get(entry.data?.seq)?.seq ?? 0)) this.set(entry.data?.seq, entry);
    }
    return this;
  }

  /** A message's words as they now stand, or undefined if it is retracted. @param {Entry} message @returns {string | undefined} */
  textOf(message) {
    return (this.get(message.seq) ?? message).data?.text;
  }
}
