// How the guild game looks: the trial, the roll on the table, adventurers' sheets and the guild's.

/** @import { Kit, Presenter, Table, Values } from "tablee" */

export const dieSizes = { guild: 6 };

export const words = {
  "guild.preparing": ["La guilde se prépare", "The guild is getting ready"],
  "guild.preparing_hint": ["L’arbitre lance l’aventure quand la guilde et ses aventuriers sont prêts.", "The GM starts the adventure once the guild and its adventurers are ready."],
  "guild.difficulty": ["Difficulté", "Difficulty"],
  "guild.asked": ["Jet demandé à {name}", "A roll is asked of {name}"],
  "guild.proclaimed": ["Ont déclamé la devise : {names}", "Have proclaimed the motto: {names}"],
  "guild.helped_by": ["Avec l’aide de {names}", "With help from {names}"],
  "placeholder.guild.found.name": ["Les Lanternes", "The Lanterns"],
  "placeholder.guild.rename.name": ["Les Lanternes", "The Lanterns"],
  "placeholder.guild.start_trial.name": ["Passer le gué", "Cross the ford"],
  "guild.two_ones": ["Double 1", "Two ones"],
  "guild.redrawn": ["Dés relancés", "Rolled again"],
  "guild.at_least": ["Jet revu : au moins {outcome}", "Revised: at least {outcome}"],
  "guild.at_most": ["Jet revu : au plus {outcome}", "Revised: at most {outcome}"],
  "guild.exactly": ["Jet revu : {outcome}", "Revised: {outcome}"],
  "guild.gm_chooses": ["L’arbitre choisit les conséquences.", "The GM is choosing the consequences."],
  "guild.naming": ["{name} désigne qui joue ensuite.", "{name} names who plays next."],
  "guild.this_turn": ["{amount} ce tour-ci", "{amount} this turn"],
  "guild.next_turn": ["{amount} pour la suivante", "{amount} for the next comrade"],
  "guild.exhausted": ["À bout de forces", "Exhausted"],
  "guild.out": ["Hors de l’aventure", "Out of the adventure"],
  "guild.tokens": ["Jetons de camaraderie : {count}", "Camaraderie tokens: {count}"],
  "guild.used_up": ["épuisé", "used up"],
};

const STEPS = ["no_and", "no", "yes_but", "yes", "yes_and"];

/** @param {Kit} kit @returns {Presenter} */
export default function ({ dice, emblem, find, html, icon, keyed, number, pips, signed, t, tags, term, thingButton, verdict, when }) {
  /** @param {Values} modifier */
  const modifier = ({ source, amount }) => `${term(source)} ${signed(amount)}`;

  /** @param {Table} table @param {Values} trial */
  const trialCard = (table, { id, name, difficulty, rules, note, status }) => html`
    <section class="card trial">
      <div>
        <small class="eyebrow">${term("trial")}</small>
        <h3>${name}</h3>
        ${tags([...rules.map(term), note, status === "out_of_time" && term(status)])}
      </div>
      ${thingButton(table, { id, name }, html`<span class="gauge"><strong>${difficulty}</strong><small>${t("guild.difficulty")}</small></span>`)}
    </section>
  `;

  /** The five outcomes, with the current one highlighted. @param {string} outcome */
  const ladder = (outcome) => html`
    <ol class="steps" aria-hidden="true">${STEPS.map((step) => html`<li data-outcome=${step} class=${step === outcome ? "reached" : ""}>${term(step)}</li>`)}</ol>
  `;

  /** The dice, their bonus and the total. A check decided without dice has none. @param {Values} roll */
  const sum = ({ check, dice: faces, bonus }) =>
    when(faces.length, () => html`${keyed([check, faces], dice(faces, [], 6))} ${when(bonus, () => signed(bonus))} = <strong>${number(faces[0] + faces[1] + bonus)}</strong>`);

  /** Why the outcome is not that of the total. Help has a line of its own. @param {Values} roll */
  const exceptions = ({ dice: faces, redrawn, means, shifts }) => [
    redrawn ? t("guild.redrawn") : faces[0] + faces[1] === 2 && t("guild.two_ones"),
    !faces.length && means !== "dice" && term(means),
    ...shifts.map((/** @type {Values} */ { how, outcome }) => outcome && t(`guild.${how}`, { outcome: term(outcome) })),
  ];

  /** @param {Table} table @param {Values} roll */
  function rollCard(table, roll) {
    const name = table.characterName(roll.character);
    const helpers = roll.helpers.map((/** @type {string} */ id) => table.characterName(id)).join(", ");
    const voices = roll.proclaimed.map((/** @type {string} */ id) => table.seatName(id)).join(", ");
    return html`
      <section class="card felt roll ${roll.holds_turn ? "" : "past"} ${roll.outcome ? "" : "asked"}">
        <h3>${roll.outcome ? name : t("guild.asked", { name })} <small>${roll.about}</small></h3>
        ${when(roll.outcome, () => html`<p class="throw">${sum(roll)} ${verdict(roll.outcome)}</p>`)}
        ${when(roll.outcome && roll.holds_turn, () => ladder(roll.outcome))}
        <p>${tags([roll.group && t("field.group"), ...roll.modifiers.map(modifier), ...exceptions(roll)])}</p>
        ${when(voices && !roll.outcome, () => html`<small>${t("guild.proclaimed", { names: voices })}</small>`)}
        ${when(helpers, () => html`<small>${t("guild.helped_by", { names: helpers })}</small>`)}
        ${when(roll.settled && roll.holds_turn, () => html`<p class="waiting">${t("guild.gm_chooses")}</p>`)}
      </section>
    `;
  }

  /** @param {Values} item */
  function itemRow({ name, kind, uses, condition, dented }) {
    const states = [kind !== "gear" && term(kind), condition !== "ready" && term(condition), dented && term("dented"), uses === 0 && t("guild.used_up")];
    return html`<li class=${condition === "ready" && uses !== 0 ? "" : "muted"}>${icon(kind)} ${name}${uses === null ? "" : ` (×${uses})`} ${tags(states)}</li>`;
  }

  return {
    staleAims: ["trial"],

    lineStyles: {
      "guild.adventure_started": "chapter", "guild.adventure_ended": "chapter", "guild.trial_started": "chapter", "guild.trial_turned": "chapter",
      "guild.consequences_chosen": "tale", "guild.motto_proclaimed": "tale", "guild.decided": "tale", "guild.foregone": "roll", "guild.helped": "roll",
    },

    startsOpen: (_, { command }) => ["guild.help", "guild.ask"].includes(command),

    hasFinished: ({ view }, id) => Boolean(view["guild.party"][id]?.out),

    status: ({ view }, { id, stress }) => when(view["guild.party"][id], () => pips("Stress", stress, 3, "drops")),

    hidesField: ({ command }, field, { stress }) => command.startsWith("guild.") && field === "harm" && !stress,

    situation(table) {
      const { guild, "guild.trial": trial, "guild.roll": roll, "guild.relay": relay, "guild.namer": namer } = table.view;
      if (guild.adventure === null) {
        return html`<section><h2>${t("guild.preparing")}</h2><p class="muted">${t("guild.preparing_hint")}</p></section>`;
      }
      const mine = table.view.characters.filter((each) => each.seat === table.me?.id && !each.retired).at(-1);
      return html`
        <p class="row adventure">
          <em>${guild.adventure}</em>
          ${mine && pips("Stress", mine.stress, 3, "drops")}
          ${tags([
            relay.current && t("guild.this_turn", { amount: signed(relay.current) }),
            relay.next && t("guild.next_turn", { amount: signed(relay.next) }),
          ])}
        </p>
        ${when(["running", "out_of_time"].includes(trial.status), () => trialCard(table, trial))}
        ${when(roll.check, () => rollCard(table, roll))}
        ${when(namer, () => html`<p class="waiting">${t("guild.naming", { name: table.characterName(namer) })}</p>`)}
      `;
    },

    stakes: (_, { stakes }) => when(stakes?.modifiers?.length, () => html`<p>${tags(stakes?.modifiers.map(modifier))}</p>`),

    sheet({ view }, { id, stress }) {
      const sheet = view["guild.party"][id];
      if (!sheet) return "";
      const count = view["guild.camaraderie"].held[id];
      const condition = sheet.out ? t("guild.out") : stress >= 3 && t("guild.exhausted");
      return html`
        <p><em dir="auto">${sheet.concept}</em></p>
        <p class="row">${pips("Stress", stress, 3, "drops")} ${tags([condition, sheet.shielded && t("field.shielded"), count && t("guild.tokens", { count })])}</p>
        <p class="ability">${icon("star")} <strong>${term(sheet.ability)}</strong> <small>${find(`hint.${sheet.ability}`)}</small></p>
        <ul class="items">${sheet.items.map(itemRow)}</ul>
      `;
    },

    overview(table) {
      const { view } = table;
      const { name, motto, entries } = view.guild;
      const count = view["guild.camaraderie"].table;
      /** @param {Values} entry */
      const line = ({ adventure, text }) => html`<li><strong>${adventure}</strong> <span class="words" dir="auto">${text}</span></li>`;
      return when(
        name,
        () => html`
          <article class="card charter">
            <h2>${icon("flag")} ${name}</h2>
            ${emblem(table)}
            <p class="motto"><em dir="auto">${motto}</em></p>
            <ul class="items">${entries.map(line)}</ul>
            <p>${tags([count && t("guild.tokens", { count })])}</p>
          </article>
        `,
      );
    },
  };
}
