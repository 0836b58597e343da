// Changes to a sheet: the button that opens its form, and the cards of proposals that wait for the GM.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Later } from "../../lib/later.js";
import { lineOf } from "../../ui/lines.js";
import { offerControl } from "../../ui/offers.js";
import { withoutMarks } from "../../ui/speech.js";

/** @import { Character, Table, Values } from "../../table/types.js" */

/** @type {Later<typeof import("./sheet-form.later.js")>} */
const sheetForm = new Later("sheet-form");

/** @param {Table} table @param {Values} proposal */
function card(table, { id, character, note, lines }) {
  const answers = table.view.offers.filter(({ args }) => args.proposal === id);
  /** @param {Values} line */
  const item = ({ type, data }) => html`<li>${lineOf(table, /** @type {any} */ ({ type, data: { ...data, character: "" } }))}</li>`;
  return html`
    <section class="card proposal">
      <h3 dir="auto">${t("section.proposals")} · ${table.characterName(character)}</h3>
      ${when(note, () => html`<p dir="auto"><q>${withoutMarks(table, note)}</q></p>`)}
      <ul class="items">${lines.map(item)}</ul>
      <div class="offers">${answers.map((offer) => (offer.blocked ? html`<p class="caution">${offer.blocked.message}</p>` : offerControl(table, offer, false)))}</div>
    </section>
  `;
}

/** @param {Table} table @param {Character} character */
function sheet(table, { id }) {
  const offer = table.view.offers.find(({ command, args }) => ["propose_change", "change_sheet"].includes(command) && args.character === id);
  if (!offer) return "";
  const own = offer.override ? undefined : table.view.proposals.find((/** @type {Values} */ each) => each.character === id);
  const open = async () => {
    const loaded = await sheetForm.load();
    return loaded ? loaded.open(table, offer) : table.warn(t("page.unreachable"));
  };
  return html`
    ${when(own, () => card(table, own))}
    ${sheetForm.loaded?.form(table, offer) ?? html`<button @click=${open}>${t(`command.${offer.command}`)}</button>`}
  `;
}

/** @type {import("../../table/table.js").Feature} */
export const feature = {
  sheet,
  situation: (table) => when(table.me?.role === "gm", () => table.view.proposals?.map((/** @type {Values} */ each) => card(table, each))),
};
