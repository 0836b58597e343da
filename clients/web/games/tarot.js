// How the tarot game looks: the cards of each check, court cards in hand, the deck and the sheets.
import { addWords, t, term } from "../i18n.js";
import { control, offersAt } from "../offers.js";
import { loadStyles, signed, tags, verdict, when } from "../parts.js";
import { html } from "../vendor/lit-html.js";

/** @import { Table } from "../table.js" */
/** @import { Presenter, Values } from "../types.js" */

loadStyles("games/tarot.css");

addWords({
  "tarot.asked": ["Tirage demandé à {name}", "A draw is asked of {name}"],
  "tarot.against": ["Difficulté {difficulty}", "Difficulty {difficulty}"],
  "tarot.secret": ["Difficulté secrète", "Secret difficulty"],
  "tarot.margin": ["Marge {margin}", "Margin {margin}"],
  "tarot.set_aside": ["écartée", "set aside"],
  "tarot.deck": ["Paquet : {size} · défausse : {discard}", "Deck: {size} · discard: {discard}"],
  "tarot.courts": ["{name} · lames : {count}", "{name} · court cards: {count}"],
  "tarot.hand": ["Vos lames de cour", "Your court cards"],
  "tarot.loan": ["{owner} laisse {borrower} jouer : {card}", "{owner} lets {borrower} play the {card}"],
  "tarot.twist": ["{name} a joué : {card}. L’arbitre raconte la suite.", "{name} played the {card}. The GM tells what follows."],
});

// Several checks can be open at once, so each carries its own buttons.
const ON_THE_CARD = ["tarot.draw", "pass", "settle", "withdraw"];

// Each suit is drawn as its heir in a pack of playing cards, which every font has.
/** @type {Record<string, string>} */
const SIGNS = { cups: "♥\uFE0E", coins: "♦\uFE0E", wands: "♣\uFE0E", swords: "♠\uFE0E", die: "d10", fate: "★" };

/** @param {string} card @param {boolean} aside */
function face(card, aside = false) {
  const [suit, rank] = card.split(".");
  const isCourt = Number.isNaN(Number(rank));
  const name = isCourt ? term(card) : [rank, ["die", "fate"].includes(suit) ? "" : term(suit)].join(" ").trim();
  const label = aside ? `${name}, ${t("tarot.set_aside")}` : name;
  return html`
    <span class="lame ${isCourt ? "court" : ""} ${aside ? "aside" : ""}" data-suit=${suit} role="img" aria-label=${label} title=${label}>
      <b>${isCourt ? term(rank) : rank}</b><i>${SIGNS[suit]}</i>
    </span>
  `;
}

/** @param {Table} table @param {Values} attempt */
function attemptCard(table, { check, character, about, attribute, skill, modifier, bonus, secret, difficulty, result, total, outcome, margin, settled }) {
  const name = table.characterName(character);
  const offers = offersAt(table, "play").filter(({ command, args }) => ON_THE_CARD.includes(command) && args.check === check);
  const cards = () => html`
    ${result.set_aside.map((/** @type {string} */ card) => face(card, true))} ${[result.card, ...result.extras].map((card) => face(card))}
    <span class="sum">${when(bonus, () => signed(bonus))} → <strong>${total < 0 ? signed(total) : total}</strong></span>
  `;
  return html`
    <section class="card roll attempt ${settled ? "past" : ""}">
      <h3>${result ? name : t("tarot.asked", { name })} <small>${about}</small></h3>
      ${when(result || outcome, () => html`<p class="row">${when(result, cards)} ${when(outcome, () => verdict(outcome))}</p>`)}
      <p>
        ${tags([
          attribute,
          skill,
          modifier && `${t("field.modifier")} ${signed(modifier)}`,
          difficulty !== null && t("tarot.against", { difficulty }),
          secret && t("tarot.secret"),
          margin !== undefined && t("tarot.margin", { margin: margin && signed(margin) }),
          result?.shifts.length && !result.imposed && term(result.shifts.at(-1)),
        ])}
      </p>
      <div class="offers">${offers.map((offer) => control(table, offer, false))}</div>
    </section>
  `;
}

/** @param {Table} table */
function courtCards(table) {
  const { hands, loans } = table.view["tarot.deck"];
  const mine = hands[table.admission.seat] ?? [];
  const lines = [
    ...Object.entries(loans).map(([card, { owner, borrower }]) =>
      t("tarot.loan", { card: term(card), owner: table.seatName(owner), borrower: table.seatName(borrower) }),
    ),
    ...Object.values(table.view["tarot.twists"]).map(({ seat, card }) => t("tarot.twist", { name: table.seatName(seat), card: term(card) })),
  ];
  return html`
    ${when(mine.length, () => html`<p class="row courts" role="group" aria-label=${t("tarot.hand")}>${mine.map((/** @type {string} */ card) => face(card))}</p>`)}
    ${lines.map((line) => html`<p class="waiting">${line}</p>`)}
  `;
}

/** @param {Table} table */
function deckLine(table) {
  const { size, discard, sizes, hands } = table.view["tarot.deck"];
  const others = Object.keys(sizes).filter((seat) => seat !== table.admission.seat);
  /** @param {string} seat */
  const holder = (seat) => t("tarot.courts", { name: table.seatName(seat), count: hands[seat]?.map(term).join(", ") ?? sizes[seat] });
  const counts = () => html`<small class="deck">${t("tarot.deck", { size, discard: discard.length })}</small>`;
  return html`<p class="row">${when(!table.view.sitting.options["tarot.d10"], counts)} ${tags(others.map(holder))}</p>`;
}

/** @param {string} title @param {Record<string, number>} scores */
const scoreList = (title, scores) =>
  when(
    Object.keys(scores).length,
    () => html`<p><small>${title}</small><br />${Object.entries(scores).map(([name, score]) => html`<span class="tag">${name} <b>${score}</b></span> `)}</p>`,
  );

/** @type {Presenter} */
export const presenter = {
  handles: ON_THE_CARD,

  situation: (table) =>
    html`${deckLine(table)} ${courtCards(table)} ${table.view["tarot.attempts"].map((/** @type {Values} */ each) => attemptCard(table, each))}`,

  sheet({ view }, { id }) {
    const sheet = view["tarot.sheets"][id];
    return when(sheet, () => [scoreList(t("field.attributes"), sheet.attributes), scoreList(t("field.skills"), sheet.skills)]);
  },
};
