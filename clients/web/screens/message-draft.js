// What the composer's text is for, besides a new message: a reply, an edit, or a picture's caption.
import { html, when } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { ask } from "../lib/taps.js";
import { sendCommand } from "../ui/offers.js";
import { icon } from "../ui/parts.js";
import { quoteOf } from "../ui/speech.js";

/** @import { Entry, Table, Values } from "../table/types.js" */

export const FORM = "talk";

/** The picture that waits to be sent. No storage keeps a file, so a reload drops it. @type {WeakMap<Table, { file: File, address: string, isSending?: boolean }>} */
export const attached = new WeakMap();
/** The message whose buttons are showing. @type {Entry | undefined} */
let chosen;

/** @param {Table} table @param {Values} values */
export function setDraft(table, values) {
  table.drafts.put(FORM, { values: { ...table.drafts.of(FORM), error: "", ...values } });
  table.changed();
}

const focusBox = () => queueMicrotask(() => /** @type {HTMLElement | null} */ (document.querySelector(".composer textarea"))?.focus());

/** The values that end an edit, and bring back what she was typing before it. @param {Table} table */
export function withoutEdit(table) {
  const { editing } = table.drafts.of(FORM);
  return editing ? { editing: undefined, text: editing.aside } : {};
}

/** @param {Table} table @param {Entry} entry */
function reply(table, { seq, to }) {
  const others = to?.filter((id) => id !== table.admission.seat);
  setDraft(table, { ...withoutEdit(table), reply: seq, dice: false, ...(others && { to: others, several: others.length > 1, mode: "gm" }) });
  focusBox();
}

/** @param {Table} table @param {Entry} entry */
function edit(table, entry) {
  const { text = "", editing } = table.drafts.of(FORM);
  setDraft(table, { editing: { seq: entry.seq, aside: editing?.aside ?? text }, text: table.revisions.textOf(entry) });
  focusBox();
}

/** @param {Table} table @param {Entry} entry */
const retract = (table, { seq }) => ask(t("talk.retract")) && sendCommand(table, "retract_message", { seq });

/** The button at the end of a message, which unfolds what this seat can do with it. @param {Table} table @param {Entry} entry */
export function messageTools(table, entry) {
  if (!table.view.offers.length || table.revisions.textOf(entry) === undefined) return "";
  const [open, isHers] = [chosen === entry, entry.by === table.admission.seat];
  /** @param {Entry | undefined} next */
  const choose = (next) => ((chosen = next), table.changed());
  /** @param {string} key @param {typeof reply} act */
  const button = (key, act) => html`<button @click=${() => (choose(undefined), act(table, entry))}>${t(key)}</button>`;
  return html`
    <button class="more" aria-label=${t("talk.actions")} aria-expanded=${open} @click=${() => choose(open ? undefined : entry)}></button>
    ${when(open, () => html`<div class="row message-tools">
      ${button("talk.reply", reply)} ${when(isHers, () => button("command.edit_message", edit))}
      ${when(isHers || table.me?.role === "gm", () => button("command.retract_message", retract))}
    </div>`)}
  `;
}

/** @param {Table} table @param {File} [file] none takes the picture away */
export function attach(table, file) {
  URL.revokeObjectURL(attached.get(table)?.address ?? "");
  if (file) attached.set(table, { file, address: URL.createObjectURL(file) });
  else attached.delete(table);
  setDraft(table, { dice: false });
}

/** Attaches a picture that is pasted or dropped. A word processor pastes its text as a picture too, and the text is then what is meant. @param {Table} table @param {ClipboardEvent | DragEvent} event */
export function takePicture(table, event) {
  const given = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
  const file = [...(given?.files ?? [])].find(({ type, name }) => type.startsWith("image/") || /\.(hei[cf]|avif)$/i.test(name));
  if (!file || (event.type === "paste" && !["", file.name].includes(given?.getData("text") ?? ""))) return;
  event.preventDefault();
  event.stopPropagation();
  attach(table, file);
  focusBox();
}

/** @param {Table} table */
export function pictureButton(table) {
  /** @param {Event & { target: HTMLInputElement }} event */
  function picked({ target }) {
    attach(table, target.files?.[0]);
    target.value = "";
    focusBox();
  }
  return html`<label class="button file icon-button">${icon("picture")}<input type="file" accept="image/*,.heic" aria-label=${t("talk.attach")} @change=${picked} /></label>`;
}

/** Ends the edit or, failing one, the reply. @param {Table} table */
export const cancel = (table) => setDraft(table, table.drafts.of(FORM).editing ? withoutEdit(table) : { reply: undefined });

/** Says, above the box, what its text is for. @param {Table} table */
export function draftNotes(table) {
  const [{ reply: answering, editing }, picture] = [table.drafts.of(FORM), attached.get(table)];
  /** @param {unknown} content @param {() => void} drop */
  const note = (content, drop) => html`
    <p class="draft-note">${content}<button type="button" class="icon-button" aria-label=${t("talk.cancel")} @click=${() => (drop(), focusBox())}>✕</button></p>
  `;
  /** @param {string} key @param {number} seq */
  const about = (key, seq) => note(html`<span class="quote">${t(key)} ${quoteOf(table, seq)}</span>`, () => cancel(table));
  if (editing) return about("talk.editing", editing.seq);
  return [
    when(answering, () => about("field.reply", answering)),
    picture &&
      note(
        html`<img src=${picture.address} alt="" /><span class="quote" role="status" data-delays-reload>${picture.isSending ? t("page.sending") : picture.file.name}</span>`,
        () => attach(table),
      ),
  ];
}
