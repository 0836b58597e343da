// One entry: its text, who has it, and its history.
import { html, when } from "../../lib/html.js";
import { language, t, term } from "../../lib/i18n.js";
import { tick } from "../../ui/fields.js";
import { offerOf, sendCommand } from "../../ui/offers.js";
import { icon } from "../../ui/parts.js";
import { appearances } from "../memory/index.js";
import { perSeat } from "../pictures/files.js";
import { contentOf, draftFrom, edit } from "./drafts.js";
import { prepareMap } from "./maps.js";
import { openEntry } from "./opened.js";
import { preparedSummary } from "./prepared.js";
import { randomTable } from "./random-table.js";
import { amend, fetched, play, stateOf, update } from "./store.js";
import { entryText, onceFetched } from "./text.js";

/** @import { Table, Values } from "../../table/types.js" */
/** @import { Listing, Page, Row } from "./types.js" */

const CLOSED = { showing: /** @type {string[] | undefined} */ (undefined), history: false, before: 0, revision: 0 };
/** `showing` are the seats ticked in the open form, `revision` the older version on screen, and `before` where its list starts. */
const readerOf = perSeat(() => ({ id: "", ...CLOSED }));

/** The titles that readers would not get, since the text links to them and they are not shown to all. @param {Listing} listing @param {Page} page */
function maskedTitles({ entries }, { id, text, links }) {
  const open = text.split("%%").filter((_, at) => at % 2 === 0).join("");
  const ids = [...open.matchAll(/(!?)\[\[([^[\]|\n]+)\]\]/g)].map(([, embeds, target]) => !embeds && links[target.trim()]);
  const linked = Object.values(links);
  /** @param {Row} row */
  const isNamed = (row) => ids.includes(row.id) || (linked.includes(row.id) && [`[${row.title}](`, `/${row.title}|${row.title}]]`].some((link) => open.includes(link)));
  return entries.filter((each) => each.id !== id && !each.everyone && isNamed(each)).map(({ title }) => title);
}

/** @param {Table} table @param {Listing} listing @param {Page} page @param {string[]} ticked */
function showForm(table, listing, page, ticked) {
  const reader = readerOf(table);
  const guests = table.view.table.seats.filter(({ removed, role }) => !removed && role !== "gm");
  const to = guests.map(({ id }) => id).filter((id) => ticked.includes(id));
  /** @param {Values} args */
  const show = async (args) => (await sendCommand(table, "show_entry", { entry: page.id, ...args })) && update(table, reader, CLOSED);
  const masked = maskedTitles(listing, page);
  return html`
    <div class="card" role="group" aria-label=${t("command.show_entry")}>
      ${when(masked.length, () => html`<p class="caution">${t("binder.masked", { titles: masked.slice(0, 8).join(", ") })}</p>`)}
      ${when(!page.everyone, () => html`<button class=${to.length ? "" : "primary"} @click=${() => show({ everyone: true })}>${t("binder.show_all")}</button>`)}
      <div class="row">${guests.map(({ id, name }) => tick(name, to.includes(id), (on) => update(table, reader, { showing: on ? [...to, id] : to.filter((each) => each !== id) })))}</div>
      <div class="row">
        ${when(guests.length, () => html`<button class=${to.length ? "primary" : ""} ?disabled=${!to.length} @click=${() => show({ to })}>${t("binder.show_some")}</button>`)}
        ${when(page.everyone || page.to, () => html`<button class="quiet" @click=${() => show({})}>${t("binder.hide")}</button>`)}
      </div>
      <small>${t("binder.about_showing")}</small>
    </div>
  `;
}

/** @param {Table} table @param {Row} row */
function history(table, row) {
  const reader = readerOf(table);
  /** @param {{ revision: number, at: number, by: string }} version */
  const line = ({ revision, at, by }) => html`
    <button aria-pressed=${revision === (reader.revision || row.revision)} @click=${() => update(table, reader, { revision: revision === row.revision ? 0 : revision })}>
      ${new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" })} · ${table.seatName(by)}
    </button>
  `;
  const earlier = (/** @type {number} */ before) => html`<button class="quiet" @click=${() => update(table, reader, { before })}>${t("binder.earlier")}</button>`;
  const answer = fetched(table, `/${row.id}/history${reader.before ? `?before=${reader.before}` : ""}`);
  return html`
    <div class="card history" role="group" aria-label=${t("binder.history")}>
      ${onceFetched(table, answer, ({ versions, more }) => [versions.map(line), when(more, () => earlier(versions.at(-1).revision))])}
    </div>
  `;
}

/** @param {Table} table @param {Row} row */
function whoHasIt(table, { own, removed, everyone, to }) {
  if (removed) return t("binder.in_bin");
  if (own) return t("binder.about_own");
  return everyone ? t("binder.shown_to_all") : to ? t("binder.shown_to", { names: to.map((seat) => table.seatName(seat)).join(", ") }) : t("binder.not_shown");
}

/** @param {Table} table @param {Row} row as it is now @param {Page} page the version on screen */
function tools(table, row, page) {
  const [reader, { id }] = [readerOf(table), row];
  const restore = async () => (await amend(table, row, contentOf(page))) && update(table, reader, CLOSED);
  const remove = async () => (await sendCommand(table, "remove_entry", { entry: id })) && openEntry(table, "");
  const toggleShowing = () => update(table, reader, { ...CLOSED, showing: reader.showing ? undefined : (row.to ?? []) });
  const current = () => html`
    ${when(row.kind === "map", () => html`<button class="primary" @click=${() => prepareMap(table, id)}>${t("command.open_map")}</button><button @click=${() => play(table, id)}>${t("command.show_map")}</button>`)}
    ${when(row.playable && row.kind !== "map" && offerOf(table, "play_entry"), () => html`<button class="primary" @click=${() => play(table, id)}>${icon(stateOf(table).played === id ? "proven" : "start")} ${t("command.play_entry")}</button>`)}
    ${when(!row.own && row.kind !== "map", () => html`<button aria-expanded=${Boolean(reader.showing)} @click=${toggleShowing}>${t("command.show_entry")}</button>`)}
    <button @click=${() => (Object.assign(reader, CLOSED), edit(table, id, draftFrom(page)))}>${t("binder.edit")}</button>
  `;
  return html`
    <div class="row tools">
      ${row.removed || reader.revision ? html`<button class="primary" @click=${restore}>${t(reader.revision ? "binder.restore_version" : "binder.restore")}</button>` : current()}
    </div>
    <div class="row who">
      <small>${icon(row.everyone || row.to ? "eye" : "lock")} ${whoHasIt(table, row)}</small>
      <button class="quiet" aria-expanded=${reader.history} @click=${() => update(table, reader, { ...CLOSED, history: !reader.history })}>${t("binder.history")}</button>
      ${when(!row.removed, () => html`<button class="quiet" title=${t("command.remove_entry")} @click=${remove}>${t("binder.remove")}</button>`)}
    </div>
  `;
}

/** @param {Table} table @param {Listing} listing @param {Row} row */
export function entryReader(table, listing, row) {
  const reader = readerOf(table);
  if (reader.id !== row.id) Object.assign(reader, CLOSED, { id: row.id });
  const answer = fetched(table, `/${row.id}${reader.revision ? `?revision=${reader.revision}` : ""}`);
  /** @type {Page | undefined} */
  const page = answer.value;
  return html`
    <header>
      <span class="eyebrow">${[term(row.kind), row.folder.replaceAll("/", " › ")].filter(Boolean).join(" · ")}</span>
      <h2 dir="auto" tabindex="-1">${(page ?? row).title}</h2>
      ${when(!row.writable && row.to, () => html`<small class="audience">${icon("lock")} ${t("binder.not_for_all")}</small>`)}
    </header>
    ${when(row.writable && page, () => page && tools(table, row, page))} ${when(reader.history, () => history(table, row))}
    ${page && reader.showing ? showForm(table, listing, page, reader.showing) : ""}
    ${onceFetched(table, answer, (it) => [it.table ? randomTable(table, it, !reader.revision && !row.removed) : entryText(table, it), preparedSummary(table, listing, it, !reader.revision && !row.removed)])}
    ${when(page && ["place", "character"].includes(row.kind) && !row.removed, () => appearances(table, row.id))}
  `;
}
