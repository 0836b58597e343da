// The frame of a roll's file and of the luck report: each is fetched, and again when the table moves on.
import { json, messageOf } from "../api.js";
import { FEATURES } from "../features.js";
import { t } from "../i18n.js";
import { addressOf } from "../lobby.js";
import { loadStyles, when } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { rollFile } from "./file.js";
import { luckReport } from "./luck.js";
import "./words.js";

/** @import { Table } from "../table.js" */
/** @import { Values } from "../types.js" */

loadStyles("disputes/screens.css");

const PAUSE_MS = 1_000;
const IDLE_TALK = ["said", "lane_opened", "intended"];

/** @typedef {{ table: Table, path: string, asked?: number, busy?: boolean, content?: Values, error?: string }} Shown */
/** @type {Shown | undefined} */
let shown;

export function leave() {
  shown = undefined;
}

/** @param {Shown} page @param {number} seq */
async function load(page, seq) {
  const { table, path, content } = page;
  Object.assign(page, { asked: seq, busy: true, error: "" });
  try {
    page.content = await json(path, { bearer: table.admission.token });
  } catch (error) {
    page.error = messageOf(error);
  }
  table.changed();
  if (!content && page === shown) queueMicrotask(() => /** @type {HTMLElement | null} */ (document.querySelector(".dispute h1"))?.focus());
  setTimeout(() => ((page.busy = false), table.changed()), PAUSE_MS);
}

/** @param {Table} table @param {URLSearchParams} address */
export function screen(table, address) {
  const roll = address.get("roll");
  // A link that was cut or mistyped names no roll, and the server says so.
  const path = roll === null ? "luck" : `rolls/${/^\d{1,15}$/.test(roll) ? roll : 0}`;
  if (shown?.table !== table || shown.path !== path) shown = { table, path };
  const page = shown;
  const latest = table.entries.findLast(({ type }) => !IDLE_TALK.includes(type ?? ""))?.seq ?? 0;
  if (page.asked !== latest && !page.busy) load(page, latest);
  const title = page.content?.title ?? t(page.error ? "disputes.no_page" : "disputes.loading");
  document.title = `${title} · ${table.view.table.name}`;
  return html`
    <main class="screen dispute">
      <div class="row"><a class="button" href=${addressOf(table.admission)}>← ${t("disputes.back")}</a></div>
      <div>${FEATURES.map((each) => each.banner?.(table))}</div>
      <h1 tabindex="-1">${title}</h1>
      ${when(
        page.error,
        () => html`
          <p class="error" role="alert">${page.error}</p>
          <div class="row"><button @click=${() => load(page, latest)}>${t("disputes.retry")}</button></div>
        `,
      )}
      ${page.content && (roll === null ? luckReport : rollFile)(table, page.content)}
    </main>
  `;
}
