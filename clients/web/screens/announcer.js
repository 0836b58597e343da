// Tells screen readers what has just happened, whichever panel is showing.
import { html, repeat } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { spokenLine } from "./chronicle.js";

/** @import { Table } from "../table/types.js" */

// The most lines announced at once. After a long absence, the chronicle is the place to catch up.
const MOST_LINES = 12;

/** @type {WeakMap<Table, { seq: number, awaited: boolean, lines: { key: string, text: string }[] }>} */
const announced = new WeakMap();

/** @param {Table} table @param {boolean} awaited */
export function announcer(table, awaited) {
  const seq = table.entries.at(-1)?.seq ?? 0;
  const before = announced.get(table) ?? { seq, awaited, lines: [] };
  const news = table.entries
    .filter((entry) => entry.seq > before.seq)
    .map((entry) => ({ key: String(entry.seq), text: spokenLine(table, entry) }))
    .filter(({ text }) => text);
  if (awaited && !before.awaited) news.push({ key: `awaited ${seq}`, text: t("page.awaited") });
  // Keep the earlier lines unless there are new events: a command's view comes just after its events, and must not cut them off.
  const lines = (seq > before.seq && news.length ? news : [...before.lines, ...news]).slice(-MOST_LINES);
  announced.set(table, { seq, awaited, lines });
  return html`<div class="sr-only announcer" aria-live="polite">${repeat(lines, ({ key }) => key, ({ text }) => html`<p>${text}</p>`)}</div>`;
}
