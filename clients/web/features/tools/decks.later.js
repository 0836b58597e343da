// A card for each deck: what is left, the discard, this seat's hand, and what she can do with them.
import { html, repeat, when } from "../../lib/html.js";
import { addWords, t } from "../../lib/i18n.js";
import { controls, isSending, submitOffer } from "../../ui/offers.js";
import "./decks.css";

/** @import { Table } from "../../table/types.js" */
/** @typedef {{ id: string, name: string, left: number, hands: Record<string, number>, hand: { card: string, name: string }[], discard: string[] }} Deck */

addWords({
  "decks.left": ["Pioche : {count}", "Draw pile: {count}"],
  "decks.discard": ["Défausse : {count}", "Discard: {count}"],
  "decks.hand": ["Votre main. Touchez une carte pour la jouer.", "Your hand. Tap a card to play it."],
  "decks.holds": ["{name} : {count} en main", "{name}: {count} in hand"],
});

const SHOWN_ON_TOP = 3;

/** @param {string} name */
const face = (name) => html`<span class="face ${/[♥♦]$/.test(name) ? "red" : ""}" dir="auto">${name}</span>`;

/** @param {Table} table @param {Deck} deck */
function deckCard(table, { id, name, left, hands, hand, discard }) {
  const offers = table.view.offers.filter(({ args }) => args.deck === id);
  /** @param {string} command */
  const offerTo = (command) => offers.find((each) => each.command === command && !each.blocked);
  /** @param {string} command */
  function takeOne(command) {
    const offer = offerTo(command);
    return offer && html`<button ?disabled=${isSending(table, offer)} @click=${() => submitOffer(table, offer, { count: 1 })}>${t(`command.${command}`)}</button>`;
  }
  const play = offerTo("play_card");
  /** @param {Deck["hand"][number]} held */
  const card = (held) => html`<button class="held" ?disabled=${!play} @click=${() => play && submitOffer(table, play, { card: held.card })}>${face(held.name)}</button>`;
  const others = Object.entries(hands).filter(([seat]) => seat !== table.me?.id || !hand.length);
  const more = offers.filter(({ command }) => command !== "play_card");
  const latest = discard.slice().reverse();
  return html`
    <section class="card deck" aria-label=${name}>
      <h3><bdi>${name}</bdi> <small>${t("decks.left", { count: left })}</small></h3>
      <div class="row">${takeOne("draw_cards")} ${takeOne("turn_cards")}</div>
      ${when(hand.length, () => html`<small>${t("decks.hand")}</small><div class="row hand">${repeat(hand, (each) => each.card, card)}</div>`)}
      ${when(others.length, () => html`<small>${others.map(([seat, count]) => t("decks.holds", { name: table.seatName(seat), count })).join(" · ")}</small>`)}
      ${when(
        discard.length,
        () => html`<details class="discard">
          <summary><small>${t("decks.discard", { count: discard.length })}</small> ${latest.slice(0, SHOWN_ON_TOP).map(face)}</summary>
          <div class="row">${latest.slice(SHOWN_ON_TOP).map(face)}</div>
        </details>`,
      )}
      ${when(more.length, () => html`<details class="folded"><summary>${t("page.more")}</summary>${controls(table, more, false)}</details>`)}
    </section>
  `;
}

/** @param {Table} table */
export const deckCards = (table) => repeat(table.view.decks, (/** @type {Deck} */ deck) => deck.id, (deck) => deckCard(table, deck));
