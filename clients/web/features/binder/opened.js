// Which entry the binder has open, and which ones this device has read.
import { recall, recallInTab, remember, rememberInTab } from "../../lib/storage.js";
import { perSeat } from "../pictures/files.js";

/** @import { Table } from "../../table/types.js" */

const keptFor = perSeat(() => /** @type {{ read?: string[], open?: string }} */ ({}));

/** The entries that this device has opened or put off. @param {Table} table @returns {string[]} */
export const readIds = (table) => (keptFor(table).read ??= recall(`handouts read ${table.key}`) ?? []);

/** The note to read first, if this device created the campaign with an adventure. @param {Table} table @returns {{ id: string, title: string, seats?: string[] }[]} */
export const guideOf = (table) => recall(`guide ${table.key}`) ?? [];

/** @param {Table} table @param {string[]} ids */
export function markRead(table, ids) {
  if (table.me?.role !== "gm" || ids.includes(guideOf(table)[0]?.id)) remember(`handouts read ${table.key}`, (keptFor(table).read = [...new Set([...readIds(table), ...ids])]));
  table.changed();
}

/** The entry or the draft that the binder has open, or "". @param {Table} table @returns {string} */
export const openId = (table) => (keptFor(table).open ??= recallInTab(`binder ${table.key}`) ?? "");

/** Goes to an entry in the binder, or with "" to its list. @param {Table} table @param {string} id */
export function openEntry(table, id) {
  rememberInTab(`binder ${table.key}`, (keptFor(table).open = id));
  table.panel = "binder";
  markRead(table, [id]);
}
