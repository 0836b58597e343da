// On the home page, what each of my tables has for me.
import { json } from "../api.js";
import { t } from "../i18n.js";
import { tags, when } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { readUpTo } from "./attention.js";
import { timeLeft } from "./deadlines.js";

/** @import { Admission, Values } from "../types.js" */

const FRESH_MS = 60_000;
const AFTER_A_FAILURE_MS = 10 * FRESH_MS;

/** By token. @type {Map<string, { at: number, standing?: Values }>} */
const known = new Map();
let redraw = () => {};

/** @param {Admission} seat */
async function ask(seat) {
  const entry = { ...known.get(seat.token), at: Date.now() };
  known.set(seat.token, entry);
  const after = readUpTo(seat);
  // A table that does not answer is listed all the same: its own page says what is wrong.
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
