// How SAGAS looks: who is in what state, the roll on the table, and the sheets.

/** @import { Character, Kit, Presenter, Table, Values } from "tablee" */

export const dieSizes = { sagas: 20, "sagas.damage_rolled": null };

export const words = {
  "sagas.hp": ["PV", "HP"],
  "sagas.actions": ["Actions", "Actions"],
  "sagas.next_actions": ["Prochain tour", "Next turn"],
  "sagas.reactions": ["Réactions", "Reactions"],
  "sagas.reaction": ["Réaction", "Reaction"],
  "sagas.cost": ["Coût {cost}", "Cost {cost}"],
  "sagas.heals": ["Soigne {dice}", "Heals {dice}"],
  "sagas.area": ["Zone {area}", "Area {area}"],
  "sagas.caught": ["Touche aussi : {names}", "Also strikes: {names}"],
  "sagas.targets": ["{count} cibles", "{count} targets"],
  "placeholder.sagas.write_power.healing": ["1d8+INT", "1d8+INT"],
  "sagas.paid": ["Déjà payé : {paid}", "Already paid: {paid}"],
  "sagas.initiative": ["Initiative", "Initiative"],
  "sagas.hidden": ["Caché", "Hidden"],
  "sagas.turns": ["tours : {turns}", "turns: {turns}"],
  "sagas.to_beat": ["à battre : {mark}", "to beat: {mark}"],
  "sagas.difficulty": ["difficulté {mark}", "difficulty {mark}"],
  "sagas.preparing": ["{name} : {paid}/{cost}", "{name}: {paid}/{cost}"],
  "sagas.owing": ["Initiative attendue : {names}", "Initiative awaited: {names}"],
  "sagas.heroic": ["Tour Héroïque : {names}", "Heroic Turn: {names}"],
  "sagas.heroic_to_come": ["Tour Héroïque à venir : {names}", "Heroic Turn to come: {names}"],
  "sagas.question": ["{name} analyse : {question}", "{name} analyses: {question}"],
  "sagas.not_rolled": ["doit lancer", "has to roll"],
  "sagas.parried": ["Parade : Armure {armour}", "Parried: Armour {armour}"],
  "sagas.lost": ["PV perdus : {lost}", "HP lost: {lost}"],
  "sagas.revised": ["Jet revu : {cause}", "Revised: {cause}"],
  "sagas.done": ["Tour fini", "Turn over"],
  "sagas.open": ["Les dégâts ne sont pas encore subis.", "The damage has not landed yet."],
  "sagas.plain": ["Jet", "Check"],
  "sagas.opposition": ["Opposition", "Opposition"],
  "sagas.escape": ["Se libérer", "Breaking free"],
};

/** @param {Kit} kit @returns {Presenter} */
export default function ({ dice, find, html, icon, keyed, longText, number, pips, scoreTiles, sheetNumber, signed, t, tags, term, verdict, when }) {
  /** @param {Table} table @param {string[]} ids */
  const namesOf = (table, ids) => ids.map((id) => table.characterName(id)).join(", ");

  /** @param {Table} table @param {Values} condition */
  function conditionTag(table, { kind, source, turns, damage_type: only, to_beat: mark }) {
    const details = [only && term(only), source && table.characterName(source), turns && t("sagas.turns", { turns }), mark !== null && t("sagas.to_beat", { mark })];
    const detail = details.filter(Boolean).join(", ");
    return html`<span class="tag condition" title=${find(`hint.${kind}`)}><b>${term(kind)}</b>${detail && ` (${detail})`}</span> `;
  }

  /** @param {Table} table @param {Character} character */
  function states(table, { id, seat }) {
    const { numbers, conditions, hidden, aided } = table.view["sagas.sheets"][id];
    const preparing = table.view["sagas.budgets"][id]?.preparing;
    return [
      tags([
        !numbers.hp && term(seat ? "dying" : "out"),
        hidden && t("sagas.hidden"),
        aided && term("aided"),
        preparing && t("sagas.preparing", { ...preparing, name: term(preparing.name) }),
      ]),
      conditions.map((/** @type {Values} */ each) => conditionTag(table, each)),
    ];
  }

  /** @param {Values} numbers */
  const health = ({ hp, max_hp: most }) => html`
    <span class="health"><span class="life ${3 * hp <= most ? "low" : ""}"><i .style=${`width: ${(100 * hp) / most}%`}></i></span> ${hp}/${most} ${t("sagas.hp")}</span>
  `;

  /** @param {Table} table @param {string} id */
  function budgetOf({ view }, id) {
    const budget = view["sagas.budgets"][id];
    if (!budget) return "";
    const up = view.turns.active.includes(id);
    if (up && budget.finished) return tags([t("sagas.done")]);
    const actions = pips(t(up ? "sagas.actions" : "sagas.next_actions"), budget.actions, Math.max(3, budget.allowance), "gems");
    return html`<span class="row budget">${actions} ${when(!up, () => pips(t("sagas.reactions"), budget.reactions, 3))}</span>`;
  }

  /** Whether this seat can attack now. On a phone, nothing may then push that button off the screen. @param {Table} table */
  const canAttack = ({ view }) => view.offers.some(({ command, blocked, override }) => command === "sagas.attack" && !blocked && !override);

  /** Why a result is not what its dice gave. @param {Table} table @param {string} key a character, or "damage" @returns {string[]} */
  const revisions = ({ view }, key) => (view["sagas.revisions"][key] ?? []).map((/** @type {string} */ cause) => t("sagas.revised", { cause: term(cause) }));

  /** @param {Table} table @param {Values} contest */
  function contestCard(table, { kind, sides, about, difficulty, power, hold, outcome, settled }) {
    const mark = hold ? t("sagas.to_beat", { mark: hold.to_beat }) : difficulty && t("sagas.difficulty", { mark: difficulty });
    /** @param {Values} side @param {number} at */
    function line({ character, characteristic, bonus, reasons, granted, faces, face, total }, at) {
      const dropped = [...faces.keys()].filter((index) => index !== faces.indexOf(face));
      const replaced = when(face + bonus !== total, () => html`<s>${number(face + bonus)}</s>`);
      const result = () => html`${keyed(faces, dice(faces, dropped, 20))} → ${replaced} <strong>${number(total)}</strong> ${when(outcome && !at, () => verdict(outcome))}`;
      return html`
        <p class="throw contender">
          <span><b dir="auto">${table.characterName(character)}</b> <small>${characteristic} ${signed(bonus)}</small></span>
          ${faces.length ? result() : html`<span class="waiting">${t("sagas.not_rolled")}</span>`}
          ${tags([...(faces.length ? reasons : [granted]).map((/** @type {string} */ each) => each && term(each)), ...revisions(table, character)])}
        </p>
      `;
    }
    return html`
      <section class="card felt roll ${settled ? "past" : ""} ${settled && canAttack(table) && innerWidth < 1000 ? "below-offers" : ""}">
        <h3>${power ? term(power.name) : t(`sagas.${kind}`)} <small>${[mark, about].filter(Boolean).join(" · ")}</small></h3>
        ${sides.map(line)}
      </section>
    `;
  }

  /** @param {Table} table @param {Values} group */
  function groupCard(table, { asked: { characters, characteristic, difficulty, about }, answers, waiting }) {
    /** @param {string} id */
    function line(id) {
      const { total, outcome } = answers[id] ?? {};
      const result = outcome ? html`<span>${number(total)} ${verdict(outcome)}</span>` : html`<span class="waiting">${t("sagas.not_rolled")}</span>`;
      return when(outcome || waiting.includes(id), () => html`<li><b dir="auto">${table.characterName(id)}</b> ${result}</li>`);
    }
    return html`
      <section class="card felt roll group-roll ${canAttack(table) ? "below-offers" : ""}">
        <h3>${t("field.group")} <small>${[characteristic, t("sagas.difficulty", { mark: difficulty }), about].filter(Boolean).join(" · ")}</small></h3>
        <ul>${characters.map(line)}</ul>
      </section>
    `;
  }

  /** @param {Table} table @param {Values} attack */
  function attackCard(table, { character, target, power, reasons, faces, throws, dropped, amount, armour, lost }) {
    const notes = [...reasons.map(term), ...revisions(table, "damage"), armour !== null && t("sagas.parried", { armour }), lost !== null && t("sagas.lost", { lost })];
    const givesWay = canAttack(table) && !table.view.turns.active.includes(character);
    return html`
      <section class="card felt roll ${lost === null ? "" : "past"} ${givesWay ? "below-offers" : ""}">
        <h3 dir="auto">${table.characterName(character)} → ${table.characterName(target)} <small>${power.name}, ${power.damage}</small></h3>
        ${when(faces.length, () => html`<p class="throw">${keyed(faces, dice(faces, dropped, Number(power.damage.match(/d(\d+)/i)?.[1])))} ${power.damage.match(/[-+].*/)?.[0].replace("-", "−")} = <strong>${amount}</strong> ${tags(notes)}</p>`)}
        ${when(throws.length && !faces.length, () => html`<p class="throw"><strong>${amount}</strong> ${tags(notes)}</p>`)}
        ${when(throws.length && lost === null, () => html`<small>${t("sagas.open")}</small>`)}
      </section>
    `;
  }

  /** @param {Values} power */
  const powerTags = ({ cost, range, damage, adds, damage_type: type, characteristic, against, condition, turns, reaction, healing, most_targets: count, area }) =>
    tags([
      reaction && t("sagas.reaction"),
      t("sagas.cost", { cost }),
      term(range),
      [damage && adds ? `${damage}+${adds}` : damage, type && term(type)].filter(Boolean).join(" "),
      healing && t("sagas.heals", { dice: adds ? `${healing}+${adds}` : healing }),
      area && t("sagas.area", { area }),
      count > 1 && t("sagas.targets", { count }),
      characteristic && `${characteristic} / ${against}`,
      condition && term(condition) + (turns ? ` (${t("sagas.turns", { turns })})` : ""),
    ]);

  return {
    lineStyles: { "sagas.fight_started": "chapter", "sagas.fight_ended": "chapter" },

    // Not beside a roll that she is asked for, whose button it could be taken for.
    startsOpen: ({ view, me }, { command }) =>
      command === "sagas.attempt" && me?.role === "player" && !view.turns.active.length && !view.offers.some((each) => each.command === "sagas.roll_in_group"),

    staleAims: ["group"],

    usualCamp: "enemy",

    status: (table, character) => [health(table.view["sagas.sheets"][character.id].numbers), states(table, character)],

    hasFinished: ({ view }, id) => Boolean(view["sagas.budgets"][id]?.finished),

    optionNote({ view }, offer, field, option) {
      const { "sagas.sheets": sheets } = view;
      const bonus = field === "characteristic" ? sheets[offer.args.character]?.numbers.characteristics[option] : undefined;
      const hp = field === "target" ? sheets[option]?.numbers.hp : undefined;
      if (typeof bonus === "number") return html`<b aria-hidden="true">${signed(bonus)}</b>`;
      return when(hp !== undefined, () => html`<small aria-hidden="true">${hp} ${t("sagas.hp")}</small>`);
    },

    situation(table) {
      const { "sagas.fight": fight, "sagas.contest": contest, "sagas.attack": attack, "sagas.group": group, turns } = table.view;
      const cast = table.view.characters.filter((each) => !each.retired);
      const bands = [
        ...(turns.active.length > 1 ? [t("sagas.heroic", { names: namesOf(table, turns.active) })] : []),
        ...fight.bands.map((/** @type {string[]} */ band) => t("sagas.heroic_to_come", { names: namesOf(table, band) })),
      ];
      const questions = Object.entries(table.view["sagas.questions"]);
      const acting = cast.find((each) => each.seat === table.me?.id) ?? cast.find((each) => turns.active.includes(each.id));
      return html`
        ${when(acting && turns.round, () => acting && html`<p class="row"><b dir="auto">${acting.name}</b> ${health(table.view["sagas.sheets"][acting.id].numbers)} ${states(table, acting)} ${budgetOf(table, acting.id)}</p>`)}
        ${when(fight.owing.length, () => html`<p class="waiting">${t("sagas.owing", { names: namesOf(table, fight.owing) })}</p>`)}
        ${when(bands.length, () => html`<p>${tags(bands)}</p>`)}
        ${questions.map(([id, question]) => html`<p class="waiting">${t("sagas.question", { name: table.characterName(id), question })}</p>`)}
        ${when(group, () => groupCard(table, group))} ${when(contest && !(contest.settled && group?.answers[contest.sides[0].character]?.check === contest.check), () => contestCard(table, contest))}
        ${when(attack, () => attackCard(table, attack))}
      `;
    },

    // A place is chosen on the map.
    hidesField: ({ command, fields }, field) => ["sagas.move", "sagas.jump"].includes(command) && ["x", "y"].includes(field) && fields?.[0].name === "towards",

    onMap({ view }, token) {
      const aimed = view.offers.filter(({ blocked, stakes }) => !blocked && stakes?.caught?.[token?.character]);
      return token && { areas: aimed.map(({ stakes }) => ({ x: token.x, y: token.y, size: token.size, cells: stakes?.area })) };
    },

    stakes(table, { command, stakes }, { target }) {
      if (!command.startsWith("sagas.") || !stakes) return "";
      const { view } = table;
      const caught = stakes.caught?.[target]?.length && t("sagas.caught", { names: namesOf(table, stakes.caught[target]) });
      if (!stakes.power) return when(stakes.healing || caught, () => html`<p>${tags([stakes.healing && t("sagas.heals", { dice: stakes.healing }), caught])}</p>`);
      const reasons = stakes.targets?.[target]?.reasons ?? [];
      const budgets = /** @type {Values[]} */ (Object.values(view["sagas.budgets"]));
      const begun = budgets.find(({ preparing }) => preparing?.what === stakes.power.id)?.preparing;
      return html`<p>${powerTags({ ...stakes.power, area: stakes.area })} ${tags([caught, begun && t("sagas.paid", begun), ...reasons.map(term)])}</p>`;
    },

    sheet(table, character) {
      const { numbers, powers, conditions } = table.view["sagas.sheets"][character.id];
      const { level = 1, experience = 0, inventory = [], biography = 0, powers: extras = {} } = table.view["sagas.profiles"]?.[character.id] ?? {};
      /** @param {Values} power */
      const powerLine = (power) => html`
        <li>
          ${icon(power.damage ? "sword" : "star")} <b dir="auto">${power.name}</b> ${powerTags({ ...power, ...extras[power.id] })}
          ${longText(table, character.id, power.id, t("field.description"), extras[power.id]?.description)}
        </li>
      `;
      const carried = inventory.map((/** @type {Values} */ { name, count }) => (count === 1 ? name : `${name} ×${count}`));
      // Spell out each condition, since a phone shows no tooltip.
      const kinds = /** @type {Set<string>} */ (new Set(conditions.map((/** @type {Values} */ each) => each.kind)));
      return html`
        <p class="row">${sheetNumber("hp", health(numbers))} ${states(table, character)}</p>
        ${[...kinds].map((kind) => html`<p><small><b>${term(kind)}</b> — ${find(`hint.${kind}`)}</small></p>`)}
        ${budgetOf(table, character.id)}
        ${scoreTiles(Object.entries(numbers.characteristics).map(([name, bonus]) => [name, bonus && signed(bonus)]))}
        <p>
          ${tags([
            (character.seat || level > 1) && sheetNumber("level", `${t("field.level")} ${level}`),
            character.seat && sheetNumber("experience", `${t("field.experience")} ${experience}`),
            sheetNumber("armour", `${t("field.armour")} ${numbers.armour}`),
            sheetNumber("initiative", `${t("sagas.initiative")} ${signed(numbers.initiative)}`),
            character.seat && sheetNumber("inspiration", `${t("field.inspiration")} ${numbers.inspiration}`),
          ])}
        </p>
        <ul class="items">${powers.map(powerLine)}</ul>
        ${when(carried.length, () => html`<p><small>${t("field.inventory")}</small> ${tags(carried)}</p>`)}
        ${longText(table, character.id, "biography", t("field.biography"), biography)}
      `;
    },
  };
}
