// The draft as players will see it: a trial roll, its odds, and a sheet. The game's own page module draws all three.
import { html, live, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { argumentsOf, drawFields } from "../../ui/fields.js";

/** @import { Values } from "../../types.js" */
/** @import { Draft } from "./draft.js" */

/** @param {Event} event */
const stay = (event) => event.preventDefault();

/** @param {Draft} draft @returns {Values} */
const lookOf = ({ table }) => table.games[0];

/** @param {Draft} draft */
const trialName = ({ trial, tried }) => (!trial.sheet && tried?.layout.examples[0]?.name) || t("builder.trial_sheet");

/** @param {Draft} draft */
export const trialOdds = (draft) => when(draft.tried?.trial?.result?.shown.length, () => lookOf(draft).chances?.(draft.tried?.trial.odds));

/** @param {Draft} draft @param {Values} tried */
function rollTrial(draft, { layout, trial }) {
  const { roll, fields = [], answers, result, mistakes = [] } = trial;
  /** @param {string} name @param {unknown} value */
  function answer(name, value) {
    draft.trial.answers = { ...draft.trial.answers, [name]: argumentsOf(fields, { [name]: value })[name] ?? "" };
    draft.check(200);
  }
  /** @param {Event & { target: HTMLSelectElement }} event */
  const choose = ({ target }) => ((draft.trial = { ...draft.trial, roll: target.selectedIndex, answers: {} }), draft.check());
  const name = layout.rolls.find((/** @type {Values} */ each) => each.id === roll).name;
  lookOf(draft).learn?.(layout);
  return html`
    <form class="card" @submit=${stay}>
      <label class="field">
        <span>${t("builder.trial")}</span>
        <select @change=${choose}>${layout.rolls.map((/** @type {Values} */ each) => html`<option .selected=${live(each.id === roll)}>${each.name}</option>`)}</select>
      </label>
      <div class="values">${drawFields("builder", fields, { ...answers, ...draft.trial.answers }, answer, { compact: true })}</div>
      ${mistakes.map((/** @type {Values} */ each) => html`<p class="error">${each.message}</p>`)} ${trialOdds(draft)}
      ${when(result, () => lookOf(draft).resultCard?.(trialName(draft), { ...result, name }, draft.throws))}
      <button type="button" data-repeats @click=${() => draft.check()}>${t("builder.roll_again")}</button>
    </form>
  `;
}

/** @param {Draft} draft @param {Values} tried */
function sheetTrial(draft, { layout, fields, sheet, group, definition }) {
  const still = { view: { "custom.layout": layout, "custom.sheets": { trial: sheet }, "custom.group": group } };
  const given = draft.trial.sheet ?? definition.examples?.[0]?.sheet ?? {};
  /** @param {string} name @param {unknown} value */
  function set(name, value) {
    draft.trial.sheet = { ...given, [name]: argumentsOf(fields, { [name]: value })[name] ?? "" };
    draft.check(200);
  }
  return html`
    <article class="card sheet">
      <h2>${trialName(draft)}</h2>
      ${lookOf(draft).sheet(still, { id: "trial" })}
      <details ?hidden=${!fields.length}>
        <summary>${t("builder.trial_values")}</summary>
        <form class="values" @submit=${stay}>${drawFields("builder", fields, given, set, { compact: true })}</form>
      </details>
    </article>
    ${when(layout.group.length, () => html`<article class="card sheet"><h2>${t("custom.group")}</h2>${lookOf(draft).sheet(still, { id: "group" })}</article>`)}
  `;
}

/** @param {Draft} draft @param {boolean} isRollFirst */
export function trialPanel(draft, isRollFirst) {
  const { tried, mistakes } = draft;
  const roll = when(tried?.trial, () => rollTrial(draft, tried ?? {}));
  return html`
    ${when(mistakes.length, () => html`<p class="caution">${t(tried ? "builder.outdated" : "builder.no_trial")}</p>`)}
    ${when(tried, () => html`${when(isRollFirst, () => roll)}${sheetTrial(draft, tried ?? {})}${when(!isRollFirst, () => roll)}`)}
  `;
}
