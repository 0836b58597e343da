// All that index.js draws with.
import { loadStyles } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { handouts } from "./handouts.js";
import { portraitTools } from "./portraits.js";
import { exportButton, gmImport } from "./sheet-files.js";
import "./words.js";

export { handoutLink, newHandout } from "./handouts.js";
export { showCode } from "./invite.js";
export { emblem, portrait } from "./portraits.js";
export { openSearch, toggleSearch } from "./search.js";
export { importOwn } from "./sheet-files.js";

/** @import { Table } from "../table.js" */

loadStyles("pictures/pictures.css");

/** @param {Table} table @param {import("../types.js").Character} character */
export const sheetTools = (table, character) =>
  html`<div class="row sheet-tools">${portraitTools(table, character)}${exportButton(table, character)}</div>`;

/** @param {Table} table */
export const overview = (table) => html`${handouts(table)} ${gmImport(table)}`;
