// Looks up, in an offer's table, the chances for what is ticked now. It computes none.
import { html, nothing } from "../lib/html.js";
import { language, t, term } from "../lib/i18n.js";

/** @import { Offer, Values } from "../types.js" */

const percent = new Intl.NumberFormat(language, { style: "percent", maximumFractionDigits: 1 });

/** @param {Offer} offer @param {Values} args */
export function oddsOf({ odds }, args) {
  if (!odds) return nothing;
  let row = 0;
  for (const [name, values] of Object.entries(odds.by)) {
    const given = args[name];
    const index = values.indexOf(Array.isArray(given) ? Math.min(given.length, values.at(-1)) : given);
    if (index < 0) return nothing;
    row = row * values.length + index;
  }
  const chances = Object.entries(odds.table[row]);
  // Set as a property: the content security policy forbids style attributes.
  const bar = chances.map(([outcome, [cases, all]]) => html`<i data-outcome=${outcome} ?hidden=${!cases} .style=${`flex: ${(100 * cases) / all}`}></i>`);
  const legend = chances.map(
    ([outcome, [cases, all]]) => html`
      <li title="${cases}/${all}" data-outcome=${outcome}><small>${term(outcome)}</small> <b>${percent.format(cases / all)}</b></li>
    `,
  );
  return html`<div class="odds"><div class="bar">${bar}</div><ul aria-label=${t("page.odds")}>${legend}</ul></div>`;
}
