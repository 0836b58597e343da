// A seat's card: notifications on this device, their quiet hours, and her Discord id.
import { errorLine, html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { json, messageOf } from "../../net/api.js";
import { tick } from "../../ui/fields.js";
import { canNotify, choiceAt, choose, isOn } from "./notifications.js";
import { endPush, quietHours, setQuietHours, startPush } from "./push.js";

/** @import { Table } from "../../table/types.js" */
/** @typedef {{ busy: number, error: string, discord?: string, discordError: string, saved?: string }} Card */

/** @type {WeakMap<Table, Card>} */
const cards = new WeakMap();

/** The key of the text that says why notifications are unavailable, or "". */
function obstacle() {
  if (!isSecureContext) return "send.insecure";
  // Only Safari on iOS has `standalone`, and it notifies from an installed page alone.
  if (!canNotify()) return /** @type {any} */ (navigator).standalone === false ? "send.install" : "send.unable";
  return Notification.permission === "denied" ? "send.denied" : "";
}

/** @param {Table} table @param {Card} card @param {() => Promise<unknown>} work */
async function attempt(table, card, work) {
  card.busy++;
  card.error = "";
  await work().catch((error) => (card.error = messageOf(error)));
  card.busy--;
  table.changed();
}

/** @param {Table} table @param {Card} card */
function notifications(table, card) {
  if (obstacle()) return html`<small class="no-notification">${t(obstacle())}</small>`;
  async function turnOn() {
    choose(table, { ...choiceAt(table), wanted: true });
    // Before any other wait, since Safari asks only within the tap.
    if ((await Notification.requestPermission()) !== "granted") return;
    table.changed();
    await startPush(table);
  }
  /** @param {Partial<import("./push.js").Quiet>} change */
  const setQuiet = (change) => attempt(table, card, () => (setQuietHours(change), table.changed(), startPush(table)));
  /** @param {"from" | "until"} end */
  const hour = (end) => html`
    <label class="field">
      <span>${t(`send.quiet.${end}`)}</span>
      <input type="time" .value=${quietHours()[end]} @change=${(/** @type {any} */ { target }) => target.value && setQuiet({ [end]: target.value })} />
    </label>
  `;
  const isPushed = isOn(table) && choiceAt(table).push;
  return html`
    ${tick(t("send.notify"), isOn(table), (wanted) => attempt(table, card, wanted ? turnOn : () => endPush(table)))}
    <small role="status">${t(isPushed ? "send.pushed" : isOn(table) && !card.busy ? "send.keep_open" : "send.about")}</small>
    ${when(isPushed, () => [
      tick(t("send.quiet"), quietHours().on, (on) => setQuiet({ on })),
      when(quietHours().on, () => html`<div class="hours">${hour("from")} ${hour("until")}</div>`),
    ])}
    ${errorLine(card.error)}
  `;
}

/** @param {Table} table @param {Card} card */
function discordId(table, card) {
  /** @param {{ discord: string }} [body] */
  const ask = (body) =>
    json("mention", { bearer: table.admission.token, body })
      .then(({ discord }) => Object.assign(card, { saved: discord, discordError: "" }, (body || !card.discord) && { discord }))
      .catch((error) => (card.discordError = messageOf(error)))
      .then(table.changed);
  if (card.discord === undefined) (card.discord = ""), ask();
  const isSaved = card.saved && card.saved === card.discord;
  return html`
    <form @submit=${(/** @type {Event} */ event) => (event.preventDefault(), ask({ discord: card.discord ?? "" }))}>
      <label class="field">
        <span>${t("send.discord_id")}</span>
        <input inputmode="numeric" autocomplete="off" .value=${card.discord} @input=${(/** @type {any} */ { target }) => ((card.discord = target.value), table.changed())} />
      </label>
      <small role="status">${t(isSaved ? "send.mentioned" : "send.discord_id.about")}</small> ${errorLine(card.discordError)}
      <button>${t("send.save")}</button>
    </form>
  `;
}

/** @param {Table} table */
export function notifyCard(table) {
  const card = cards.get(table) ?? { busy: 0, error: "", discordError: "" };
  cards.set(table, card);
  const isMirrored = table.view.hooks?.some((/** @type {{ kind: string }} */ { kind }) => kind === "discord");
  return html`
    <section class="card notify">
      <h2>${t("send.title")}</h2>
      ${notifications(table, card)} ${when(isMirrored && table.me?.role !== "spectator", () => discordId(table, card))}
    </section>
  `;
}
