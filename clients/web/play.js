// What is happening now, and what this seat can do about it.
import { latestLines } from "./chronicle.js";
import { t } from "./i18n.js";
import { offerList, offersAt } from "./offers.js";
import { when } from "./parts.js";
import { inviteBox } from "./seats.js";
import { html } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
const isMyTurn = ({ view, admission }) =>
  view.characters.some((each) => each.seat === admission.seat && view.turns.active.includes(each.id));

/** @param {Table} table */
export function awaitsMe(table) {
  const { vote, checks } = table.view;
  const me = table.admission.seat;
  const leads = offersAt(table, "play").filter((offer) => offer.rank === "lead" && offer.command !== "vote");
  return (
    leads.some((offer) => !offer.blocked && !offer.override) ||
    checks.some((check) => check.waiting.includes(me)) ||
    Boolean(vote && !vote.tied.length && table.me?.role === "player" && !vote.hands[me])
  );
}

/** @param {Table} table */
function turnBanner(table) {
  const { round, order, active, played } = table.view.turns;
  const names = active.map((id) => table.characterName(id)).join(", ");
  /** @param {string} id */
  function standing(id) {
    const seat = table.view.characters.find((each) => each.id === id)?.seat;
    if (seat && (!table.isSeated(seat) || table.view.sitting.away.includes(seat))) return "absent";
    return active.includes(id) ? "active" : played.includes(id) ? "played" : "";
  }
  return html`
    <section class="turn ${isMyTurn(table) ? "mine" : ""}">
      ${when(active.length, () => html`<h2>${isMyTurn(table) ? t("page.your_turn") : t("page.turn_of", { names })}</h2>`)}
      ${when(round, () => html`<small>${t("page.round", { round })}</small>`)}
      <ol>${order.map((id) => html`<li class=${standing(id)}>${table.characterName(id)}</li>`)}</ol>
    </section>
  `;
}

/** @param {Table} table */
function voteCard(table) {
  const { vote } = table.view;
  if (!vote) return "";
  /** @param {string} answer */
  const hands = (answer) => Object.keys(vote.hands).filter((seat) => vote.hands[seat] === answer).map((seat) => table.seatName(seat));
  return html`
    <section class="card vote">
      <h3>${vote.question}</h3>
      ${vote.answers.map((answer) => html`<p><strong>${answer}</strong> <span class="muted">${hands(answer).join(", ") || t("page.none")}</span></p>`)}
      ${when(vote.tied.length, () => html`<p>${t("page.tied")}</p>`)}
    </section>
  `;
}

/** @param {Table} table */
export function playPanel(table) {
  const { view } = table;
  const waiting = [...new Set(view.checks.flatMap((check) => check.waiting))].map((seat) => table.seatName(seat));
  const handled = table.presenters.flatMap((each) => each.handles ?? []);
  const nobodyYet = !view.table.seats.some((seat) => seat.role === "player");
  return html`
    ${when(view.invite && nobodyYet, () => html`<section class="card"><h2>${t("page.invite_first")}</h2>${inviteBox(table)}</section>`)}
    ${when(view.turns.order.length || view.turns.active.length, () => turnBanner(table))}
    ${table.presenters.map((each) => each.situation?.(table))}
    ${when(waiting.length, () => html`<p class="waiting">${t("page.waiting_for", { names: waiting.join(", ") })}</p>`)}
    ${when(
      view.counters.length,
      () => html`<p class="row">${view.counters.map(({ name, value }) => html`<span class="tag">${name} <strong>${value}</strong></span>`)}</p>`,
    )}
    ${voteCard(table)} ${offerList(table, offersAt(table, "play").filter(({ command }) => !handled.includes(command)))}
    <section class="lately"><h3>${t("page.lately")}</h3>${latestLines(table, 5)}</section>
  `;
}
