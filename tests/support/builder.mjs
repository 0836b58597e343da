// Reads {games} on its input. Prints the builder's forms, what they cannot make of each game, and each game renamed.
import { readFileSync } from "node:fs";
import { PARTS, TABS, controlOf, isNamed, placeAt, within } from "../../clients/web/features/builder/parts.js";
import { rename } from "../../clients/web/features/builder/renaming.js";
import { WORDS } from "../../clients/web/features/builder/words.js";

const { games } = JSON.parse(readFileSync(0, "utf8"));

function canEnter(key, place, value) {
  const isOffered = (each) => key.values?.includes(each) || key.among?.(place).some((part) => isNamed(part, each));
  if (!key || key.when?.(place) === false) return false;
  const control = controlOf(key, place);
  if (["keyword", "reference"].includes(control)) return isOffered(value);
  if (control === "references") return value.every(isOffered);
  if (control === "answers") return Object.keys(value).every(isOffered);
  return ["list", "part", "lines", "sheet"].includes(control) === (typeof value === "object");
}

const unreachable = (game) =>
  within(game).flatMap(({ part, type, path }) =>
    Object.entries(part).flatMap(([name, value]) => (name === "format" || canEnter(PARTS[type][name], placeAt(game, path), value) ? [] : [...path, name].join("."))),
  );

function renamed(game) {
  const copy = structuredClone(game);
  for (const [at, { part, path }] of within(copy).entries()) if (part.name) rename(copy, path, `Nom n${at}`);
  return copy;
}

console.log(JSON.stringify({ parts: PARTS, tabs: TABS, words: Object.keys(WORDS), unreachable: games.map(unreachable), renamed: games.map(renamed) }));
