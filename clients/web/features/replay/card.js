// The archives' cards: the evenings with their bookmarks, and the chronicle as a file.
import { saveAs } from "../../lib/download.js";
import { errorLine, html, when } from "../../lib/html.js";
import { language, t } from "../../lib/i18n.js";
import { call, messageOf } from "../../net/api.js";
import { addressOf } from "../../net/kept-seats.js";
import { lightMarkdown } from "../../ui/markdown.js";
import { offerOf, sendCommand } from "../../ui/offers.js";
import { bookmarkForm, outlineOf } from "./outline.js";
import { sign } from "./scrubber.js";
import { titleForm } from "./titles.js";
import { clock, titleOf } from "./words.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Bookmark, Evening } from "./types.js" */

const UNFOLDED = 4;
let downloading = false;

/** @param {Table} table @param {Bookmark} bookmark */
function bookmarkRow(table, { id, seq, name, by }) {
  const mayRemove = offerOf(table, "remove_bookmark") && (by === table.admission.seat || table.me?.role === "gm");
  return html`
    <li>
      <a href=${addressOf(table.admission, { replay: "", at: String(seq) })}>${sign("bookmark")} ${name}</a>
      ${when(
        mayRemove,
        () => html`<button class="icon-button" aria-label=${t("replay.remove", { name })} @click=${() => sendCommand(table, "remove_bookmark", { seq: id })}>✕</button>`,
      )}
    </li>
  `;
}

/** @param {Table} table @param {Evening} evening @param {Bookmark[]} bookmarks */
function eveningRow(table, evening, bookmarks) {
  const own = bookmarks.filter(({ seq }) => seq >= evening.first && seq <= evening.last).sort((a, b) => a.seq - b.seq);
  return html`
    <li>
      <a class="button" href=${addressOf(table.admission, { replay: String(evening.number) })}>
        ${sign("play")} <span>${titleOf(evening)} <small>${clock.format(evening.started)} – ${clock.format(evening.ended)}</small></span>
      </a>
      ${when(evening.summary, () => html`<p class="summary">${lightMarkdown([evening.summary])}</p>`)} ${titleForm(table, evening)}
      ${when(own.length, () => html`<ul class="bookmarks">${own.map((each) => bookmarkRow(table, each))}</ul>`)}
    </li>
  `;
}

/** @param {Table} table @param {SubmitEvent} event */
async function download(table, event) {
  event.preventDefault();
  const given = new FormData(/** @type {HTMLFormElement} */ (event.target));
  const format = /** @type {HTMLButtonElement} */ (event.submitter).value;
  const number = String(given.get("evening"));
  const query = new URLSearchParams({ format, lang: language, zone: clock.resolvedOptions().timeZone });
  if (number) query.set("evening", number);
  if (given.has("public")) query.set("as", "table");
  downloading = true;
  table.changed();
  try {
    const response = await call(`chronicle?${query}`, { bearer: table.admission.token });
    const name = [table.view.table.name, number && t("replay.evening", { number })].filter(Boolean).join(" - ");
    saveAs(`${name}.${format}`, await response.blob());
  } catch (error) {
    table.warn(messageOf(error));
  }
  downloading = false;
  table.changed();
}

/** @param {Table} table @param {Evening[]} evenings */
const exportCard = (table, evenings) => html`
  <form class="card" aria-busy=${downloading} @submit=${(/** @type {SubmitEvent} */ event) => download(table, event)}>
    <h2>${t("replay.export")}</h2>
    <select name="evening" aria-label=${t("replay.export_what")}>
      <option value="">${t("replay.everything")}</option>
      ${evenings.map((each) => html`<option value=${each.number}>${titleOf(each)}</option>`)}
    </select>
    <label class="tick"><input type="checkbox" name="public" /> ${t("replay.public_only")}</label>
    <div class="row">
      <button value="md" ?disabled=${downloading}>${t("replay.markdown")}</button>
      <button value="html" ?disabled=${downloading}>${t("replay.html")}</button>
    </div>
  </form>
`;

/** @param {Table} table */
export function eveningsCard(table) {
  const { outline, failure } = outlineOf(table);
  const evenings = outline?.evenings ?? [];
  const rows = evenings.map((each) => eveningRow(table, each, outline?.bookmarks ?? [])).reverse();
  return html`
    <section class="card evenings">
      <h2>${t("replay.title")}</h2>
      ${errorLine(failure)}
      ${when(!outline && !failure, () => html`<p class="waiting">${t("page.loading")}</p>`)}
      <ol>${rows.slice(0, UNFOLDED)}</ol>
      ${when(rows.length > UNFOLDED, () => html`<details><summary>${t("replay.older")}</summary><ol>${rows.slice(UNFOLDED)}</ol></details>`)}
      ${when(offerOf(table, "bookmark"), () => bookmarkForm(table, t("replay.bookmark_now")))}
      <a class="button" href=${addressOf(table.admission, { recap: "" })}>${t("recap.since_act")}</a>
    </section>
    ${when(outline, () => exportCard(table, evenings))}
  `;
}
