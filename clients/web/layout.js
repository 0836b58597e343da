// The table's frame: five panels, side by side on a wide screen and behind tabs on a phone.
import { announcer } from "./announcer.js";
import { chronicle, followChronicle } from "./chronicle.js";
import { isAwaited, unreadCount } from "./comfort/attention.js";
import { xCard } from "./comfort/pause.js";
import { FEATURES } from "./features.js";
import { t, typeset } from "./i18n.js";
import { icon, when } from "./parts.js";
import { searchBox } from "./pictures/index.js";
import { playPanel } from "./play.js";
import { seatsPanel } from "./seats.js";
import { sheetsPanel } from "./sheets.js";
import { composer } from "./talk.js";
import { themeSwitch } from "./theme.js";
import { html, nothing } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */

const TABS = ["play", "chronicle", "sheets", "archives", "table"];
/** @type {WeakMap<Table, string>} */
const chosenTabs = new WeakMap();

/** @param {Table} table */
export function tablePage(table) {
  const tab = chosenTabs.get(table) ?? "play";
  const last = table.entries.at(-1)?.seq ?? 0;
  const calls = { play: isAwaited(table), chronicle: unreadCount(table) };
  queueMicrotask(followChronicle(table));

  /** @param {"table" | "archives"} panel */
  const cards = (panel) => FEATURES.map((each) => each.cards?.[panel]?.(table));
  /** @param {string} name */
  const tabButton = (name) => html`
    <button
      data-tab=${name}
      aria-current=${name === tab ? "page" : nothing}
      class=${name !== tab && Reflect.get(calls, name) ? "calling" : ""}
      @click=${() => (chosenTabs.set(table, name), table.changed())}
    >
      ${icon(name)} ${t(`page.tab.${name}`)}
    </button>
  `;
  return html`
    <div class="table" data-showing=${tab} data-seq=${last}>
      <header>
        <a class="icon-button" href="#" aria-label=${t("page.my_tables")}><img src="icon.svg" alt="" width="28" height="28" /></a>
        <div class="title">
          <h1>${table.view.table.name}</h1>
          <span class="link-state ${table.connected ? "on" : "off"}" role="status">${t(table.connected ? "page.connected" : "page.offline")}</span>
        </div>
        ${xCard(table)} ${themeSwitch()}
      </header>
      <nav aria-label=${t("page.panels")}>${TABS.map(tabButton)}</nav>
      <div class="banners">
        ${when(!table.connected, () => html`<p class="banner">${t("page.offline_hint")}</p>`)} ${FEATURES.map((each) => each.banner?.(table))}
      </div>
      <main id="play" tabindex="0" aria-label=${t("page.tab.play")}>${playPanel(table)}</main>
      <section id="chronicle" tabindex="-1" aria-label=${t("page.tab.chronicle")}>${searchBox(table)} ${chronicle(table)} ${composer(table)}</section>
      <section id="sheets" tabindex="0" aria-label=${t("page.tab.sheets")}>${sheetsPanel(table)}</section>
      <section id="archives" tabindex="0" aria-label=${t("page.tab.archives")}>${tab === "archives" ? cards("archives") : nothing}</section>
      <section id="table" tabindex="0" aria-label=${t("page.tab.table")}>${seatsPanel(table)} ${cards("table")}</section>
      ${announcer(table, calls.play)}
      ${table.notice
        ? html`<p class="notice" role="alert">
            <span>${typeset(table.notice)}</span><button @click=${() => table.warn("")}>${t("page.dismiss")}</button>
          </p>`
        : nothing}
    </div>
  `;
}
