// Ready-made characters, one tap each, so that a newcomer can play at once.
import { html, when } from "../lib/html.js";
import { language, t, term } from "../lib/i18n.js";
import { isSending, offerControl, submitOffer } from "../ui/offers.js";
import { avatar } from "../ui/parts.js";

/** @import { Table } from "../table/types.js" */

/** @param {Table} table */
const offersOf = (table) => table.view.offers.filter(({ command, blocked }) => command === "take_example" && !blocked);

/** @param {Table} table */
export function examplePicker(table) {
  const offer = offersOf(table).find(({ override }) => !override);
  if (!offer) return "";
  /** @param {{ value: string }} option */
  const button = ({ value: example }) => html`
    <button ?disabled=${isSending(table, offer)} @click=${() => submitOffer(table, offer, { example, language })}>
      ${avatar(term(example))}<span><b>${term(example)}</b> <small>${t(`pitch.${example}`)}</small></span>
    </button>
  `;
  return html`
    <section class="card" data-command="take_example">
      <h2>${t("page.pick_character")}</h2>
      <div class="examples">${offer.fields?.[0].options?.map(button)}</div>
    </section>
  `;
}

/** The GM's forms that give an example character to each player who has none. @param {Table} table */
export function examplesToHandOut(table) {
  const offers = offersOf(table).filter(({ override }) => override);
  return when(offers.length, () => html`<div class="offers">${offers.map((offer) => offerControl(table, offer))}</div>`);
}
