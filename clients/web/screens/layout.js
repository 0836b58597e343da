// The table's frame: its panels, side by side on a wide screen and behind tabs on a phone.
import { html, nothing, when } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Later } from "../lib/later.js";
import { ICON } from "../lib/manifest.js";
import { themeSwitch } from "../ui/theme.js";
import { closeActions, shownActions } from "../ui/things.js";
import { actionsPanel, preloadActions, searchButton } from "./actions/index.js";
import { announcer } from "./announcer.js";
import { chronicle, keepScrollPosition, storyFilter } from "./chronicle.js";
import { centreOf, notice, tabs } from "./frame.js";
import { takePicture } from "./message-draft.js";
import { playPanel } from "./play.js";
import { sheetsPanel } from "./sheets.js";
import { strandedDrafts } from "./stranded-drafts.js";
import { composer } from "./talk.js";

/** @import { Table } from "../table/types.js" */

const TABS = ["play", "chronicle", "sheets", "binder", "archives", "table"];
/** @type {Later<typeof import("./seats/table-panel.later.js")>} */
const tablePanel = new Later("table-panel");

/** @param {Table} table */
export function tablePage(table) {
  const tab = table.panel;
  const last = table.entries.at(-1)?.seq ?? 0;
  /** @param {string} name */
  const needsAttention = (name) => table.features.some((each) => each.needsAttention?.(table, name));
  queueMicrotask(keepScrollPosition(table));

  /** @param {"table" | "binder" | "archives"} panel */
  const cards = (panel) => table.features.map((each) => each.cards?.[panel]?.(table));
  const map = centreOf(table);
  return html`
    <div class="table ${map ? "has-map" : ""}" data-showing=${tab} data-seq=${last} @pointerdown=${() => preloadActions(table)} @focusin=${() => preloadActions(table)}>
      <header>
        <a class="icon-button" href="#" aria-label=${t("page.my_tables")}><img src=${ICON} alt="" width="28" height="28" /></a>
        <div class="title">
          <h1 dir="auto">${table.view.table.name}</h1>
          <span class="link-state ${table.connected ? "on" : "off"}" role="status">${t(table.connected ? "page.connected" : "page.offline")}</span>
        </div>
        ${searchButton(table)} ${table.features.map((each) => each.header?.(table))} ${themeSwitch()}
      </header>
      ${tabs(TABS, shownActions(table) ? "" : tab, (name) => ((table.panel = name), closeActions(table)), needsAttention)}
      <div class="banners">
        ${when(!table.connected, () => html`<p class="banner">${t("page.offline_hint")}</p>`)} ${table.features.map((each) => each.banner?.(table))}
        ${strandedDrafts(table)}
      </div>
      ${map}
      <main id="play" tabindex="0" aria-label=${t("page.tab.play")}>${playPanel(table)}</main>
      <section id="chronicle" tabindex="-1" aria-label=${t("page.tab.chronicle")} @drop=${(/** @type {DragEvent} */ event) => takePicture(table, event)}>
        ${storyFilter(table)} ${table.features.map((each) => each.aboveChronicle?.(table))} ${chronicle(table)} ${composer(table)}
      </section>
      <section id="sheets" tabindex="0" aria-label=${t("page.tab.sheets")}>${sheetsPanel(table)}</section>
      <section id="binder" tabindex="0" aria-label=${t("page.tab.binder")}>${tab === "binder" ? cards("binder") : nothing}</section>
      <section id="archives" tabindex="0" aria-label=${t("page.tab.archives")}>${tab === "archives" ? cards("archives") : nothing}</section>
      <section id="table" tabindex="0" aria-label=${t("page.tab.table")}>
        ${when(tab === "table" || tablePanel.loaded, () => tablePanel.draw(table.changed, ({ seatsPanel }) => [seatsPanel(table), cards("table")]))}
      </section>
      ${actionsPanel(table)} ${announcer(table, needsAttention("play"))} ${notice(table)}
    </div>
  `;
}
