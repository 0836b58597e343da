// The composer: the box for messages and free rolls, with the GM's undo button.
import { errorLine, html, live, when } from "../lib/html.js";
import { t, term } from "../lib/i18n.js";
import { messageOf } from "../net/api.js";
import { tick } from "../ui/fields.js";
import { offerOf } from "../ui/offers.js";
import { FORM, attach, attached, cancel, draftNotes, pictureButton, setDraft, takePicture, withoutEdit } from "./message-draft.js";
import { meaningOf } from "./shortcuts.js";
import { undoButtons } from "./undo.js";

/** @import { Offer, Table, Values } from "../table/types.js" */
/** @import { Meaning } from "./shortcuts.js" */

const SEVERAL = "several";
const MODES = ["public", "gm", "blind", "self"];

/** Sends the draft and empties the box at once. The text comes back if the server refuses. @param {Table} table @param {Offer} offer @param {Values} args */
async function send(table, offer, args) {
  const typed = table.drafts.of(FORM).text;
  setDraft(table, { text: "", ...(args.reply && { reply: undefined }) });
  table.reading = false;
  const rolls = offer.command === "roll" || (typed.includes("[[") && Boolean(offerOf(table, "roll")));
  const refusal = await table.send(offer, args, { rolls });
  if (!refusal) return;
  const { text, reply = args.reply } = table.drafts.of(FORM);
  setDraft(table, { text: [typed, text].filter(Boolean).join("\n"), reply, error: refusal.message });
}

/** The box keeps the new words until the server has them. @param {Table} table @param {Offer} offer */
async function sendEdit(table, offer) {
  const { text, editing } = table.drafts.of(FORM);
  if (table.outbox.pending.some(({ command }) => command === offer.command)) return;
  const refusal = await table.send(offer, { seq: editing.seq, text });
  if (table.drafts.of(FORM).editing === editing) setDraft(table, refusal ? { error: refusal.message } : withoutEdit(table));
}

/** An upload takes a while and no outbox keeps it, so the box keeps its caption meanwhile. @param {Table} table @param {Values} args */
async function sendPicture(table, args) {
  const [picture, typed = ""] = [attached.get(table), table.drafts.of(FORM).text];
  if (!picture || picture.isSending) return;
  picture.isSending = true;
  table.reading = false;
  setDraft(table, {});
  try {
    await table.features.find((each) => each.sendPicture)?.sendPicture?.(table, "send_picture", args, picture.file);
    if (attached.get(table) === picture) attach(table);
    const { text = "" } = table.drafts.of(FORM);
    setDraft(table, { text: text.startsWith(typed) ? text.slice(typed.length) : text, reply: undefined });
  } catch (error) {
    picture.isSending = false;
    setDraft(table, { error: messageOf(error) });
  }
}

/** @param {Table} table */
const voicesOf = (table) => offerOf(table, "say")?.fields?.find(({ name }) => name === "voice")?.options ?? [];

/** @param {Table} table */
const othersAt = (table) => table.view.table.seats.filter(({ id }) => id !== table.admission.seat);

/** What the box would send now. A shortcut overrides the menus. @param {Table} table @returns {Meaning & { voice?: string, shortcut: boolean }} */
function parseDraft(table) {
  const { text = "", to = [], several = false, mode = "public", dice = false, voice } = table.drafts.of(FORM);
  const meaning = meaningOf(text, othersAt(table).filter(({ removed }) => !removed));
  const shortcut = Boolean(meaning);
  if (meaning?.error) return { ...meaning, shortcut };
  if (meaning ? meaning.expr !== undefined : dice && offerOf(table, "roll")) {
    const error = offerOf(table, "roll") ? undefined : t("refusal.forbidden");
    return { expr: meaning?.expr ?? text.trim(), mode: meaning?.mode ?? mode, error, shortcut };
  }
  const said = { text: text.trim(), to, ...meaning };
  const error = several && !said.to.length ? t("talk.nobody") : said.text || attached.has(table) ? undefined : t("talk.nothing_said");
  const inCharacter = !meaning?.outOfCharacter && voicesOf(table).some(({ value }) => value === voice);
  return { ...said, voice: inCharacter ? voice : undefined, error, shortcut };
}

/** Someone who is whispering does not expect her next roll to be public. @param {Table} table @param {string[]} to @param {boolean} several */
const setAudience = (table, to, several) => setDraft(table, { mode: to.length || several ? "gm" : "public", several, to });

/** @param {string} label @param {string[][]} options @param {string} chosen @param {(value: string) => void} choose */
const list = (label, options, chosen, choose) => html`
  <select aria-label=${label} @change=${(/** @type {Event & { target: HTMLSelectElement }} */ edit) => choose(edit.target.value)}>
    ${options.map(([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`)}
  </select>
`;

/** The seats that can be whispered to. A removed seat stays listed while it is chosen, so that the whisper never turns public. @param {Table} table */
function listeners(table) {
  const { to = [] } = table.drafts.of(FORM);
  return othersAt(table).filter(({ id, removed }) => !removed || to.includes(id));
}

/** @param {Table} table */
function speechLists(table) {
  const { to = [], several = false, voice = "" } = table.drafts.of(FORM);
  const others = listeners(table);
  const audiences = [
    ["", term("public")],
    ...others.map((seat) => [seat.id, seat.removed ? t("page.gone") : t("page.whisper_to", { ...seat })]),
    ...(others.length > 1 || several ? [[SEVERAL, t("talk.several")]] : []),
  ];
  const voices = voicesOf(table).map(({ value, label }) => [value, label ?? term(value)]);
  /** @param {string} value */
  const choose = (value) => setAudience(table, value === SEVERAL ? to : value ? [value] : [], value === SEVERAL);
  return html`
    ${when(voices.length, () => list(t("field.voice"), [["", t("talk.myself")], ...voices], voice, (value) => setDraft(table, { voice: value })))}
    ${list(t("page.audience"), audiences, several ? SEVERAL : (to[0] ?? ""), choose)}
  `;
}

/** @param {Table} table */
function listenerTicks(table) {
  /** @type {string[]} */
  const to = table.drafts.of(FORM).to ?? [];
  const ticks = listeners(table).map(({ id, name, removed }) =>
    tick(removed ? t("page.gone") : name, to.includes(id), (on) => setAudience(table, on ? [...to, id] : to.filter((each) => each !== id), true)),
  );
  return html`<div class="row listeners" role="group" aria-label=${t("talk.several")}>${ticks}</div>`;
}

/** The hint that says who will see the message: a phone truncates the menu, and a shortcut may be misread. @param {Table} table @param {ReturnType<typeof parseDraft>} parsed */
function audienceHint(table, { shortcut, to, mode, error }) {
  if (table.drafts.of(FORM).text === "/") return t("talk.shortcuts");
  if (to?.length) return t("talk.whispered", { names: to.map((id) => table.seatName(id)).join(", ") });
  return shortcut && mode && !error ? t("talk.rolled_for", { audience: term(mode) }) : "";
}

/** Says, once, that the character whom she chose to speak as has left play. @param {Table} table */
function dropLostVoice(table) {
  const { voice } = table.drafts.of(FORM);
  if (!voice || parseDraft(table).expr !== undefined || voicesOf(table).some(({ value }) => value === voice)) return undefined;
  table.drafts.set(FORM, "voice", "");
  return t("talk.voice_gone");
}

/** All that the text in the box changes around it. @param {Table} table */
function looksOf(table) {
  const { editing, error } = table.drafts.of(FORM);
  const parsed = parseDraft(table);
  const rolling = Boolean(!editing && offerOf(table, "roll") && parsed.expr !== undefined);
  return { rolling, mode: parsed.mode, error, hint: editing ? "" : audienceHint(table, parsed) };
}

/** Most keys change nothing but the box, and then the page is not drawn again. @param {Table} table @param {string} text */
function typed(table, text) {
  const before = JSON.stringify(looksOf(table));
  table.drafts.put(FORM, { values: { ...table.drafts.of(FORM), text, error: "" } });
  if (JSON.stringify(looksOf(table)) !== before) table.changed();
}

/** @param {Table} table */
export function composer(table) {
  const [say, roll, edit] = ["say", "roll", "edit_message"].map((command) => offerOf(table, command));
  const { text = "", several = false, dice = false, editing } = table.drafts.of(FORM);
  const { rolling, mode, error, hint } = looksOf(table);

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    if (editing && edit) return sendEdit(table, edit);
    if (!table.drafts.of(FORM).text?.trim() && !attached.has(table)) return;
    const { error = dropLostVoice(table), expr, mode, text, to, voice } = parseDraft(table);
    const { reply } = table.drafts.of(FORM);
    const said = { text, to, ...(voice && { voice }), ...(reply && { reply }) };
    if (error) setDraft(table, { error });
    else if (roll && expr !== undefined) send(table, roll, { expr, mode });
    else if (attached.has(table)) sendPicture(table, said);
    else if (say) send(table, say, said);
  }

  /** @param {KeyboardEvent} event */
  const pressed = (event) => (event.key === "Escape" ? cancel(table) : event.key === "Enter" && !event.shiftKey && submit(event));
  const modes = () => list(t("page.audience"), MODES.map((value) => [value, term(value)]), mode ?? "", (value) => setDraft(table, { mode: value }));
  return html`
    <form class="composer" @submit=${submit}>
      ${draftNotes(table)} ${errorLine(error)} ${when(hint && !error, () => html`<small>${hint}</small>`)}
      ${when(several && !rolling && !editing, () => listenerTicks(table))}
      <div class="row" ?hidden=${editing}>
        ${rolling ? modes() : speechLists(table)}
        ${when(roll, () => html`<button type="button" aria-pressed=${dice} @click=${() => setDraft(table, { dice: !dice })}>${t("field.expr")}</button>`)}
        ${undoButtons(table, false)}
      </div>
      <div class="row">
        ${when(!editing && offerOf(table, "send_picture"), () => pictureButton(table))}
        <textarea
          dir="auto"
          rows="1"
          aria-label=${t("page.message")}
          placeholder=${t(rolling ? "page.dice_hint" : roll ? "page.message_hint" : "page.message")}
          enterkeyhint="send"
          .value=${live(text)}
          @input=${(/** @type {Event & { target: HTMLTextAreaElement }} */ event) => typed(table, event.target.value)}
          @keydown=${pressed}
          @paste=${(/** @type {ClipboardEvent} */ event) => takePicture(table, event)}
        ></textarea>
        <button class="primary">${t(editing ? "talk.save" : rolling ? "page.roll" : "page.send")}</button>
      </div>
    </form>
  `;
}
