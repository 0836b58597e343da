// What opens with no network: a copy of the page, which worker.js answers from, and each seat's last story.
import { encode } from "@msgpack/msgpack";
import { html } from "../../lib/html.js";
import { addWords, language, t } from "../../lib/i18n.js";
import { ICON, manifest } from "../../lib/manifest.js";
import { decode } from "../../lib/msgpack.js";
import { entryOf } from "../../net/entries.js";
import { keptSeat, storyName } from "../../net/kept-seats.js";
import { chronicle, keepScrollPosition } from "../../screens/chronicle.js";
import { tabs } from "../../screens/frame.js";
import { playPanel } from "../../screens/play.js";
import { sheetsPanel } from "../../screens/sheets.js";
import { tableAtFrame } from "../replay/frame-table.js";
import "./offline.css";

/** @import { LoadGames } from "../../table/table.js" */
/** @import { Table } from "../../table/types.js" */

const HOME = new URL("./", location.href).href;
const PAGES = `tablee page ${HOME} `;
const TABS = ["play", "chronicle", "sheets"];
const KEPT_EVENTS = 200;
const SAVE_MS = 500;
/** How long the server has to answer before the last story is shown. */
const PATIENCE_MS = 1_000;

/** A Cloudflare tunnel's address never comes back once it has stopped. */
const MAY_BE_GONE = location.hostname.endsWith(".trycloudflare.com");

addWords({
  "offline.story": ["Voici la table à votre dernière visite, le {date}.", "This is the table as of your last visit, on {date}."],
  "offline.moved": ["Cette adresse change à chaque démarrage du serveur. Si rien ne vient, demandez l’invitation du jour, et touchez-y votre nom.", "This address changes each time the server starts. If nothing comes, ask for today’s invite, and tap your name there."],
});

/** Keeps this build's HTML and each file that it loads, now or later, in place of any other build's. */
export async function keepPage() {
  const cache = await caches.open(PAGES + manifest.build);
  /** @type {Set<string>} */
  const seen = new Set();
  /** @param {PerformanceEntry} entry */
  async function keep({ name }) {
    const url = name.split("#")[0];
    if (seen.has(url) || !url.startsWith(HOME) || !/^assets\/|^api\/(texts|games)\?/.test(url.slice(HOME.length))) return;
    seen.add(url);
    const request = new Request(url, url.includes("?") ? { headers: { "accept-language": language } } : {});
    if (await cache.match(request)) return;
    // This comes from the browser's own cache. A file that is not immutable is another build's.
    const response = await fetch(request);
    if (response.headers.get("cache-control")?.includes("immutable")) await cache.put(request, response);
  }
  new PerformanceObserver((list) => Promise.allSettled(list.getEntries().map(keep))).observe({ type: "resource" });
  await Promise.all(performance.getEntriesByType("resource").map(keep));
  const response = await fetch(HOME);
  if (!response.ok) return;
  // If the server has another build by now, this copy must not open again.
  if (!(await response.clone().text()).includes(`"${manifest.build}"`)) return void (await cache.delete(HOME));
  await cache.put(HOME, response);
  for (const name of await caches.keys()) if (name.startsWith(PAGES) && name !== PAGES + manifest.build) await caches.delete(name);
}

/** A seat's last story: stored as her table changes, and shown while that table cannot connect. */
export class Story {
  #table;
  #loadGames;
  #isDue = false;
  /** @type {{ at: number, table: Table } | undefined} */
  #stored;
  /** @type {unknown[]} */
  #saved = [];
  #timer = 0;
  #tab = "chronicle";

  /** @param {Table} table @param {LoadGames} loadGames */
  constructor(table, loadGames) {
    this.#table = table;
    this.#loadGames = loadGames;
    setTimeout(() => ((this.#isDue = true), table.view.table || table.changed()), navigator.onLine ? PATIENCE_MS : 0);
    this.save();
  }

  /** Stores the table if it has moved, twice a second at most. A full disk only costs the copy. */
  save() {
    const { admission, rejection, connected, view, entries } = this.#table;
    if (rejection) return void caches.delete(storyName(admission));
    const state = [entries.at(-1), ...Object.values(view)];
    if (this.#timer || !connected || state.every((each, index) => each === this.#saved[index])) return;
    if (!keptSeat(`${admission.campaign}.${admission.seat}`)) return;
    this.#saved = state;
    this.#timer = setTimeout(() => ((this.#timer = 0), this.save()), SAVE_MS);
    const story = { at: Date.now(), view: { ...view, offers: [], invite: undefined }, events: entries.slice(-KEPT_EVENTS).map(({ wire }) => wire) };
    const body = new Response(encode(story, { ignoreUndefined: true }).slice());
    caches.open(storyName(admission)).then((cache) => cache.put("story", body)).catch(() => {});
  }

  async #read() {
    this.#isDue = false;
    const live = this.#table;
    const response = await caches.match("story", { cacheName: storyName(live.admission) });
    if (!response) return;
    const { at, view, events } = /** @type {any} */ (decode(new Uint8Array(await response.arrayBuffer())));
    const presenters = await this.#loadGames([view.table.game, ...view.table.addons]);
    const seat = view.table.seats.find((/** @type {{ id: string }} */ { id }) => id === live.admission.seat);
    const source = /** @type {any} */ ({ seat, presenters, features: [] });
    const table = tableAtFrame(source, view, events.map(entryOf), { reading: false, readEarlier() {}, changed: live.changed });
    this.#stored = { at, table };
    live.changed();
  }

  /** The story's screen, if there is one to show. The tab that she picks here stays when the table connects. @param {string} cause why it does not */
  screen(cause) {
    if (this.#isDue) this.#read().catch(() => {});
    if (!this.#stored) return undefined;
    const [{ at, table }, live] = [this.#stored, this.#table];
    const tab = this.#tab;
    const date = new Date(at).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });
    queueMicrotask(keepScrollPosition(table));
    return html`
      <div class="table last-story" data-showing=${tab}>
        <header>
          <a class="icon-button" href="#" aria-label=${t("page.my_tables")}><img src=${ICON} alt="" width="28" height="28" /></a>
          <div class="title">
            <h1 dir="auto">${table.view.table.name}</h1>
            <span class="link-state off" role="status">${t("page.offline")}</span>
          </div>
        </header>
        ${tabs(TABS, tab, (name) => ((this.#tab = live.panel = name), live.changed()))}
        <div class="banners"><p class="banner">${t("offline.story", { date })} ${cause && MAY_BE_GONE ? t("offline.moved") : cause}</p></div>
        <main id="play" tabindex="0" aria-label=${t("page.tab.play")}>${playPanel(table)}</main>
        <section id="chronicle" aria-label=${t("page.tab.chronicle")}>${chronicle(table)}</section>
        <section id="sheets" tabindex="0" aria-label=${t("page.tab.sheets")}>${sheetsPanel(table)}</section>
      </div>
    `;
  }
}
