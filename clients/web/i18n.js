// Words by key: the page's own, and those that the server gives for the table's game.
import { recall, remember } from "./storage.js";
import { WORDS } from "./words.js";

const LANGUAGES = ["fr", "en"];

/** French, unless this person has asked for English. @type {string} */
export const language = recall("language") === "en" ? "en" : "fr";

/** @type {Map<string, string>} */
const texts = new Map();

/** @param {Record<string, [string, string]>} pairs */
export function addWords(pairs) {
  for (const [key, pair] of Object.entries(pairs)) texts.set(key, pair[LANGUAGES.indexOf(language)]);
}

/** @param {Record<string, string>} translated */
export function addTexts(translated) {
  for (const [key, text] of Object.entries(translated)) texts.set(key, text);
}

/** The text of the first key that has one. @param {string[]} keys */
export const find = (...keys) => keys.map((key) => texts.get(key)).find((text) => text !== undefined);

/** @param {string} key @param {Record<string, unknown>} values */
export const t = (key, values = {}) => (find(key) ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** A word of the rules, or a user's own word as it is. @param {unknown} value */
export const term = (value) => find(`term.${value}`) ?? String(value);

export function switchLanguage() {
  remember("language", language === "fr" ? "en" : "fr");
  location.reload();
}

addWords(WORDS);
