// The table's journal. What she types stays a draft until the server has taken it.
import { errorLine, html, live, repeat, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { json, messageOf } from "../../net/api.js";
import { markdown } from "../../ui/markdown.js";
import { offerOf, sendCommand } from "../../ui/offers.js";
import { perSeat } from "../pictures/files.js";
import { calendar } from "./words.js";

/** @import { Table } from "../../table/types.js" */
/** @typedef {{ seq: number, at: number, by: string, text: string }} Version */
/** @typedef {Version & { id: number, writers: string[] }} Passage */
/** @typedef {{ text: string, seq?: number, error?: string }} Draft `seq` is the version that an edit began from */

const FORM = "journal";
const NEW = "new";
const UNFOLDED = 3;
const CHANGES = ["journal_written", "journal_erased"];

const journalOf = perSeat(() => ({
  /** The passages on show come before this one. With 0, they are the latest. */
  from: 0,
  isUnfolded: false,
  asked: "",
  /** @type {{ passages?: Passage[], before?: number | null, error?: string }} */
  page: {},
  /** By a passage's latest seq, its earlier versions. @type {Map<number, Version[]>} */
  earlier: new Map(),
}));

/** @param {Table} table @returns {Record<string, Draft | null>} by passage */
const draftsOf = (table) => table.drafts.of(FORM);

/** @param {Table} table @param {string | number} id @param {Draft | null} draft */
const keep = (table, id, draft) => (table.drafts.set(FORM, String(id), draft), table.changed());

/** Goes to the journal, with this passage on top. With 0, to its latest. @param {Table} table @param {number} id */
export function openJournal(table, id) {
  journalOf(table).from = id && id + 1;
  table.panel = "archives";
  table.changed();
}

/** The passages on show. They are fetched again when anyone writes. @param {Table} table */
function pageOf(table) {
  const journal = journalOf(table);
  const changed = table.entries.filter(({ type = "" }) => CHANGES.includes(type)).at(-1)?.seq;
  const asked = `${journal.from} ${changed} ${table.connected}`;
  if (journal.asked !== asked) {
    journal.asked = asked;
    json(journal.from ? `journal?before=${journal.from}` : "journal", { bearer: table.admission.token })
      .catch((error) => ({ ...journal.page, error: messageOf(error) }))
      .then((page) => journal.asked === asked && ((journal.page = page), table.changed()));
  }
  return journal.page;
}

/** Sends a draft as a new passage or, with `seq`, in place of that version. A refusal gives it back. @param {Table} table @param {string | number} id @param {number} [seq] */
async function send(table, id, seq) {
  const [draft, offer] = [draftsOf(table)[id], offerOf(table, seq ? "edit_journal" : "write_journal")];
  if (!offer || !draft?.text.trim()) return;
  keep(table, id, null);
  if (!seq) journalOf(table).from = 0;
  const refusal = await table.send(offer, seq ? { seq, text: draft.text } : { text: draft.text });
  if (!refusal) return;
  const text = [draft.text, draftsOf(table)[id]?.text].filter(Boolean).join("\n\n");
  keep(table, id, { ...draft, text, error: refusal.code === "journal_changed" ? "" : refusal.message });
}

/** @param {Table} table @param {string | number} id @param {string} label @param {() => unknown} buttons */
function editor(table, id, label, buttons) {
  const draft = draftsOf(table)[id];
  /** @param {Event & { target: HTMLTextAreaElement }} edit */
  const typed = ({ target }) => keep(table, id, { ...draft, text: target.value, error: "" });
  const cancel = () => html`<button class="quiet" @click=${() => keep(table, id, null)}>${t("memory.cancel")}</button>`;
  return html`
    <textarea dir="auto" rows="3" aria-label=${label} placeholder=${label} .value=${live(draft?.text ?? "")} @input=${typed}></textarea>
    ${errorLine(draft?.error)} ${when(draft?.text || id !== NEW, () => html`<div class="row">${buttons()} ${when(id !== NEW, cancel)}</div>`)}
  `;
}

/** @param {Table} table @param {string | number} id @param {string} label */
const addButton = (table, id, label) => html`<button class="primary" @click=${() => send(table, id)}>${t(label)}</button>`;

/** @param {Table} table @param {Passage} passage */
function earlierVersions(table, { id, seq }) {
  const { earlier } = journalOf(table);
  const load = () =>
    json(`journal/${id}`, { bearer: table.admission.token }).then(
      ({ versions }) => (earlier.set(seq, versions.slice(1)), table.changed()),
      (error) => table.warn(messageOf(error)),
    );
  return html`<details @toggle=${load}>
    <summary>${t("memory.earlier")}</summary>
    ${earlier.get(seq)?.map(({ by, at, text }) => html`<blockquote><small>${table.seatName(by)} · ${calendar.format(at)}</small>${markdown(text)}</blockquote>`)}
  </details>`;
}

/** @param {Table} table @param {Passage} passage */
function passageRow(table, passage) {
  const { id, seq, at, by, text, writers } = passage;
  const draft = draftsOf(table)[id];
  const isOvertaken = draft && draft.seq !== seq;
  const mayErase = table.me?.role === "gm" || String(writers) === table.admission.seat;
  const erase = () => ask(t("page.confirm", { action: t("command.erase_journal") })) && sendCommand(table, "erase_journal", { seq });
  /** @param {Event & { target: HTMLElement }} event */
  function edit({ target }) {
    const row = target.closest("li");
    keep(table, id, { text, seq });
    requestAnimationFrame(() => row?.querySelector("textarea")?.focus());
  }
  const buttons = () => html`
    ${when(isOvertaken, () => addButton(table, id, "memory.add_apart"))}
    <button class=${isOvertaken ? "" : "primary"} @click=${() => send(table, id, seq)}>${t(isOvertaken ? "memory.replace" : "memory.save")}</button>
  `;
  const tools = () => html`<div class="row">
    <button class="quiet" @click=${edit}>${t("memory.edit")}</button>
    ${when(mayErase, () => html`<button class="quiet" @click=${erase}>${t("memory.erase")}</button>`)}
  </div>`;
  return html`
    <li>
      <small>${writers.map((each) => table.seatName(each)).join(", ")} · ${calendar.format(at)}</small>
      ${when(!draft || isOvertaken, () => markdown(text))}
      ${when(isOvertaken, () => html`<p class="caution" role="alert">${t("memory.overtaken", { name: table.seatName(by) })}</p>`)}
      ${draft ? editor(table, id, t("command.edit_journal"), buttons) : when(offerOf(table, "edit_journal"), tools)}
      ${when(id !== seq, () => earlierVersions(table, passage))}
    </li>
  `;
}

/** @param {Table} table */
export function journalCard(table) {
  const journal = journalOf(table);
  const { passages, before, error } = pageOf(table);
  const drafts = draftsOf(table);
  const shown = passages?.filter(({ id }, at) => journal.isUnfolded || at < UNFOLDED || drafts[id]) ?? [];
  const isFolded = shown.length !== (passages?.length ?? 0);
  /** Whether an edit's passage should be on this page, and has been erased. @param {number} id */
  const isErased = (id) => drafts[id] && passages?.every((each) => each.id !== id) && id >= (before ?? 0) && id < (journal.from || Infinity);
  /** @param {number} id */
  const stray = (id) => html`<li>
    <p class="caution" role="alert">${t("memory.erased")}</p>
    ${editor(table, id, t("command.edit_journal"), () => addButton(table, id, "memory.add_apart"))}
  </li>`;
  const older = () => (isFolded ? (journal.isUnfolded = true) : (journal.from = before ?? 0), table.changed());
  const unsent = table.outbox.pending.filter(({ command }) => command === "write_journal");
  return html`
    <section class="card journal">
      <h2>${t("memory.journal")}</h2>
      ${when(offerOf(table, "write_journal"), () => editor(table, NEW, t("memory.write"), () => addButton(table, NEW, "command.write_journal")))}
      ${errorLine(error)} ${when(passages?.length === 0, () => html`<p class="muted">${t("memory.empty")}</p>`)}
      ${when(journal.from, () => html`<button @click=${() => openJournal(table, 0)}>${t("memory.latest")}</button>`)}
      <ol>
        ${unsent.map(({ args }) => html`<li><small>${t("page.sending")}</small>${markdown(args.text)}</li>`)}
        ${Object.keys(drafts).map(Number).filter(isErased).map(stray)} ${repeat(shown, ({ id }) => id, (each) => passageRow(table, each))}
      </ol>
      ${when(isFolded || before, () => html`<button @click=${older}>${t("memory.older")}</button>`)}
    </section>
  `;
}
