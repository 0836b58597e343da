// Parses chat shortcuts such as /r and /w. It refuses when in doubt, so that a secret never goes to the wrong person.
import { t } from "../lib/i18n.js";
import { INVISIBLE } from "../lib/typing.js";

/** @import { Seat } from "../types.js" */
/** @typedef {{ text?: string, to?: string[], outOfCharacter?: boolean, expr?: string, mode?: string, error?: string }} Meaning */

/** A slash or one of its look-alikes, then a word. The server refuses a secret shortcut that is typed in any other way. */
const SHORTCUT = new RegExp(`^(?:\\s|${INVISIBLE.source})*[/／⁄∕⧸]((?:\\s|${INVISIBLE.source})*)(\\p{L}+)(?:\\s|${INVISIBLE.source})*([^]*)$`, "u");
/** @type {[RegExp, string | undefined][]} */
const ROLLS = [
  [/^r(oll)?$/, undefined],
  [/^gm?r(oll)?$/, "gm"],
  [/^b(lind)?r(oll)?$/, "blind"],
  [/^s(elf)?r(oll)?$/, "self"],
];
const GM_NAMES = ["gm", "mj", "arbitre"];
const END_OF_NAME = /[\s+,:]|$/g;
/** A name as other tools mark it: after @, or in quotes or brackets. */
const MARKED_NAME = /^(?:@|["“«[]\s?([^"”»\],]{1,80}?)\s?["”»\]])/;
const LONGEST_NAME = 80;

/** @param {string} name */
export const plain = (name) => name.replace(INVISIBLE, "").normalize("NFKD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").replaceAll("’", "'").toLowerCase();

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
  const asTyped = readings(text, seats);
  const [first, ...others] = asTyped.length ? asTyped : readings(text.replace(MARKED_NAME, "$1"), seats);
  if (!first) return { error: t("talk.unknown_name", { names: namesOf(seats) }) };
  if (others.length) return { error: t("talk.ambiguous_name", { names: namesOf([first, ...others].flatMap(({ group }) => group)) }) };
  const to = first.group.map(({ id }) => id);
  const more = /^\s*\+\s*(?=\p{L})/u.exec(first.rest);
  if (!more) return { to, text: first.rest.replace(/^\s*([,:]\s+)?/, "") };
  const next = whisper(first.rest.slice(more[0].length), seats);
  return { ...next, to: [...to, ...(next.to ?? [])] };
}

/** @param {string} word */
const rollNamed = (word) => ROLLS.find(([spelling]) => spelling.test(plain(word)));

/** A later line of a roll may repeat its shortcut. Any other is left for the server to refuse. @param {string} line @param {(typeof ROLLS)[number]} roll */
function withoutShortcut(line, roll) {
  const [, , word, rest] = SHORTCUT.exec(line) ?? [];
  return word && rollNamed(word) === roll ? rest : line;
}

/** Parses a shortcut. Returns undefined for an ordinary message. @param {string} typed @param {Seat[]} seats those who can be whispered to @returns {Meaning | undefined} */
export function meaningOf(typed, seats) {
  const [, gap, word, rest] = SHORTCUT.exec(typed.trim()) ?? [];
  if (!word) return undefined;
  const name = plain(word);
  const roll = rollNamed(word);
  if (roll) return { expr: rest.split("\n").map((line) => withoutShortcut(line, roll)).join("\n"), mode: roll[1] };
  if (["w", "whisper", "mp"].includes(name)) return whisper(rest, seats);
  if (name === "ooc" || name === "hj") return { text: rest, outOfCharacter: true };
  return /\s/.test(gap) ? undefined : { error: t("talk.shortcuts") };
}
