// One keypad for all of a thing's offers that want only a number, such as damage and healing.
import { html, live, nothing } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { argumentsOf, drawFields } from "../../ui/fields.js";
import { actionOf } from "../../ui/offer-names.js";
import { isSending, submitOffer } from "../../ui/offers.js";
import { latestCount } from "../cast.js";

/** @import { Offer, Table, Values } from "../../table/types.js" */
/** @import { Preset } from "../../ui/offers.js" */

const DIGITS = [..."1234567890"];

/** The number that is all an offer still needs, if it rolls no dice. @param {Offer} offer @param {Values} given */
export function amountOf({ fields = [], stakes }, given) {
  const needed = fields.filter(({ name, optional }) => !optional && !(name in given));
  return !stakes && needed.length === 1 && needed[0].kind === "number" ? needed[0] : undefined;
}

/** @param {Table} table @param {Values} values @param {Offer[]} offers @param {(offer: Offer) => Preset} presetOf */
export function keypad(table, values, offers, presetOf) {
  if (!offers.length) return nothing;
  const { amount = "" } = values;
  /** @param {string} name @param {unknown} value */
  const set = (name, value) => ((values[name] = value), table.changed());
  /** @param {Offer} offer */
  const optionsOf = ({ fields = [] }) => fields.filter(({ optional }) => optional);
  /** @param {Offer} offer @param {string} label @param {(typed: number) => number} valueFor */
  function button(offer, label, valueFor = Number) {
    const preset = presetOf(offer);
    /** @param {Event & { currentTarget: HTMLButtonElement }} click */
    function send(click) {
      click.preventDefault();
      if (!click.currentTarget.form?.reportValidity()) return;
      const number = { [amountOf(offer, preset.given)?.name ?? ""]: valueFor(Number(amount)) };
      submitOffer(table, offer, { ...argumentsOf(optionsOf(offer), values[offer.command] ?? {}), ...preset.given, ...number }, preset);
    }
    return html`<button data-command=${offer.command} ?disabled=${isSending(table, offer)} @click=${send}>${label}</button>`;
  }
  /** @param {Offer} offer */
  const buttons = (offer) =>
    offer.command === "set_counter"
      ? [
          button(offer, t("actions.subtract"), (typed) => latestCount(table, offer) - typed),
          button(offer, t("actions.add"), (typed) => latestCount(table, offer) + typed),
          button(offer, t("actions.set")),
        ]
      : offer.fields?.some(({ name, least = 0 }) => name === "by" && least < 0)
        ? [button(offer, t("actions.subtract"), (typed) => -typed), button(offer, t("actions.add"))]
        : button(offer, actionOf(offer));
  /** @param {Offer} offer */
  function options(offer) {
    const chosen = values[offer.command] ?? {};
    return drawFields(offer.command, optionsOf(offer), chosen, (name, value) => set(offer.command, { ...chosen, [name]: value }), { compact: true });
  }
  /** @param {Event & { target: HTMLInputElement }} edit */
  const typed = ({ target }) => set("amount", target.value);
  return html`
    <form class="keypad card">
      <div class="keys">
        <input type="number" required aria-label=${t("actions.amount")} placeholder=${t("actions.amount")} .value=${live(amount)} @input=${typed} />
        <button type="button" tabindex="-1" data-repeats aria-label=${t("actions.erase")} @click=${() => set("amount", amount.slice(0, -1))}>←</button>
        ${DIGITS.map((digit) => html`<button type="button" tabindex="-1" data-repeats @click=${() => set("amount", amount + digit)}>${digit}</button>`)}
      </div>
      <div class="row">${offers.map(buttons)}</div>
      ${offers.map(options)}
    </form>
  `;
}
