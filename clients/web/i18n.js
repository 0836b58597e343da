// Words by key: the page's own, and those that the server gives for the table's game.
import { isForgetful, recall, remember } from "./storage.js";
import { WORDS } from "./words.js";

const LANGUAGES = ["fr", "en"];

const wishes = [new URLSearchParams(location.search).get("lang"), recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

/** This person's choice, or else her browser's. @type {string} */
export const language = wishes.find((wish) => LANGUAGES.includes(wish)) ?? "en";

/** @type {Map<string, string>} */
const texts = new Map();

/** French punctuation must not be left alone at either end of a line, and a hyphen is no minus sign. @param {string} text */
export const typeset = (text) => text.replace(/(?<=«) | (?=[»:;?!])/g, "\u00a0").replace(/(?<=^|[ (])-(?=\d)/g, "−");

/** @param {Record<string, [string, string]>} pairs */
export function addWords(pairs) {
  for (const [key, pair] of Object.entries(pairs)) texts.set(key, typeset(pair[LANGUAGES.indexOf(language)]));
}

/** @param {Record<string, string>} translated */
export function addTexts(translated) {
  for (const [key, text] of Object.entries(translated)) texts.set(key, typeset(text));
}

/** The text of the first key that has one. @param {string[]} keys */
export const find = (...keys) => keys.map((key) => texts.get(key)).find((text) => text !== undefined);

/** @param {string} key @param {Record<string, unknown>} values */
export function t(key, values = {}) {
  const text = find(key);
  if (text === undefined) console.error(`No text for ${key} in ${language}`);
  return (text ?? key).replace(/([^{]*)\{(\w+)\}/g, (_, before, name) => elided(before, String(values[name])) + values[name]);
}

/** French drops the e of "de" before a vowel. @param {string} before @param {string} name */
export const elided = (before, name) =>
  language === "fr" && /^[aeiouœæ]/i.test(name.normalize("NFD")) ? before.replace(/(?<=^| )de $/, "d’") : before;

/** A word of the rules, or a user's own word as it is. @param {unknown} value */
export const term = (value) => find(`term.${value}`) ?? String(value);

export function switchLanguage() {
  const other = language === "fr" ? "en" : "fr";
  remember("language", other);
  history.replaceState(null, "", `${location.pathname}${isForgetful() ? `?lang=${other}` : ""}${location.hash}`);
  location.reload();
}

addWords(WORDS);
