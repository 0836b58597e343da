// How a table looks whose rules are a definition, or that has none yet: the dice tray, a definition's rolls, and its sheets.
// A game's page is one module, so each of the three is a function here.

/** @import { Entry, Field, Kit, Offer, Presenter, Table, Values } from "tablee" */

export const dieSizes = { custom: null };

export const words = {
  "free.tray": ["Piste de dés", "Dice tray"],
  "free.roll": ["Lancer {formula}", "Roll {formula}"],
  "free.again": ["Relancer {formula}", "Roll {formula} again"],
  "free.pick": ["Touchez les dés à lancer", "Tap the dice to roll"],
  "free.secret": ["Jet secret", "Secret roll"],
  "free.struck": ["Jet annulé", "Roll undone"],
  "free.clear": ["Vider", "Clear"],
  "field.tray.bonus": ["Modificateur", "Modifier"],
  "field.tray.mode": ["Qui voit le jet", "Who sees the roll"],
  "custom.build": ["Créer les règles du jeu", "Build the game’s rules"],
  "custom.build_about": ["Des fiches et des jets à votre façon, sans programmer.", "Sheets and rolls of your own, with no code."],
  "custom.rebuild": ["Modifier les règles du jeu", "Edit the game’s rules"],
  "custom.group": ["Le groupe", "The group"],
  "custom.conditions": ["États", "Conditions"],
  "custom.thrown": ["dés lancés :", "dice thrown:"],
  "custom.amount": ["De combien", "By how much"],
  "custom.subtract": ["Retirer", "Subtract"],
  "custom.add": ["Ajouter", "Add"],
  "custom.change": ["Modifier", "Edit"],
  "custom.save": ["Enregistrer", "Save"],
  "custom.mean": ["De {least} à {most}, {mean} en moyenne", "From {least} to {most}, {mean} on average"],
  "custom.odds_too_costly": ["Trop de cas pour calculer les chances exactes.", "Too many cases to work out exact odds."],
  "custom.odds_secret": ["Les chances dépendent d’une fiche secrète.", "The odds depend on a secret sheet."],
};

/** The free table's commands that come before the tray, where a phone shows them at once. */
const ABOVE_TRAY = ["free.roll_initiative", "free.roll_for_npcs", "free.start_turns", "free.end_turn", "free.next_turn", "free.make_character"];
const FORM = "tray";
const KINDS = [4, 6, 8, 10, 12, 20, 100, "F"];
/** @type {Field} */
const BONUS = { kind: "number", name: "bonus", least: -99, most: 99, default: 0 };

/** The rolls of the latest command that made any, even if this seat may not see them or they were undone. @param {Table} table */
function latestRolls({ entries }) {
  const last = entries.findLast(({ type, mark }) => (type ? type === "rolled" : mark?.next));
  if (!last) return [];
  const rolls = last.step ? entries.filter(({ seq, step = seq, type }) => type === "rolled" && step === last.step) : [last];
  return rolls.map((roll) => entries.findLast(({ revealed }) => revealed?.seq === roll.seq)?.revealed ?? roll);
}

/** A tray to pick dice from, and the latest free roll. @param {Kit} kit */
function freeRolls({ audienceNote, dice, drawFields, html, icon, keyed, number, signed, t, verdict, when }) {
  /** @param {Table} table @param {Offer} offer */
  function tray(table, offer) {
    const draft = table.drafts.of(FORM);
    const { pool = {}, mode = "public", last = "" } = draft;
    const bonus = Math.trunc(Number(draft.bonus)) || 0;
    const picked = KINDS.filter((sides) => pool[sides]).map((sides) => `${pool[sides]}d${sides}`).join("+");
    const formula = picked ? picked + (bonus ? signed(bonus) : "") : last;
    /** @param {string} name @param {unknown} value */
    const set = (name, value) => (table.drafts.set(FORM, name, value), table.changed());
    const clear = () => (set("pool", {}), set("bonus", 0));
    /** @param {Event} event */
    async function roll(event) {
      event.preventDefault();
      set("last", formula);
      clear();
      const refusal = await table.send(offer, { expr: formula, mode }, { rolls: true });
      if (refusal) table.warn(refusal.message);
    }
    /** @param {number | string} sides */
    const button = (sides) => html`
      <button type="button" data-repeats @click=${() => set("pool", { ...pool, [sides]: (pool[sides] ?? 0) + 1 })}>
        <span aria-hidden="true">${dice([sides === "F" ? 1 : Number(sides)], [], sides)}</span><small>d${sides}</small> ${when(pool[sides], () => html`<b class="count">×${pool[sides]}</b>`)}
      </button>
    `;
    const modes = offer.fields?.filter(({ name }) => name === "mode") ?? [];
    return html`
      <form class="card" aria-label=${t("free.tray")} @submit=${roll}>
        <div class="tray">${KINDS.map(button)}</div>
        ${drawFields(FORM, [BONUS], draft, set)} ${drawFields(FORM, modes, draft, set, { compact: true })}
        <div class="offers">
          ${when(picked, () => html`<button type="button" @click=${clear}>${t("free.clear")}</button>`)}
          <div class="offer"><button class="primary" ?data-repeats=${!picked} ?disabled=${!formula}>${t(picked ? "free.roll" : last ? "free.again" : "free.pick", { formula })}</button></div>
        </div>
      </form>
    `;
  }

  /** @param {Entry} roll */
  const formulaOf = ({ data: { expr, typed, label } = {} }) => html`<small>${typed ?? expr}${label && ` · ${label}`}</small>`;

  /** @param {Entry} roll */
  const throwOf = ({ seq, sides, data: { dice: faces, dropped, total, compared, verdict: outcome } = {} }) =>
    html`<p class="throw">${keyed(seq, dice(faces, dropped, sides))}<strong class="total">${number(compared ?? total)}</strong>${outcome && verdict(outcome)}</p>`;

  /** @param {Table} table */
  function rollCard(table) {
    const [first, ...others] = latestRolls(table);
    if (!first) return "";
    const roller = first.by ?? first.mark?.lane.split("/")[0] ?? "";
    function result() {
      if (table.struck.has(first.seq)) return html`<p class="no-dice">${icon("undo")} ${t("free.struck")}</p>`;
      if (!first.type) return html`<p class="no-dice">${icon("lock")} ${t("free.secret")}</p>`;
      return [throwOf(first), others.map((roll) => [formulaOf(roll), throwOf(roll)])];
    }
    return html`
      <section class="card felt roll">
        <h2 dir="auto">${table.seatName(roller)} ${formulaOf(first)}</h2>
        ${audienceNote(table, first.to)} ${result()}
      </section>
    `;
  }

  return { tray, rollCard };
}

const RESULTS = ["custom.rolled", "custom.rolled_on", "custom.resolved"];
/** By grade, the outcome whose colour the page gives it. @type {Values} */
const TONES = { fumble: "critical_failure", failure: "failure", partial: "tie", success: "success", critical: "critical_success" };
const ODDS_DELAY_MS = 150;
const MOST_ODDS_KEPT = 200;

/** What a command's throws come to, or null unless they are those that its kinds of dice call for. The twin of `Kind.thrown`. @param {[number, Values][]} counted @param {Entry[]} throws */
function diceFrom(counted, throws) {
  const faces = throws.flatMap(({ data, sides = [] }) => sides.map((size, at) => [size, data?.dice[at]]));
  if (!counted.every(([count]) => count > 0 && count <= faces.length)) return null;
  let [taken, fits] = [0, true];
  /** @param {Values} kind @returns {Values} */
  function next({ group, size, faces: own = [] }) {
    const [sides, face] = faces[taken++] ?? [];
    fits &&= (sides === "F" ? 3 : sides) === size;
    const [value, symbols] = own[sides === "F" ? face + 1 : face - 1] ?? [face, []];
    return { group, sides: size, value, symbols };
  }
  const kinds = counted.flatMap(([count, kind]) => Array.from({ length: count }, () => kind));
  const made = kinds.map(next).flatMap((first, at) => {
    const { rerolls, explodes, times, adds_die: addsDie } = kinds[at];
    const dice = [first.value <= (rerolls ?? -Infinity) ? next(kinds[at]) : first];
    while (fits && dice[dice.length - 1].value >= (explodes ?? Infinity) && dice.length <= times) dice.push(next(kinds[at]));
    return addsDie ? dice : [{ ...first, value: dice.reduce((sum, { value }) => sum + value, 0), symbols: dice.flatMap(({ symbols }) => symbols) }];
  });
  return fits && taken === faces.length ? made : null;
}

/** @param {Values[]} dice */
const inAnyOrder = (dice) => String(dice.map(({ group, sides, value, symbols = [] }) => JSON.stringify([group, sides, value, symbols])).sort());

/** Whether a result's dice are what was staked makes of the faces that were thrown. @param {Entry} line @param {Entry[]} earlier */
export function tellsTruly(line, earlier) {
  const { type = "", data = {}, sides } = line;
  if (!RESULTS.includes(type) || !sides?.length) return true;
  // While more dice are to come, a line shows the faces alone.
  if (!data.shown) return [data.faces, data.total, data.verdict].every((each) => (each ?? null) === null);
  const events = [...earlier.filter(({ seq }) => seq < line.seq), line];
  const isThrow = (/** @type {Entry} */ each) => RESULTS.includes(each.type ?? "") && each.sides?.length;
  const { kinds = [], staying = [], fallback = [] } = events.slice(0, events.findIndex(isThrow)).findLast((each) => each.type === "custom.staked")?.data ?? {};
  const made = diceFrom(kinds, events.filter(isThrow));
  return Boolean(made && [[...staying, ...made], fallback].some((dice) => dice.length && inAnyOrder(dice) === inAnyOrder(data.shown)));
}

/** @param {Table} table @param {string} command @param {Values} aim */
const offersFor = ({ view }, command, aim = {}) =>
  (view.offers ?? []).filter((offer) => offer.command === command && Object.keys(aim).every((name) => offer.args[name] === aim[name]));

/** @param {Table} table */
const latestResult = ({ entries, struck }) => entries.findLast(({ seq, type = "", data }) => RESULTS.includes(type) && data?.shown && !struck.has(seq));

/** A definition's rolls: their dice, their results and their odds. @param {Kit} kit */
function definedRolls({ audienceNote, dice, html, keyed, number, t, tags, when }) {
  const language = document.documentElement.lang || undefined;
  const percent = new Intl.NumberFormat(language, { style: "percent", maximumFractionDigits: 1 });
  /** The names of groups of dice, by roll and id, from the layouts seen so far. @type {Map<string, string>} */
  const groupNames = new Map();
  /** The server's answers, by question. @type {Map<string, Values | undefined>} */
  const answers = new Map();
  /** What each form shows until its next answer comes, so that its button stays in place. @type {Map<string, Values>} */
  const lastShown = new Map();
  /** @type {Map<string, number>} */
  const timers = new Map();

  /** @param {Values} layout */
  function learn({ rolls }) {
    for (const roll of rolls) for (const { id, name } of roll.dice) groupNames.set(`${roll.name} ${id}`, name);
  }

  /** The dice as they lie, by group. @param {Values} result @param {Entry["sides"]} thrown */
  function lying({ name, shown }, thrown = []) {
    const groups = [...new Set(shown.map((/** @type {Values} */ each) => each.group))];
    return groups.map((group) => {
      /** @type {Values[]} */
      const own = shown.filter((/** @type {Values} */ each) => each.group === group);
      const isFudge = own.every(({ sides, value }) => sides === 3 && Math.abs(value) < 2) && (thrown.includes("F") || own.some(({ value }) => value < 1));
      /** @param {Values} die */
      const draw = ({ value, sides, symbols = [], kept = true }) =>
        symbols.length
          ? html`<span class="tag symbols ${kept ? "" : "dropped"}">${[...(value ? [number(value)] : []), ...symbols].join(" + ")}</span> `
          : dice([value], kept ? [] : [0], isFudge ? "F" : sides);
      return html`${when(groups.length > 1, () => html`<small>${groupNames.get(`${name} ${group}`)}</small> `)}${own.map(draw)}`;
    });
  }

  /** A proof is about the dice that were thrown, so those are shown too wherever the rules made other faces of them. @param {Entry} entry */
  function faces({ data = {}, sides }) {
    const isSame = !data.dice?.length || data.dice.join() === data.shown.map((/** @type {Values} */ each) => (each.symbols?.length ? "" : each.value)).join();
    return html`${lying(data, sides)}${when(!isSame, () => html`<small class="thrown">(${t("custom.thrown")} ${dice(data.dice, [], sides)})</small>`)}`;
  }

  /** @param {Values} result */
  const verdict = ({ verdict: name, grade }) => when(name, () => html`<strong class="verdict" data-outcome=${TONES[grade] ?? ""}>${name}</strong>`);

  /** @param {unknown} title @param {Values} result @param {unknown} key the dice tumble when it changes @param {Entry["sides"]} [sides] */
  const card = (title, result, key, sides) => html`
    <section class="card felt roll">
      <h2 dir="auto">${title} <small>${[result.name, ...(result.told ?? []), result.about].filter(Boolean).join(" · ")}</small></h2>
      <p class="throw">${keyed(key, lying(result, sides))}${when(typeof result.total === "number", () => html`<strong class="total">${number(result.total)}</strong>`)}${verdict(result)}</p>
      ${when(result.notes?.length, () => html`<p>${tags(result.notes)}</p>`)}
    </section>
  `;

  /** @param {Table} table @param {Entry} entry */
  const resultCard = (table, { seq, to, sides, data = {} }) => [card(table.characterName(data.character), data, seq, sides), audienceNote(table, to)];

  /** Chances as a bar, or for a roll with no outcomes, its range and its mean. @param {Values | null} odds as a trial gives them */
  function chances(odds) {
    if (!odds) return html`<small>${t("custom.odds_too_costly")}</small>`;
    const { outcomes, flags, totals } = /** @type {Record<string, Values[]>} */ (odds);
    /** @param {Values} each */
    const line = ({ name, grade, chance, exact }) => html`<li title=${exact} data-outcome=${TONES[grade] ?? ""}><small>${name}</small> <b>${percent.format(chance)}</b></li>`;
    // Set as a property: the content security policy forbids style attributes.
    const bar = outcomes.map(({ grade, chance }) => html`<i data-outcome=${TONES[grade] ?? ""} ?hidden=${!chance} .style=${`flex: ${100 * chance}`}></i>`);
    function range() {
      const mean = totals.reduce((sum, { total, chance }) => sum + total * chance, 0).toLocaleString(language, { maximumFractionDigits: 1 });
      const all = totals.map(({ total }) => total);
      return html`<li>${t("custom.mean", { least: number(Math.min(...all)), most: number(Math.max(...all)), mean: mean.replace("-", "−") })}</li>`;
    }
    return html`
      <div class="odds">
        ${when(outcomes.length, () => html`<div class="bar">${bar}</div>`)}
        <ul aria-label=${t("page.odds")}>${outcomes.length ? outcomes.map(line) : when(totals.length, range)}${flags.map(line)}</ul>
      </div>
    `;
  }

  /** The odds of a form as it is filled in, which the server works out on request. @param {Table} table @param {Offer} offer @param {Values} args */
  function oddsOf(table, offer, args) {
    // Her words do not bear on the odds, so typing them asks nothing again.
    const body = JSON.stringify({ command: offer.command, args: { ...offer.args, ...args, about: undefined, reason: offer.override ? "?" : undefined } });
    const [form, key] = [JSON.stringify([offer.args, Object.keys(args).filter((name) => name !== "about")]), `${table.entries.findLast(({ type }) => type !== "said")?.seq} ${body}`];
    async function ask() {
      if (answers.size > MOST_ODDS_KEPT) answers.clear(), lastShown.clear();
      answers.set(key, undefined);
      const headers = { authorization: `Bearer ${table.admission.token}` };
      answers.set(key, await fetch("api/odds", { method: "POST", headers, body }).then((response) => response.json()).catch(() => ({})));
      table.changed();
    }
    clearTimeout(timers.get(form));
    if (!answers.has(key)) timers.set(form, setTimeout(ask, ODDS_DELAY_MS));
    const answer = answers.get(key);
    if (answer) lastShown.set(form, answer);
    const { odds, code } = lastShown.get(form) ?? {};
    function draw() {
      /** @type {Values[]} */
      const known = table.view["custom.layout"].rolls.find((/** @type {Values} */ each) => each.id === offer.args.roll)?.outcomes ?? [];
      /** @type {Values[]} */
      const own = odds.filter((/** @type {Values} */ each) => !each.beside);
      return chances({
        outcomes: known.flatMap(({ id, grade }) => own.filter((each) => each.id === id).map((each) => ({ ...each, grade }))),
        totals: known.length ? [] : own.map(({ id, chance }) => ({ total: Number(id), chance })),
        flags: odds.filter((/** @type {Values} */ each) => each.beside),
      });
    }
    const why = when(["odds_too_costly", "odds_secret"].includes(code), () => html`<small>${t(`custom.${code}`)}</small>`);
    return html`<div class="asked-odds" aria-busy=${!answer}>${odds ? draw() : why}</div>`;
  }

  return { learn, faces, verdict, card, resultCard, chances, oddsOf };
}

const TILES = ["number", "formula", "die", "choice"];
const GAUGES = ["gauge", "track"];
const MOST_PIPS = 12;

/** @param {Table} table @param {string} id a character's, or "group" @returns {Values | undefined} */
const sheetAt = ({ view }, id) => (id === "group" ? view["custom.group"] : view["custom.sheets"]?.[id]);

/** A field of a sheet as that of a form. The server fills in what is left empty. @param {Values} field @param {boolean} isColumn @returns {Field & { label?: string }} */
function formField({ id: name, name: label, kind, min, options, columns = [] }, isColumn = false) {
  if (kind === "list") return { kind: "rows", name, label, most: 50, fields: [{ kind: "text", name: "name" }, ...columns.map((/** @type {Values} */ each) => formField(each, true))] };
  if (kind === "choice") return { kind, name, label, optional: isColumn, options: options.map((/** @type {Values} */ each) => ({ value: each.id, label: each.name })) };
  return { kind: kind === "text" ? kind : kind === "tick" ? "flag" : "number", name, label, least: min, lines: !isColumn, optional: kind !== "tick" };
}

/** A definition's sheets. A tap on a value opens what can be done with it, just below. @param {Kit} kit @param {ReturnType<typeof definedRolls>} rolls */
function definedSheets({ drawFields, html, number, offerControl, signed, submitOffer, t, when }, rolls) {
  /** The value that was tapped. `after` is the last event before its roll was sent. @type {{ id: string, field: string, row?: string, after?: number, unfolded: Map<string, boolean> } | undefined} */
  let tapped;

  /** @param {Values} field @param {any} value @returns {string} */
  function inWords({ kind, options, signed: isSigned }, value) {
    if (kind === "choice") return options.find((/** @type {Values} */ each) => each.id === value)?.name ?? "—";
    if (kind === "die") return value > 0 ? `d${value}` : "—";
    return typeof value === "number" ? (isSigned ? signed : number)(value) : value === true ? "✓" : value || "";
  }

  /** @param {Table} table @param {Offer} offer @param {Values} args */
  async function send(table, offer, args) {
    const refusal = await table.send(offer, args);
    if (refusal) table.warn(refusal.message);
    return !refusal;
  }

  /** The offer that changes a field, if this seat may. @param {Table} table @param {string} id @param {Values} field */
  function changeOf(table, id, field) {
    if (["text", "choice", "list"].includes(field.kind)) return field.for_players || table.me?.role === "gm" ? offersFor(table, "custom.edit", { character: id })[0] : undefined;
    const offers = ["custom.adjust", "custom.mark"].flatMap((command) => offersFor(table, command, { character: id }));
    return offers.find(({ fields }) => fields?.[0].options?.some(({ value }) => value === field.id));
  }

  /** The rolls that a value can make, each with the answer that the tap gives. @param {Table} table @param {string} id @param {Values} field @param {string} [row] */
  function rollsOf(table, id, field, row) {
    const value = row === undefined ? field.id : `${field.id}.${row}`;
    /** @type {Values[]} */
    const taps = field.kind === "list" && row === undefined ? [] : (field.rolls ?? []);
    const found = taps.flatMap(({ roll, ask }) => {
      // A roll that she is called on to make comes before a new one.
      const offers = ["custom.answer", "custom.roll"].flatMap((command) => offersFor(table, command, { character: id, roll }));
      const offer = offers.find(({ blocked, fields }) => !blocked && (!ask || fields?.some(({ name }) => name === ask)));
      const question = offer?.fields?.find(({ name }) => name === ask);
      return offer ? [{ roll, offer, question, value }] : [];
    });
    return [...new Map(found.map((each) => [each.roll, each])).values()];
  }

  /** @param {Table} table @param {ReturnType<typeof rollsOf>[number]} roll */
  function presetOf(table, { question, value }) {
    const [own, after] = [tapped, table.entries.at(-1)?.seq];
    return { given: question?.kind === "choice" ? { [question.name]: value } : {}, unfolded: own?.unfolded ?? new Map(), done: () => void (own && (own.after = after)) };
  }

  /** @param {Table} table @param {string} id @param {Values} field @param {unknown} content @param {string} [row] */
  function tappable(table, id, field, content, row) {
    const [made, change] = [rollsOf(table, id, field, row), row === undefined && changeOf(table, id, field)];
    if (!made.length && !change && !(field.about && table.view.offers?.length)) return html`<span class="thing" title=${field.about ?? ""}>${content}</span>`;
    const isOpen = tapped?.id === id && tapped.field === field.id && tapped.row === row;
    /** @param {Event & { currentTarget: HTMLElement }} click */
    function tap({ currentTarget }) {
      tapped = isOpen && !tapped?.after ? undefined : { id, field: field.id, row, unfolded: new Map() };
      for (const { offer, question, value } of made) {
        if (question?.kind === "choices") table.drafts.set([offer.command, ...Object.values(offer.args)].join(" "), question.name, [value], offer);
      }
      const preset = made.length === 1 && presetOf(table, made[0]);
      const asksNothing = preset && made[0].offer.fields?.every(({ name }) => name === "about" || name in preset.given);
      if (tapped && asksNothing && !change) submitOffer(table, made[0].offer, preset.given, preset);
      table.changed();
      queueMicrotask(() => currentTarget.closest(".part")?.querySelector(".tapped")?.scrollIntoView({ block: "nearest" }));
    }
    return html`<button type="button" class="thing ${made.length ? "rolls" : ""}" aria-expanded=${isOpen} @click=${tap}>${content}</button>`;
  }

  /** @param {Table} table @param {Offer} offer @param {Values} field */
  function amountForm(table, offer, field) {
    /** @param {SubmitEvent & { target: HTMLFormElement, submitter: HTMLButtonElement }} event */
    async function submit(event) {
      event.preventDefault();
      const [own, by] = [tapped, Number(event.submitter.value) * Number(new FormData(event.target).get("by"))];
      if ((await send(table, offer, { field: field.id, by })) && tapped === own) (tapped = undefined), table.changed();
    }
    return html`
      <form class="amount" @submit=${submit}>
        <input name="by" type="number" inputmode="numeric" min="1" required aria-label=${t("custom.amount")} placeholder=${t("custom.amount")} />
        <button value="-1">${t("custom.subtract")}</button><button value="1">${t("custom.add")}</button>
      </form>
    `;
  }

  /** @param {Table} table @param {Offer} offer @param {Values} field @param {any} value */
  function editForm(table, offer, field, value) {
    const [key, asked] = [`sheet value ${offer.args.character} ${field.id}`, formField(field)];
    /** @type {Values} */
    const draft = { [field.id]: value, ...table.drafts.of(key) };
    const close = () => (table.drafts.clear(key), (tapped = undefined), table.changed());
    /** @param {Values} row */
    const cells = (row) => Object.fromEntries((asked.fields ?? []).flatMap(({ name, kind }) => ((row[name] ?? "") === "" ? [] : [[name, kind === "number" ? Number(row[name]) : row[name]]])));
    /** @param {Event} event */
    async function submit(event) {
      event.preventDefault();
      const wanted = draft[field.id];
      if (wanted === value || (await send(table, offer, { sheet: { [field.id]: asked.fields ? wanted.map(cells) : wanted } }))) close();
    }
    return html`
      <form @submit=${submit}>
        ${drawFields(offer.command, [asked], draft, (name, typed) => (table.drafts.set(key, name, typed), table.changed()))}
        <div class="row"><button class="primary">${t("custom.save")}</button><button type="button" class="quiet" @click=${close}>${t("page.dismiss")}</button></div>
      </form>
    `;
  }

  /** What opens under a tapped value: its rolls and its change, or the roll that it has just made. @param {Table} table @param {string} id @param {Values} field @param {any} value */
  function opened(table, id, field, value) {
    const { row, after = Infinity } = tapped ?? {};
    const result = latestResult(table);
    if (result && result.seq > after && result.data?.character === id) {
      const answers = table.view.offers.filter(({ args, override, blocked }) => args.check && args.check === result.data?.check && !override && !blocked);
      return html`<div class="tapped">${rolls.resultCard(table, result)}<div class="offers">${answers.map((offer) => offerControl(table, offer))}</div></div>`;
    }
    const change = row === undefined && changeOf(table, id, field);
    const isGauge = GAUGES.includes(field.kind);
    const forms = rollsOf(table, id, field, row).map((each, at) => offerControl(table, each.offer, true, !at && !isGauge, presetOf(table, each)));
    return html`
      <div class="tapped" role="group" aria-label=${row ?? field.name}>
        <p>${when(!change || change.command === "custom.adjust", () => html`<b>${row ?? field.name}</b>`)} <small>${field.about}</small></p>
        ${change ? (change.command === "custom.adjust" ? amountForm(table, change, field) : editForm(table, change, field, value)) : ""}
        ${when(forms.length, () => html`<div class="offers">${forms}</div>`)}
      </div>
    `;
  }

  /** @param {Table} table @param {string} id @param {Values} field @param {number} value @param {number} most */
  function gauge(table, id, field, value, most) {
    const [offer, { name, min = 0 }] = [changeOf(table, id, field), field];
    /** @param {number} by @param {string} sign @param {string} label @param {boolean} isAtEnd */
    const step = (by, sign, label, isAtEnd) =>
      offer && html`<button data-repeats aria-label=${t(label, { name })} ?disabled=${isAtEnd} @click=${() => send(table, offer, { field: field.id, by })}>${sign}</button>`;
    const level =
      !min && most <= MOST_PIPS
        ? html`<span class="pips" aria-hidden="true">${Array.from({ length: most }, (_, at) => html`<i class=${at < value ? "filled" : ""}></i>`)}</span>`
        : html`<span class="level"><i .style=${`width: ${(100 * (value - min)) / (most - min || 1)}%`}></i></span>`;
    const content = html`<b>${name}</b> <span>${number(value)}/${number(most)}</span>${level}`;
    return html`<div class="gauge">${step(-1, "−", "page.count_down", value <= min)}${tappable(table, id, field, content)}${step(1, "+", "page.count_up", value >= most)}</div>`;
  }

  /** @param {Table} table @param {string} id @param {Values} field @param {boolean} on */
  function mark(table, id, field, on) {
    const offer = changeOf(table, id, field);
    if (!offer) return when(on, () => html`<span class="tag" title=${field.about ?? ""}>${field.name}</span>`);
    return html`<button aria-pressed=${on} title=${field.about ?? ""} @click=${() => send(table, offer, { field: field.id, on: !on })}>${field.name}</button>`;
  }

  /** A text or a list. @param {Table} table @param {string} id @param {Values} field @param {any} value */
  function block(table, id, field, value) {
    const isEditable = changeOf(table, id, field);
    if (!value.length && !isEditable && table.view.table) return "";
    /** @param {Values} row */
    function line(row) {
      const cells = (field.columns ?? []).map((/** @type {Values} */ each) => when(inWords(each, row[each.id]), () => html` <span><small>${each.name}</small> ${inWords(each, row[each.id])}</span>`));
      return html`<li>${tappable(table, id, { ...field, about: "" }, html`<b>${row.name}</b>${cells}`, row.name)}</li>`;
    }
    return html`
      <div class="block">
        <p><b>${field.name}</b> ${when(isEditable, () => tappable(table, id, field, html`${t("custom.change")}<span class="sr-only"> ${field.name}</span>`))}</p>
        ${field.kind === "list" ? html`<ul>${value.map(line)}</ul>` : html`<p class="written" dir="auto">${value}</p>`}
      </div>
    `;
  }

  /** @param {Table} table @param {string} id a character's, or "group" */
  return function sheet(table, id) {
    const layout = table.view["custom.layout"];
    const { values = {}, max = {} } = sheetAt(table, id) ?? {};
    const conditions = layout.conditions.map((/** @type {Values} */ each) => ({ ...each, kind: "condition", section: t("custom.conditions") }));
    /** @type {Values[]} */
    const fields = (id === "group" ? layout.group : [...layout.sheet, ...conditions]).filter((/** @type {Values} */ each) => Object.hasOwn(values, each.id));
    return [...new Set(fields.map(({ section }) => section))].map((section) => {
      /** @param {string[]} kinds */
      const those = (...kinds) => fields.filter((each) => each.section === section && kinds.includes(each.kind));
      /** @param {Values[]} some */
      const below = (some) => some.map((each) => when(tapped?.id === id && tapped.field === each.id && table.view.offers?.length, () => opened(table, id, each, values[each.id])));
      /** @param {Values} each */
      const tile = (each) => html`<li>${tappable(table, id, each, html`<strong>${inWords(each, values[each.id])}</strong> <small>${each.name}</small>`)}</li>`;
      return html`
        <section class="part">
          ${when(section, () => html`<h3 class="eyebrow">${section}</h3>`)}
          ${when(those(...TILES).length, () => html`<ul class="scores">${those(...TILES).map(tile)}</ul>`)} ${below(those(...TILES))}
          ${those(...GAUGES).map((each) => [gauge(table, id, each, values[each.id], max[each.id]), below([each])])}
          <div class="row">${those("tick", "condition").map((each) => mark(table, id, each, Boolean(values[each.id])))}</div>
          ${those("text", "list").map((each) => [block(table, id, each, values[each.id]), below([each])])}
        </section>
      `;
    });
  };
}

/** @param {Kit} kit @returns {Presenter & Values} */
export default function (kit) {
  const { html, number, offerControl, t, tags, when } = kit;
  const [free, rolls] = [freeRolls(kit), definedRolls(kit)];
  const sheet = definedSheets(kit, rolls);

  /** @param {Table} table @param {string} words @param {string} look */
  const builderLink = (table, words, look = "") =>
    when(offersFor(table, "custom.define").length, () => html`<a class="button ${look}" href="${location.hash}&builder">${t(words)}</a>`);

  /** @param {Table} table @param {Offer[]} offers */
  const controls = (table, offers) => html`
    <div class="offers">${offers.filter(({ blocked }) => !blocked).map((offer) => offerControl(table, offer))}</div>
    ${offers.map(({ blocked, subject }) => blocked && html`<p class="blocked"><span><b>${subject}</b> — ${blocked.message}</span></p>`)}
  `;

  /** Her rolls. A GM has those of her character who is up, and finds the others on each sheet. @param {Table} table */
  function rollForms(table) {
    const own = offersFor(table, "custom.roll").filter(({ args, override }) => !override && (table.me?.role !== "gm" || table.view.turns.active.includes(args.character)));
    const calls = offersFor(table, "custom.call");
    return html`${controls(table, own)} ${when(calls.length, () => html`<details class="folded"><summary>${t("command.custom.call")}</summary>${controls(table, calls)}</details>`)}`;
  }

  /** Those offers, under everyone's initiative until the banner of turns takes over. @param {Table} table */
  function aboveTray(table) {
    const { turns, offers } = table.view;
    const { die, scores } = table.view["free.initiative"] ?? {};
    const order = () => tags(turns.order.map((id) => `${table.characterName(id)} ${number(scores[id])}`));
    return html`
      ${when(die && !turns.round, () => html`<section class="card"><h3>${t("section.free.initiative")} <small>${die}</small></h3><p>${order()}</p></section>`)}
      ${controls(table, offers.filter(({ command, override }) => ABOVE_TRAY.includes(command) && !override))}
    `;
  }

  /** The first gauge of a sheet, or failing that its first track. @param {Table} table @param {{ id: string }} character */
  function gauge(table, { id }) {
    const [fields, { values, max } = {}] = [table.view["custom.layout"]?.sheet ?? [], sheetAt(table, id)];
    const field = GAUGES.map((kind) => fields.find((/** @type {Values} */ each) => each.kind === kind && !each.min)).find(Boolean);
    return field && max && { name: field.name, value: values[field.id], max: max[field.id] };
  }

  return {
    handles: ["custom.roll", "custom.call", "custom.adjust", "custom.mark", ...ABOVE_TRAY],
    staleAims: ["rules"],
    tellsTruly,
    lineStyles: { "custom.resolved": "roll", "custom.rolled_on": "roll", "custom.order_rolled_on": "roll", "custom.told": "tale", "custom.changed": "aside" },
    gauge,

    situation(table) {
      const [layout, offer] = [table.view["custom.layout"], offersFor(table, "roll").find(({ blocked }) => !blocked)];
      if (!layout) {
        const isToBuild = table.view.table.game === "custom" && offersFor(table, "custom.define").length;
        const invitation = () => html`<section class="card"><p>${t("custom.build_about")}</p>${builderLink(table, "custom.build", "primary")}</section>`;
        // The tray comes before the roll, so that it stays under the finger whatever is rolled.
        return html`${when(isToBuild, invitation)} ${aboveTray(table)} ${offer && free.tray(table, offer)} ${free.rollCard(table)}`;
      }
      rolls.learn(layout);
      const result = latestResult(table);
      // A roll that this seat may not see is drawn as a free one.
      const isFreeRollLater = table.entries.some(({ seq, type, mark }) => (type ? type === "rolled" : mark?.next) && seq > (result?.seq ?? 0));
      return isFreeRollLater ? free.rollCard(table) : result && rolls.resultCard(table, result);
    },

    belowOffers(table) {
      const offer = offersFor(table, "roll").find(({ blocked }) => !blocked);
      const tray = () => offer && html`<details class="folded"><summary>${t("free.tray")}</summary>${free.tray(table, offer)}</details>`;
      return when(table.view["custom.layout"], () => [rollForms(table), tray()]);
    },

    sheet: (table, { id }) => when(table.view["custom.layout"], () => sheet(table, id)),

    status(table, character) {
      const [main, { values = {} } = {}] = [gauge(table, character), sheetAt(table, character.id)];
      /** @type {Values[]} */
      const conditions = table.view["custom.layout"]?.conditions ?? [];
      const score = table.view["free.initiative"]?.scores[character.id];
      if (score !== undefined) return `${t("section.free.initiative")} ${number(score)}`;
      return [main ? `${main.name} ${number(main.value)}/${main.max} ` : "", tags(conditions.map(({ id, name }) => values[id] && name))];
    },

    overview(table) {
      const layout = table.view["custom.layout"];
      const forPlayers = offersFor(table, "free.make_character").filter(({ override }) => override);
      const group = () => html`<article class="card sheet"><h2>${t("custom.group")}</h2>${sheet(table, "group")}</article>`;
      return html`${when(layout?.group.length, group)} ${controls(table, [...forPlayers, ...offersFor(table, "custom.add_npc")])} ${builderLink(table, layout ? "custom.rebuild" : "custom.build")}`;
    },

    stakes: (table, offer, args) => when(/** @type {Values} */ (offer).odds_on_request, () => rolls.oddsOf(table, offer, args)),

    optionNote: (table, { command }, _, option) =>
      command === "take_example" ? table.view["custom.layout"]?.examples.find((/** @type {Values} */ each) => each.id === option)?.about : undefined,

    lineValue(entry, name) {
      if (!RESULTS.includes(entry.type ?? "") || !entry.data?.shown) return undefined;
      return name === "faces" ? rolls.faces(entry) : name === "verdict" && rolls.verdict(entry.data);
    },

    // The builder draws its trial with these three.
    learn: rolls.learn,
    resultCard: rolls.card,
    chances: rolls.chances,
  };
}
