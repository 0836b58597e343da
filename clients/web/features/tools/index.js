// Saved rolls, and the way to the decks, which load once a table has one.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Later } from "../../lib/later.js";
import { controls, offerOf } from "../../ui/offers.js";

/** @import { Feature, Table, Values } from "../../table/types.js" */

/** @type {Later<typeof import("./decks.later.js")>} */
const decks = new Later("decks");

/** @param {Table} table @param {string[]} commands */
const forms = (table, ...commands) => controls(table, table.view.offers.filter(({ command }) => commands.includes(command)), true);

/** @param {Table} table */
function savedRolls(table) {
  const offer = offerOf(table, "roll");
  /** @param {Values} saved */
  function button({ name, typed, expr, mode }) {
    const roll = async () => offer && table.warn((await table.send(offer, { expr, mode }))?.message ?? "");
    return html`<button @click=${roll}><bdi>${name}</bdi> <small>${typed}${mode === "public" ? "" : ` · ${t(`term.${mode}`)}`}</small></button>`;
  }
  return when(offer && table.view.saved_rolls, () => html`<div class="row saved-rolls" role="group" aria-label=${t("field.saved")}>${table.view.saved_rolls.map(button)}</div>`);
}

/** @type {Feature} */
export const feature = {
  situation: (table) => [savedRolls(table), when(table.view.decks, () => decks.draw(table.changed, ({ deckCards }) => deckCards(table)))],
  overview: (table) => forms(table, "save_roll", "forget_roll", "add_deck"),
  hidesField({ command }, field, { kind, cards }) {
    const isOwn = Boolean(kind === "cards_own" || cards);
    return command === "add_deck" && field === (isOwn ? "language" : "cards");
  },
};
