// The search box above the story, with its filters.
import { html, live } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { perSeat } from "../pictures/files.js";
import { eveningOptions, filter, kindOptions, resultList, Results } from "./results.js";

/** @import { Table } from "../../table/types.js" */

const KINDS = ["story", "message", "roll", "scene", "binder", "place", "character", "note", "journal", "evening", "sheet"];
const resultsOf = perSeat(() => new Results());

/** @param {Table} table @param {() => void} toggle */
export function searchBox(table, toggle) {
  const results = resultsOf(table);
  const { table: { seats }, characters } = table.view;
  /** @type {import("./results.js").Options} */
  const people = [...seats, ...characters].map(({ id, name }, at) => [id, at < seats.length ? t("memory.by", { name }) : name]);
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    results.found = undefined;
    results.fetch(table);
  }
  const close = () => ((results.query = {}), results.fetch(table), toggle());
  /** @param {Event & { target: HTMLInputElement }} edit */
  const typed = ({ target }) => (results.query.text = target.value);
  return html`
    <div class="search" role="search" @keydown=${(/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close()}>
      <form @submit=${submit}>
        <input dir="auto" type="search" maxlength="200" aria-label=${t("memory.search")} .value=${live(results.query.text ?? "")} @input=${typed} />
        <button class="primary">${t("memory.find")}</button>
        <button type="button" class="icon-button" aria-label=${t("page.dismiss")} @click=${close}>✕</button>
      </form>
      <div class="filters">
        ${filter(table, results, "kind", kindOptions(KINDS))} ${filter(table, results, "who", people)} ${filter(table, results, "evening", eveningOptions(table))}
      </div>
      ${resultList(table, results, t("memory.none"))}
    </div>
  `;
}
