// The banner that says that a check failed. Once read it shrinks, and it stays until its alarms are forgotten.
import { html, nothing, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { causeOf, stateIcon } from "./status.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Alarm } from "../../proofs/ledger.js" */

const MOST_SHOWN = 2;

/** @param {Alarm} alarm */
export function alarmText({ kind, seq, announced }) {
  const announcement = !announced ? "" : announced === "restore" ? t("proofs.restored") : t("proofs.moved");
  return `${t("proofs.at_event", { seq })} ${causeOf(kind)} ${announcement}`;
}

/** @param {Table} table */
export function alarmBanner({ monitor: { ledger } }) {
  const alarms = ledger.alarms.filter(({ announced, read }) => !(announced && read));
  if (!alarms.length) return nothing;
  const unread = alarms.filter(({ read }) => !read);
  const isAnnounced = alarms.every(({ announced }) => announced);
  /** @param {boolean} read */
  const setRead = (read) => () => ledger.changeAlarms((all) => all.map((each) => ({ ...each, read: read || Boolean(each.announced && each.read) })));
  const causes = () => html`
    ${unread.slice(0, MOST_SHOWN).map((alarm) => html`<p>${alarmText(alarm)}</p>`)}
    ${when(unread.length > MOST_SHOWN, () => html`<p>${t("proofs.more", { count: unread.length - MOST_SHOWN })}</p>`)}
    ${when(!isAnnounced, () => html`<p>${t("proofs.advice")}</p>`)}
  `;
  return html`
    <div class="banner proof-alarm ${isAnnounced ? "announced" : ""} ${unread.length ? "" : "read"}" role="alert" data-kinds=${alarms.map(({ kind }) => kind).join(" ")}>
      <strong>${stateIcon(isAnnounced ? "unproven" : "failed")} ${t(isAnnounced ? "proofs.changed" : "proofs.failed")}</strong>
      ${when(unread.length, causes)}
      <button @click=${setRead(unread.length > 0)}>${t(unread.length ? "proofs.read" : "proofs.show")}</button>
    </div>
  `;
}
