// Parses chat shortcuts such as /r and /w. It refuses when in doubt, so that a secret never goes to the wrong person.
import { t } from "../lib/i18n.js";

/** @import { Seat } from "../types.js" */
/** @typedef {{ text?: string, to?: string[], outOfCharacter?: boolean, expr?: string, mode?: string, error?: string }} Meaning */

const SHORTCUT = /^\/(\p{L}+)\s*([^]*)$/u;
/** @type {[RegExp, string | undefined][]} */
const ROLLS = [
  [/^r(oll)?$/, undefined],
  [/^gm?r(oll)?$/, "gm"],
  [/^b(lind)?r(oll)?$/, "blind"],
  [/^s(elf)?r(oll)?$/, "self"],
];
const GM_NAMES = ["gm", "mj", "arbitre"];
const END_OF_NAME = /[\s+,:]|$/g;
const LONGEST_NAME = 80;

/** @param {string} name */
const plain = (name) => name.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

/** @param {Seat[]} seats */
const namesOf = (seats) => seats.map(({ name }) => name).join(", ");

/** Every way to read a name at the start of the text: whole names or, failing any, first names. @param {string} text @param {Seat[]} seats */
function readings(text, seats) {
  const ends = [...text.slice(0, LONGEST_NAME).matchAll(END_OF_NAME)].map(({ index }) => index);
  const gms = seats.filter(({ role }) => role === "gm");
  /** @param {(typed: string) => Seat[][]} groupsOf */
  const by = (groupsOf) => ends.flatMap((end) => groupsOf(plain(text.slice(0, end))).map((group) => ({ group, rest: text.slice(end) })));
  const tries = [
    by((typed) => seats.filter(({ name }) => plain(name) === typed).map((seat) => [seat])),
    by((typed) => (gms.length && GM_NAMES.includes(typed) ? [gms] : [])),
    by((typed) => seats.filter(({ name }) => plain(name).split(" ")[0] === typed).map((seat) => [seat])),
  ];
  return tries.find((found) => found.length) ?? [];
}

/** Parses a whisper. Names are joined by +, not by a comma: "/w Anne, Luc is lying" is not for Luc. @param {string} text @param {Seat[]} seats @returns {Meaning} */
function whisper(text, seats) {
  const [first, ...others] = readings(text, seats);
  if (!first) return { error: t("talk.unknown_name", { names: namesOf(seats) }) };
  if (others.length) return { error: t("talk.ambiguous_name", { names: namesOf([first, ...others].flatMap(({ group }) => group)) }) };
  const to = first.group.map(({ id }) => id);
  const more = /^\s*\+\s*(?=\p{L})/u.exec(first.rest);
  if (!more) return { to, text: first.rest.replace(/^\s*([,:]\s+)?/, "") };
  const next = whisper(first.rest.slice(more[0].length), seats);
  return { ...next, to: [...to, ...(next.to ?? [])] };
}

/** Parses a shortcut. Returns undefined for an ordinary message. @param {string} typed @param {Seat[]} seats those who can be whispered to @returns {Meaning | undefined} */
export function meaningOf(typed, seats) {
  const [, word, rest] = SHORTCUT.exec(typed.trim()) ?? [];
  if (!word) return undefined;
  const name = word.toLowerCase();
  const roll = ROLLS.find(([spelling]) => spelling.test(name));
  if (roll) return { expr: rest, mode: roll[1] };
  if (name === "w" || name === "whisper") return whisper(rest, seats);
  return name === "ooc" || name === "hj" ? { text: rest, outOfCharacter: true } : { error: t("talk.shortcuts") };
}
