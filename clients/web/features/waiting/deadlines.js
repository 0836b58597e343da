// The countdown to a deadline. The server gives the time left, so that a phone's wrong clock does not matter.
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { json } from "../../net/api.js";

/** @import { Table } from "../../table/types.js" */
/** @typedef {{ clock: string, kind: string, left: number }} Deadline */

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const BY_THE_SECOND = 2 * MINUTE;
const RETRY_MS = 5_000;

/** @type {WeakMap<Table, { clocks: string, at: number, deadlines: Deadline[] }>} */
const asked = new WeakMap();
let timer = 0;

/** @param {number} seconds */
function duration(seconds) {
  /** @param {number} unit @param {number} smaller */
  const parts = (unit, smaller) => ({ most: Math.floor(seconds / unit), least: Math.floor((seconds % unit) / smaller) });
  if (seconds >= DAY) return t("post.days", parts(DAY, HOUR));
  if (seconds >= HOUR) return t("post.hours", parts(HOUR, MINUTE));
  return seconds >= BY_THE_SECOND ? t("post.minutes", parts(MINUTE, 1)) : t("post.seconds", parts(1, 1));
}

/** @param {string} kind @param {number} seconds */
export const timeLeft = (kind, seconds) => t(`post.left.${kind}`, { left: duration(Math.max(0, seconds)) });

/** @param {Table} table @param {string} clocks */
async function ask(table, clocks) {
  const answer = { clocks, at: 0, deadlines: [] };
  asked.set(table, answer);
  try {
    const { deadlines } = await json("awaited", { bearer: table.admission.token });
    Object.assign(answer, { at: Date.now(), deadlines });
    table.changed();
  } catch {
    setTimeout(() => asked.get(table) === answer && asked.delete(table) && table.changed(), RETRY_MS);
  }
}

/** @param {Table} table */
export function deadlines(table) {
  clearTimeout(timer);
  const clocks = (table.view.clocks ?? []).map((/** @type {{ id: string }} */ clock) => clock.id).join();
  if (!clocks) return "";
  if (asked.get(table)?.clocks !== clocks) ask(table, clocks);
  const { at = 0, deadlines = [] } = asked.get(table) ?? {};
  const [first] = [...deadlines].sort((a, b) => a.left - b.left);
  // Keep an empty banner while fetching, so that the buttons below do not move.
  if (!first) return html`<p class="banner deadline"></p>`;
  const left = first.left - (Date.now() - at) / 1000;
  timer = setTimeout(table.changed, left < BY_THE_SECOND + 30 ? 1_000 : 30_000);
  return html`<p class="banner deadline" role="timer">${timeLeft(first.kind, left)}</p>`;
}
