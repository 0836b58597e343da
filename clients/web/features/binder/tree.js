// The binder's list: folders and entries, a filter, the drafts, and the bin.
import { guard } from "lit-html/directives/guard.js";
import { html, live, nothing, repeat, when } from "../../lib/html.js";
import { language, t, term } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { ask } from "../../lib/taps.js";
import { offerOf, sendCommand } from "../../ui/offers.js";
import { icon } from "../../ui/parts.js";
import { perSeat } from "../pictures/files.js";
import { draftIds, draftOf, startEntry } from "./drafts.js";
import { openEntry, openId, readIds } from "./opened.js";
import { amend, play, stateOf, update } from "./store.js";
import { folded, kindIcon } from "./text.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Listing, Row } from "./types.js" */
/** @typedef {{ path: string, name: string, folders: Map<string, Folder>, rows: Row[], count: number }} Folder */
/** @typedef {{ depth: number, folder?: Folder, row?: Row }} Line */
/** @typedef {Event & { target: HTMLInputElement }} Edit */

// So many lines are drawn at first, and again at each "more". A binder with fewer entries starts with its folders open.
const LINES = 120;
const BIN = "bin";
const { compare } = new Intl.Collator(language, { numeric: true });

const treeOf = perSeat(() => ({
  filter: "",
  kind: "",
  most: LINES,
  /** The folder whose menu is open. */
  menu: "",
  /** By path, the folders that she has opened or closed. @type {Map<string, boolean> | undefined} */
  folds: undefined,
  /** @type {Row | undefined} */
  dragged: undefined,
}));

/** @param {Table} table */
const foldsOf = (table) => (treeOf(table).folds ??= new Map(recall(`folders ${table.key}`) ?? []));

/** Each listing's entries by title, with the words that the filter reads. @type {WeakMap<Listing, [Row, string][]>} */
const sorted = new WeakMap();

/** @param {Listing} listing @param {string} filter @param {string} kind */
export function matching(listing, filter, kind = "") {
  if (!sorted.has(listing)) sorted.set(listing, [...listing.entries].sort((a, b) => compare(a.title, b.title)).map((row) => [row, folded(`${row.title} ${row.folder}`)]));
  const words = folded(filter).split(/\s+/);
  /** @param {Row} row */
  const isOfKind = (row) => (kind === BIN ? row.removed : !row.removed && (!kind || row.kind === kind));
  return (sorted.get(listing) ?? []).filter(([row, text]) => isOfKind(row) && words.every((word) => text.includes(word))).map(([row]) => row);
}

/** @param {Row[]} rows @param {(path: string) => boolean} isOpen */
function linesOf(rows, isOpen) {
  /** @param {string} path @param {string} name @returns {Folder} */
  const empty = (path, name) => ({ path, name, folders: new Map(), rows: [], count: 0 });
  const root = empty("", "");
  for (const row of rows) {
    let folder = root;
    for (const name of row.folder ? row.folder.split("/") : []) {
      const inner = folder.folders.get(name) ?? empty(folder.path ? `${folder.path}/${name}` : name, name);
      folder.folders.set(name, inner);
      (folder = inner).count++;
    }
    folder.rows.push(row);
  }
  /** @param {Folder} within @param {number} depth @returns {Line[]} */
  const lines = (within, depth) => [
    ...[...within.folders.values()].sort((a, b) => compare(a.name, b.name)).flatMap((folder) => [{ depth, folder }, ...(isOpen(folder.path) ? lines(folder, depth + 1) : [])]),
    ...within.rows.map((row) => ({ depth, row })),
  ];
  return lines(root, 0);
}

/** Takes an entry that is dropped here into a folder. @param {Table} table @param {string} folder */
const dropInto = (table, folder) => (/** @type {DragEvent} */ event) => {
  const { dragged } = treeOf(table);
  if (!dragged || dragged.folder === folder) return;
  event.preventDefault();
  if (event.type === "drop") amend(table, dragged, { folder });
};

/** @param {Table} table @param {Row} row @param {number} depth */
function entryLine(table, row, depth) {
  const [{ id, title }, tree, { busy, played }] = [row, treeOf(table), stateOf(table)];
  /** @param {string} name @param {string} words */
  const mark = (name, words) => html`<small title=${words}>${icon(name)}<span class="sr-only">${words}</span></small>`;
  const drop = dropInto(table, row.folder);
  return html`
    <li data-depth=${Math.min(depth, 4)} @dragover=${drop} @drop=${drop}>
      <button class="entry" data-id=${id} aria-current=${id === openId(table) ? "page" : nothing} @click=${() => openEntry(table, id)}>
        ${kindIcon(row.kind)}
        <span draggable=${Boolean(row.writable && !row.removed)} @dragstart=${(/** @type {DragEvent} */ drag) => ((tree.dragged = row), drag.dataTransfer?.setData("text/x-entry", id))} @dragend=${() => (tree.dragged = undefined)}>${title}</span>
        ${when(row.own, () => mark("lock", t("binder.own")))} ${when(row.writable && (row.everyone || row.to), () => mark("eye", t("binder.shown")))}
        ${when(!row.writable && !readIds(table).includes(id), () => html`<span class="tag">${t("binder.unread")}</span>`)}
      </button>
      ${when(
        (row.playable || row.kind === "map") && !row.removed && offerOf(table, "play_entry"),
        () => html`<button class="icon-button play" aria-label=${t("binder.play", { title })} title=${t("command.play_entry")} aria-busy=${busy === id} @click=${() => play(table, id)}>${icon(played === id ? "proven" : "start")}</button>`,
      )}
    </li>
  `;
}

/** @param {Table} table @param {Folder} folder */
function folderMenu(table, { path, count }) {
  /** @param {string} command @param {object} args */
  const send = async (command, args) => (await sendCommand(table, command, { folder: path, ...args })) && update(table, treeOf(table), { menu: "" });
  /** @param {Event & { target: HTMLFormElement }} event */
  const move = (event) => (event.preventDefault(), send("move_folder", { into: new FormData(event.target).get("into") }));
  return html`
    <form class="card" @submit=${move}>
      <button type="button" @click=${() => startEntry(table, { folder: path })}>${t("binder.new_here")}</button>
      <label class="field"><span>${t("command.move_folder")}</span><input dir="auto" name="into" autocomplete="off" value=${path} /></label>
      <div class="row">
        <button>${t("binder.save")}</button>
        <button type="button" class="quiet" @click=${() => ask(t("binder.confirm_folder", { path, count })) && send("remove_folder", {})}>${t("command.remove_folder")}</button>
      </div>
    </form>
  `;
}

/** @param {Table} table @param {Folder} folder @param {number} depth @param {boolean} isOpen */
function folderLine(table, folder, depth, isOpen) {
  const [{ path, name, count }, tree] = [folder, treeOf(table)];
  const toggle = () => (remember(`folders ${table.key}`, [...foldsOf(table).set(path, !isOpen)]), update(table, tree));
  const drop = dropInto(table, path);
  const menu = () => html`
    <button class="icon-button" aria-label=${t("binder.folder_menu", { name })} aria-expanded=${tree.menu === path} @click=${() => update(table, tree, { menu: tree.menu === path ? "" : path })}>⋯</button>
    ${when(tree.menu === path, () => folderMenu(table, folder))}
  `;
  return html`
    <li data-depth=${Math.min(depth, 4)} @dragover=${drop} @drop=${drop}>
      <button class="folder" aria-expanded=${isOpen} @click=${toggle}>${icon("down")} <span>${name}</span> <small>${count}</small></button>
      ${when(!tree.filter && !tree.kind, menu)}
    </li>
  `;
}

/** @param {Table} table @param {Listing} listing */
function lines(table, listing) {
  const tree = treeOf(table);
  const [rows, isNarrowed] = [matching(listing, tree.filter, tree.kind), Boolean(tree.filter.trim() || tree.kind)];
  /** @param {string} path */
  const isOpen = (path) => isNarrowed || (foldsOf(table).get(path) ?? rows.length <= LINES);
  const all = linesOf(rows, isOpen);
  if (!all.length) return html`<p class="waiting">${t(isNarrowed ? "binder.no_match" : table.me?.role === "gm" ? "binder.empty_gm" : "binder.empty")}</p>`;
  /** @param {Line} line */
  const draw = ({ depth, folder, row }) => (folder ? folderLine(table, folder, depth, isOpen(folder.path)) : row && entryLine(table, row, depth));
  return html`
    <ul class="entries">${repeat(all.slice(0, tree.most), ({ folder, row }) => row?.id ?? `/${folder?.path}`, draw)}</ul>
    ${when(all.length > tree.most, () => html`<button @click=${() => update(table, tree, { most: tree.most + LINES })}>${t("binder.more", { count: all.length - tree.most })}</button>`)}
  `;
}

/** @param {Table} table @param {Listing} listing */
export function entryList(table, listing) {
  const tree = treeOf(table);
  const canWrite = Boolean(offerOf(table, "write_entry"));
  const kinds = [["", t("binder.all_kinds")], ...[...listing.kinds, "map"].map((kind) => [kind, term(kind)]), ...(canWrite ? [[BIN, t("binder.bin")]] : [])];
  /** @param {"filter" | "kind"} name */
  const narrow = (name) => (/** @type {Edit} */ edit) => update(table, tree, { [name]: edit.target.value, most: LINES });
  /** @param {KeyboardEvent} key */
  const openFirst = (key) => key.key === "Enter" && /** @type {HTMLElement | null} */ (document.querySelector(".entries .entry"))?.click();
  /** @param {string} id */
  const unsaved = (id) => html`<button class="quiet unsaved" @click=${() => openEntry(table, id)}>${t("binder.unsaved", { title: draftOf(table, id)?.title || "…" })}</button>`;
  return html`
    <div class="finder">
      <input type="search" dir="auto" aria-label=${t("binder.filter")} placeholder=${t("binder.filter")} .value=${live(tree.filter)} @input=${narrow("filter")} @keydown=${openFirst} />
      <select aria-label=${t("field.write_entry.kind")} @change=${narrow("kind")}>
        ${kinds.map(([value, words]) => html`<option value=${value} .selected=${value === tree.kind}>${words}</option>`)}
      </select>
      ${when(canWrite, () => html`<button class="primary" aria-label=${t("binder.new")} title=${t("binder.new")} @click=${() => startEntry(table, { kind: listing.kinds.includes(tree.kind) ? tree.kind : "note" })}>+</button>`)}
    </div>
    ${draftIds(table).filter((id) => id !== openId(table)).map(unsaved)}
    ${guard([listing, stateOf(table).version, openId(table), readIds(table)], () => lines(table, listing))}
  `;
}
