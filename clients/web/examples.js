// Ready-made characters, one tap each, so that a newcomer can play at once.
import { language, t, term } from "./i18n.js";
import { control, isSending, take } from "./offers.js";
import { avatar, when } from "./parts.js";
import { html } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
const offersOf = (table) => table.view.offers.filter(({ command, blocked }) => command === "take_example" && !blocked);

/** @param {Table} table */
export function examplePicker(table) {
  const offer = offersOf(table).find(({ override }) => !override);
  if (!offer) return "";
  /** @param {{ value: string }} option */
  const button = ({ value: example }) => html`
    <button ?disabled=${isSending(table, offer)} @click=${() => take(table, offer, { example, language })}>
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

/** For the GM, on behalf of each player who has no character. @param {Table} table */
export function examplesToHandOut(table) {
  const offers = offersOf(table).filter(({ override }) => override);
  return when(offers.length, () => html`<div class="offers">${offers.map((offer) => control(table, offer))}</div>`);
}
