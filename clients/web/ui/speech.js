// A message in the chronicle: who speaks, and her words with their dice in place.
import { html } from "../lib/html.js";
import { term } from "../lib/i18n.js";

/** @import { Entry, Table } from "../table/types.js" */

const INLINE_ROLL = /\[\[([^[\]]+)\]\]/;

/** The speaker's label. It always names the sender, so that nobody can pass for another. @param {Table} table @param {Entry} entry */
export function speakerOf(table, { by = "", data = {} }) {
  if (!data.voice) return html`<b>${table.seatName(by)}</b>`;
  return html`<span class="voice ${data.name ? "" : "narrator"}"><b>${data.name ?? term(data.voice)}</b> <small>${table.seatName(by)}</small></span>`;
}

/** A message's text, with each [[formula]] replaced by its roll. The rolls are the events that follow it. @param {Table} table @param {Entry} entry @returns {unknown[]} */
export function spoken(table, { seq, data = {} }) {
  /** @type {string[]} */
  const pieces = data.text.split(INLINE_ROLL);
  const around = seq >= table.entries[0]?.seq ? table.entries : (table.shown ?? []);
  const rolls = pieces.length > 1 ? around.filter(({ step, type }) => step === seq && type === "rolled") : [];
  return pieces.map((piece, index) => {
    if (index % 2 === 0) return piece;
    const roll = rolls[(index - 1) / 2];
    if (!roll) return `[[${piece}]]`;
    const total = String(roll.data?.total).replace("-", "−");
    return html`<span class="inline-roll ${table.struck.has(roll.seq) ? "undone" : ""}"><small>${piece.trim()} =</small> <strong>${total}</strong></span>`;
  });
}
