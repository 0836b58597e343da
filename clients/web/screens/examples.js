// How a player gets a character: she makes her own, or takes a ready-made one with one tap.
import { html, when } from "../lib/html.js";
import { find, language, t, term } from "../lib/i18n.js";
import { isSending, offerControl, submitOffer } from "../ui/offers.js";
import { avatar } from "../ui/parts.js";

/** @import { Offer, Table } from "../table/types.js" */

/** @param {Table} table */
const offersOf = (table) => table.view.offers.filter(({ command, blocked }) => command === "take_example" && !blocked);

/** @param {Table} table */
const ownOffer = (table) => offersOf(table).find(({ override }) => !override);

/** Those of these offers with which the seat makes her own character, while she could take an example. @param {Table} table @param {Offer[]} offers */
export const creationOffers = (table, offers) =>
  ownOffer(table) ? offers.filter(({ args, fields }) => args.seat === table.admission.seat && fields?.some(({ name }) => name === "name")) : [];

/** @param {Table} table @param {Offer[]} creations */
export function characterPicker(table, creations) {
  const offer = ownOffer(table);
  if (!offer) return "";
  /** @param {{ value: string, label: string | null }} option */
  const button = ({ value: example, label }) => html`
    <button ?disabled=${isSending(table, offer)} @click=${() => submitOffer(table, offer, { example, language })}>
      ${avatar(label ?? term(example))}
      <span><b>${label ?? term(example)}</b> <small>${find(`pitch.${example}`) ?? table.games[0].optionNote?.(table, offer, "example", example, {})}</small></span>
    </button>
  `;
  return html`
    <div class="offers">${creations.map((each) => offerControl(table, each, true, false))}</div>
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
