// The results of a search or a list of appearances: fetching them page by page, their filters and their rows.
import { html, when } from "../../lib/html.js";
import { language, t } from "../../lib/i18n.js";
import { json, messageOf } from "../../net/api.js";
import { addressOf } from "../../net/kept-seats.js";
import { icon } from "../../ui/parts.js";
import { openEntry } from "../binder/opened.js";
import { outlineOf } from "../replay/outline.js";
import { titleOf } from "../replay/words.js";
import { openJournal } from "./journal.js";
import { calendar } from "./words.js";

/** @import { Table, Values } from "../../table/types.js" */
/** @typedef {{ seq: number, at: number, kind: string, line: string, audience: string, entry?: string, passage?: number, evening?: number, character?: string }} Found */
/** @typedef {[value: string, label: string][]} Options */

export class Results {
  /** What is asked for: the route's arguments, as the form holds them. @type {Record<string, string>} */
  query = {};
  /** @type {Found[] | undefined} */
  found;
  /** @type {number[]} */
  struck = [];
  /** @type {number | null} */
  before = null;
  isBusy = false;
  error = "";
  #asked = 0;

  /** Fetches the first results, or with `before` the next ones. Only the latest call counts. @param {Table} table @param {number} [before] */
  async fetch(table, before) {
    const asked = ++this.#asked;
    const given = Object.entries(this.query).filter(([, value]) => value.trim());
    const body = Object.fromEntries(given.map(([name, value]) => [name, name === "evening" ? Number(value) : value]));
    Object.assign(this, { isBusy: given.length > 0, error: "" }, !given.length && { found: undefined, before: null });
    table.changed();
    if (!given.length) return;
    /** @type {Values} */
    const answer = await json("search", { bearer: table.admission.token, body: { ...body, before } }).catch((error) => ({ error: messageOf(error) }));
    if (asked !== this.#asked) return;
    const [found, struck] = before ? [this.found ?? [], this.struck] : [[], []];
    Object.assign(this, answer, { isBusy: false, found: found.concat(answer.found ?? []), struck: struck.concat(answer.struck ?? []) });
    table.changed();
  }
}

/** @param {Table} table @param {Results} results @param {string} name @param {Options} options */
export function filter(table, results, name, options) {
  /** @param {Event & { target: HTMLSelectElement }} event */
  const choose = ({ target }) => ((results.query[name] = target.value), results.fetch(table));
  const all = [["", t(`memory.any_${name}`)], ...options];
  return html`<select aria-label=${t(`memory.${name}`)} @change=${choose}>
    ${all.map(([value, label]) => html`<option value=${value} .selected=${value === (results.query[name] ?? "")}>${label}</option>`)}
  </select>`;
}

/** @param {string[]} kinds @returns {Options} */
export const kindOptions = (kinds) => kinds.map((kind) => [kind, t(`memory.kind.${kind}`)]);

/** @param {Table} table @returns {Options} */
export const eveningOptions = (table) => [...(outlineOf(table).outline?.evenings ?? [])].reverse().map((each) => [String(each.number), titleOf(each)]);

/** @param {Table} table @param {string} character */
function openSheet(table, character) {
  table.panel = "sheets";
  table.changed();
  requestAnimationFrame(() => document.querySelector(`#sheets .appearances-link[data-character="${CSS.escape(character)}"]`)?.closest("article")?.scrollIntoView());
}

/** What opens a result: its sheet, its entry, its passage, or the replay at that moment. @param {Table} table @param {Found} found */
function opener(table, { seq, at, entry, passage, evening, character }) {
  if (character) return html`<button class="quiet" @click=${() => openSheet(table, character)}>${t("memory.open_sheet")}</button>`;
  if (entry) return html`<button class="quiet" @click=${() => openEntry(table, entry)}>${t("memory.open_entry")}</button>`;
  if (passage) return html`<button class="quiet" @click=${() => openJournal(table, passage)}>${t("memory.read")}</button>`;
  // By where each begins, since the last one may have gone on since the outline was fetched.
  const number = evening ?? outlineOf(table).outline?.evenings.filter(({ first }) => first <= seq).at(-1)?.number;
  const label = [number && t("replay.evening", { number }), !evening && calendar.format(at)].filter(Boolean).join(" · ");
  return html`<a href=${addressOf(table.admission, evening ? { replay: evening } : { replay: "", at: seq })}>${label}</a>`;
}

/** @param {Table} table @param {Results} results @param {string} none what to say of an empty list */
export function resultList(table, results, none) {
  const { found, struck, isBusy, before, error } = results;
  /** @param {Found} each */
  const row = (each) => html`
    <li>
      <div class="row">
        ${opener(table, each)} ${when(each.audience, () => html`<small>${icon("lock")} ${each.audience}</small>`)}
        ${when(struck.includes(each.seq), () => html`<small>${t("page.struck")}</small>`)}
      </div>
      <p>${each.line}</p>
    </li>
  `;
  const tally = found && (found.length ? t(before ? "memory.found_so_far" : "memory.found", { count: found.length.toLocaleString(language) }) : none);
  return html`
    <p class=${error ? "error" : "muted"} role="status">${error || (isBusy && !found ? t("memory.searching") : tally)}</p>
    <div class="found" aria-busy=${isBusy}>
      <ol>${found?.map(row)}</ol>
      ${when(before, () => html`<button @click=${() => isBusy || results.fetch(table, before ?? undefined)}>${t("memory.further")}</button>`)}
    </div>
  `;
}
