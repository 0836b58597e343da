// A random table in the binder: its rows as the server read them, what is wrong with it, and the buttons that roll it.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { isSending, offerOf } from "../../ui/offers.js";
import { keyOf } from "../../ui/offer-names.js";
import { lineOf } from "../../ui/lines.js";
import { entryText } from "./text.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Page } from "./types.js" */

const MOST_DRAWN = 1000;

/** The line of this seat's latest roll, if it was on this table and still stands. @param {Table} table @param {Page} page */
function lastResult(table, { title }) {
  const last = table.entries.findLast(({ type, by }) => type === "table_rolled" && by === table.me?.id);
  const first = last && table.entries.find(({ type, step }) => type === "table_rolled" && step === last.step);
  if (!last || first?.data?.title !== title || table.struck.has(last.seq)) return "";
  return html`<p class="card result" role="status">${last === first ? lineOf(table, last) : html`<strong dir="auto">${last.data?.text}</strong>`}</p>`;
}

/** @param {Table} table @param {Page} page */
function rollButtons(table, page) {
  const offer = offerOf(table, "roll_table");
  if (!offer) return "";
  /** @param {string} mode */
  const roll = async (mode) => table.warn((await table.send(offer, { entry: page.id, mode }, { form: keyOf(offer) }))?.message ?? "");
  return html`
    <div class="row">
      <button class="primary" ?disabled=${isSending(table, offer)} @click=${() => roll("public")}>${t("binder.roll", { die: page.table?.die })}</button>
      <button ?disabled=${isSending(table, offer)} @click=${() => roll("gm")}>${t("binder.roll_in_secret")}</button>
    </div>
    ${lastResult(table, page)}
  `;
}

/** @param {Table} table @param {Page} page @param {boolean} isLatest */
export function randomTable(table, page, isLatest) {
  const { die, rows = [], problem } = page.table ?? {};
  /** @param {{ low: number, high: number, text: string }} row */
  const line = ({ low, high, text }) => html`<tr><th scope="row">${low === high ? low : `${low}–${high}`}</th><td>${entryText(table, { ...page, text: text.replace(/^(\d+)([.)])/, "$1\\$2") })}</td></tr>`;
  const isDrawn = rows.length > 0 && rows.length <= MOST_DRAWN;
  return html`
    ${problem ? html`<p class="caution" role="alert">${problem}</p>` : when(isLatest, () => rollButtons(table, page))}
    ${when(isDrawn, () => html`<table class="random"><caption class="eyebrow">${die}</caption><tbody>${rows.map(line)}</tbody></table>`)}
    ${isDrawn ? html`<details class="folded"><summary>${t("binder.as_written")}</summary>${entryText(table, page)}</details>` : entryText(table, page)}
  `;
}
