// The card of checks in the Archives: their state, the table's fingerprint, receipts, and revealing all.
import { saveAs } from "../../lib/download.js";
import { html, nothing, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { messageOf } from "../../net/api.js";
import { archives } from "../archives.js";
import { alarmText } from "./alarms.js";
import { fingerprint, keyPrint } from "./keys.js";
import { allReceipts, receiptsFile } from "./receipts.js";
import { stateIcon } from "./status.js";

/** @import { Table } from "../../table/types.js" */

/** The result of the card's latest action. @type {WeakMap<Table, { text: string, failed?: boolean }>} */
const outcomes = new WeakMap();

/** @param {Table} table @param {() => Promise<string>} action */
async function report(table, action) {
  outcomes.set(table, { text: t("proofs.checking") });
  table.changed();
  outcomes.set(table, await action().then((text) => ({ text }), (error) => ({ text: messageOf(error), failed: true })));
  table.changed();
}

/** Reveals all of this seat's secret rolls, in as many batches as the server needs. @param {Table} table */
async function revealAll(table) {
  for (let rounds = 0; ; rounds++) {
    const refusal = await table.send({ command: "reveal_all", place: "past", args: {} }, {});
    if (rounds && refusal?.code === "nothing_to_reveal") return t("proofs.all_revealed");
    if (refusal) throw new Error(refusal.message);
  }
}

/** @param {Table} table @param {File} file */
async function compareWith(table, file) {
  const loaded = await archives.load(table.changed);
  if (!loaded) throw new Error(t("proofs.offline"));
  return loaded.compareReceipts(table, file);
}

/** @param {Table} table */
function download({ monitor, view, me }) {
  saveAs(`${view.table.name} - ${me?.name} - ${t("proofs.file_name")}.json`, receiptsFile(monitor.ledger));
}

/** @param {Table} table */
function state(table) {
  const { ledger, unconfirmed, seq } = table.monitor;
  const forget = () => ask(t("proofs.confirm_forget")) && (ledger.changeAlarms(() => []), table.proceed());
  const isSound = ledger.alarms.every(({ announced }) => announced);
  return html`
    ${when(unconfirmed, () => html`<p class="waiting">${t("proofs.catching_up", { seq: unconfirmed?.seq, last: seq })}</p>`)}
    ${when(isSound && !unconfirmed, () => html`<p class="standing" data-proof="proven">${stateIcon("proven")} ${t("proofs.sound", { seq })}</p>`)}
    ${ledger.alarms.map((alarm) => html`<p class=${alarm.announced ? "muted" : "error"}>${alarmText(alarm)}</p>`)}
    ${when(ledger.alarms.length, () => html`<button class="quiet" @click=${forget}>${t("proofs.forget")}</button>`)}
  `;
}

/** @param {Table} table */
export function checksCard(table) {
  const { ledger, keyring } = table.monitor;
  const [last, signed, outcome] = [table.entries.at(-1), ledger.receipts.at(-1), outcomes.get(table)];
  /** @param {Event & { target: HTMLInputElement }} event */
  function compare({ target }) {
    const file = target.files?.[0];
    if (file) report(table, () => compareWith(table, file).finally(() => (target.value = "")));
  }
  const revealing = () => ask(t("proofs.confirm_reveal_all")) && report(table, () => revealAll(table));
  return html`
    <section class="card checks">
      <h2>${t("proofs.card")}</h2>
      ${state(table)}
      <div class="field">
        <span>${t("proofs.fingerprint", { seq: last?.seq ?? 0 })}</span>
        <code class="fingerprint">${fingerprint(last?.wire?.head)}</code>
        <small>${t("proofs.fingerprint_hint")}</small>
      </div>
      ${keyring.signer && keyring.isEnrolled
        ? html`<div class="field"><span>${t("proofs.key.own")}</span>${keyPrint(keyring.signer.key)}<small>${t("proofs.key.own_hint")}</small></div>`
        : nothing}
      <small>${signed ? t("proofs.signed", { seq: signed.seq }) : t("proofs.unsigned")}</small>
      <div class="row">
        <button ?disabled=${!allReceipts(ledger).length} @click=${() => download(table)}>${t("proofs.download")}</button>
        <label class="button">${t("proofs.compare")}<input class="sr-only" type="file" accept=".json,application/json" @change=${compare} /></label>
        ${when(table.me?.role !== "spectator", () => html`<button @click=${revealing}>${t("command.reveal_all")}</button>`)}
      </div>
      <p role="status" class=${outcome?.failed ? "error" : ""}>${outcome?.text ?? nothing}</p>
    </section>
  `;
}
