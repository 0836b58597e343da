// The story so far, one line for each event that has something to say.
import { FEATURES } from "./features.js";
import { language, t } from "./i18n.js";
import { lineOf } from "./lines.js";
import { when } from "./parts.js";
import { html, repeat } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */
/** @import { Entry } from "./types.js" */

const NEAR_END = 60;
const clock = new Intl.DateTimeFormat(language, { hour: "2-digit", minute: "2-digit" });

/** @param {Table} table @param {Entry} entry @returns {unknown[]} */
function contentOf(table, entry) {
  if (entry.type) return lineOf(table, entry);
  return entry.mark?.next ? [t("page.hidden_roll", { name: table.seatName(entry.mark.lane.split("/")[0]) })] : [];
}

/** @param {Table} table @param {Entry[]} entries */
function linesOf(table, entries) {
  let explained = 0;
  return entries.flatMap((entry) => {
    const content = contentOf(table, entry);
    if (!content.length) return [];
    // A command's events all carry its reason; once is enough.
    const step = entry.step ?? entry.seq;
    const reason = step === explained ? undefined : entry.override;
    if (reason) explained = step;
    return [{ seq: entry.seq, line: line(table, entry, content, reason) }];
  });
}

/** @param {Table} table @param {Entry} entry @param {unknown} content @param {string | undefined} reason */
function line(table, entry, content, reason) {
  const { seq, at, type, by = "", to } = entry;
  const struck = table.struck.has(seq);
  const names = () => to?.map((id) => (id === "gm" ? t("page.role.gm") : table.seatName(id))).join(", ");
  return html`
    <li data-type=${type ?? "hidden"} class="${struck ? "struck" : ""} ${to ? "private" : ""}">
      <time>${clock.format(at)}</time>
      ${when(type === "said", () => html`<b>${table.seatName(by)}</b>`)}
      <span class="words">${content}</span>
      ${when(to, () => html`<small>${t("page.seen_by", { names: names() })}</small>`)}
      ${when(reason, () => html`<small class="override">${t("page.override", { reason })}</small>`)}
      ${when(struck, () => html`<small>${t("page.struck")}</small>`)}
      ${FEATURES.map((each) => each.afterLine?.(table, entry))}
    </li>
  `;
}

/** @param {{ seq: number, line: unknown }[]} lines */
const keyed = (lines) => repeat(lines, (each) => each.seq, (each) => each.line);

/** @param {Table} table @param {number} count */
export const latestLines = (table, count) =>
  html`<ol class="lines">${keyed(linesOf(table, table.entries.slice(-8 * count)).slice(-count))}</ol>`;

/** @param {Table} table */
export function chronicle(table) {
  const unsent = table.outbox.pending.filter(({ command }) => command === "say" || command === "roll");
  /** @param {Event & { currentTarget: HTMLElement }} event */
  const scrolled = ({ currentTarget: log }) => {
    table.reading = log.scrollHeight - log.scrollTop - log.clientHeight > NEAR_END;
  };
  return html`
    <div class="log" tabindex="0" @scroll=${scrolled}>
      ${when(
        table.entries[0]?.seq > 1,
        () => html`<button class="quiet" @click=${() => table.readEarlier()}>${t("page.earlier")}</button>`,
      )}
      <ol class="lines" aria-live="polite">${keyed(linesOf(table, table.entries))}</ol>
      <ol class="lines unsent">
        ${unsent.map(({ args }) => html`<li><span class="words">${args.text ?? args.expr}</span> <small>${t("page.sending")}</small></li>`)}
      </ol>
    </div>
  `;
}

/** Call before drawing, and its result after: the end stays in sight, or what is being read stays put. @param {Table} table */
export function followChronicle(table) {
  const anchor = document.querySelector(".log li");
  const before = anchor?.getBoundingClientRect().top ?? 0;
  return () => {
    const log = document.querySelector(".log");
    if (!log) return;
    if (!table.reading) log.scrollTop = log.scrollHeight;
    else if (anchor?.isConnected) log.scrollTop += anchor.getBoundingClientRect().top - before;
  };
}
