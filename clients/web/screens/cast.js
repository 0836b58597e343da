// The characters in play and the counters, as things to tap.
import { html, repeat, when } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { number, pips, portraitOf } from "../ui/parts.js";
import { thingButton } from "../ui/things.js";

/** @import { Character, Offer, Table, View } from "../table/types.js" */

const GROUPS = ["players", "ally", "enemy", "npcs", "bystander"];

/** @param {Table} table @param {Character} character @returns {string | undefined} */
export const campOf = (table, { id }) => table.view.camps?.[id] ?? table.presenters.find((each) => each.usualCamp)?.usualCamp;

/** @param {Table} table */
export function cast(table) {
  const { characters, turns } = table.view;
  /** @param {Character} each */
  const tile = (each) => html`
    <li class=${turns.active.includes(each.id) ? "active" : ""}>
      ${thingButton(table, { id: each.id }, html`${portraitOf(table, each.id)}<b dir="auto">${each.name}</b><span>${table.presenters.map((look) => look.status?.(table, each))}</span>`)}
    </li>
  `;
  return GROUPS.map((group) => {
    const members = characters.filter((each) => !each.retired && group === (each.seat ? "players" : (campOf(table, each) ?? "npcs")));
    return when(members.length, () => html`<section class="camp"><h2 class="eyebrow">${t(`cast.${group}`)}</h2><ul class="cast">${repeat(members, ({ id }) => id, tile)}</ul></section>`);
  });
}

/** A counter's value, or the last that was sent for it, so that quick taps add up. The offer's own value may be old, since nothing is drawn during a press. @param {Table} table @param {Offer} offer */
export const latestCount = ({ outbox, view }, { args }) =>
  outbox.pending.findLast((each) => each.args.counter === args.counter)?.args.value ?? view.counters.find(({ id }) => id === args.counter)?.value ?? 0;

/** @param {Table} table @param {View["counters"][number]} counter */
function counter(table, { id, name, value }) {
  const offer = table.view.offers.find(({ command, args }) => command === "set_counter" && args.counter === id);
  const segments = table.view.segments?.[id];
  const words = segments ? pips(name, value, segments) : html`${name} <strong>${number(value)}</strong>`;
  if (!offer) return html`<p class="counter">${words}</p>`;
  /** @param {number} change @param {string} sign @param {string} label */
  const step = (change, sign, label) => {
    const send = async () => table.warn((await table.send(offer, { value: latestCount(table, offer) + change }))?.message ?? "");
    return html`<button class="icon-button" data-repeats aria-label=${t(label, { name })} @click=${send}>${sign}</button>`;
  };
  return html`<p class="counter">${step(-1, "−", "page.count_down")}${thingButton(table, { id, name }, words)}${step(1, "+", "page.count_up")}</p>`;
}

/** @param {Table} table */
export const counters = (table) => when(table.view.counters.length, () => html`<div class="row counters">${table.view.counters.map((each) => counter(table, each))}</div>`);
