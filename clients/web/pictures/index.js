/** @import { Table } from "../table.js" */

/** @type {(table: Table, character: import("../types.js").Character) => unknown} */
export const portraitOf = () => undefined;
/** @type {(table: Table) => unknown} */
export const emblemOf = () => "";
/** @type {(table: Table) => unknown} */
export const searchBox = () => "";
/** @type {(table: Table, link: string) => unknown} */
export const inviteCode = () => "";

/** @type {import("../types.js").Feature} */
export const feature = {};
