// The binder's part of main.js: its tab, the banner for a newly shown entry, and the link on a line of the story.
import { html, when } from "../../lib/html.js";
import { addWords, t } from "../../lib/i18n.js";
import { Later } from "../../lib/later.js";
import { audienceNote } from "../../ui/parts.js";
import { refreshViewer } from "../pictures/viewer.js";
import { guideOf, markRead, openEntry, readIds } from "./opened.js";

/** @import { Entry, Feature, Table } from "../../table/types.js" */
/** @typedef {{ id: string, title: string, seats?: string[] }} Shown */

addWords({
  "binder.news": ["Classeur :", "Binder:"],
  "binder.read": ["Lire", "Read"],
  "binder.later": ["Plus tard", "Later"],
});

/** @type {Later<typeof import("./binder.later.js")>} */
const binder = new Later("binder");

/** What she was shown lately and still has. A first-release handout is in the view, however old. @param {Table} table @returns {Shown[]} */
function latelyShown(table) {
  /** @type {Map<string, Shown>} */
  const shown = new Map((table.view.handouts ?? []).map((/** @type {Shown} */ each) => [each.id, each]));
  for (const { type, data = {} } of table.entries) {
    if (type === "entry_hidden") shown.delete(data.entry);
    if (type === "entry_shown" && (!data.again || shown.has(data.entry))) shown.set(data.entry, { id: data.entry, title: data.title, seats: data.seats });
  }
  return [...shown.values()].reverse();
}

/** @param {Table} table */
function news(table) {
  refreshViewer();
  const unread = (table.me?.role === "gm" ? guideOf(table) : latelyShown(table)).filter(({ id }) => !readIds(table).includes(id));
  return when(
    unread.length,
    () => html`<p class="banner new-handout" role="status">
      <span><span class="named">${t("binder.news")} <strong>${unread[0].title}</strong>${unread.length > 1 ? ` (+${unread.length - 1})` : ""}</span> ${audienceNote(table, unread[0].seats)}</span>
      <button class="primary" @click=${() => openEntry(table, unread[0].id)}>${t("binder.read")}</button>
      <button class="quiet" @click=${() => markRead(table, unread.map(({ id }) => id))}>${t("binder.later")}</button>
    </p>`,
  );
}

/** In a replay, it opens the entry as it was shown then. @param {Table} table @param {Entry} line */
function readButton(table, { type, data = {} }) {
  if (type !== "handout_shown" && (type !== "entry_shown" || data.again)) return undefined;
  const read = async () => (table.live ? (await binder.load())?.viewAsShown(table.live, data) : openEntry(table, data.entry ?? data.handout));
  return html`<button class="quiet" @click=${read}>${t("binder.read")}</button>`;
}

/** @type {Feature} */
export const feature = {
  banner: news,
  afterLine: readButton,
  cards: { binder: (table) => binder.draw(table.changed, ({ binderPanel }) => binderPanel(table)) },
};
