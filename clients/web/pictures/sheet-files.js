// A sheet out to a file, and a file in as a character. The server alone reads the file.
import { call, messageOf } from "../api.js";
import { t } from "../i18n.js";
import { when } from "../parts.js";
import { saveAs } from "../saving.js";
import { html } from "../vendor/lit-html.js";
import { fileButton, sendFile, useChosen } from "./files.js";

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

/** @param {Table} table @param {Offer} offer @returns {(file: File) => Promise<void>} */
function importer(table, { args: { seat }, override }) {
  const query = { seat, reason: override ? t("pictures.import_reason") : "" };
  return (file) => sendFile(table, file, seat, (id) => [`sheets?${new URLSearchParams({ ...query, id })}`, file]);
}

/** @param {Table} table @param {Offer} offer @param {HTMLInputElement} input */
export const importOwn = (table, offer, input) => useChosen(table, "import", input, importer(table, offer));

/** @param {Table} table */
export function gmImport(table) {
  const offers = table.view.offers.filter(({ command, args }) => command === "import_sheet" && args.seat !== table.admission.seat);
  /** @param {Offer} offer */
  const labelOf = ({ subject }) => (subject ? t("pictures.import_for", { name: subject }) : t("pictures.import_npc"));
  return when(
    offers.length,
    () => html`<details>
      <summary>${t("command.import_sheet")}</summary>
      <div class="row">${offers.map((offer) => fileButton(table, { key: `import ${offer.args.seat}`, label: labelOf(offer) }, importer(table, offer)))}</div>
    </details>`,
  );
}
