// The story so far, one line for each event that has something to say.
import { speakerOf, spoken } from "./comfort/speech.js";
import { FEATURES } from "./features.js";
import { find, language, t } from "./i18n.js";
import { lineOf } from "./lines.js";
import { avatar, icon, likeness, when } from "./parts.js";
import { html, render, repeat } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */
/** @import { Entry } from "./types.js" */

const NEAR_EDGE = 60;
const PAUSE_MS = 5 * 60_000;
const clock = new Intl.DateTimeFormat(language, { hour: "numeric", minute: "2-digit" });
const calendar = new Intl.DateTimeFormat(language, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

// Each letter typed draws the page again, and changes none of the chronicle's hundreds of lines.
const AS_IT_IS = Symbol.for("lit-noChange");
let typing = false;
addEventListener("input", ({ target }) => (typing = target instanceof Element && target.matches("textarea, form input:not([type])")), true);
addEventListener("input", () => (typing = false));

/** How a line is set, by the end of its event's name, so that a plug-in's events find their place too. */
const VOICES = Object.entries({
  speech: /^said$/,
  chapter: /(campaign_created|scene_set|(evening|adventure|fight)_(started|ended)|trial_(started|turned))$/,
  tale: /(narrated|consequences_chosen|twist_worded|motto_proclaimed|decided)$/,
  roll: /(rolled|\.drawn|foregone|helped)$/,
  turn: /^turn_started$/,
  aside: /^(seat|link|invite|option|order|role|luck(?!\.played))|(written|settled|staked|placed|court_drawn|voted|struck)$/,
});

/** @param {Entry} entry */
function voiceOf({ type = "", data }) {
  const isNarrator = type === "said" && data?.voice && !data.name;
  return isNarrator ? "tale" : (VOICES.find(([, names]) => names.test(type))?.[0] ?? "plain");
}

/** @param {Table} table @param {Entry} entry @returns {unknown[]} */
function contentOf(table, entry) {
  if (entry.type === "said") return spoken(table, entry);
  if (entry.type) return lineOf(table, entry);
  return entry.mark?.next ? [t("page.hidden_roll", { name: table.seatName(entry.mark.lane.split("/")[0]) })] : [];
}

/** The line in plain words. @param {Table} table @param {Entry} entry */
export function spokenLine(table, entry) {
  const box = document.createElement("p");
  render([entry.type === "said" ? [speakerOf(table, entry), ", "] : "", contentOf(table, entry)], box);
  for (const picture of box.querySelectorAll("[aria-label]")) picture.replaceWith(`${picture.getAttribute("aria-label")} `);
  return (box.textContent ?? "").trim();
}

/** The time is worth giving after a pause, and the day too after a night. @param {number} at @param {number} before */
function timeOf(at, before) {
  if (at - before < PAUSE_MS) return "";
  const sameDay = new Date(at).toDateString() === new Date(before || Date.now()).toDateString();
  return (sameDay ? clock : calendar).format(at);
}

/** @param {Table} table @param {Entry[]} entries */
function linesOf(table, entries) {
  let [explained, timed] = [0, 0];
  return entries.flatMap((entry) => {
    const content = contentOf(table, entry);
    if (!content.length) return [];
    // A command's events all carry its reason; once is enough.
    const step = entry.step ?? entry.seq;
    const reason = step === explained ? undefined : entry.override;
    if (reason) explained = step;
    const time = timeOf(entry.at, timed);
    if (time) timed = entry.at;
    return [{ seq: entry.seq, line: line(table, entry, content, reason, time) }];
  });
}

/** @param {Table} table @param {Entry} entry */
function speaker(table, entry) {
  const { name, voice } = entry.data ?? {};
  const face = name ? likeness(table, voice, name) : !voice && avatar(table.seatName(entry.by ?? ""));
  return html`${face || ""}<span class="speaker">${speakerOf(table, entry)}</span>`;
}

/** @param {Table} table @param {Entry} entry @param {unknown} content @param {string | undefined} reason @param {string} time */
function line(table, entry, content, reason, time) {
  const { seq, type, to } = entry;
  const struck = table.struck.has(seq);
  const names = () => to?.map((id) => (id === "gm" ? t("page.role.gm") : table.seatName(id))).join(", ");
  return html`
    <li data-seq=${seq} data-type=${type ?? "hidden"} data-voice=${voiceOf(entry)} class="${struck ? "struck" : ""} ${to ? "private" : ""}">
      ${when(time, () => html`<time>${time}</time>`)}
      ${when(type === "said", () => speaker(table, entry))}
      <span class="words">${content}</span>
      ${when(to, () => html`<small class="audience">${icon("lock")} ${t("page.seen_by", { names: names() })}</small>`)}
      ${when(reason, () => html`<small class="override">${t("page.override", { reason: find(`reason.${reason}`) ?? reason })}</small>`)}
      ${when(struck, () => html`<small>${t("page.struck")}</small>`)}
      ${FEATURES.map((each) => each.afterLine?.(table, entry))}
    </li>
  `;
}

/** @param {{ seq: number, line: unknown }[]} lines */
const keyed = (lines) => repeat(lines, (each) => each.seq, (each) => each.line);

/** @param {Table} table @param {number} count */
export const latestLines = (table, count) =>
  html`<ol class="lines">${keyed(linesOf(table, table.entries.slice(-8 * count)).slice(-count))}</ol>`;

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
  const toPresent = () => ((table.reading = false), table.changed());
  return html`
    <div class="log" tabindex="0" @scroll=${scrolled}>
      ${when(hasEarlier, () => html`<button class="quiet" @click=${() => table.readEarlier()}>${t("page.earlier")}</button>`)}
      <ol class="lines">${typing ? AS_IT_IS : keyed(linesOf(table, shown))}</ol>
      ${when(table.hasLater, () => html`<button class="quiet" @click=${() => table.readLater()}>${t("page.later")}</button>`)}
      <ol class="lines unsent">
        ${unsent.map(({ args }) => html`<li><span class="words">${args.text ?? args.expr}</span> <small>${t("page.sending")}</small></li>`)}
      </ol>
      ${when(table.reading, () => html`<button class="to-present" @click=${toPresent}>${t("page.to_present")}</button>`)}
    </div>
  `;
}

/** Call before drawing, and its result after: the end stays in sight, or what is being read stays put. @param {Table} table */
export function followChronicle(table) {
  const top = table.reading ? (document.querySelector(".log")?.getBoundingClientRect().top ?? 0) : 0;
  const anchor = table.reading && [...document.querySelectorAll(".log li")].find((each) => each.getBoundingClientRect().bottom > top);
  const before = anchor ? anchor.getBoundingClientRect().top : 0;
  return () => {
    const log = document.querySelector(".log");
    if (!log) return;
    if (!table.reading) log.scrollTop = log.scrollHeight;
    else if (anchor && anchor.isConnected) log.scrollTop += anchor.getBoundingClientRect().top - before;
  };
}
