// The panel of actions: a thing's, or the search of commands. Its frame is here, and its content loads on first use.
import { html, keyed, live, nothing } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Later } from "../../lib/later.js";
import { icon } from "../../ui/parts.js";
import { closeActions, focusActions, showActions, shownActions } from "../../ui/things.js";

/** @import { Table, Values } from "../../table/types.js" */

/** @type {Later<typeof import("./actions.later.js")>} */
const content = new Later("actions");

/** Call it at a tap or a key. A GM is about to need the content, and should not wait for it. @param {Table} table */
export const preloadActions = (table) => void (table.me?.role === "gm" && content.load());

/** @param {Table} table */
export const searchButton = (table) =>
  html`<button class="icon-button command-search" aria-label=${t("actions.search")} title="${t("actions.search")} (Ctrl+K)" @click=${() => showActions(table)}>${icon("search")}</button>`;

/** It takes her words while the results are still loading. @param {Table} table @param {Values} values */
function searchBox(table, values) {
  /** @param {Event & { target: HTMLInputElement }} edit */
  const typed = ({ target }) => ((values.query = target.value), table.changed());
  /** An Enter that comes before the results waits for them. @param {KeyboardEvent & { target: HTMLElement }} key */
  async function pressed(key) {
    if (!content.loaded && key.key === "Enter") await content.load(table.changed);
    content.loaded?.moveAmongResults(key);
  }
  return html`
    <h2 id="actions-title" class="sr-only">${t("actions.search")}</h2>
    <input type="search" autocomplete="off" aria-labelledby="actions-title" placeholder=${t("actions.search")} .value=${live(values.query ?? "")} @input=${typed} @keydown=${pressed} />
  `;
}

/** @param {Table} table */
export function actionsPanel(table) {
  const actions = shownActions(table);
  if (!actions) return nothing;
  const { thing, unfolded, values } = actions;
  // An answer may come after she has moved on to another thing.
  const close = () => shownActions(table) === actions && closeActions(table);
  const preset = { given: {}, unfolded, done: close };
  // The keypad was not there to take the focus when the panel opened.
  const loaded = () => (table.changed(), queueMicrotask(() => document.activeElement?.id === "actions" && focusActions()));
  const [title, body] = (thing && content.loaded?.thingActions(table, actions, thing, preset)) ?? [
    thing ? html`<h2 id="actions-title">${t("actions.act")}</h2>` : searchBox(table, values),
    content.draw(loaded, ({ commandSearch }) => commandSearch(table, values, preset)),
  ];
  return keyed(
    JSON.stringify(thing),
    html`
      <section id="actions" role="dialog" aria-labelledby="actions-title" tabindex="-1">
        <header>${title}<button class="icon-button" aria-label=${t("page.dismiss")} @click=${close}>✕</button></header>
        ${body}
      </section>
    `,
  );
}

/** Ctrl+K or ⌘K opens the search of commands, and Escape closes the panel. */
export function listenForActionKeys() {
  addEventListener("keydown", (event) => {
    const isSearch = event.key?.toLowerCase() === "k" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
    if (!(isSearch || event.key === "Escape") || document.querySelector("dialog[open]")) return;
    const button = document.querySelector(isSearch ? ".command-search" : "#actions > header > button");
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    button.click();
  });
}
