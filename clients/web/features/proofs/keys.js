// Keys on screen: the banner that announces a new one, and the offers to accept one from a roll's mark.
import { sha256 } from "@noble/hashes/sha2.js";
import { hex } from "../../lib/bytes.js";
import { html, nothing, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { seatOf } from "../../proofs/audit.js";
import { keyId } from "../../proofs/roster.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Verdict } from "../../proofs/reader.js" */
/** @import { SeatKey } from "../../proofs/signatures.js" */

/** With fewer bytes, a host could try values until two looked alike. */
const FINGERPRINT_BYTES = 12;
/** Of the keys that her seat had before this device's, how many she is asked about. */
const MOST_EARLIER = 2;

/** The start of a hash, in groups to read aloud. @param {Uint8Array | undefined} hash */
export const fingerprint = (hash) => hex(hash?.subarray(0, FINGERPRINT_BYTES)).toUpperCase().replace(/.{4}(?!$)/g, "$& ");

/** @param {Uint8Array} key */
export const keyPrint = (key) => html`<code class="key-print">${fingerprint(sha256(key))}</code>`;

/** @param {Table} table @param {SeatKey} offered */
function acceptButton(table, offered) {
  const label = offered.seat === table.admission.seat ? t("proofs.key.mine") : t("proofs.key.accept", { name: table.seatName(offered.seat) });
  return html`<button @click=${() => table.monitor.keyring.accept(offered)}>${label}</button>`;
}

/** One banner at a time: for her seat's earlier keys, for a later one of hers, or for all the new keys of others. @param {Table} table */
export function keyBanner(table) {
  const { keyring } = table.monitor;
  // A key that is vouched for has a second entry.
  const news = [...new Map(keyring.news.filter(({ seat }) => table.isSeated(seat)).map((each) => [keyId(each.seat, each.key), each])).values()];
  if (!news.length) return nothing;
  const own = news.filter(({ seat }) => seat === table.admission.seat);
  const order = keyring.roster.keysOf(table.admission.seat).map(hex);
  const earlier = own.filter(({ key }) => !order.slice(0, order.indexOf(hex(key))).includes(hex(keyring.signer?.key)));
  const about = earlier.length ? earlier : own.length ? own.slice(0, 1) : news;
  const shown = earlier.length ? earlier.slice(-MOST_EARLIER) : about;
  const isSeveral = !own.length && news.length > 1;
  const kind = earlier.length ? "earlier" : own.length ? "later" : isSeveral ? "several" : "theirs";
  const name = table.seatName(about[0].seat);
  /** @param {SeatKey[]} accepted */
  function answer(accepted) {
    for (const each of about) accepted.includes(each) ? keyring.accept(each) : keyring.pass(each);
    table.changed();
  }
  const label = { earlier: "was_mine", later: "mine", several: "accept_all", theirs: "accept" }[kind];
  return html`
    <div class="banner new-key" aria-live="polite">
      <p>${t(`proofs.key.${kind}`, { name })} ${shown.map(({ seat, key }) => html`<span class="key-of">${when(isSeveral, () => table.seatName(seat))} ${keyPrint(key)}</span>`)}</p>
      <button @click=${() => answer(shown)}>${t(`proofs.key.${label}`, { name })}</button>
      <button @click=${() => answer([])}>${t("proofs.key.pass")}</button>
    </div>
  `;
}

/** The keys whose acceptance would lift a roll's doubt. @param {Table} table @param {Verdict} verdict @param {string} doubt */
export function keyOffers(table, { opener: { mark }, later: { claim } }, doubt) {
  const offered = doubt === "left_out" ? (claim?.witnesses ?? []) : doubt === "new_key" && mark ? [{ seat: seatOf(mark), key: mark.signed.key }] : [];
  const offer = (/** @type {SeatKey} */ each) => html`<span class="key-offer">${keyPrint(each.key)} ${acceptButton(table, each)}</span>`;
  return when(offered.length, () => html` ${t("proofs.key.compare")} ${offered.map(offer)}`);
}
