// Renaming a part, and with it every formula and reference that names it.
import { PARTS, controlOf, isNamed, isPart, placeAt, valueAt, within } from "./parts.js";

/** @import { Values } from "../../types.js" */
/** @import { Path } from "./parts.js" */

/** Without case or accents, as formulas are read, and of the same length. @param {string} text */
const folded = (text) => text.replace(/[^]/g, (each) => (each === "’" ? "'" : each.normalize("NFD")[0].toLowerCase()[0]));

/** The longest name wins, so that "Hit" is left alone in "Critical hit". @param {string} formula @param {string[]} names @param {string} old @param {string} name */
function inFormula(formula, names, old, name) {
  const choices = names.map(folded).sort((a, b) => b.length - a.length).map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const found = [...folded(formula).matchAll(new RegExp(`(^|[^\\p{L}\\p{N}])(${choices.join("|")})(?![\\p{L}\\p{N}])`, "gu"))];
  return found.reduceRight((text, { 1: before, 2: word, index }) => {
    const start = index + before.length;
    return word === folded(old) ? text.slice(0, start) + name + text.slice(start + word.length) : text;
  }, formula);
}

/** @param {Values} game @param {Path} path the part's @param {string} name */
export function rename(game, path, name) {
  const renamed = valueAt(game, path);
  const old = String(renamed.name ?? "").trim();
  renamed.name = name;
  if (!old || !name.trim() || !path.length || path[0] === "examples") return;
  const isRoll = path[0] === "rolls" && path.length === 2;
  const all = within(game);
  const scope = path[0] === "rolls" && !isRoll ? all.filter((each) => each.path[0] === "rolls" && each.path[1] === path[1]) : all;
  /** @param {typeof all} some */
  const others = (some) => some.filter(({ type, part }) => part !== renamed && String(part.name ?? "").trim() && (isRoll ? type === "Roll" : !["Definition", "Roll", "Example"].includes(type)));
  /** @param {unknown} reference */
  const swapped = (reference) => (isNamed({ name: old }, reference) ? name : reference);
  const owner = path.at(-2) === "options" && valueAt(game, path.slice(0, -2));
  if (owner?.default) owner.default = swapped(owner.default);
  // Where two parts have the name, what a formula means is not guessed. The check then points to any that broke.
  if (others(scope).some(({ part }) => isNamed(part, old))) return;
  const names = [old, ...others(all).map(({ part }) => String(part.name).trim())];
  /** @param {unknown} value */
  const formula = (value) => (typeof value === "string" && !isRoll ? inFormula(value, names, old, name) : value);
  for (const { part, type, path: at } of scope) {
    for (const key of Object.keys(PARTS[type]).filter((each) => each in part && (each === "roll") === isRoll)) {
      const control = controlOf(PARTS[type][key], placeAt(game, at));
      if (["formula", "test", "either"].includes(control)) part[key] = formula(part[key]);
      else if (control === "reference") part[key] = swapped(part[key]);
      else if (control === "references" && Array.isArray(part[key])) part[key] = part[key].map(swapped);
      else if (control === "answers" && isPart(part.with)) for (const each of Object.keys(part.with)) part.with[each] = formula(part.with[each]);
    }
  }
  if (path.length !== 4 || path[2] !== "ask") return;
  // Effects anywhere may answer a roll's question by its name.
  for (const { part } of all.filter((each) => isPart(each.part.with) && isNamed(game.rolls[path[1]], each.part.roll))) {
    part.with = Object.fromEntries(Object.entries(part.with).map(([question, answer]) => [swapped(question), answer]));
  }
}
