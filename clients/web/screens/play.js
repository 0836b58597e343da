// The play panel: what is happening now, and what this seat can do about it.
import { html, nothing, when } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { offerControl, offerList, offersAt } from "../ui/offers.js";
import { icon, portraitOf } from "../ui/parts.js";
import { thingButton } from "../ui/things.js";
import { cast, counters } from "./cast.js";
import { latestLines } from "./chronicle.js";
import { characterPicker, creationOffers } from "./examples.js";
import { foldedInvite, openInvite } from "./invite.js";
import { offlineSeats } from "./offline-seats.js";
import { undoButtons } from "./undo.js";

/** @import { Offer, Table } from "../table/types.js" */

// A longer order of play is drawn on one line, from whoever is up.
const MOST_WRAPPED = 4;

/** @param {Table} table */
function turnBanner(table) {
  const { turns, characters } = table.view;
  const { round, order } = turns;
  const finished = turns.active.filter((id) => table.presenters.some((each) => each.hasFinished?.(table, id)));
  const active = turns.active.filter((id) => !finished.includes(id));
  const played = [...turns.played, ...finished];
  const isMyTurn = characters.some((each) => each.seat === table.admission.seat && active.includes(each.id));
  const names = active.map((id) => table.characterName(id)).join(", ");
  /** @param {string} id */
  function standing(id) {
    const seat = table.view.characters.find((each) => each.id === id)?.seat;
    if (seat && (!table.isSeated(seat) || table.view.sitting.away.includes(seat))) return "absent";
    return active.includes(id) ? "active" : played.includes(id) ? "played" : "";
  }
  /** @param {string} id */
  const place = (id) => html`<li class=${standing(id)} aria-current=${active.includes(id)}>${thingButton(table, { id }, [portraitOf(table, id), table.characterName(id)])}</li>`;
  const isLong = order.length > MOST_WRAPPED;
  const start = isLong ? Math.max(0, order.indexOf(turns.active[0])) : 0;
  return html`
    <section class="turn ${isMyTurn ? "mine" : ""}">
      <h2>${isMyTurn ? t("page.your_turn") : active.length ? t("page.turn_of", { names }) : t("page.order")}</h2>
      ${when(round, () => html`<small>${t("page.round", { round })}</small>`)}
      <ol class=${isLong ? "long" : ""} tabindex=${isLong ? 0 : nothing}>${[...order.slice(start), ...order.slice(0, start)].map(place)}</ol>
    </section>
  `;
}

/** The line that says who may still answer a roll. @param {Table} table */
function openChecks(table) {
  const seats = [...new Set(table.view.checks.flatMap((check) => check.waiting))];
  const names = seats.map((seat) => (seat === table.admission.seat ? t("page.you") : table.seatName(seat))).join(", ");
  const key = names === t("page.you") ? "page.waiting_for_you" : seats.length > 1 ? "page.waiting_for" : "page.waiting_for_one";
  return when(names, () => html`<p class="waiting answering">${icon("hourglass")}${t(key, { names })}</p>`);
}

/** @param {Table} table */
function voteCard(table) {
  const { vote } = table.view;
  if (!vote) return "";
  /** @param {string} answer */
  const hands = (answer) => Object.keys(vote.hands).filter((seat) => vote.hands[seat] === answer).map((seat) => table.seatName(seat));
  return html`
    <section class="card vote">
      <h3 dir="auto">${vote.question}</h3>
      ${vote.answers.map((answer) => html`<p><strong>${answer}</strong> <span class="muted">${hands(answer).join(", ") || t("page.none")}</span></p>`)}
      ${when(vote.tied.length, () => html`<p>${t("page.tied")}</p>`)}
    </section>
  `;
}

/** Whether an offer lets the GM skip a player, or play for her. @param {Offer} offer */
const actsForPlayer = ({ override, blocked, command, rank, args }) =>
  override && !blocked && (command === "skip_turn" || (rank === "lead" && args.character));

/** The last few lines and the undo button, for a phone, where the chronicle is behind its tab. @param {Table} table */
function recentLines(table) {
  return html`<section class="lately"><header><h2 class="eyebrow">${t("page.lately")}</h2>${undoButtons(table, true)}</header>${latestLines(table, 5)}</section>`;
}

/** @param {Table} table */
export function playPanel(table) {
  const { view } = table;
  // Drawn first: if a game's module fails here, the generic look takes back the commands that it handles.
  const situations = table.presenters.map((each) => each.situation?.(table));
  const handled = table.presenters.flatMap((each) => each.handles ?? []);
  const unhandled = offersAt(table, "play").filter(({ command }) => !handled.includes(command));
  const creations = creationOffers(table, unhandled);
  const offers = unhandled.filter((offer) => !creations.includes(offer));
  // A player who has just lost her character reads how it happened before she picks another.
  const hasPlayed = view.characters.some(({ seat }) => seat === table.admission.seat);
  const standIns = offers.filter(actsForPlayer);
  return html`
    ${openInvite(table)} ${when(!hasPlayed, () => characterPicker(table, creations))}
    ${when(view.turns.round && (view.turns.order.length || view.turns.active.length), () => turnBanner(table))}
    ${offlineSeats(table)} ${situations} ${openChecks(table)}
    ${counters(table)}
    ${voteCard(table)}
    ${offerList(
      table,
      offers.filter((offer) => !actsForPlayer(offer)),
      true,
      [
        table.presenters.map((each) => each.belowOffers?.(table)),
        when(standIns.length, () => html`<h2 class="eyebrow">${t("page.stand_in")}</h2><div class="offers">${standIns.map((offer) => offerControl(table, offer))}</div>`),
      ],
    )}
    ${when(hasPlayed, () => characterPicker(table, creations))} ${cast(table)} ${foldedInvite(table)} ${recentLines(table)}
  `;
}
