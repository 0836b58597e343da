// On the home page, each table's status for this seat: awaited, paused, unread messages and time left.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { json } from "../../net/api.js";
import { tags } from "../../ui/parts.js";
import { timeLeft } from "./deadlines.js";
import { readUpTo } from "./unread.js";

/** @import { Admission, Values } from "../../types.js" */

const FRESH_MS = 60_000;
const AFTER_A_FAILURE_MS = 10 * FRESH_MS;

/** The latest status of each seat, by token. @type {Map<string, { at: number, standing?: Values }>} */
const known = new Map();
let redraw = () => {};

/** @param {Admission} seat */
async function ask(seat) {
  const entry = { ...known.get(seat.token), at: Date.now() };
  known.set(seat.token, entry);
  const after = readUpTo(seat);
  // Ignore a failure: the table stays listed, and its own page says what is wrong.
  entry.standing = await json(after === undefined ? "awaited" : `awaited?after=${after}`, { bearer: seat.token }).catch(() => undefined);
  if (!entry.standing) entry.at += AFTER_A_FAILURE_MS;
  redraw();
}

/** @param {Admission} seat @param {() => void} draw */
export function newsOf(seat, draw) {
  redraw = draw;
  if (Date.now() - (known.get(seat.token)?.at ?? 0) >= FRESH_MS) ask(seat);
  const { awaited = [], unread = 0, paused = false, deadlines = [] } = known.get(seat.token)?.standing ?? {};
  const [due] = awaited.length ? deadlines : [];
  return html`
    <span class="news">
      ${when(awaited.length, () => html`<strong class="tag awaited">${t("post.awaited")}</strong>`)}
      ${tags([paused && t("post.paused"), unread && t("post.unread", { count: unread }), due && timeLeft(due.kind, due.left)])}
    </span>
  `;
}

const refresh = () => document.hidden || (document.querySelector(".news") && redraw());
addEventListener("hashchange", () => known.clear());
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, FRESH_MS / 4);
