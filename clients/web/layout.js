// The table's frame: four panels, side by side on a wide screen and behind tabs on a phone.
import { chronicle, followChronicle } from "./chronicle.js";
import { FEATURES } from "./features.js";
import { t } from "./i18n.js";
import { awaitsMe, playPanel } from "./play.js";
import { seatsPanel } from "./seats.js";
import { sheetsPanel } from "./sheets.js";
import { composer } from "./talk.js";
import { html, nothing } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */

const TABS = ["play", "chronicle", "sheets", "archives", "table"];
let tab = "play";
let readUpTo = Infinity;

/** @param {Table} table */
export function tablePage(table) {
  const last = table.entries.at(-1)?.seq ?? 0;
  readUpTo = tab === "chronicle" ? last : Math.min(readUpTo, last);
  const unread = table.entries.some(({ seq, type }) => seq > readUpTo && type === "said");
  const calls = { play: awaitsMe(table), chronicle: unread };
  document.title = `${calls.play ? "● " : ""}${table.view.table.name} · Tablée`;
  queueMicrotask(followChronicle(table));

  /** @param {"table" | "archives"} panel */
  const cards = (panel) => FEATURES.map((each) => each.cards?.[panel]?.(table));
  /** @param {string} name */
  const tabButton = (name) => html`
    <button
      data-tab=${name}
      aria-current=${name === tab ? "page" : nothing}
      class=${name !== tab && Reflect.get(calls, name) ? "calling" : ""}
      @click=${() => ((tab = name), table.changed())}
    >
      ${t(`page.tab.${name}`)}
    </button>
  `;
  return html`
    <div class="table" data-showing=${tab} data-seq=${last}>
      <header>
        <a href="#" aria-label=${t("page.my_tables")}><img src="icon.svg" alt="" width="26" height="26" /></a>
        <h1>${table.view.table.name}</h1>
        <span class="link-state ${table.connected ? "on" : "off"}" role="status">
          ${t(table.connected ? "page.connected" : "page.offline")}
        </span>
      </header>
      <div class="banners">${FEATURES.map((each) => each.banner?.(table))}</div>
      <main id="play" aria-label=${t("page.tab.play")}>${playPanel(table)}</main>
      <section id="chronicle" aria-label=${t("page.tab.chronicle")}>${chronicle(table)} ${composer(table)}</section>
      <section id="sheets" aria-label=${t("page.tab.sheets")}>${sheetsPanel(table)}</section>
      <section id="archives" aria-label=${t("page.tab.archives")}>${tab === "archives" ? cards("archives") : nothing}</section>
      <section id="table" aria-label=${t("page.tab.table")}>${seatsPanel(table)} ${cards("table")}</section>
      <nav>${TABS.map(tabButton)}</nav>
      ${table.notice
        ? html`<p class="notice" role="alert">
            <span>${table.notice}</span><button @click=${() => table.warn("")}>${t("page.dismiss")}</button>
          </p>`
        : nothing}
    </div>
  `;
}
