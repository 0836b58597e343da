// Export and import of sheet files. Only the server parses them.
import { saveAs } from "../../lib/download.js";
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { call, messageOf } from "../../net/api.js";
import { fileButton, sendFile, useChosen } from "./files.js";

/** @import { Character, Offer, Table } from "../../table/types.js" */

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

/** A player's button to import her own sheet. @param {Table} table */
export function ownImport(table) {
  const offer = table.view.offers.find(({ command, args }) => command === "import_sheet" && args.seat === table.admission.seat);
  if (!offer) return undefined;
  return html`
    <button class="quiet" @click=${(/** @type {any} */ { currentTarget }) => currentTarget.nextElementSibling.click()}>${t("pictures.import_own")}</button>
    <input hidden type="file" @change=${(/** @type {any} */ { target }) => useChosen(table, "import", target, importer(table, offer))} />
  `;
}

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
