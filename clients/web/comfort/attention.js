// What calls someone back to the table: lines that she has not read, and play that waits for her.
import { t } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { html, nothing } from "../vendor/lit-html.js";
import { notify, withdrawNotification } from "./notifications.js";

/** @import { Table } from "../table.js" */
/** @import { Admission, Entry } from "../types.js" */
/**
 * @typedef {object} Reader
 * @property {number} read the last event that she has had in sight
 * @property {boolean} looking whether the chronicle is in sight
 * @property {[number, number]} fresh the stretch that is marked as new; it stays marked while she looks at it
 * @property {string} call what she was last awaited for
 */

/** @type {WeakMap<Table, Reader>} */
const readers = new WeakMap();
/** @type {Table | undefined} */
let attended;

/** @param {Admission} admission */
const keyOf = ({ campaign, seat }) => `read ${campaign} ${seat}`;

/** @param {Admission} admission @returns {number | undefined} */
export const readUpTo = (admission) => recall(keyOf(admission));

/** @param {Table} table */
const lastOf = (table) => table.entries.at(-1)?.seq ?? 0;

/** @param {Table} table */
function readerAt(table) {
  let reader = readers.get(table);
  if (!reader) {
    // A restored backup can end before what was read.
    const read = Math.min(readUpTo(table.admission) ?? Infinity, lastOf(table));
    remember(keyOf(table.admission), read);
    readers.set(table, (reader = { read, looking: false, fresh: [read, Infinity], call: "" }));
  }
  return reader;
}

/** @param {Table} table */
export const isAwaited = (table) => Boolean(table.view.awaited?.length);

/** Messages from others. @param {Table} table */
export function unreadCount(table) {
  const { read, looking } = readerAt(table);
  return looking ? 0 : table.entries.filter(({ seq, type, by }) => seq > read && type === "said" && by !== table.admission.seat).length;
}

/** @param {Table} table @param {Entry} entry */
export function newMark(table, { seq, by }) {
  const [after, until] = readers.get(table)?.fresh ?? [0, 0];
  return seq > after && seq <= until && by !== table.admission.seat ? html`<i class="new-mark" role="img" aria-label=${t("post.new")}></i>` : nothing;
}

/** Called at each drawing of the table. @param {Table} table */
export function attend(table) {
  attended = table;
  const unread = unreadCount(table);
  const calls = [isAwaited(table) && `● ${t("post.awaited")} ·`, unread && `(${unread})`];
  document.title = [...calls, `${table.view.table.name} · Tablée`].filter(Boolean).join(" ");
  call(table);
  queueMicrotask(() => follow(table));
}

/** @param {Table} table */
function call(table) {
  const reader = readerAt(table);
  const [reason] = table.view.awaited ?? [];
  const now = reason ? `${reason} ${table.view.turns.turn}` : "";
  if (now === reader.call) return;
  reader.call = now;
  if (!reason) withdrawNotification(table);
  else if (document.hidden || !document.hasFocus()) notify(table, t(`post.awaited.${reason}`));
}

/** Once the page is drawn, and it is known what it shows. @param {Table} table */
function follow(table) {
  const reader = readerAt(table);
  const looking = !document.hidden && Boolean(document.querySelector("#chronicle .log")?.clientHeight);
  if (looking !== reader.looking) {
    Object.assign(reader, { looking, fresh: [reader.read, looking ? lastOf(table) : Infinity] });
    if (looking) showFirstNew(table);
    table.changed();
  }
  if (looking && reader.read < lastOf(table)) remember(keyOf(table.admission), (reader.read = lastOf(table)));
}

/** After a long absence, reading starts where she left off. @param {Table} table */
function showFirstNew(table) {
  const log = document.querySelector("#chronicle .log");
  const first = log?.querySelector("li:has(.new-mark)");
  if (!log || !first) return;
  const top = first.getBoundingClientRect().top - log.getBoundingClientRect().top + log.scrollTop;
  if (log.scrollHeight - top <= log.clientHeight) return;
  table.reading = true;
  log.scrollTop = top;
}

document.addEventListener("visibilitychange", () => attended?.changed());
