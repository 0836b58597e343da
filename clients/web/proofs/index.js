import { nothing } from "../vendor/lit-html.js";

/** The proof of one roll, fetched and checked in this browser. @param {import("../table.js").Table} _table @param {number} _seq @returns {unknown} */
export const proofPanel = (_table, _seq) => nothing;

/** @type {import("../types.js").Feature} */
export const feature = {};
