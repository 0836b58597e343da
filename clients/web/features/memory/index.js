// What main.js holds of search, appearances and the journal: the ways into them.
import { html, when } from "../../lib/html.js";
import { addWords, t } from "../../lib/i18n.js";
import { Later } from "../../lib/later.js";
import { addressOf } from "../../net/kept-seats.js";
import { offerOf } from "../../ui/offers.js";
import { perSeat } from "../pictures/files.js";

/** @import { Entry, Feature, Table } from "../../table/types.js" */

addWords({
  "memory.search": ["Chercher dans la campagne", "Search the campaign"],
  "memory.appearances": ["Apparitions", "Appearances"],
  "memory.read": ["Lire le journal", "Read the journal"],
});

/** @type {Later<typeof import("./memory.later.js")>} */
const memory = new Later("memory");
const searchOf = perSeat(() => ({ isOpen: false }));

/** Where a character or an entry of the binder appears in the story. @param {Table} table @param {string} id */
export const appearances = (table, id) => memory.draw(table.changed, (loaded) => loaded.appearances(table, id));

/** @param {Table} table */
function search(table) {
  const box = searchOf(table);
  async function toggle() {
    box.isOpen = !box.isOpen;
    table.changed();
    await memory.load(table.changed);
    requestAnimationFrame(() => /** @type {HTMLElement | null} */ (document.querySelector(".search input, .search-opener"))?.focus());
  }
  return box.isOpen
    ? memory.draw(table.changed, ({ searchBox }) => searchBox(table, toggle))
    : html`<button class="quiet search-opener" @click=${toggle}>${t("memory.search")}</button>`;
}

/** Leads from a line of the story to the journal, or to the evening's title. @param {Table} table @param {Entry} line */
function toArchives(table, { type }) {
  const label = type === "journal_written" ? "memory.read" : type === "evening_ended" && offerOf(table, "title_evening") && "command.title_evening";
  return label && !table.live ? html`<button class="quiet" @click=${() => ((table.panel = "archives"), table.changed())}>${t(label)}</button>` : undefined;
}

/** @type {Feature} */
export const feature = {
  aboveChronicle: search,
  afterLine: toArchives,
  sheet: (table, { id }) => when(!table.live, () => html`<a class="appearances-link" data-character=${id} href=${addressOf(table.admission, { character: id })}>${t("memory.appearances")}</a>`),
  cards: { archives: (table) => memory.draw(table.changed, ({ journalCard, castCard }) => [journalCard(table), castCard(table)]) },
  screen: (table, address) => (address.has("character") ? memory.draw(table.changed, ({ characterScreen }) => characterScreen(table, address)) : undefined),
};
