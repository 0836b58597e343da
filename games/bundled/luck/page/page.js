// How luck looks: a hand of chips to tap, who holds how many, the bag, the discard and XP.

/** @import { Kit, Offer, Presenter, Table } from "tablee" */

export const words = {
  "luck.title": ["Vos jetons", "Your tokens"],
  "luck.empty": ["Aucun jeton en main.", "No token in hand."],
  "luck.bag": ["Réserve : {count}", "Bag: {count}"],
  "luck.discard": ["Défausse :", "Discard:"],
  "luck.chip": ["Jeton {colour}, ×{count}", "{colour} token, ×{count}"],
  "luck.play_on": ["Jouer ce jeton sur {name}", "Play it on {name}"],
  "luck.play_ban": ["Bloquer les jetons de la table", "Bar the players’ tokens"],
  "luck.no_target": ["Aucun jet ne s’y prête pour l’instant.", "No roll can take it just now."],
  "luck.points": ["Acheter · points restants : {points}", "Buy · points left: {points}"],
  "luck.buy_one": ["Acheter un jeton", "Buy a token:"],
  "luck.choosing": ["Chance à prendre : {names}. La distribution peut finir sans attendre.", "Luck to take: {names}. The deal can end without waiting."],
  "luck.dealing": ["L’arbitre finit la distribution.", "The GM is finishing the deal."],
  "luck.asking": ["{name} demande un jeton : {feat}", "{name} asks for a token: {feat}"],
  "luck.lucky": ["Chance {level}", "Luck {level}"],
  "luck.unlucky": ["Malchance {level}", "Bad luck {level}"],
  "luck.xp": ["{trait} : {xp} XP", "{trait}: {xp} XP"],
  "luck.player.green": ["Rejouez votre jet et gardez le meilleur.", "Roll again and keep the better."],
  "luck.player.red": ["Votre action réussit, de justesse.", "Your action succeeds, barely."],
  "luck.player.white": ["Quelqu’un de votre scène rejoue son jet et garde le meilleur.", "Someone in your scene rolls again and keeps the better."],
  "luck.player.black": ["L’action de quelqu’un d’autre échoue.", "Someone else’s action fails."],
  "luck.player.blue": ["Votre action triomphe, et plus aucun jeton n’y touche.", "Your action triumphs, and no token can touch it."],
  "luck.gm.green": ["Le jet est rejoué et le pire compte (le meilleur, pour vos personnages).", "The roll is made again and the worse counts (the better, for your own characters)."],
  "luck.gm.red": ["La réussite n’est pas critique (vos personnages réussissent de justesse).", "The success is not critical (your own characters barely succeed)."],
  "luck.gm.white": ["L’action échoue d’un point.", "The action fails by one."],
  "luck.gm.black": ["La table ne joue plus de jeton : ce tour de table, ou jusqu’au prochain jet clos.", "Players play no token: this round, or until a roll is settled."],
  "luck.gm.blue": ["Échec critique, sans recours (un triomphe, pour vos personnages).", "A critical failure, with no appeal (a triumph, for your own characters)."],
};

// A sign for each colour, for colour-blind players.
/** @type {Record<string, string>} */
const SIGNS = {
  green: "M19 13a7 7 0 11-2-6l2 2M19 4v5h-5",
  red: "M5 13l5 5 9-11",
  white: "M12 19C0 11 7 2 12 8c5-6 12 3 0 11z",
  black: "M6 6l12 12M18 6L6 18",
  blue: "M12 4l2 6h6l-5 4 2 6-5-4-5 4 2-6-5-4h6z",
};

// The commands that play waits for, drawn beside the chips and above the game's own forms.
const PROMPTS = ["luck.fill", "luck.deal", "luck.take", "luck.end_deal", "luck.grant", "luck.decline"];

/** @param {Kit} kit @returns {Presenter} */
export default function ({ html, offerControl, submitOffer, t, tags, term, when }) {
  let chosen = "";

  /** @param {string} colour */
  const chip = (colour) => html`<span class="chip" data-colour=${colour} aria-hidden="true"><svg viewBox="0 0 24 24"><path d=${SIGNS[colour]} /></svg></span>`;

  /** @param {string[]} colours @returns {[string, number][]} */
  const stacks = (colours) => [...new Set(colours)].map((colour) => [colour, colours.filter((each) => each === colour).length]);

  /** @param {[string, number]} stack */
  const smallStack = ([colour, count]) =>
    html`<span class="stack" role="img" aria-label=${t("luck.chip", { colour: term(colour), count })}>${chip(colour)}${count}</span>`;

  /** @param {Table} table @param {string} command */
  const offersOf = (table, command) => table.view.offers.filter((offer) => offer.command === command);

  /** @param {Table} table @param {string} colour */
  const playsOf = (table, colour) => offersOf(table, "luck.play").filter((offer) => offer.args.colour === colour);

  /** @param {Table} table @param {[string, number]} stack */
  const chipButton = (table, [colour, count]) => html`
    <button
      class="held ${playsOf(table, colour).some((offer) => !offer.blocked) ? "playable" : ""}"
      data-colour=${colour}
      data-count=${count}
      aria-expanded=${colour === chosen}
      @click=${() => ((chosen = colour === chosen ? "" : colour), table.changed())}
    >
      ${chip(colour)}<small>${term(colour)}</small> ${when(count > 1, () => html`<b>×${count}</b>`)}
    </button>
  `;

  /** What the chosen chip does, and a button for each roll that it can go on. @param {Table} table */
  function uses(table) {
    const plays = playsOf(table, chosen);
    /** @param {Offer} offer */
    const use = (offer) =>
      offer.blocked
        ? html`<p class="blocked">${[offer.subject, offer.blocked.message].filter(Boolean).join(" — ")}</p>`
        : html`<button class="primary" @click=${() => ((chosen = ""), submitOffer(table, offer, {}), table.changed())}>
            ${offer.subject ? t("luck.play_on", { name: offer.subject }) : t("luck.play_ban")}
          </button>`;
    return html`
      <div class="uses">
        <p>${t(`luck.${table.me?.role}.${chosen}`)}</p>
        ${plays.length ? plays.map(use) : html`<p class="blocked">${t("luck.no_target")}</p>`}
      </div>
    `;
  }

  /** @param {Table} table @param {Offer} offer */
  function buyButtons(table, offer) {
    const { points, worth } = table.view.luck;
    /** @param {{ value: string }} option */
    const button = ({ value: colour }) => html`
      <button class="stack" @click=${() => submitOffer(table, offer, { colour })}>
        ${chip(colour)} <span class="sr-only">${t("luck.buy_one")}</span> ${term(colour)} · ${worth[colour]}
      </button>
    `;
    return html`<div class="uses"><b>${t("luck.points", { points })}</b><div class="row">${offer.fields?.[0].options?.map(button)}</div></div>`;
  }

  /** @param {Table} table */
  function ownHand(table) {
    const hand = table.view.luck.hands[table.me?.id ?? ""] ?? [];
    return html`
      <h2 class="eyebrow">${t("luck.title")}</h2>
      ${hand.length ? html`<div class="chips">${stacks(hand).map((stack) => chipButton(table, stack))}</div>` : html`<p class="muted">${t("luck.empty")}</p>`}
      ${when(hand.includes(chosen), () => uses(table))} ${offersOf(table, "luck.buy").map((offer) => buyButtons(table, offer))}
    `;
  }

  /** @param {Table} table */
  function onTheTable(table) {
    const { bag, discard, sizes, hands } = table.view.luck;
    const others = Object.keys(sizes).filter((seat) => seat !== table.me?.id);
    /** @param {string} seat */
    const holder = (seat) =>
      html`<span class="tag holder">${table.seatName(seat)} ${hands[seat] ? stacks(hands[seat]).map(smallStack) : html`<b>${sizes[seat]}</b>`}</span>`;
    return html`
      <p class="row">
        ${others.map(holder)} ${when(bag !== null, () => html`<small class="bag">${t("luck.bag", { count: bag })}</small>`)}
        ${when(Object.keys(discard).length, () => html`<small class="discard">${t("luck.discard")} ${Object.entries(discard).map(smallStack)}</small>`)}
      </p>
    `;
  }

  /** @param {Table} table */
  function notices(table) {
    const { "luck.deal": deal, "luck.favours": favours, "luck.bars": bars } = table.view;
    const names = Object.keys(deal.lucky).map((seat) => table.seatName(seat)).join(", ");
    const lines = [
      deal.running.length && (names ? t("luck.choosing", { names }) : t("luck.dealing")),
      bars.banned && t("refusal.tokens_banned"),
      table.view.checks.some(({ id }) => bars.locked.includes(id)) && t("refusal.locked_by_blue"),
      ...Object.entries(favours.asking).map(([seat, feat]) => t("luck.asking", { name: table.seatName(seat), feat })),
    ];
    return lines.filter(Boolean).map((line) => html`<p class="waiting">${line}</p>`);
  }

  return {
    lineStyles: { luck: "aside", "luck.played": "plain" },
    handles: ["luck.play", "luck.buy", ...PROMPTS],

    lineValue: ({ type, data }, name) =>
      type?.startsWith("luck.") &&
      ["colour", "colours"].includes(name) &&
      [data?.[name]].flat().map((colour, at) => html`${at ? ", " : ""}<span class="named-chip">${chip(colour)} ${term(colour)}</span>`),

    situation(table) {
      const { luck } = table.view;
      const prompts = ["start_evening", ...PROMPTS].flatMap((command) => offersOf(table, command));
      const isInPlay = table.view["luck.deal"].served.length || Object.keys(luck.sizes).length || luck.points;
      return html`
        ${when(
          isInPlay,
          () => html`<section class="card luck">${when(table.me?.role !== "spectator", () => ownHand(table))} ${onTheTable(table)}</section>`,
        )}
        ${notices(table)} <div class="offers">${prompts.map((offer) => offerControl(table, offer))}</div>
      `;
    },

    sheet({ view }, { id }) {
      const { lucky = 0, unlucky = 0 } = view["luck.levels"][id] ?? {};
      const labels = [
        lucky && t("luck.lucky", { level: lucky }),
        unlucky && t("luck.unlucky", { level: unlucky }),
        ...Object.entries(view["luck.xp"][id] ?? {}).map(([trait, xp]) => t("luck.xp", { trait: term(trait), xp })),
      ];
      return when(labels.some(Boolean), () => html`<p><small class="eyebrow">${term("luck")}</small>${tags(labels)}</p>`);
    },
  };
}
