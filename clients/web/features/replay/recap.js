// "Since your last visit": a banner that says how much was missed. It stays, across reloads, until she reads the recap or closes it.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { forget, recall, remember } from "../../lib/storage.js";
import { json } from "../../net/api.js";
import { addressOf } from "../../net/kept-seats.js";
import "./recap-words.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Recap } from "./types.js" */

/** Null while there is none to show, and absent until it has been asked for. @type {WeakMap<Table, Recap | null>} */
const missed = new WeakMap();

/** The key of the last event before the absences whose recap she has yet to read. @param {Table} table */
const keyOf = ({ key }) => `missed ${key}`;

/** @param {Table} table @param {number} seq the latest event that was shown before it */
export function noteAbsence(table, seq) {
  remember(keyOf(table), recall(keyOf(table)) ?? seq);
  missed.delete(table);
}

/** Takes the banner away, unless the recap that she has read starts later than its own. @param {Table} table @param {number} after */
export function forgetMissed(table, after = 0) {
  if (after > recall(keyOf(table))) return;
  forget(keyOf(table));
  missed.set(table, null);
}

/** @param {Table} table @param {string} after empty for the seat's own last act @returns {Promise<Recap>} */
export const fetchRecap = (table, after) => json(`recap?${new URLSearchParams(after ? { after } : {})}`, { bearer: table.admission.token });

/** @param {Recap} recap */
export const isEmpty = ({ happened, to_me, mine, rolls }) => !(happened.length || to_me.length || mine.length || rolls);

/** Fetches the banner's recap. A failure is ignored, since the user asked for nothing: the next visit tries again. @param {Table} table */
async function loadMissed(table) {
  missed.set(table, null);
  const after = recall(keyOf(table));
  const recap = after !== undefined && (await fetchRecap(table, String(after)).catch(() => undefined));
  if (!recap || recall(keyOf(table)) !== after) return;
  if (isEmpty(recap)) forgetMissed(table);
  else missed.set(table, recap);
  table.changed();
}

/** @param {Table} table */
export function recapBanner(table) {
  if (!missed.has(table)) loadMissed(table);
  const recap = missed.get(table);
  if (!recap) return undefined;
  const { after, messages, rolls, to_me } = recap;
  return html`
    <aside class="banner missed" aria-label=${t("recap.title")}>
      <p>
        <b>${t("recap.title")}</b>
        <small>${t("recap.counts", { messages, rolls })}${when(to_me.length, () => ` · ${t("recap.for_me", { count: to_me.length })}`)}</small>
        <a href=${addressOf(table.admission, { recap: String(after) })}>${t("recap.read")}</a>
      </p>
      <button class="icon-button" aria-label=${t("page.dismiss")} @click=${() => (forgetMissed(table), table.changed())}>✕</button>
    </aside>
  `;
}
