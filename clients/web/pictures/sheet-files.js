// A sheet out to a file, and a file in as a character. The server alone reads the file.
import { call, messageOf } from "../api.js";
import { t } from "../i18n.js";
import { when } from "../parts.js";
import { saveAs } from "../saving.js";
import { html } from "../vendor/lit-html.js";
import { fileButton, sendFile } from "./files.js";

/** @import { Table } from "../table.js" */
/** @import { Character, Offer } from "../types.js" */

/** @param {Table} table @param {Character} character */
export function exportButton(table, { id, name }) {
  async function save() {
    try {
      const response = await call(`sheets/${id}`, { bearer: table.admission.token });
      saveAs(`${name}.json`, await response.blob());
    } catch (error) {
      table.warn(messageOf(error));
    }
  }
  // A replay has no offers, and its sheets are not today's.
  const mayExport = table.view.offers.length && table.view.exportable?.includes(id);
  return when(mayExport, () => html`<button class="quiet" @click=${save}>${t("pictures.export_sheet")}</button>`);
}

/** @param {Table} table */
const importsOf = (table) => table.view.offers.filter(({ command }) => command === "import_sheet");

/** @param {Table} table @param {Offer} offer @param {string} label */
function importButton(table, { args: { seat }, override }, label) {
  const query = { seat, reason: override ? t("pictures.import_reason") : "" };
  const looks = { key: `import ${seat}`, label, accept: ".json,.txt,application/json,text/plain", quiet: table.me?.role !== "gm" };
  return fileButton(table, looks, (file) => sendFile(table, file, seat, (id) => [`sheets?${new URLSearchParams({ ...query, id })}`, file]));
}

/** @param {Table} table */
export function ownImport(table) {
  const own = importsOf(table).find(({ args }) => args.seat === table.admission.seat);
  return own && html`<div class="row sheet-tools">${importButton(table, own, t("pictures.import_own"))}</div>`;
}

/** @param {Table} table */
export function gmImport(table) {
  const offers = importsOf(table).filter(({ args }) => args.seat !== table.admission.seat);
  /** @param {Offer} offer */
  const labelOf = ({ subject }) => (subject ? t("pictures.import_for", { name: subject }) : t("pictures.import_npc"));
  return when(
    offers.length,
    () => html`<details>
      <summary>${t("command.import_sheet")}</summary>
      <div class="row">${offers.map((offer) => importButton(table, offer, labelOf(offer)))}</div>
    </details>`,
  );
}
