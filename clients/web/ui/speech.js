// A message in the chronicle: who speaks, what she answers, and her latest words with their dice in place.
import { guard, html, when } from "../lib/html.js";
import { piecesOf } from "../lib/inline-rolls.js";
import { t, term } from "../lib/i18n.js";
import { Later } from "../lib/later.js";
import { json } from "../net/api.js";
import { addressOf } from "../net/kept-seats.js";
import { number, verdict } from "./parts.js";
import "./table-words.js";

/** @import { Entry, Table, Values } from "../table/types.js" */

const FIRST_INLINE_ROLL = /\[\[([^[\]]+)\]\]/;
const MAY_BE_MARKDOWN = /[*_~`[@]|^> |:\/\/|www\./m;
const LONGEST_QUOTE = 160;
const RETRY_MS = 5_000;

/** Loaded for the first message that may need it. Until then, words are shown as typed. @type {Later<typeof import("./markdown.later.js")>} */
export const parser = new Later("markdown");
let askedAt = -Infinity;

/** @param {Table} table @param {string[]} pieces */
function loadParserFor(table, pieces) {
  if (parser.loaded || Date.now() - askedAt < RETRY_MS || !pieces.some((piece, index) => index % 2 === 0 && MAY_BE_MARKDOWN.test(piece))) return;
  askedAt = Date.now();
  parser.load((table.live ?? table).changed);
}

/** A text without its Markdown marks, once the parser has loaded. @param {Table} table @param {string} text */
export function withoutMarks(table, text) {
  loadParserFor(table, [text]);
  return parser.loaded?.plainText(text) ?? text;
}

/** The speaker's label. It always names the sender, so that nobody can pass for another. @param {Table} table @param {Entry} entry */
export function speakerOf(table, { by = "", data = {} }) {
  if (!data.voice) return html`<b dir="auto">${table.seatName(by)}</b>`;
  return html`<span class="voice ${data.name ? "" : "narrator"}"><b dir="auto">${data.name ?? term(data.voice)}</b> <small>${table.seatName(by)}</small></span>`;
}

/** @param {Table} table @param {string} formula @param {Entry} roll */
function inlineRoll(table, formula, { seq, data = {} }) {
  const { total, compared = total, verdict: outcome } = data;
  return html`<span dir="ltr" class="inline-roll ${table.struck.has(seq) ? "undone" : ""}"><small>${formula.trim()} =</small> <strong>${number(compared)}</strong>${outcome && [" ", verdict(outcome)]}</span>`;
}

/** A message's text, with each [[formula]] replaced by its roll. The rolls are the events that follow it. @param {Table} table @param {Entry} entry @returns {unknown[]} */
export function spoken(table, entry) {
  const text = table.revisions.textOf(entry);
  if (text === undefined) return [html`<small>${t("talk.retracted")}</small>`];
  const around = entry.seq >= table.entries[0]?.seq ? table.entries : (table.shown ?? []);
  const rolls = text.includes("[[") ? around.filter(({ step, type }) => step === entry.seq && type === "rolled") : [];
  /** @param {string} words */
  const cut = (words) => (!rolls.length ? [words] : rolls[0].data?.notation ? piecesOf(words) : words.split(FIRST_INLINE_ROLL));
  const pieces = cut(text);
  loadParserFor(table, pieces);
  function draw() {
    // A roll is named by the formula that was rolled, whatever an edit has put in its place.
    const first = cut(entry.data?.text);
    const filled = pieces.map((piece, index) => {
      const roll = rolls[(index - 1) / 2];
      return index % 2 === 0 ? piece : roll ? inlineRoll(table, first[index] ?? "", roll) : `[[${piece}]]`;
    });
    return parser.loaded?.lightMarkdown(filled) ?? filled;
  }
  return [guard([entry, text, parser.loaded, rolls.map(({ seq }) => table.struck.has(seq)).join()], draw)];
}

/** The revisions whose first words are unfolded. @type {WeakSet<Entry>} */
const unfolded = new WeakSet();

/** For a message that was edited or retracted, the button that shows its first words. @param {Table} table @param {Entry} entry */
export function firstWords(table, entry) {
  const revision = table.revisions.get(entry.seq);
  if (!revision) return "";
  const open = unfolded.has(revision);
  const toggle = () => (open ? unfolded.delete(revision) : unfolded.add(revision), table.changed());
  const label = revision.type === "message_edited" ? t("talk.edited") : t("talk.retracted_by", { name: table.seatName(revision.by ?? "") });
  return html`
    <button class="quiet revised" aria-expanded=${open} @click=${toggle}>${label}</button>
    ${when(open, () => html`<small class="first-words" dir="auto">${t("talk.first_words", { text: entry.data?.text })}</small>`)}
  `;
}

/** For each table, the messages that are older than those it holds, as the server has given them. @type {WeakMap<Table, Map<number, Values | null>>} */
const fetched = new WeakMap();

/** @param {Table} table @param {number} seq */
function olderMessage(table, seq) {
  const [live, { token }] = [table.live ?? table, table.admission];
  const known = fetched.get(live) ?? new Map();
  if (token && !known.has(seq)) {
    fetched.set(live, known.set(seq, null));
    json(`messages/${seq}`, { bearer: token }).then(
      (message) => (known.set(seq, message), live.changed()),
      () => setTimeout(() => known.delete(seq), RETRY_MS),
    );
  }
  const data = known.get(seq);
  return data && { seq, at: 0, type: "said", by: data.by, data: { ...data, text: data.retracted ? undefined : data.text } };
}

/** The start of a message, and who said it. @param {Table} table @param {number} seq */
export function quoteOf(table, seq) {
  const held = [table.entries, table.shown].map((entries) => entries[seq - entries[0]?.seq]).find(Boolean);
  const message = held ?? olderMessage(table, seq);
  if (message?.type !== "said") return t("talk.older");
  const typed = table.revisions.textOf(message);
  // Cut first, so that a long message is not parsed at each drawing, but with room for a mark to close.
  const text = typed === undefined ? t("talk.retracted") : withoutMarks(table, typed.slice(0, 4 * LONGEST_QUOTE)).slice(0, LONGEST_QUOTE);
  return html`${speakerOf(table, message)} <bdi>${text || t("field.picture")}</bdi>`;
}

/** What a reply answers. It leads to that message's line if there is one, and else to the replay. @param {Table} table @param {number} seq */
export function answered(table, seq) {
  /** @param {Event} event */
  function show(event) {
    const line = document.querySelector(`.log [data-seq="${seq}"]`);
    if (line?.clientHeight || !table.admission.token) event.preventDefault();
    line?.scrollIntoView({ block: "center" });
    line?.animate({ background: ["var(--brass)", "transparent"] }, 1500);
  }
  return html`<a class="quote" href=${addressOf(table.admission, { replay: "", at: seq })} @click=${show}>${quoteOf(table, seq)}</a>`;
}
