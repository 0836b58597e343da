// Proofs on the page: a mark on each roll, alarms, receipts and reveals.
import { addWords, t } from "../i18n.js";
import { loadStyles } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { alarmBanner } from "./alarms.js";
import { afterLine } from "./marks.js";
import { ownDiceCard, ownDieQuestion } from "./own-dice-view.js";
import { WORDS } from "./words.js";

/** @import { Table } from "../table.js" */

addWords(WORDS);
loadStyles("proofs/proofs.css");

/** @type {typeof import("./details.js") | undefined} */
let details;
let loading = false;

/** @param {Table} table @param {(loaded: NonNullable<typeof details>) => unknown} draw */
function onceLoaded(table, draw) {
  if (details) return draw(details);
  if (!loading) import("./details.js").then((loaded) => ((details = loaded), table.changed()), () => (loading = false));
  loading = true;
  return html`<p class="waiting">${t("proofs.checking")}</p>`;
}

/** The proof of one roll, fetched and checked in this browser. @param {Table} table @param {number} seq an event with dice, or a hidden roll */
export const proofPanel = (table, seq) => onceLoaded(table, (loaded) => loaded.proofPanel(table, seq));

/** @type {import("../types.js").Feature} */
export const feature = {
  afterLine,
  banner: (table) => [alarmBanner(table), ownDieQuestion(table)],
  cards: { table: ownDiceCard, archives: (table) => onceLoaded(table, (loaded) => loaded.checksCard(table)) },
};
