// How the tarot game looks: the cards of each check, court cards in hand, the deck and the sheets.

/** @import { Entry, Kit, Presenter, Table, Values } from "tablee" */

export const dieSizes = { tarot: 10 };

export const words = {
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
};

// The commands drawn on a check's own card, since several checks can be open at once.
const ON_THE_CARD = ["tarot.draw", "pass", "settle", "withdraw"];

/** Each suit's sign, on a grid of 24. @type {Record<string, string>} */
const SIGNS = {
  cups: "M4 3h16c0 7-3 10-6.5 11v4l4.5 3H6l4.5-3v-4C7 13 4 10 4 3z",
  coins: "M12 2a10 10 0 100 20 10 10 0 000-20zM12 5.5l1.8 4.7 4.7 1.8-4.7 1.8-1.8 4.7-1.8-4.7L5.5 12l4.7-1.8z",
  wands: "M4 20l7-10-2-5c3 0 4 1 4 2.5L17 2l4 3-4.5 4.5c2 0 3.5 1 4 3.5l-6-1L6 22z",
  swords: "M12 0l2.5 4v11H19v2.2h-5.8V21l1.3 1.5L12 24l-2.5-1.5 1.3-1.5v-3.8H5V15h4.5V4z",
  fate: "M12 1l3 8h8l-6.5 5.5L19 23l-7-5-7 5 2.5-8.5L1 9h8z",
};

/** The card that an event turns over. A piece counts only just after its draw, which the verifier has held it against. @param {Entry} turned @param {Entry | undefined} before */
function cardOf({ seq, data, sides }, before) {
  if (sides?.length) return `die.${data?.dice[0]}`;
  return before?.type === "pile_drawn" && before.seq === seq - 1 ? data?.piece?.value : undefined;
}

/** @param {unknown} card */
const rankOf = (card) => Number(String(card).split(".")[1]);

/** Whether these are all the extra cards that the first calls for: one after a 10 or a 1, and more while that value comes again. @param {number} first @param {number[]} extras */
const areItsExtras = (first, extras) => ([1, 10].includes(first) ? extras.length > 0 && extras.every((each, at) => (each === first) === (at < extras.length - 1)) : !extras.length);

/** Whether a draw's line names the cards that were turned over, no more were turned than the rules ask, and it adds up. @param {Entry} line @param {Entry[]} earlier */
export function tellsTruly({ type, data }, earlier) {
  const isResult = (/** @type {string | undefined} */ kind) => kind === "tarot.drawn" || kind === "tarot.changed";
  if (!isResult(type)) return true;
  const events = earlier.slice(earlier.findLastIndex((each) => isResult(each.type)) + 1);
  const cards = events.flatMap((each, at) => (each.type === "tarot.card_turned" ? [String(cardOf(each, events[at - 1]))] : []));
  // A number card that is passed off as a court card would let the host skip it.
  const isCourtDrawn = (/** @type {number} */ at) => events[at]?.type === "tarot.court_drawn" && events[at + 1] && !(rankOf(events[at + 1].data?.piece?.value) > 0);
  const isAccounted = (/** @type {Entry} */ each, /** @type {number} */ at) =>
    each.type !== "pile_drawn" || (each.data?.positions.length === 1 && (events[at + 1]?.type === "tarot.card_turned" || isCourtDrawn(at + 1))) || (each.data?.pile !== "tarot" && events[at + 1]?.type?.startsWith("luck."));
  if (!events.every(isAccounted)) return false;
  if (type === "tarot.changed" && !cards.length) return !data?.values?.length;
  const { card, extras: drawn = [], imposed, set_aside: aside = [] } = data?.result ?? {};
  const [first, ...extras] = [card, ...drawn].map(rankOf);
  // A fated first card is not drawn.
  const isFated = imposed && String(card).startsWith("fate.");
  const isNamed = String(isFated ? drawn : [card, ...drawn]) === String(cards) && areItsExtras(first, extras);
  if (type === "tarot.changed") {
    const mayCallForExtras = isFated || cards.length > 1 || (data?.why === "redraw_keep_better" && aside.at(-1) !== cards[0]);
    return String(data?.values) === String(cards.map(rankOf)) && (isNamed || !mayCallForExtras);
  }
  const swing = extras.reduce((sum, each) => sum + (first === 10 ? Math.max : Math.min)(each - 5, 0), 0);
  const bonus = events.findLast((each) => each.type === "tarot.staked")?.data?.bonus ?? data?.bonus;
  const addsUp = data?.bonus === bonus && (data?.swing ?? swing) === swing && data?.total === first + swing + bonus;
  return isNamed && addsUp && String(data?.values) === String([first, ...extras]);
}

/** @param {Kit} kit @returns {Presenter} */
export default function ({ dice, html, keyed, number, offerControl, openForm, scoreTiles, signed, t, tags, term, verdict, when }) {
  /** @param {string} card @param {boolean} aside */
  function face(card, aside = false) {
    const [suit, rank] = card.split(".");
    if (suit === "die") return dice([Number(rank)], aside ? [0] : [], 10);
    const isCourt = Number.isNaN(Number(rank));
    const name = isCourt ? term(card) : [rank, suit === "fate" ? "" : term(suit)].join(" ").trim();
    const label = aside ? `${name}, ${t("tarot.set_aside")}` : name;
    return html`<span class="lame ${isCourt ? "court" : ""} ${aside ? "aside" : ""}" data-suit=${suit} role="img" aria-label=${label} title=${label}
      ><b>${isCourt ? term(rank) : rank}</b><svg viewBox="0 0 24 24"><path d=${SIGNS[suit]} /></svg
    ></span>`;
  }

  /** A drawn card, the extra cards that it triggered, and the points that those added. @param {Values} result @param {number} points */
  function spread({ card, extras }, points) {
    const swing = points - Number(card.split(".")[1]);
    return [[card, ...extras].map((each) => [face(each), " "]), when(extras.length && swing, () => html`<span class="sum">${signed(swing)}</span>`)];
  }

  /** @param {Table} table @param {Values} attempt */
  function attemptCard(table, { check, character, about, attribute, skill, modifier, bonus, secret, difficulty, result, total, outcome, margin, settled }) {
    const name = table.characterName(character);
    const offers = table.view.offers.filter(({ command, place, args }) => place === "play" && ON_THE_CARD.includes(command) && args.check === check);
    const cards = () => html`
      ${result.set_aside.map((/** @type {string} */ card) => face(card, true))} ${keyed([check, result.card], spread(result, total - bonus))}
      <span class="sum">${when(bonus, () => signed(bonus))} → <strong>${number(total)}</strong></span>
    `;
    return html`
      <section class="card felt roll attempt ${settled ? "past" : ""}">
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
        <div class="offers">${offers.map((offer) => offerControl(table, offer, false))}</div>
      </section>
    `;
  }

  /** @param {Table} table */
  function courtCards(table) {
    const { hands, loans } = table.view["tarot.deck"];
    const mine = hands[table.me?.id ?? ""] ?? [];
    const lines = [
      ...Object.entries(loans).map(([card, { owner, borrower }]) =>
        t("tarot.loan", { card: term(card), owner: table.seatName(owner), borrower: table.seatName(borrower) }),
      ),
      ...Object.values(table.view["tarot.twists"]).map(({ seat, card }) => t("tarot.twist", { name: table.seatName(seat), card: term(card) })),
    ];
    const play = table.view.offers.find(({ command }) => command === "tarot.play_court");
    /** @param {string} card */
    const held = (card) => (play ? html`<button class="in-hand" @click=${() => openForm(table, play, "card", card)}>${face(card)}</button>` : face(card));
    return html`
      ${when(mine.length || play, () => html`<div class="offers courts" role="group" aria-label=${t("tarot.hand")}>${mine.map(held)} ${play && offerControl(table, play)}</div>`)}
      ${lines.map((line) => html`<p class="waiting">${line}</p>`)}
    `;
  }

  /** @param {Table} table */
  function deckLine(table) {
    const { size, discard, sizes, hands } = table.view["tarot.deck"];
    const others = Object.keys(sizes).filter((seat) => seat !== table.me?.id);
    /** @param {string} seat */
    const holder = (seat) => t("tarot.courts", { name: table.seatName(seat), count: hands[seat]?.map(term).join(", ") ?? sizes[seat] });
    const counts = () => html`<small class="deck">${t("tarot.deck", { size, discard: discard.length })}</small>`;
    return html`<p class="row">${when(!table.view.sitting.options["tarot.d10"], counts)} ${tags(others.map(holder))}</p>`;
  }

  /** @param {string} title @param {Record<string, number>} scores */
  const scoreList = (title, scores) =>
    when(
      Object.keys(scores).length,
      () => html`<div><small class="eyebrow">${title}</small>${scoreTiles(Object.entries(scores).map(([name, score]) => [name, number(score)]))}</div>`,
    );

  return {
    lineStyles: { "tarot.twist_worded": "tale", "tarot.court_drawn": "aside" },
    toldDice: ["tarot.card_turned"],
    tellsTruly,
    handles: [...ON_THE_CARD, "tarot.play_court"],
    startsOpen: ({ view }, { command }) => command === "tarot.attempt" && !view.checks.length,

    optionNote({ view }, offer, field, option) {
      const score = view["tarot.sheets"][offer.args.character]?.[`${field}s`]?.[option];
      return when(typeof score === "number", () => html`<b aria-hidden="true">${signed(score)}</b>`);
    },

    // The line's own text gives a logged swing, so only an older draw's is worked out here.
    lineValue: ({ type, data }, name) =>
      type === "tarot.drawn" && name === "values" && spread(data?.result, data?.total - data?.bonus - (data?.swing ?? 0)),

    situation(table) {
      /** @param {Values} attempt */
      const isOwed = ({ character, result }) => !result && table.view.characters.some(({ id, seat }) => id === character && seat === table.me?.id);
      // Her own draw comes first, when one was asked of everyone.
      const attempts = [...table.view["tarot.attempts"]].sort((a, b) => Number(isOwed(b)) - Number(isOwed(a)));
      return html`${deckLine(table)} ${courtCards(table)} ${attempts.map((each) => attemptCard(table, each))}`;
    },

    sheet({ view }, { id }) {
      const sheet = view["tarot.sheets"][id];
      return when(sheet, () => [scoreList(t("field.attributes"), sheet.attributes), scoreList(t("field.skills"), sheet.skills)]);
    },
  };
}
