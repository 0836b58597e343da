// The builder's forms: for each part of a definition, its keys and the control that edits each.
// Parts have the names of the JSON Schema, and tests/clients/test_builder.py holds the two together.

/** @import { Values } from "../../types.js" */
/** @typedef {(string | number)[]} Path */
/** @typedef {{ part: Values, game: Values, roll: Values, move: Values }} Place a part, and those that hold it */
/**
 * @typedef {object} Key
 * @property {string | ((place: Place) => string)} as its control
 * @property {boolean | ((place: Place) => boolean)} [usual] whether it is drawn while empty. The others are added from a menu
 * @property {(place: Place) => boolean} [when] whether it means anything, given the rest
 * @property {string} [of] the part that it holds
 * @property {string[]} [values] its keywords. An empty one leaves the key out
 * @property {(place: Place) => Values[]} [among] the parts that it can name
 * @property {string} [example]
 */

/** @param {any} value @returns {value is Values} */
export const isPart = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);

/** The parts in some lists. An imported file may hold anything in their place. @param {any[]} lists @returns {Values[]} */
export const partsIn = (...lists) => lists.filter(Array.isArray).flat().filter(isPart);

/** Whether a reference, which may be a name or an id, is to this part. @param {Values} part @param {unknown} reference */
export const isNamed = ({ name, id }, reference) => Boolean(reference) && (reference === id || String(name).localeCompare(String(reference), "en", { sensitivity: "base" }) === 0);

const NUMERIC = ["number", "gauge", "track", "die"];
/** @param {Values} part */
export const kindOf = ({ kind }) => kind || "number";
/** @param {string[]} kinds @returns {(place: Place) => boolean} */
const is = (...kinds) => ({ part }) => kinds.includes(kindOf(part));
/** @param {string} key @returns {(place: Place) => boolean} */
const has = (key) => ({ part }) => key in part;

/** @param {Place} place @param {string} kind */
const questions = ({ roll, move }, kind) => partsIn(move.ask, roll.ask).filter((each) => kindOf(each) === kind);
/** @param {Place} place */
const rolls = ({ game }) => partsIn(game.rolls);
/** @param {Place} place */
const groups = ({ roll }) => partsIn(roll.dice);
/** @param {Place} place @param {string[]} kinds */
const changeable = (place, ...kinds) => [
  ...partsIn(place.game.sheet, place.game.group).filter((each) => [...NUMERIC, "tick", ...kinds].includes(kindOf(each))),
  ...partsIn(place.game.conditions).flatMap((each) => (each.when ? [] : { ...each, kind: "tick" })),
  ...questions(place, "trait"),
];
/** The field that an effect changes. @param {Place} place @returns {Values} */
const changed = (place) => changeable(place, "choice").find((each) => isNamed(each, place.part.field)) ?? {};

/** What a question can pick from: whole sections, then fields. @param {Place} place */
function traits({ game }) {
  const fields = partsIn(game.sheet, game.group).filter((each) => kindOf(each) !== "text");
  const sections = [...new Set(fields.map(({ section }) => section))].filter((name) => name && !fields.some((each) => isNamed(each, name)));
  return [...sections.map((name) => ({ name, isSection: true })), ...fields];
}

/** @param {string} of @param {Partial<Key>} more @returns {Key} */
const list = (of, more = {}) => ({ as: "list", of, ...more });
const usual = true;
const NAME = { name: { as: "text", usual } };
const REST = { about: { as: "prose" }, id: { as: "text" } };
const OPTIONS = list("Option", { usual, when: is("choice") });
/** @type {Key} */
const DEFAULT = {
  as: ({ part }) => ({ text: "text", tick: "either", choice: "reference", trait: "reference" })[/** @type {"text"} */ (kindOf(part))] ?? "formula",
  among: (place) => (kindOf(place.part) === "trait" ? partsIn(place.game.sheet, place.game.group) : partsIn(place.part.options)),
  when: (place) => !is("list", "formula", "character")(place),
  usual: is("number", "die"),
};
/** @type {Key} */
const WHEN = { as: "test" };

/** @type {Record<string, Record<string, Key>>} */
export const PARTS = {
  Definition: {
    ...NAME,
    about: { as: "prose", usual },
    credits: { as: "prose", usual },
    sheet: list("Field", { usual }),
    conditions: list("Condition"),
    group: list("Field"),
    rolls: list("Roll", { usual }),
    tables: list("Table"),
    turns: { as: "part", of: "Turns", usual },
    each_turn: list("Effect"),
    each_evening: list("Effect"),
    examples: list("Example", { usual }),
  },
  Field: {
    ...NAME,
    kind: { as: "keyword", usual, values: ["number", "gauge", "track", "text", "tick", "choice", "die", "list", "formula"] },
    section: { as: "section", usual },
    formula: { as: "formula", usual, when: is("formula") },
    options: OPTIONS,
    columns: list("Column", { usual, when: is("list") }),
    default: DEFAULT,
    min: { as: "whole", usual: is("number"), when: is(...NUMERIC) },
    max: { as: "formula", usual: is("number", "gauge", "track"), when: is(...NUMERIC) },
    signed: { as: "tick", when: is("number", "formula") },
    edit: { as: "keyword", values: ["", "player", "gm"], when: (place) => !is("formula")(place) },
    roll: { as: "reference", among: rolls },
    ...REST,
  },
  Column: {
    ...NAME,
    kind: { as: "keyword", usual, values: ["number", "text", "tick", "choice", "die"] },
    options: OPTIONS,
    default: DEFAULT,
    min: { as: "whole", when: is(...NUMERIC) },
    max: { as: "whole", when: is(...NUMERIC) },
    ...REST,
  },
  Option: { ...NAME, value: { as: "whole", usual }, ...REST },
  Condition: { ...NAME, when: WHEN, until: { as: "keyword", usual, values: ["", "turn", "round", "evening"] }, ...REST },
  Table: { ...NAME, rows: list("TableRow", { usual }), ...REST },
  TableRow: { from: { as: "whole", usual }, value: { as: "whole", usual }, text: { as: "prose", usual } },
  Roll: {
    ...NAME,
    when: WHEN,
    chained: { as: "tick" },
    ask: list("Question", { usual }),
    cost: list("Cost"),
    dice: list("Group", { usual }),
    values: list("Value"),
    total: { as: "formula", usual },
    outcomes: list("Outcome", { usual }),
    flags: list("Flag"),
    moves: list("Move", { usual }),
    effects: list("Effect", { usual }),
    ...REST,
  },
  Question: {
    ...NAME,
    kind: { as: "keyword", usual, values: ["trait", "number", "tick", "choice", "character"] },
    among: { as: "references", usual, among: traits, when: is("trait") },
    options: OPTIONS,
    default: DEFAULT,
    min: { as: "formula", usual, when: is("number") },
    max: { as: "formula", usual, when: is("number") },
    picks: { as: "whole", when: is("choice", "trait"), example: "1" },
    optional: { as: "tick", when: is("choice", "trait", "character") },
    ...REST,
  },
  Group: {
    ...NAME,
    count: { as: "formula", usual, example: "1" },
    sides: { as: "formula", usual, example: "6" },
    explode: { as: "part", of: "Explosion" },
    keep: { as: "formula" },
    lowest: { as: "either", when: has("keep"), usual },
    reroll: { as: "formula" },
    faces: { as: "lines" },
    ...REST,
  },
  Explosion: { adds: { as: "keyword", usual, values: ["value", "die"] }, from: { as: "formula" }, times: { as: "whole", example: "10" } },
  Value: { ...NAME, formula: { as: "formula", usual }, show: { as: "tick", usual }, ...REST },
  Outcome: { ...NAME, when: { ...WHEN, usual }, grade: { as: "keyword", usual, values: ["", "critical", "success", "partial", "failure", "fumble"] }, ...REST },
  Flag: { ...NAME, when: { ...WHEN, usual }, ...REST },
  Cost: { field: { as: "reference", usual, among: changeable }, amount: { as: "formula", usual, example: "1" } },
  Move: {
    ...NAME,
    who: { as: "keyword", values: ["roller", "ally", "anyone", "gm"] },
    when: { ...WHEN, usual },
    limit: { as: "whole", example: "1" },
    ask: list("Question"),
    cost: list("Cost", { usual }),
    reroll: { as: "part", of: "Selection" },
    keep_better: { as: "tick", usual, when: ({ part }) => Boolean(part.reroll) },
    set_aside: { as: "part", of: "Selection" },
    more: list("MoreDice"),
    add: { as: "formula" },
    outcome: { as: "reference", among: ({ roll }) => partsIn(roll.outcomes) },
    effects: list("Effect"),
    ...REST,
  },
  Selection: { dice: { as: "references", usual, among: groups }, when: { ...WHEN, usual }, choose: { as: "formula" } },
  MoreDice: { dice: { as: "reference", usual, among: groups }, count: { as: "formula", usual, example: "1" } },
  Effect: {
    when: { ...WHEN, usual },
    on: { as: "reference", usual, values: ["", "all", "roller"], among: (place) => questions(place, "character") },
    field: { as: "reference", usual, among: (place) => changeable(place, "choice"), when: has("field") },
    add: { as: "formula", usual, when: (place) => "field" in place.part && !["tick", "choice"].includes(changed(place).kind) },
    set: {
      as: (place) => ({ tick: "either", choice: "reference" })[/** @type {"tick"} */ (changed(place).kind)] ?? "formula",
      among: (place) => partsIn(changed(place).options),
      usual,
      when: has("field"),
    },
    roll: { as: "reference", usual, among: rolls, when: has("roll") },
    with: { as: "answers", among: (place) => partsIn(rolls(place).find((each) => isNamed(each, place.part.roll))?.ask), when: has("roll") },
    table: { as: "reference", usual, among: ({ game }) => partsIn(game.tables), when: has("table") },
    at: { as: "formula", usual, when: has("table"), example: "total" },
    say: { as: "prose", usual, when: has("say") },
  },
  Turns: { roll: { as: "reference", usual, among: rolls }, by: { as: "formula", usual }, lowest_first: { as: "tick", usual } },
  Example: { ...NAME, about: { as: "prose", usual }, sheet: { as: "sheet", usual }, id: REST.id },
};

/** The keys of a definition, by tab. */
export const TABS = { sheet: ["sheet", "conditions", "group"], rolls: ["rolls", "tables"], turns: ["turns", "each_turn", "each_evening"], examples: ["examples"], game: ["name", "about", "credits"] };

/** @param {any} value @param {Path} path */
export const valueAt = (value, path) => path.reduce((inner, key) => inner?.[key], value);

/** @param {Values} game @param {Path} path a part's @returns {Place} */
export function placeAt(game, path) {
  /** @param {Path} some */
  const part = (some) => (isPart(valueAt(game, some)) ? valueAt(game, some) : {});
  return { game, part: part(path), roll: path[0] === "rolls" ? part(path.slice(0, 2)) : {}, move: path[2] === "moves" ? part(path.slice(0, 4)) : {} };
}

/** @param {Key} key @param {Place} place */
export const controlOf = ({ as }, place) => (typeof as === "string" ? as : as(place));

/** A part and all those within it, each with its type and its path. @param {any} part @param {string} type @param {Path} path @returns {{ part: Values, type: string, path: Path }[]} */
export function within(part, type = "Definition", path = []) {
  if (!isPart(part)) return [];
  const inner = Object.entries(PARTS[type]).flatMap(([key, { of }]) => {
    if (!of) return [];
    return Array.isArray(part[key]) ? part[key].flatMap((each, at) => within(each, of, [...path, key, at])) : within(part[key], of, [...path, key]);
  });
  return [{ part, type, path }, ...inner];
}
