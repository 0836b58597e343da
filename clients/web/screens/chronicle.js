// The chronicle: one line for each event that has a text.
import { html, nothing, render, repeat, when } from "../lib/html.js";
import { find, language, t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { byEventType } from "../net/entries.js";
import { isRevision } from "../table/revisions.js";
import { lineOf } from "../ui/lines.js";
import { audienceNote, avatar, portraitOf } from "../ui/parts.js";
import { answered, firstWords, speakerOf, spoken } from "../ui/speech.js";
import { messageTools } from "./message-draft.js";

/** @import { Entry, Table } from "../table/types.js" */

const FEW_LINES = 3;
const NEAR_EDGE = 60;
// An edit or a retraction has a line of its own only past this many events, where its message is out of sight.
const NEAR_EVENTS = 30;
const [BLOCK_EVENTS, NEAR_LINES] = [32, 40];
const PAUSE_MS = 5 * 60_000;
const clock = new Intl.DateTimeFormat(language, { hour: "numeric", minute: "2-digit" });
const calendar = new Intl.DateTimeFormat(language, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

// While someone types, skip the chronicle's hundreds of lines: each letter redraws the page and changes none of them.
const NO_CHANGE = Symbol.for("lit-noChange");
let typing = false;
addEventListener("input", ({ target, bubbles }) => (typing = bubbles && target instanceof Element && target.matches("textarea, form input:not([type])")), true);
addEventListener("input", () => (typing = false));

/** The style of a line, by its event's type. A game's `lineStyles` come first. */
const LINE_STYLES = Object.entries({
  speech: /^said$/,
  chapter: /^(campaign_created|scene_set|evening_(started|ended))$/,
  tale: /narrated$/,
  roll: /(rolled|\.drawn)$/,
  turn: /^turn_started$/,
  aside: /^(message_|seat|link|invite|option|order|role)|(written|settled|staked|placed|voted|struck|restored)$/,
});

const STORY_STYLES = ["speech", "chapter", "tale"];
const STORY_EVENTS = /^(vote_(opened|closed)|(handout|entry)_shown|paused)$/;
let isStoryAlone = recall("story alone") === true;
/** The first line of each run of mechanics that she has unfolded. @type {WeakSet<Entry>} */
const unfolded = new WeakSet();

/** @param {Table} table @param {Entry} entry */
function styleOf(table, { type = "", data }) {
  if (type === "said" && data?.voice && !data.name) return "tale";
  const declared = table.presenters.map(({ lineStyles = {} }) => byEventType(lineStyles, type)).find(Boolean);
  return declared ?? LINE_STYLES.find(([, types]) => types.test(type))?.[0] ?? "plain";
}

/** @param {Table} table @param {Entry} entry @returns {unknown[]} */
function contentOf(table, entry) {
  if (entry.type === "said") return spoken(table, entry);
  if (entry.type) return lineOf(table, entry);
  return entry.mark?.next ? [t("page.hidden_roll", { name: table.seatName(entry.mark.lane.split("/")[0]) })] : [];
}

/** A line as plain text, for screen readers and menus. @param {Table} table @param {Entry} entry */
export function spokenLine(table, entry) {
  const box = document.createElement("p");
  render([entry.type === "said" ? [speakerOf(table, entry), ", "] : "", contentOf(table, entry)], box);
  for (const picture of box.querySelectorAll("[aria-label]")) picture.replaceWith(`${picture.getAttribute("aria-label")} `);
  return (box.textContent ?? "").trim();
}

/** The time to show on a line: none unless it follows a pause, and with the date if the day has changed. @param {number} at @param {number} before */
function timeOf(at, before) {
  if (at - before < PAUSE_MS) return "";
  const sameDay = new Date(at).toDateString() === new Date(before || Date.now()).toDateString();
  return (sameDay ? clock : calendar).format(at);
}

/** Whether an edit or a retraction is the last word on a message far above. @param {Table} table @param {Entry} entry */
const isNews = (table, { seq, data = {} }) => seq - data.seq > NEAR_EVENTS && table.revisions.get(data.seq)?.seq === seq;

/** @param {Table} table @param {Entry[]} entries */
function linesOf(table, entries) {
  let [explained, timed] = [0, 0];
  return entries.flatMap((entry) => {
    const content = contentOf(table, entry);
    if (!content.length || (isRevision(entry) && !isNews(table, entry))) return [];
    // Show an override's reason once, though all of its command's events carry it.
    const step = entry.step ?? entry.seq;
    const reason = step === explained ? undefined : entry.override;
    if (reason) explained = step;
    const time = timeOf(entry.at, timed);
    if (time) timed = entry.at;
    return [{ entry, line: line(table, entry, content, reason, time) }];
  });
}

/** @param {Table} table @param {Entry} entry */
function speaker(table, entry) {
  const { name, voice } = entry.data ?? {};
  const face = name ? portraitOf(table, voice, name) : !voice && avatar(table.seatName(entry.by ?? ""));
  return html`${face || ""}<span class="speaker">${speakerOf(table, entry)}</span>`;
}

/** @param {Table} table @param {Entry} entry @param {unknown} content @param {string | undefined} reason @param {string} time */
function line(table, entry, content, reason, time) {
  const { seq, type, to } = entry;
  const struck = table.struck.has((entry.revealed ?? entry).seq);
  return html`
    <li data-seq=${seq} data-type=${type ?? "hidden"} data-voice=${styleOf(table, entry)} class="${struck ? "struck" : ""} ${to ? "private" : ""}">
      ${when(time, () => html`<time>${time}</time>`)}
      ${when(type === "said", () => speaker(table, entry))}
      ${when(type === "said" && entry.data?.reply, () => answered(table, entry.data?.reply))}
      <span class="words" dir=${type === "said" ? "auto" : nothing}>${content}</span>
      ${firstWords(table, entry)} ${audienceNote(table, to)}
      ${when(reason, () => html`<small class="override">${t("page.override", { reason: find(`reason.${reason}`) ?? reason })}</small>`)}
      ${when(struck, () => html`<small>${t("page.struck")}</small>`)}
      ${table.features.map((each) => each.afterLine?.(table, entry))} ${when(type === "said", () => messageTools(table, entry))}
    </li>
  `;
}

/** @typedef {{ entry: Entry, line: unknown }} Line */

/** @param {Line[]} lines */
const bySeq = (lines) => repeat(lines, (each) => each.entry.seq, (each) => each.line);

/**
 * The lines, as one list for each range of events. While she types, the browser may skip the lists far above the end:
 * it would otherwise search all their lines for the pointer at each key. @param {Line[]} lines
 */
function inBlocks(lines) {
  /** @type {Map<number, Line[]>} */
  const blocks = new Map();
  /** @param {Line} line */
  const blockOf = ({ entry }) => Math.floor(entry.seq / BLOCK_EVENTS);
  for (const each of lines) blocks.get(blockOf(each))?.push(each) ?? blocks.set(blockOf(each), [each]);
  const firstNear = lines.length <= NEAR_LINES ? 0 : blockOf(lines[lines.length - NEAR_LINES]);
  return repeat(blocks, ([block]) => block, ([block, own]) => html`<ol class="lines ${block < firstNear ? "far" : ""}">${bySeq(own)}</ol>`);
}

/** With the filter on, each run of mechanics becomes one line that unfolds. @param {Table} table @param {Line[]} lines @returns {Line[]} */
function filtered(table, lines) {
  if (!isStoryAlone) return lines;
  /** @param {Line} line */
  const isStory = ({ entry }) => STORY_STYLES.includes(styleOf(table, entry)) || STORY_EVENTS.test(entry.type ?? "");
  /** @type {Line[][]} */
  const runs = [];
  for (const [index, each] of lines.entries()) {
    if (!index || isStory(each) || isStory(lines[index - 1])) runs.push([]);
    runs[runs.length - 1].push(each);
  }
  return runs.map((run) => {
    const [{ entry }] = run;
    if (isStory(run[0])) return run[0];
    const open = unfolded.has(entry);
    const toggle = () => (open ? unfolded.delete(entry) : unfolded.add(entry), table.changed());
    const button = html`<button class="quiet" aria-expanded=${open} @click=${toggle}>${t("talk.mechanics", { count: run.length })}</button>`;
    return { entry, line: html`<li class="mechanics" data-seq=${entry.seq}>${button}${when(open, () => html`<ol class="lines">${bySeq(run)}</ol>`)}</li>` };
  });
}

/** The switch that keeps the story alone in sight. It is this browser's, at every table. @param {Table} table */
export function storyFilter(table) {
  const toggle = () => (remember("story alone", (isStoryAlone = !isStoryAlone)), table.changed());
  return html`<button class="story-filter" aria-pressed=${isStoryAlone} @click=${toggle}>${t("talk.story_alone")}</button>`;
}

/** @param {Table} table @param {number} count */
export const latestLines = (table, count) =>
  html`<ol class="lines">${bySeq(linesOf(table, table.entries.slice(-8 * count)).slice(-count))}</ol>`;

/** @param {Table} table */
export function chronicle(table) {
  const shown = table.shown ?? table.entries;
  const hasEarlier = shown[0]?.seq > 1;
  const unsent = table.outbox.pending.filter(({ command }) => command === "say" || command === "roll");
  /** @param {Event & { currentTarget: HTMLElement }} event */
  function scrolled({ currentTarget: log }) {
    if (!log.clientHeight) return;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight <= NEAR_EDGE;
    const wasReading = table.reading;
    table.reading = table.hasLater || !atEnd;
    if (atEnd && table.hasLater) table.readLater();
    else if (!atEnd && hasEarlier && log.scrollTop <= NEAR_EDGE) table.readEarlier();
    if (table.reading !== wasReading) table.changed();
  }
  const lines = typing ? undefined : linesOf(table, shown);
  // Moves on a map have no line, and may be all that a page is sent as it opens.
  if (lines && lines.length < FEW_LINES && !table.reading) table.readMore();
  const toPresent = () => ((table.reading = false), table.changed());
  return html`
    <div class="log" tabindex="0" @scroll=${scrolled}>
      ${when(hasEarlier, () => html`<button class="quiet" @click=${() => table.readEarlier()}>${t("page.earlier")}</button>`)}
      ${lines ? inBlocks(filtered(table, lines)) : NO_CHANGE}
      ${when(table.hasLater, () => html`<button class="quiet" @click=${() => table.readLater()}>${t("page.later")}</button>`)}
      <ol class="lines unsent">
        ${unsent.map(({ args }) => html`<li><span class="words" dir="auto">${args.text ?? args.expr}</span> <small>${t("page.sending")}</small></li>`)}
      </ol>
      ${when(table.reading, () => html`<button class="to-present" @click=${toPresent}>${t("page.to_present")}</button>`)}
    </div>
  `;
}

/** The log that is drawn, and its table. @type {{ log: Element, table: Table } | undefined} */
let watched;
// The message box grows, and a phone's keyboard opens, with no drawing.
const resizes = new ResizeObserver(() => watched?.table.reading === false && (watched.log.scrollTop = watched.log.scrollHeight));

/** Keeps the chronicle at its end, or on the line being read. Call it before drawing, and its result after. @param {Table} table */
export function keepScrollPosition(table) {
  if (typing) return () => {};
  const top = table.reading ? (document.querySelector(".log")?.getBoundingClientRect().top ?? 0) : 0;
  const anchor = table.reading && [...document.querySelectorAll(".log li")].find((each) => each.getBoundingClientRect().bottom > top);
  const before = anchor ? anchor.getBoundingClientRect().top : 0;
  return () => {
    const log = document.querySelector(".log");
    if (!log) return;
    if (log !== watched?.log) resizes.disconnect(), resizes.observe(log);
    watched = { log, table };
    if (!table.reading) log.scrollTop = log.scrollHeight;
    else if (anchor && anchor.isConnected) log.scrollTop += anchor.getBoundingClientRect().top - before;
  };
}
