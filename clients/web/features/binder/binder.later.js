// The binder's panel: its list or one entry, and both side by side when it is given the whole of a wide screen.
import { html, keyed, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { adventureButtons, takeDrop } from "./adventures.js";
import "./binder.css";
import { adoptOldDrafts, draftOf } from "./drafts.js";
import { entryEditor } from "./editor.js";
import { mapButtons } from "./maps.js";
import { openEntry, openId } from "./opened.js";
import { entryReader } from "./reader.js";
import { listing } from "./store.js";
import { onceFetched } from "./text.js";
import { entryList } from "./tree.js";
import "./words.js";

export { viewAsShown } from "./text.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Listing } from "./types.js" */

let isWide = Boolean(recall("wide binder"));
/** What was on screen at the last drawing: an entry's id, with a mark if it was being edited. */
let drawn = "";

/** Moves the focus to what has just opened, or back to the entry's line in the list. @param {string} now */
function followWithFocus(now) {
  if (now === drawn) return;
  const target = now ? ".binder .page :is(h2, .editor input)" : `.binder .entry[data-id="${drawn.split(" ")[0]}"]`;
  drawn = now;
  queueMicrotask(() => /** @type {HTMLElement | null} */ (document.querySelector(target))?.focus({ preventScroll: Boolean(now) }));
}

/** @param {Table} table @param {Listing} all @param {string} id */
function page(table, all, id) {
  const [draft, row] = [draftOf(table, id), all.entries.find((each) => each.id === id)];
  followWithFocus(draft ? `${id} draft` : row ? id : "");
  if (draft) return entryEditor(table, all, id, draft, row);
  if (row) return entryReader(table, all, row);
  return html`<p class="waiting">${t(!id ? "binder.choose" : listing(table).isLoading ? "page.loading" : "refusal.unknown_entry")}</p>`;
}

/** @param {Table} table */
export function binderPanel(table) {
  adoptOldDrafts(table);
  const id = openId(table);
  const resize = () => (remember("wide binder", (isWide = !isWide)), table.changed());
  /** @param {Listing} all */
  const panes = (all) => html`
    <div class="list">${entryList(table, all)} ${when(table.me?.role === "gm", () => [mapButtons(table), adventureButtons(table)])}</div>
    ${keyed(id, html`<article class="page">${page(table, all, id)}</article>`)}
  `;
  return html`
    <div class="binder ${id ? "open" : ""} ${isWide ? "wide" : ""}" @drop=${(/** @type {DragEvent} */ drop) => takeDrop(table, drop)}>
      <div class="bar">
        ${when(id, () => html`<button class="quiet back" @click=${() => openEntry(table, "")}>${t("binder.back")}</button>`)}
        <button class="quiet resize" @click=${resize}>${t(isWide ? "binder.narrow" : "binder.widen")}</button>
      </div>
      ${onceFetched(table, listing(table), panes)}
    </div>
  `;
}
