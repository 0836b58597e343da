// A claim to a seat, on the asker's screen and on the GM's.
import { errorLine, html, repeat, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { forget, recall, remember } from "../../lib/storage.js";
import { json, messageOf } from "../../net/api.js";
import { keepSeat } from "../../net/kept-seats.js";
import { isSending, submitOffer } from "../../ui/offers.js";

/** @import { Offer, Table } from "../../table/types.js" */

const POLL_MS = 2_000;
const FINAL_REFUSALS = ["bad_invite", "unknown_seat", "unknown_claim", "too_many_claims"];

/** Sends the stored claim, and asks after it until the GM answers. Returns its card. @param {string} name where it is stored @param {string} invite @param {() => void} draw */
export function waitForAnswer(name, invite, draw) {
  const claim = recall(name);
  let [error, isOver, hasLeft] = ["", false, false];
  addEventListener("hashchange", () => (hasLeft = true), { once: true });

  async function poll() {
    if (hasLeft) return;
    try {
      const answer = await json("claims", { body: { invite, seat: claim.seat, key: claim.key, again: Boolean(claim.number) } });
      if (hasLeft) return;
      if (answer.token) {
        forget(name);
        location.hash = keepSeat({ campaign: answer.campaign, seat: claim.seat, token: answer.token, title: claim.title, name: claim.name });
        return;
      }
      if (!claim.number) remember(name, Object.assign(claim, { number: answer.claim }));
      isOver = answer.state === "declined";
      error = isOver ? t("seats.declined") : "";
    } catch (/** @type {any} */ failure) {
      [error, isOver] = [messageOf(failure), FINAL_REFUSALS.includes(failure.code)];
    }
    if (!isOver) setTimeout(poll, POLL_MS);
    draw();
  }
  poll();

  const leave = () => ((hasLeft = true), forget(name), draw());
  return () => html`
    <section class="card">
      <h2 dir="auto">${claim.title}</h2>
      <p role="status">${isOver ? "" : claim.number ? t("seats.asked", claim) : t("page.sending")}</p>
      ${when(!isOver, () => html`<small>${t("seats.may_leave")}</small> ${when(claim.role === "gm", () => html`<small>${t("seats.gm_way_back")}</small>`)}`)}
      ${errorLine(error)}
      <button class=${isOver ? "" : "quiet"} @click=${leave}>${t(isOver ? "seats.back" : "seats.wrong_name")}</button>
    </section>
  `;
}

/** A banner for each claim that awaits this GM. @param {Table} table */
export function claimBanners(table) {
  const { offers } = table.view;
  /** @param {Offer} offer */
  const button = (offer) =>
    html`<button class=${offer.command === "grant_claim" ? "primary" : ""} ?disabled=${isSending(table, offer)} @click=${() => submitOffer(table, offer, {})}>${t(`command.${offer.command}`)}</button>`;
  /** @param {Offer} offer */
  function banner({ args, subject: name }) {
    const seat = table.view.table.seats.find((each) => each.name === name && !each.removed);
    const doubt = seat?.role === "gm" ? "seats.is_gm" : table.presence.includes(seat?.id ?? "") && "seats.is_online";
    return html`
      <div class="banner claim" role="status">
        <p>${t("seats.asks", { name, number: args.claim })} ${when(doubt, () => html`<span class="caution">${t(String(doubt), { name })}</span>`)}</p>
        ${offers.filter((each) => each.args.claim === args.claim && each.command.endsWith("_claim")).map(button)}
      </div>
    `;
  }
  return repeat(offers.filter(({ command }) => command === "grant_claim"), ({ args }) => args.claim, banner);
}
