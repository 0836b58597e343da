// The commands that an entry holds ready: the game's own forms to fill them in, their summary, and a clock's buttons.
import { html, when } from "../../lib/html.js";
import { find, t } from "../../lib/i18n.js";
import { latestCount } from "../../screens/cast.js";
import { argumentsOf, drawFields, inWords } from "../../ui/fields.js";
import { pips } from "../../ui/parts.js";
import { amend, stateOf } from "./store.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Draft, Listing, Page, Prepared } from "./types.js" */

const CLOCK = "add_clock";

/** @param {string} command */
const nameOf = (command) => find(`command.${command}`) ?? command;

/** Undefined for another game's command. @param {Listing} listing @param {string} command */
const fieldsOf = ({ preparable }, command) => preparable.find((each) => each.command === command)?.fields;

/** The commands as they are stored, from what was typed. @param {Listing} listing @param {Prepared[]} play @returns {Prepared[]} */
export const asStored = (listing, play) =>
  play.map(({ command, args }) => {
    const fields = fieldsOf(listing, command);
    return { command, args: fields ? argumentsOf(fields, args) : args };
  });

/** One more command, named after the entry. @param {Listing} listing @param {Draft} draft @param {string} command @returns {Prepared[]} */
export function withCommand(listing, { play, title }, command) {
  const named = fieldsOf(listing, command)?.find(({ name }) => name === "name" || name === "title");
  return [...play, { command, args: named ? { [named.name]: title.slice(0, named.max_length) } : {} }];
}

/** @param {Listing} listing @param {Draft} draft @param {(play: Prepared[]) => void} set */
export function preparedForms(listing, draft, set) {
  const { play, kind } = draft;
  /** @param {Prepared} held @param {number} at */
  function form(held, at) {
    const [{ command, args }, name] = [held, nameOf(held.command)];
    const fields = fieldsOf(listing, command);
    /** @param {string} field @param {unknown} value */
    const answer = (field, value) => set(play.map((each) => (each === held ? { command, args: { ...args, [field]: value } } : each)));
    const raise = () => set([...play.slice(0, at - 1), held, play[at - 1], ...play.slice(at + 1)]);
    return html`
      <div class="card held" role="group" aria-label=${name}>
        <div class="row">
          <b>${name}</b>
          ${when(at, () => html`<button type="button" class="icon-button" aria-label=${t("page.move_up", { name })} @click=${raise}>↑</button>`)}
          <button type="button" class="quiet" @click=${() => set(play.filter((each) => each !== held))}>${t("page.remove_row")}</button>
        </div>
        ${fields ? html`<div class="subform">${drawFields(command, fields, args, answer, { compact: true })}</div>` : html`<p class="caution">${t("refusal.not_preparable", { command })}</p>`}
      </div>
    `;
  }
  /** @param {string} command */
  const add = (command) => set(withCommand(listing, draft, command));
  /** @param {Event & { target: HTMLSelectElement }} event */
  const chosen = ({ target }) => (add(target.value), (target.value = ""));
  return html`
    <fieldset class="field prepared">
      <legend>${t("field.play")} <small>${t("binder.about_play")}</small></legend>
      ${play.map(form)}
      <div class="row">
        ${listing.preparable.filter(({ kinds }) => kinds.includes(kind)).map(({ command }) => html`<button type="button" @click=${() => add(command)}>+ ${nameOf(command)}</button>`)}
        <select aria-label=${t("binder.prepare")} @change=${chosen}>
          <option value="">${t("binder.prepare")}</option>
          ${listing.preparable.map(({ command }) => html`<option value=${command}>${nameOf(command)}</option>`)}
        </select>
      </div>
    </fieldset>
  `;
}

/** Once played, a clock is the table's counter of that name. Until then it ticks in secret, in its entry. @param {Table} table @param {Page} page @param {Prepared} held */
function clock(table, page, held) {
  const counter = table.view.counters.findLast(({ id, name }) => name === held.args.name && table.view.segments?.[id]);
  const { name, value = 0, segments = 6 } = counter ? { ...counter, segments: table.view.segments[counter.id] } : held.args;
  /** @param {number} filled */
  const isAllowed = (filled) => filled >= 0 && filled <= Math.max(segments, value - 1);
  /** @param {number} change */
  async function tick(change) {
    const offer = table.view.offers.find(({ command, args }) => command === "set_counter" && args.counter === counter?.id);
    const filled = (offer ? latestCount(table, offer) : value) + change;
    if (!isAllowed(filled)) return;
    if (offer) return table.warn((await table.send(offer, { value: filled }))?.message ?? "");
    if (!stateOf(table).busy) amend(table, page, { play: page.play.map((each) => (each === held ? { ...held, args: { ...held.args, value: filled } } : each)) });
  }
  /** @param {number} change @param {string} sign @param {string} label */
  const step = (change, sign, label) =>
    html`<button class="icon-button" data-repeats aria-label=${t(label, { name })} ?disabled=${!isAllowed(value + change)} @click=${() => tick(change)}>${sign}</button>`;
  return html`
    <div class="row clock">${step(-1, "−", "page.count_down")} ${pips(name, value, segments)} ${step(1, "+", "page.count_up")}</div>
    <small>${t(counter ? "binder.clock_public" : "binder.clock_secret")}</small>
  `;
}

/** @param {Table} table @param {Listing} listing @param {Page} page @param {boolean} isLatest */
export function preparedSummary(table, listing, page, isLatest) {
  /** @param {Prepared} held */
  function line(held) {
    if (held.command === CLOCK && isLatest) return html`<li>${clock(table, page, held)}</li>`;
    const telling = (fieldsOf(listing, held.command) ?? []).filter(({ name }) => ["name", "title", "about", "camp"].includes(name));
    const words = telling.map((field) => inWords(field, held.args[field.name])).filter(Boolean);
    return html`<li><small>${nameOf(held.command)}</small> ${held.args.count > 1 ? `${held.args.count} × ` : ""}${words.join(", ")}</li>`;
  }
  return when(page.play.length, () => html`<div class="summary"><span class="eyebrow">${t("field.play")}</span><ul>${page.play.map(line)}</ul></div>`);
}
