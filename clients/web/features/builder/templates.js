// What a new part begins as. The usual rolls come whole, so that the first one needs no formula.
import { t } from "../../lib/i18n.js";
import { PARTS, kindOf, partsIn } from "./parts.js";

/** @import { Values } from "../../types.js" */
/** @import { Place } from "./parts.js" */

/** @param {string} word */
const named = (word) => t(`builder.new.${word}`);

/** @param {Place} place @returns {Values} */
function newRolls({ game }) {
  const [roll, trait, difficulty] = ["throw", "trait", "difficulty"].map(named);
  const numbers = partsIn(game.sheet).filter((each) => kindOf(each) === "number" && each.name);
  const picked = { name: trait, kind: "trait", among: [...new Set(numbers.map(({ section, name }) => section || name))] };
  /** @param {string} when */
  const outcomes = (when) => [{ name: named("success"), when, grade: "success" }, { name: named("failure"), grade: "failure" }];
  return {
    over: { ask: [picked, { name: difficulty, default: 8 }], dice: [{ name: roll, count: 2, sides: 6 }], total: `${roll} + ${trait}`, outcomes: outcomes(`total ≥ ${difficulty}`) },
    under: { ask: [picked], dice: [{ name: roll, count: 1, sides: 20 }], outcomes: outcomes(`total ≤ ${trait}`) },
    count: { ask: [picked], dice: [{ name: roll, count: trait, sides: 6 }], total: `${named("count")}(${roll} ≥ 6)`, outcomes: outcomes("total ≥ 1") },
    dice: { dice: [{ name: roll, count: 1, sides: 6 }] },
    action: { effects: [{ field: "" }] },
  };
}

/** What a kind of field or question cannot do without. @param {string} kind @returns {Values} */
export const neededBy = (kind) => ({ gauge: { max: 10 }, track: { max: 6 }, choice: { options: [{ name: "" }] } })[/** @type {"gauge"} */ (kind)] ?? {};

/** The parts that can be added to a list, each under the words of its button. @param {string} type @param {Place} place @param {Values[]} siblings @returns {[string, Values][]} */
export function templatesOf(type, place, siblings) {
  /** @param {Values} some @returns {[string, Values][]} */
  const worded = (some) => Object.entries(some).map(([key, part]) => [t(`builder.new.${type}.${key}`), part]);
  const last = siblings.at(-1);
  if (type === "Roll") return worded(newRolls(place));
  if (type === "Effect") return worded({ field: { field: "" }, roll: { roll: "" }, table: { table: "" }, say: { say: "" } });
  if (type === "Move") return worded({ reroll: { reroll: {} }, add: { add: 1 }, more: { more: [{ dice: partsIn(place.roll.dice)[0]?.name }] }, other: {} });
  if (type !== "Field" && type !== "Question") return [[t(`builder.new.${type}`), type === "TableRow" ? { from: Number(last?.from ?? 0) + 1 } : {}]];
  const kinds = (PARTS[type].kind.values ?? []).filter((kind) => kind !== "character" || place.part !== place.move);
  /** A field is most often one more of the last of its kind. @param {string} kind */
  function like(kind) {
    const { section, min, max, default: start } = (type === "Field" && siblings.findLast((each) => kindOf(each) === kind)) || {};
    return kind === "number" ? { section, min, max, default: start } : { section };
  }
  return kinds.map((kind) => [t(`builder.kind.${kind}`), { kind, ...neededBy(kind), ...like(kind) }]);
}
