// Search in the whole chronicle. The server reads it a stretch at a time, from the end back.
import { json, messageOf } from "../api.js";
import { language, t } from "../i18n.js";
import { addressOf } from "../lobby.js";
import { when } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { perSeat } from "./files.js";

/** @import { Table } from "../table.js" */
/** @typedef {{ seq: number, at: number, line: string, private: boolean }} Found */
/** @typedef {{ text: string, found: Found[], struck: Set<number>, before?: number | null, busy: boolean, error: string }} Search */

const SHOWN_AT_ONCE = 20;
const calendar = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
const boxOf = perSeat(() => ({ open: false, search: /** @type {Search | undefined} */ (undefined) }));

/** Until there is a screenful more, the log's start, or another search. @param {Table} table @param {Search} search */
async function goOn(table, search) {
  const [box, enough] = [boxOf(table), search.found.length + SHOWN_AT_ONCE];
  Object.assign(search, { busy: true, error: "" });
  try {
    while (box.search === search && search.before !== null && search.found.length < enough) {
      table.changed();
      const answer = await json("search", { bearer: table.admission.token, body: { text: search.text, before: search.before } });
      search.found.push(...answer.found);
      for (const seq of answer.struck) search.struck.add(seq);
      search.before = answer.before;
    }
  } catch (error) {
    search.error = messageOf(error);
  }
  search.busy = false;
  table.changed();
}

/** @param {Table} table @param {Search} search */
function results(table, search) {
  const { found, struck, busy, before, error } = search;
  /** @param {Found} each */
  const row = ({ seq, at, line, private: isPrivate }) => html`
    <li>
      <a href=${addressOf(table.admission, { replay: "", at: seq })}>${calendar.format(at)}</a>
      ${when(isPrivate, () => html`<small>${t("pictures.private")}</small>`)}
      ${when(struck.has(seq), () => html`<small>${t("pictures.struck")}</small>`)}
      <p>${line}</p>
    </li>
  `;
  const tally = found.length ? t(before === null ? "pictures.found" : "pictures.found_so_far", { count: found.length }) : t("pictures.found_none");
  return html`
    <p class=${error ? "error" : "muted"} role="status">${error || (busy ? t("pictures.searching") : tally)}</p>
    <div class="found">
      <ol>${found.map(row)}</ol>
      ${when(!busy && before !== null, () => html`<button @click=${() => goOn(table, search)}>${t("pictures.search_on")}</button>`)}
    </div>
  `;
}

/** @param {Table} table */
export function toggleSearch(table) {
  const box = boxOf(table);
  Object.assign(box, { open: !box.open, search: undefined });
  table.changed();
  requestAnimationFrame(() => /** @type {HTMLElement | null} */ (document.querySelector(".search input, .search-opener"))?.focus());
}

/** @param {Table} table */
export function openSearch(table) {
  const box = boxOf(table);
  const toggle = () => toggleSearch(table);
  /** @param {Event & { target: HTMLFormElement }} event */
  function submit(event) {
    event.preventDefault();
    const text = String(new FormData(event.target).get("text")).trim();
    if (text) goOn(table, (box.search = { text, found: [], struck: new Set(), busy: false, error: "" }));
  }
  const { open, search } = box;
  if (!open) return undefined;
  return html`
    <div class="search" role="search" @keydown=${(/** @type {KeyboardEvent} */ { key }) => key === "Escape" && toggle()}>
      <form @submit=${submit}>
        <input type="search" name="text" maxlength="200" required aria-label=${t("pictures.search_label")} />
        <button class="primary">${t("pictures.search")}</button>
        <button type="button" class="icon-button" aria-label=${t("pictures.close")} @click=${toggle}>✕</button>
      </form>
      ${search && results(table, search)}
    </div>
  `;
}
