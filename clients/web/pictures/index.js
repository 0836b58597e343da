// Portraits, the emblem, handouts, sheet files, search and the invite's QR code.
// The first load has only these few buttons. The rest comes when one is used, when the sheets come
// into sight, or when there is a picture or a handout to show.
import { addWords, t } from "../i18n.js";
import { onDemand } from "../on-demand.js";
import { html } from "../vendor/lit-html.js";

/** @import { Table } from "../table.js" */
/** @typedef {typeof import("./parts.js")} Parts */

addWords({
  "pictures.import_own": ["Importer ma fiche d’une autre campagne", "Import my sheet from another campaign"],
  "pictures.qr": ["Code QR", "QR code"],
  "pictures.search_label": ["Chercher dans le récit", "Search the story"],
});

const load = () => import("./parts.js");
const parts = onDemand(load);
let wanted = false;

/** A replay's table is a still, and the live one draws it. @param {Table & { live?: Table }} table */
export const redraw = (table) => (table.live ?? table).changed();

/** An archive that is replayed from a file has no seat to fetch with. @param {Table} table @param {unknown} [needed] */
const partsFor = (table, needed) => (table.admission.token && (wanted ||= Boolean(needed)) ? parts(() => redraw(table)) : undefined);

/** @param {Table} table @param {(parts: Parts) => unknown} use */
const withParts = (table, use) => (partsFor(table, true), load().then(use, () => table.warn(t("page.unreachable"))));

/** @param {Table} table */
export const emblemOf = (table) => partsFor(table)?.emblem(table);

/** @param {Table} table */
export const searchBox = (table) =>
  partsFor(table)?.openSearch(table) ??
  html`<button class="quiet search-opener" @click=${() => withParts(table, (all) => all.toggleSearch(table))}>${t("pictures.search_label")}</button>`;

/** @param {Table} table @param {string} link */
export const inviteCode = (table, link) =>
  html`<button @click=${() => withParts(table, (all) => all.showCode(table, link))}>${t("pictures.qr")}</button>`;

/** @param {Table} table */
function ownImport(table) {
  const offer = table.view.offers.find(({ command, args }) => command === "import_sheet" && args.seat === table.admission.seat);
  if (!offer) return undefined;
  return html`
    <button class="quiet" @click=${(/** @type {any} */ { currentTarget }) => currentTarget.nextElementSibling.click()}>${t("pictures.import_own")}</button>
    <input hidden type="file" @change=${(/** @type {any} */ { target }) => withParts(table, (all) => all.importOwn(table, offer, target))} />
  `;
}

/** @param {Table} table */
function overview(table) {
  if (!wanted) requestAnimationFrame(() => partsFor(table, document.getElementById("sheets")?.offsetWidth));
  return partsFor(table)?.overview(table);
}

/** @type {import("../types.js").Feature} */
export const feature = {
  banner: (table) => partsFor(table, table.view.handouts.length)?.newHandout(table),
  situation: ownImport,
  portrait: (table, character) => partsFor(table, table.view.pictures.portraits[character.id])?.portrait(table, character),
  sheet: (table, character) => partsFor(table)?.sheetTools(table, character),
  overview,
  afterLine: (table, entry) => (entry.type === "handout_shown" ? partsFor(table, true)?.handoutLink(table, entry) : undefined),
};
