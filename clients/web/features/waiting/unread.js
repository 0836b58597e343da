// Unread lines and "waiting for you": the tab's title, the bar beside new lines, and when to notify.
import { html, nothing } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { notify, withdrawNotifications } from "../sending/notifications.js";

/** @import { Admission, Entry, Table } from "../../table/types.js" */
/**
 * @typedef {object} Reader
 * @property {number} read the last event that has been on screen
 * @property {boolean} looking whether the chronicle is in sight
 * @property {boolean} [isSeeking] whether her first unread line is being fetched
 * @property {[number, number]} fresh the range of seqs marked as new; it stays marked while the chronicle is visible
 * @property {string[]} calls what the seat was last awaited for
 */

/** @type {WeakMap<Table, Reader>} */
const readers = new WeakMap();
/** @type {Table | undefined} */
let tracked;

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
    readers.set(table, (reader = { read, looking: false, fresh: [read, Infinity], calls: [] }));
  }
  return reader;
}

/** @param {Table} table */
export const isAwaited = (table) => Boolean(table.view.awaited?.length);

/** The number of unread messages from others. @param {Table} table */
export function unreadCount(table) {
  const { read, looking } = readerAt(table);
  return looking ? 0 : table.entries.filter(({ seq, type, by }) => seq > read && type === "said" && by !== table.admission.seat).length;
}

/** @param {Table} table @param {Entry} entry */
export function newMark(table, { seq, by }) {
  const [after, until] = readers.get(table)?.fresh ?? [0, 0];
  return seq > after && seq <= until && by !== table.admission.seat ? html`<i class="new-mark" role="img" aria-label=${t("post.new")}></i>` : nothing;
}

/** Updates the tab's title, the notification and the read position. Called at each drawing of the table. @param {Table} table */
export function trackAttention(table) {
  tracked = table;
  const unread = unreadCount(table);
  const calls = [isAwaited(table) && `● ${t("post.awaited")} ·`, unread && `(${unread})`];
  document.title = [...calls, `${table.view.table.name} · Tablée`].filter(Boolean).join(" ");
  updateNotification(table);
  queueMicrotask(() => markAsRead(table));
}

/** @param {Table} table */
function updateNotification(table) {
  const reader = readerAt(table);
  const { awaited = [], turns } = table.view;
  const before = reader.calls;
  // A contest outlasts turns, and is told once.
  reader.calls = awaited.map((/** @type {string} */ reason) => (reason === "contest" ? reason : `${reason} ${turns.turn}`));
  const reason = awaited[reader.calls.findIndex((call) => !before.includes(call))];
  if (before.length && !awaited.length) withdrawNotifications(table, "play");
  else if (reason && (document.hidden || !document.hasFocus())) notify(table, t(`post.awaited.${reason}`));
}

/** Records what has been read. Call it after drawing, when it is known whether the chronicle is visible. @param {Table} table */
function markAsRead(table) {
  const reader = readerAt(table);
  const looking = !document.hidden && Boolean(document.querySelector("#chronicle .log")?.clientHeight);
  if (looking !== reader.looking) {
    Object.assign(reader, { looking, fresh: [reader.read, looking ? lastOf(table) : Infinity] });
    table.changed();
    if (looking && reader.read < lastOf(table) && !reader.isSeeking) showFirstNew(table, reader);
  }
  if (!looking || reader.isSeeking || reader.read >= lastOf(table)) return;
  const reached = table.reading ? lastInSight() : lastOf(table);
  if (reached > reader.read) remember(keyOf(table.admission), (reader.read = reached));
}

/** The seq of the last line that is not below the chronicle's lower edge. */
function lastInSight() {
  const bottom = document.querySelector("#chronicle .log")?.getBoundingClientRect().bottom ?? 0;
  const lines = [...document.querySelectorAll("#chronicle .log [data-seq]")];
  return Number(lines.findLast((line) => line.getBoundingClientRect().bottom <= bottom)?.getAttribute("data-seq") ?? 0);
}

/** Scrolls to the first unread line, if the unread lines do not all fit. It is fetched if it is older than those on the page. @param {Table} table @param {Reader} reader */
async function showFirstNew(table, reader) {
  const [last, me] = [lastOf(table), table.admission.seat];
  reader.isSeeking = true;
  table.reading = false;
  // If that fails, the oldest unread line on the page will do.
  if (reader.read + 1 < table.entries[0].seq) await table.readFrom(reader.read).catch(() => {});
  await new Promise(requestAnimationFrame);
  reader.isSeeking = false;
  const log = document.querySelector("#chronicle .log");
  const first = [...(log?.querySelectorAll("li:has(.new-mark), .mechanics") ?? [])].find((line) => Number(line.getAttribute("data-seq")) > reader.read);
  // If she has written meanwhile, she wants to see her message.
  if (table.outbox.pending.length || table.entries.some(({ seq, by, type }) => seq > last && by === me && type === "said")) table.reading = false;
  else if (log && first) {
    const top = first.getBoundingClientRect().top - log.getBoundingClientRect().top + log.scrollTop;
    table.reading = table.hasLater || log.scrollHeight - top > log.clientHeight;
    log.scrollTop = top;
  }
  table.changed();
}

// Another screen takes the chronicle's place, which then opens anew.
addEventListener("hashchange", () => tracked && (readerAt(tracked).looking = false));
document.addEventListener("visibilitychange", () => tracked?.changed());
document.addEventListener("scroll", () => tracked && document.querySelector(".composer") && markAsRead(tracked), true);
