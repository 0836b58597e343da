// Tells screen readers what has just happened, whichever panel is showing.
import { spokenLine } from "./chronicle.js";
import { t } from "./i18n.js";
import { html, repeat } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */

// After a long absence, the chronicle is the place to catch up.
const MOST_LINES = 12;

/** @type {WeakMap<Table, { seq: number, awaited: boolean, lines: { key: string, text: string }[] }>} */
const told = new WeakMap();

/** @param {Table} table @param {boolean} awaited */
export function announcer(table, awaited) {
  const seq = table.entries.at(-1)?.seq ?? 0;
  const before = told.get(table) ?? { seq, awaited, lines: [] };
  const news = table.entries
    .filter((entry) => entry.seq > before.seq)
    .map((entry) => ({ key: String(entry.seq), text: spokenLine(table, entry) }))
    .filter(({ text }) => text);
  if (awaited && !before.awaited) news.push({ key: `awaited ${seq}`, text: t("page.awaited") });
  // A command's events and its view come a moment apart: the second must not cut off the first.
  const lines = (seq > before.seq && news.length ? news : [...before.lines, ...news]).slice(-MOST_LINES);
  told.set(table, { seq, awaited, lines });
  return html`<div class="sr-only announcer" aria-live="polite">${repeat(lines, ({ key }) => key, ({ text }) => html`<p>${text}</p>`)}</div>`;
}
