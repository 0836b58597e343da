// The GM's card: where the public story is mirrored, and how that is going.
import { errorLine, html, live, when } from "../../lib/html.js";
import { find, language, t } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { json, messageOf } from "../../net/api.js";
import { linkBox } from "../../ui/link-box.js";

/** @import { Table } from "../../table/types.js" */
/** @typedef {{ hook: string, kind: string, host?: string, failing_since?: number | null, cause?: string | null }} Hook */
/** @typedef {{ url: string, isBusy: boolean, error: string, made?: { hook: string, secret?: string }, known: Hook[], asked: number, timer: number }} Card */

const FRESH_MS = 5_000;
const DISCORD = /^\W*https?:\/\/([\w-]+\.)?discord(app)?\.com\b|\/api\/(v\d+\/)?webhooks\/\d+\//i;

/** @type {WeakMap<Table, Card>} */
const cards = new WeakMap();

/** Asks how each hook is going, for as long as the card is in sight. @param {Table} table @param {Card} card */
async function refresh(table, card) {
  if (!table.view.hooks || table.panel !== "table" || document.hidden || Date.now() - card.asked < FRESH_MS) return;
  card.asked = Date.now();
  card.known = (await json("hooks", { bearer: table.admission.token }).catch(() => undefined))?.hooks ?? card.known;
  clearTimeout(card.timer);
  card.timer = setTimeout(table.changed, FRESH_MS);
  table.changed();
}

/** @param {Table} table @param {Card} card @param {(bearer: string) => Promise<unknown>} work */
async function attempt(table, card, work) {
  if (card.isBusy) return;
  Object.assign(card, { isBusy: true, error: "" });
  table.changed();
  await work(table.admission.token).catch((error) => (card.error = messageOf(error)));
  Object.assign(card, { isBusy: false, asked: 0 });
  table.changed();
}

/** @param {Table} table @param {Card} card @param {Hook} announced */
function hookRow(table, card, { hook, kind }) {
  const { host, failing_since: since, cause } = card.known.find((each) => each.hook === hook) ?? {};
  const name = kind === "discord" ? "Discord" : `Webhook ${host ?? ""}`;
  const secret = card.made?.hook === hook && card.made.secret;
  const stop = () => ask(t("send.stop.confirm", { name })) && attempt(table, card, (bearer) => json(`hooks/${hook}`, { bearer, method: "DELETE" }));
  /** @param {number} at */
  const failing = (at) =>
    t("send.failing", { since: new Date(at).toLocaleString(language, { dateStyle: "short", timeStyle: "short" }), cause: find(`send.cause.${cause}`) ?? t("send.cause.status", { cause }) });
  return html`
    <li>
      <strong>${name}</strong> <button aria-label="${t("send.stop")} ${name}" @click=${stop}>${t("send.stop")}</button>
      ${since ? html`<p class="caution">${failing(since)}</p>` : ""}
      ${secret ? html`<p>${t("send.secret.about")}</p>${linkBox(t("send.secret"), secret, table.changed)}` : ""}
    </li>
  `;
}

/** @param {Table} table */
export function hooksCard(table) {
  const card = cards.get(table) ?? { url: "", isBusy: false, error: "", known: [], asked: 0, timer: 0 };
  cards.set(table, card);
  refresh(table, card);
  /** @param {string} bearer */
  async function add(bearer) {
    const { url } = card;
    card.made = await json("hooks", { bearer, body: { kind: DISCORD.test(url) ? "discord" : "webhook", url } });
    card.url = "";
  }
  return html`
    <section class="card hooks">
      <h2>${t("send.hooks")}</h2>
      <small>${t("send.hooks.about")}</small>
      ${when(table.view.hooks, () => html`<ul>${table.view.hooks.map((/** @type {Hook} */ each) => hookRow(table, card, each))}</ul>`)}
      <form @submit=${(/** @type {Event} */ event) => (event.preventDefault(), attempt(table, card, add))}>
        <label class="field">
          <span>${t("send.address")}</span>
          <input
            required
            inputmode="url"
            autocomplete="off"
            autocapitalize="none"
            spellcheck="false"
            placeholder="https://discord.com/api/webhooks/…"
            .value=${live(card.url)}
            @input=${(/** @type {any} */ { target }) => (card.url = target.value)}
          />
        </label>
        <small>${t("send.address.about")}</small> ${errorLine(card.error)}
        <button aria-busy=${card.isBusy}>${t("send.add")}</button>
      </form>
    </section>
  `;
}
