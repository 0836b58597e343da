// Writing an entry: its fields, its text with links and pictures, and saving it.
import { errorLine, html, live, when } from "../../lib/html.js";
import { t, term } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { messageOf } from "../../net/api.js";
import { tick } from "../../ui/fields.js";
import { fileButton, perSeat, sendPicture } from "../pictures/files.js";
import { contentOf, draftOf, dropDraft, edit, merged } from "./drafts.js";
import { openEntry, openId } from "./opened.js";
import { asStored, preparedForms, withCommand } from "./prepared.js";
import { newId, request, stateOf, update } from "./store.js";
import { entryText, folded } from "./text.js";
import { matching } from "./tree.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Draft, Listing, Page, Row } from "./types.js" */
/** @typedef {Event & { target: HTMLInputElement }} Edit */

const MOST_SUGGESTED = 6;
const BEGUN_LINK = /\[\[([^[\]|\n]*)$/;
const FRESH = { isSaving: false, isPreview: false, isChanged: false, error: "", notice: "", suggested: /** @type {Row[]} */ ([]), chosen: 0 };
const editorOf = perSeat(() => ({ id: "", ...FRESH }));

const textBox = () => /** @type {HTMLTextAreaElement | null} */ (document.querySelector(".binder textarea.text"));

/** Types around the selection, over the `back` characters before it. @param {string} before */
function type(before, after = "", back = 0) {
  const box = textBox();
  if (!box) return;
  const { selectionStart: start, selectionEnd: end } = box;
  const selected = box.value.slice(start, end);
  box.setRangeText(before + selected + after, start - back, end);
  box.focus();
  box.setSelectionRange(start - back + before.length, start - back + before.length + selected.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The link that is being typed, from its brackets to the caret. */
function begunLink() {
  const box = textBox();
  return box && BEGUN_LINK.exec(box.value.slice(Math.max(0, box.selectionStart - 200), box.selectionStart));
}

/** Ends the link that is being typed. @param {Listing} listing @param {Row} row */
function complete({ entries }, { id, title, folder }) {
  const [box, begun] = [textBox(), begunLink()];
  if (!box || !begun) return;
  if (box.value.startsWith("]]", box.selectionStart)) box.setRangeText("", box.selectionStart, box.selectionStart + 2);
  const hasTwin = entries.some((each) => each.title === title && each.id !== id);
  const target = /[[\]|]|%%/.test(title) ? id : hasTwin && folder ? `${folder}/${title}` : title;
  type(`[[${target}]]`, "", begun[0].length);
}

/** @param {Table} table @param {string} id @param {File} file @param {boolean} own */
async function addPicture(table, id, file, own) {
  const { seq } = await sendPicture(table, "add_entry_picture", { own }, file);
  const [draft, name] = [draftOf(table, id), `${seq}-${file.name.replace(/[[\]|#%]/g, "").trim().slice(-80)}`];
  if (!draft) return;
  const isOnScreen = openId(table) === id && textBox()?.offsetParent;
  edit(table, id, { pictures: { ...draft.pictures, [name]: seq }, text: isOnScreen ? draft.text : `${draft.text}\n![[${name}]]` });
  if (isOnScreen) type(`![[${name}]]\n`);
}

/** If the entry was saved elsewhere meanwhile, both texts are merged for her to read over. @param {Table} table @param {Listing} listing @param {string} id @param {Draft} draft */
async function save(table, listing, id, draft) {
  const [editor, { base, folder, own, sent = newId() }] = [editorOf(table), draft];
  if (editor.isSaving) return;
  edit(table, id, { sent });
  update(table, editor, { isSaving: true, error: "", notice: "" });
  const target = base ? { entry: id, revision: base.revision } : { own };
  try {
    const parts = { ...contentOf(draft), play: asStored(listing, draft.play), folder: folder === base?.folder ? undefined : folder };
    const { entry } = await request(table, "", { id: sent, ...target, ...parts });
    // Fetch it before leaving the editor, so that the reader never shows the version before.
    for (const path of ["", `/${entry}`]) stateOf(table).answers.set(path, { value: await request(table, path) });
    dropDraft(table, id);
    if (openId(table) === id && table.panel === "binder") openEntry(table, entry);
  } catch (error) {
    /** @type {Page[]} */
    const [first, latest] = base ? await Promise.all([request(table, `/${id}?revision=${base.revision}`), request(table, `/${id}`)]).catch(() => []) : [];
    const isBehind = latest && latest.revision !== base?.revision;
    if (isBehind) edit(table, id, merged(draft, first, latest));
    Object.assign(editor, isBehind ? { notice: t("binder.merged"), isChanged: true } : { error: messageOf(error) });
  }
  update(table, editor, { isSaving: false });
}

/** @param {Table} table @param {Listing} listing @param {string} id @param {Draft} draft @param {boolean} own @param {(changes: Partial<Draft>) => void} set */
function textEditor(table, listing, id, draft, own, set) {
  const editor = editorOf(table);
  const { suggested, chosen, isPreview } = editor;
  /** @param {Edit} event */
  function typed({ target }) {
    const sought = begunLink()?.[1];
    /** @param {Row} row */
    const rank = (row) => Number(!folded(row.title).startsWith(folded(sought ?? "")));
    const found = sought === undefined ? [] : matching(listing, sought).filter((row) => row.id !== id && (own || !row.own));
    Object.assign(editor, { suggested: found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SUGGESTED), chosen: 0 });
    set({ text: target.value });
  }
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const step = { ArrowDown: 1, ArrowUp: suggested.length - 1 }[event.key];
    if (!suggested.length || !begunLink() || !(step !== undefined || ["Enter", "Escape"].includes(event.key))) return;
    event.preventDefault();
    if (event.key === "Enter") complete(listing, suggested[chosen]);
    else update(table, editor, step === undefined ? { suggested: [] } : { chosen: (chosen + step) % suggested.length });
  }
  /** Takes a picture that is pasted or dropped. @param {ClipboardEvent & DragEvent} event */
  function took(event) {
    const data = event.clipboardData ?? event.dataTransfer;
    // A word processor puts a picture of the copied words beside them.
    if (!data?.files.length || (event.type === "paste" && data.types.includes("text/plain"))) return;
    event.preventDefault();
    event.stopPropagation();
    for (const file of data.files) addPicture(table, id, file, own).catch((error) => table.warn(messageOf(error)));
  }
  const suggestions = () => suggested.map((row, at) => html`<button type="button" aria-pressed=${at === chosen} title=${row.folder} @click=${() => complete(listing, row)}>${row.title}</button>`);
  const buttons = () => html`
    <button type="button" ?disabled=${isPreview} @click=${() => type("[[", "]]")}>${t("binder.link")}</button>
    ${when(!own, () => html`<button type="button" ?disabled=${isPreview} title=${t("binder.about_secret")} @click=${() => type("%%", "%%")}>${t("binder.secret")}</button>`)}
    ${fileButton(table, { key: `entry ${id}`, label: t("field.picture"), accept: "image/*" }, (file) => addPicture(table, id, file, own))}
    <button type="button" aria-pressed=${isPreview} @click=${() => update(table, editor, { isPreview: !isPreview })}>${t("binder.preview")}</button>
  `;
  return html`
    <div class="field">
      <div class="text-tools">${suggested.length ? suggestions() : buttons()}</div>
      <textarea class="text" dir="auto" rows="10" ?hidden=${isPreview} aria-label=${t("field.text")} placeholder=${t(draft.kind === "table" ? "binder.hint_table" : own ? "binder.hint_own" : "binder.hint")} .value=${live(draft.text)} @input=${typed} @keydown=${pressed} @paste=${took} @drop=${took} @click=${() => update(table, editor, { suggested: [] })}></textarea>
      ${when(isPreview, () => entryText(table, draft))}
    </div>
  `;
}

/** @type {WeakMap<Listing, unknown>} */
const folderOptions = new WeakMap();

/** @param {Table} table @param {Listing} listing @param {string} id @param {Draft} draft @param {Row} [row] none for a new entry */
export function entryEditor(table, listing, id, draft, row) {
  const editor = editorOf(table);
  if (editor.id !== id) Object.assign(editor, FRESH, { id });
  if (!folderOptions.has(listing)) folderOptions.set(listing, [...new Set(matching(listing, "").map(({ folder }) => folder))].sort().map((path) => html`<option value=${path}></option>`));
  const isGm = table.me?.role === "gm";
  const own = Boolean(!isGm || draft.own || row?.own);
  /** @param {Partial<Draft>} changes */
  const set = (changes) => ((editor.isChanged = true), edit(table, id, changes));
  /** @param {Edit} event */
  const setKind = ({ target: { value: kind } }) => set({ kind, play: kind === "clock" && isGm && !draft.play.length ? withCommand(listing, draft, "add_clock") : draft.play });
  function cancel() {
    if ((editor.isChanged || (!row && draft.text)) && !ask(t("binder.confirm_cancel"))) return;
    editor.id = "";
    dropDraft(table, id);
    if (!row) openEntry(table, "");
  }
  /** @param {KeyboardEvent & { currentTarget: HTMLFormElement }} key */
  const shortcut = (key) => (key.ctrlKey || key.metaKey) && ["s", "Enter"].includes(key.key) && (key.preventDefault(), key.currentTarget.reportValidity() && save(table, listing, id, draft));
  return html`
    <form class="editor" @submit=${(/** @type {Event} */ event) => (event.preventDefault(), save(table, listing, id, draft))} @keydown=${shortcut}>
      <fieldset ?disabled=${editor.isSaving}>
        <label class="field"><span>${t("field.title")}</span><input dir="auto" required autocomplete="off" .value=${live(draft.title)} @input=${(/** @type {Edit} */ it) => set({ title: it.target.value })} /></label>
        <div class="subform">
          <label class="field"><span>${t("field.folder")}</span><input dir="auto" list="binder-folders" autocomplete="off" placeholder=${t("binder.folder_example")} .value=${live(draft.folder)} @input=${(/** @type {Edit} */ it) => set({ folder: it.target.value })} /></label>
          <label class="field"><span>${t("field.write_entry.kind")}</span><select @change=${setKind}>${(draft.kind === "map" ? [draft.kind] : listing.kinds).map((kind) => html`<option value=${kind} .selected=${live(kind === draft.kind)}>${term(kind)}</option>`)}</select></label>
          <datalist id="binder-folders">${folderOptions.get(listing)}</datalist>
        </div>
        ${textEditor(table, listing, id, draft, own, set)} ${when(isGm, () => preparedForms(listing, draft, (play) => set({ play })))}
        ${when(isGm && !draft.base, () => tick(t("binder.from_other_gms"), own, (on) => set({ own: on })))}
        <div class="saving">
          ${errorLine(editor.error)} ${when(editor.notice, () => html`<p class="caution" role="alert">${editor.notice}</p>`)}
          ${when(row?.everyone || row?.to, () => html`<small>${t("binder.readers_follow")}</small>`)}
          <div class="row"><button class="primary">${t("binder.save")}</button><button type="button" class="quiet" @click=${cancel}>${t("binder.cancel")}</button></div>
        </div>
      </fieldset>
    </form>
  `;
}
