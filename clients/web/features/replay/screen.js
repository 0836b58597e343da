// A replay, laid out like the table itself.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { chronicle, keepScrollPosition, storyFilter } from "../../screens/chronicle.js";
import { centreOf, tabs } from "../../screens/frame.js";
import { playPanel } from "../../screens/play.js";
import { sheetsPanel } from "../../screens/sheets.js";
import { lightMarkdown } from "../../ui/markdown.js";
import { sceneBanner } from "../gm/scene.js";
import { pauseBanner } from "../waiting/pause.js";
import "./replay.css";
import { scrubber, valueOf } from "./scrubber.js";
import { titleOf } from "./words.js";

/** @import { Player } from "./player.js" */

const TABS = ["play", "chronicle", "sheets"];
let tab = "chronicle";

/** @param {Player} player @param {{ back?: unknown, tools?: unknown, notes?: unknown }} extras */
export function replayPage(player, { back, tools, notes } = {}) {
  const { source, evening, frame, failure } = player;
  const table = frame && player.tableAt(frame);
  if (table) queueMicrotask(keepScrollPosition(table));
  const map = table && centreOf(table);
  const waiting = when(!failure, () => html`<p class="waiting">${t("page.loading")}</p>`);
  /** @param {Event} event */
  const choose = (event) => player.open(source.evenings[Number(valueOf(event))]);
  return html`
    <div class="table replay ${map ? "has-map" : ""} ${player.showsAll ? "shows-all" : ""}" data-showing=${tab} data-seq=${frame?.seq ?? 0} aria-busy=${player.loading} ?data-delays-reload=${player.playing}>
      <header>
        ${back}
        <h1>${t("replay.heading", { name: source.name })}</h1>
        <select aria-label=${t("replay.which")} @change=${choose}>
          ${source.evenings.map((each, index) => html`<option value=${index} .selected=${each.number === evening.number}>${titleOf(each)}</option>`)}
        </select>
      </header>
      <div class="banners">
        ${scrubber(player, tools)}
        ${when(evening.summary, () => html`<details><summary>${t("replay.summary")}</summary><p class="summary" tabindex="0">${lightMarkdown([evening.summary])}</p></details>`)}
        ${notes} ${table && [sceneBanner(table), pauseBanner(table)]}
        ${when(
          failure,
          () => html`<p class="banner" role="alert">
            <span class="error">${failure}</span>
            ${when(source.live, () => html`<button @click=${() => player.open(evening, player.seq)}>${t("page.retry")}</button>`)}
          </p>`,
        )}
      </div>
      ${map}
      <main id="play" tabindex="0" aria-label=${t("page.tab.play")}>${table ? playPanel(table) : waiting}</main>
      <section id="chronicle" aria-label=${t("page.tab.chronicle")}>${table ? [storyFilter(table), chronicle(table)] : waiting}</section>
      <section id="sheets" tabindex="0" aria-label=${t("page.tab.sheets")}>${table ? sheetsPanel(table) : waiting}</section>
      ${tabs(TABS, tab, (name) => ((tab = name), player.changed()))}
    </div>
  `;
}
