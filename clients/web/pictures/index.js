// Portraits, the emblem, handouts, sheet files, search and the invite's QR code.
// The first load has only this: the rest comes once a table is on the page.
import { onDemand } from "../on-demand.js";

/** @import { Table } from "../table.js" */

const parts = onDemand(() => import("./parts.js"));

/** @param {Table} table */
const partsFor = (table) => parts(() => table.changed());

/** @param {Table} table */
export const emblemOf = (table) => partsFor(table)?.emblem(table);

/** @param {Table} table */
export const searchBox = (table) => partsFor(table)?.searchBox(table);

/** @param {Table} table @param {string} link */
export const inviteCode = (table, link) => partsFor(table)?.inviteCode(table, link);

/** @type {import("../types.js").Feature} */
export const feature = {
  banner: (table) => partsFor(table)?.newHandout(table),
  situation: (table) => partsFor(table)?.ownImport(table),
  portrait: (table, character) => partsFor(table)?.portrait(table, character),
  sheet: (table, character) => partsFor(table)?.sheetTools(table, character),
  overview: (table) => partsFor(table)?.overview(table),
  afterLine: (table, entry) => (entry.type === "handout_shown" ? partsFor(table)?.handoutLink(table, entry) : undefined),
};
