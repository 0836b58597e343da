// The campaign's evenings and bookmarks, fetched again when they may have changed.
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { json, messageOf } from "../../net/api.js";
import { sendCommand } from "../../ui/offers.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Outline } from "./types.js" */

const FRESH_MS = 30_000;
const CHANGES = ["bookmarked", "bookmark_removed", "evening_started", "evening_ended", "evening_titled", "struck", "restored"];
const LONGEST_NAME = 80;

/** @type {WeakMap<Table, { outline?: Outline, failure?: string, seq: number, at: number }>} */
const known = new WeakMap();

/** @param {Table} table @returns {Promise<Outline>} */
export const fetchOutline = (table) => json("evenings", { bearer: table.admission.token });

/** The cached outline. Fetches a stale one in the background, then redraws the table. @param {Table} table */
export function outlineOf(table) {
  const kept = known.get(table);
  const newer = table.entries.filter(({ seq }) => seq > (kept?.seq ?? 0));
  const isOld = kept && (newer.length || kept.failure) && Date.now() - kept.at > FRESH_MS;
  if (kept && !isOld && !newer.some(({ type = "" }) => CHANGES.includes(type))) return kept;
  const asked = { outline: kept?.outline, failure: "", seq: table.entries.at(-1)?.seq ?? 0, at: Date.now() };
  known.set(table, asked);
  fetchOutline(table)
    .then((outline) => (asked.outline = outline), (error) => (asked.failure = messageOf(error)))
    .then(table.changed);
  return asked;
}

/** @param {Table} table @param {string} label @param {number} [seq] now, without one @param {() => void} [done] */
export function bookmarkForm(table, label, seq, done) {
  /** @param {Event & { currentTarget: HTMLFormElement }} event */
  async function submit(event) {
    event.preventDefault();
    const form = event.currentTarget;
    const name = new FormData(form).get("name");
    form.reset();
    if (await sendCommand(table, "bookmark", seq ? { name, seq } : { name })) done?.();
    else /** @type {HTMLInputElement} */ (form.elements[0]).value = String(name);
  }
  return html`
    <form class="bookmarking" @submit=${submit}>
      <label class="field">
        <span>${label}</span>
        <input dir="auto" name="name" required maxlength=${LONGEST_NAME} autocomplete="off" placeholder=${t("replay.bookmark_hint")} />
      </label>
      <button>${t("replay.add")}</button>
    </form>
  `;
}
