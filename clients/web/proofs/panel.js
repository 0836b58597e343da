// One roll's proof: its stretch of the log, fetched and checked in this browser.
import { messageOf } from "../api.js";
import { hex, same } from "../bytes.js";
import { t } from "../i18n.js";
import { dice, when } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { witnessesOf } from "./audit.js";
import { REACH, breaksChain, entryAt, stretch } from "./reader.js";
import { diceNames, standingOf, stateIcon } from "./standing.js";

/** @import { Table } from "../table.js" */
/** @import { Entry, Values } from "../types.js" */
/** @import { Verdict } from "./reader.js" */
/** @typedef {{ key: string, verdict?: Verdict, read?: boolean, tied?: boolean, error?: string }} Inquiry */

/** Enough, as a rule, to find the commitment that a roll spends. */
const LOOK_BACK = 200;

/** @type {WeakMap<object, Inquiry>} */
const inquiries = new WeakMap();

/** @param {Table} table @param {number} seq @param {Inquiry} inquiry filled in as it goes */
async function inquire(table, seq, inquiry) {
  const { watch, admission } = table;
  let reader = watch.newReader();
  let intact = true;
  /** @param {number} after @param {number} until */
  async function read(after, until) {
    for await (const entry of stretch(admission.token, after, () => until)) {
      const [verdict, held] = [reader.read(entry), entryAt(table.entries, entry.seq)];
      if (verdict?.fault && verdict.entry === entry) watch.accuse(entry, verdict.fault);
      if (entry.seq === seq || (entry.type === "revealed" && entry.data?.seq === seq)) inquiry.verdict = verdict;
      intact &&= !breaksChain(verdict);
      if (!held || entry.seq < seq) continue;
      if (!same(held.wire?.head, entry.wire?.head)) watch.accuse(inquiry.verdict?.entry ?? held, "two_faced");
      else inquiry.tied = intact;
    }
  }
  if (seq <= watch.seq) await read(Math.max(0, seq - LOOK_BACK), seq);
  if (inquiry.verdict?.readFrom || inquiry.verdict?.trusted) {
    reader = watch.newReader();
    await read(Math.max(0, Math.min(seq - REACH, (inquiry.verdict.readFrom ?? seq) - 2)), seq);
  }
  inquiry.read = true;
  table.changed();
  if (inquiry.verdict && (watch.seq - seq <= REACH || watch.reveals.has(seq))) await read(seq, watch.seq);
  inquiry.tied ??= false;
}

/** @param {Table} table @param {Entry & Values} opener @param {Entry} entry */
function values(table, { mark, opening }, entry) {
  /** @type {[string, Uint8Array | undefined][]} */
  const rows = mark ? [[t("proofs.commitment"), mark.spent]] : [];
  if (opening) rows.push([t("proofs.secret"), opening.secret], [t("proofs.nonce"), opening.nonce]);
  else if (mark) rows.push([t("proofs.nonce_hash"), mark.nonce_hash]);
  for (const { seat, nonce } of witnessesOf(mark ?? {})) rows.push([t("proofs.share", { name: table.seatName(seat) }), nonce]);
  rows.push([t("proofs.head", { seq: entry.seq }), entry.wire?.head]);
  return html`
    <details>
      <summary>${t("proofs.values")}</summary>
      <dl>${rows.map(([name, value]) => html`<dt>${name}</dt><dd>${value?.length ? html`<code>${hex(value)}</code>` : t("proofs.missing")}</dd>`)}</dl>
    </details>
  `;
}

/** @param {Table} table @param {Verdict} verdict @param {boolean | undefined} tied */
function findings(table, verdict, tied) {
  const { state, why } = standingOf(table.watch.ledger, verdict);
  const { faces, trusted, entry, opener, dice: { sides = [] } } = verdict;
  return html`
    <p class="standing" data-proof=${state}>${stateIcon(state)} ${when(state === "failed", () => t("proofs.state.failed") + ".")} ${why}</p>
    ${when(entry.type === "revealed", () => html`<p>${t("proofs.was_revealed", { seq: entry.seq })}</p>`)}
    ${faces?.length ? html`<p>${t("proofs.recomputed", { dice: diceNames(sides) })} ${dice(faces, [], sides)}</p>` : ""}
    ${when(trusted, () => html`<small>${t("proofs.trusted")}</small>`)}
    ${when(state !== "failed", () => html`<small>${t(tied === undefined ? "proofs.checking" : tied ? "proofs.tied" : "proofs.untied")}</small>`)}
    ${values(table, opener, entry)}
  `;
}

/** @param {Table} table @param {number} seq */
export function proofPanel(table, seq) {
  const { watch } = table;
  const key = `${seq} ${watch.reveals.get(seq)} ${seq <= watch.seq}`;
  const inquiry = inquiries.get(watch)?.key === key ? inquiries.get(watch) : undefined;
  if (!inquiry) {
    /** @type {Inquiry} */
    const begun = { key };
    inquiries.set(watch, begun);
    inquire(table, seq, begun).catch((error) => (begun.error = messageOf(error))).then(table.changed);
  }
  const retry = () => (inquiries.delete(watch), table.changed());
  function content() {
    if (inquiry?.error) return html`<p class="error">${inquiry.error}</p><button @click=${retry}>${t("proofs.retry")}</button>`;
    if (!inquiry?.read) return html`<p class="waiting">${t("proofs.checking")}</p>`;
    return inquiry.verdict ? findings(table, inquiry.verdict, inquiry.tied) : html`<p>${t("proofs.no_dice")}</p>`;
  }
  return html`<div class="proof">${content()}</div>`;
}
