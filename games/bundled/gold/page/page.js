// How the gold game looks: the rolls on the table, the danger of what is ticked, and the sheets.

/** @import { Kit, Presenter, Table, Values } from "tablee" */

export const dieSizes = { gold: 6 };

export const words = {
  "gold.against": ["Difficulté {difficulty}", "Difficulty {difficulty}"],
  "gold.opposition": ["Opposition", "Opposition"],
  "gold.margin": ["marge {margin}", "margin {margin}"],
  "gold.undeclared": ["N’a pas encore déclaré ses motivations.", "Has yet to declare motivations."],
  "gold.not_rolled": ["Doit lancer les dés.", "Has to roll."],
  "gold.safe": ["Aucune motivation : pas de danger en plus.", "No motivation: no added danger."],
  "gold.if_failed": ["En cas d’échec :", "On a failure:"],
  "gold.accepting": ["En validant, vous acceptez ce danger.", "By going ahead, you accept this danger."],
  "gold.bare_pool": ["Ces chances ne comptent pas les motivations que l’adversaire déclarera.", "These odds leave out the motivations that the opponent will declare."],
  "gold.threatened": ["En danger :", "In danger:"],
  "gold.gm_confirms": ["Sauf sacrifice, l’arbitre confirme son sort.", "Unless there is a sacrifice, the GM confirms the harm."],
  "gold.offering": ["Sacrifice promis : {loss}", "Sacrifice promised: {loss}"],
  "gold.dangers": ["Dangers de la scène", "The scene’s dangers"],
  "gold.rung.0": ["Une motivation", "One motivation"],
  "gold.rung.1": ["Deux", "Two"],
  "gold.rung.2": ["Trois", "Three"],
};

const CHARACTERISTICS = ["fighting", "physique", "charisma", "mind", "wits"];

/** @param {Kit} kit @returns {Presenter} */
export default function ({ dice, html, keyed, scoreTiles, signed, t, tags, term, verdict, when }) {
  /** @param {Values} danger */
  const named = ({ harm, words }) => html`<strong>${term(harm)}</strong>${words && ` — ${words}`}`;

  /** @param {string} lead @param {Values} danger @param {string} note */
  const dangerBox = (lead, danger, note = "") => html`
    <p class="danger" data-harm=${danger.harm}>${t(lead)} ${named(danger)} ${when(note, () => html`<small>${note}</small>`)}</p>
  `;

  /** One side's dice and outcome. The dice bought by motivations come last, in another colour. @param {Values} side */
  const throwOf = ({ dice: faces, score, outcome, margin }) => html`
    <p class="throw">
      ${keyed(faces, html`${dice(faces.slice(0, score), [], 6)}<span class="motivated">${dice(faces.slice(score), [], 6)}</span>`)}
      ${verdict(outcome)} <small>${t("gold.margin", { margin: margin ? signed(margin) : 0 })}</small>
    </p>
  `;

  /** @param {Table} table @param {Values} roll @param {Values} side @param {number} index */
  function sideOf(table, roll, side, index) {
    const shifts = roll.shifts.flatMap((/** @type {Values} */ shift) => (shift.side === index ? term(shift.effect) : []));
    const declares = side.score === null && table.view["gold.sheets"][side.character]?.motivations.length;
    return html`
      <div class="side">
        <h3>${table.characterName(side.character)} <small>${term(side.characteristic)}</small></h3>
        ${when(side.outcome, () => throwOf(side))}
        ${when(side.motivations.length + shifts.length, () => html`<p>${tags([...side.motivations.map(term), ...shifts])}</p>`)}
        ${when(!side.outcome && roll.sides.length === 1, () => html`<p class="waiting">${t("gold.not_rolled")}</p>`)}
        ${when(declares && roll.sides.length > 1, () => html`<p class="waiting">${t("gold.undeclared")}</p>`)}
        ${when(!side.outcome && side.dangers.length, () => dangerBox("gold.if_failed", side.dangers.at(-1)))}
        ${when(side.threat, () => dangerBox("gold.threatened", side.threat, side.offering ? t("gold.offering", side.offering) : t("gold.gm_confirms")))}
      </div>
    `;
  }

  /** @param {Values} roll */
  const isOver = (roll) => roll.settled && !roll.sides.some((/** @type {Values} */ side) => side.threat);

  /** @param {Table} table @param {Values} roll @param {boolean} givesWay */
  const rollCard = (table, roll, givesWay) => html`
    <section class="card felt roll ${isOver(roll) ? "past" : ""} ${givesWay ? "below-offers" : ""}">
      <small>${roll.difficulty ? t("gold.against", roll) : t("gold.opposition")}${roll.about && ` · ${roll.about}`}</small>
      ${roll.sides.map((/** @type {Values} */ side, /** @type {number} */ index) => sideOf(table, roll, side, index))}
    </section>
  `;

  /** @param {Values} mark */
  const markRow = ({ kind, words, motivation }) => html`
    <li data-kind=${kind}><strong>${term(kind)}</strong>${motivation && ` (${term(motivation)})`}${words && ` — ${words}`}</li>
  `;

  /** The death of this seat's latest character, until she has another. @param {Table} table */
  function deathNotice({ view, me }) {
    const latest = view.characters.filter((each) => each.seat === me?.id && !each.retired).at(-1);
    const death = latest && view["gold.sheets"][latest.id]?.marks.find((/** @type {Values} */ mark) => mark.kind === "death");
    return when(death, () => html`<p class="danger" data-harm="death">${latest?.name} — ${named({ harm: "death", words: death.words })}</p>`);
  }

  return {
    startsOpen: (_, { command }) => command === "gold.attempt",

    status: ({ view }, { id }) => tags(view["gold.sheets"][id]?.marks.map((/** @type {Values} */ mark) => term(mark.kind)) ?? []),

    optionNote({ view }, offer, field, option, args) {
      const score = field === "characteristic" && view["gold.sheets"][offer.args.character ?? args.character]?.scores[option];
      return when(score, () => html`<span class="pool" aria-hidden="true">${Array.from({ length: score }, () => html`<i></i>`)}</span>`);
    },

    lineValue: ({ type, data }, name) => type?.startsWith("gold.") && name === "kept" && dice(data?.kept, [], 6),

    situation(table) {
      /** @type {Values[]} */
      const rolls = table.view["gold.rolls"];
      const own = table.view.characters.filter((each) => each.seat === table.me?.id).map((each) => each.id);
      /** @param {Values} roll */
      const isMine = (roll) => roll.sides.some((/** @type {Values} */ side) => own.includes(side.character));
      const over = rolls.filter(isOver);
      const latest = [over.at(-1), over.filter(isMine).at(-1)];
      const shown = rolls.filter((roll) => !isOver(roll) || latest.includes(roll));
      const isBusy = rolls.some((roll) => isMine(roll) && !isOver(roll));
      // This seat's own roll comes last, next to the form that answers it. Until it is over, the others go below.
      const cards = shown.sort((a, b) => Number(isMine(a)) - Number(isMine(b))).map((roll) => rollCard(table, roll, isBusy && !isMine(roll)));
      return [cards, deathNotice(table)];
    },

    stakes({ view }, { command, fields }, { motivations }) {
      if (!["gold.attempt", "gold.declare", "gold.roll"].includes(command) || !fields?.some((each) => each.name === "motivations")) return "";
      const danger = view["gold.dangers"][motivations.length - 1];
      return html`
        <div aria-live="polite">${danger ? dangerBox("gold.if_failed", danger, t("gold.accepting")) : html`<p class="danger">${t("gold.safe")}</p>`}</div>
        ${when(command === "gold.declare", () => html`<small>${t("gold.bare_pool")}</small>`)}
      `;
    },

    sheet({ view }, { id }) {
      const sheet = view["gold.sheets"][id];
      if (!sheet) return "";
      return html`
        ${scoreTiles(CHARACTERISTICS.map((name) => [term(name), sheet.scores[name]]))}
        ${when(sheet.motivations.length, () => html`<p><small class="eyebrow">${t("field.motivations")}</small>${tags(sheet.motivations.map(term))}</p>`)}
        ${when(sheet.marks.length, () => html`<ul class="items marks">${sheet.marks.map(markRow)}</ul>`)}
      `;
    },

    overview: ({ view }) => html`
      <article class="card ladder">
        <h2>${t("gold.dangers")}</h2>
        <dl>
          ${view["gold.dangers"].map(
            (/** @type {Values} */ danger, /** @type {number} */ index) => html`<dt>${t(`gold.rung.${index}`)}</dt><dd>${named(danger)}</dd>`,
          )}
        </dl>
      </article>
    `,
  };
}
