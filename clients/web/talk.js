// The box for words and free rolls, and the GM's undo beside it.
import { t, term } from "./i18n.js";
import { when } from "./parts.js";
import { html, live } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */
/** @import { Offer, Values } from "./types.js" */

const FORM = "talk";
const SLASH_ROLL = /^\/r(?:oll)?(?:\s+|(?=\d)|$)/i;
const MODES = ["public", "gm", "blind", "self"];

/** @param {Table} table @param {string} command */
const offerOf = (table, command) => table.view.offers.find((offer) => offer.command === command);

/** The box empties at once, and fills again if the server says no. @param {Table} table @param {Offer} offer @param {Values} args */
async function send(table, offer, args) {
  const typed = table.drafts.of(FORM).text;
  table.drafts.set(FORM, "text", "");
  table.drafts.set(FORM, "error", "");
  table.reading = false;
  const rolls = offer.command === "roll" || (typed.includes("[[") && Boolean(offerOf(table, "roll")));
  const refusal = await table.give(offer, args, { rolls });
  if (!refusal) return;
  table.drafts.set(FORM, "text", [typed, table.drafts.of(FORM).text].filter(Boolean).join("\n"));
  table.drafts.set(FORM, "error", refusal.message);
  table.changed();
}

/** @param {Table} table */
function undoButton(table) {
  const offer = offerOf(table, "undo");
  if (!offer) return "";
  const undo = async () => table.warn((await table.give(offer, { seq: table.view.undo?.seq }))?.message ?? "");
  const busy = table.outbox.pending.some(({ command }) => command === "undo");
  const label = t("command.undo");
  return html`
    <button type="button" ?disabled=${Boolean(offer.blocked) || busy} aria-label=${label} title=${offer.blocked?.message ?? label} @click=${undo}>↶</button>
  `;
}

/** @param {Table} table */
export function composer(table) {
  const [say, roll] = [offerOf(table, "say"), offerOf(table, "roll")];
  const { text = "", to = "", mode = "public", dice = false, error = "" } = table.drafts.of(FORM);
  const rolling = roll && (dice || SLASH_ROLL.test(text));
  /** @param {string} name @param {unknown} value */
  const set = (name, value) => (table.drafts.set(FORM, name, value), table.changed());
  /** @param {string} name */
  const bind = (name) => (/** @type {Event & { target: HTMLInputElement }} */ event) => {
    // Someone who is whispering does not expect her next roll to be public.
    if (name === "to") table.drafts.set(FORM, "mode", event.target.value ? "gm" : "public");
    set(name, event.target.value);
  };

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const draft = table.drafts.of(FORM);
    const typed = (draft.text ?? "").trim();
    if (!typed) return;
    if (roll && (draft.dice || SLASH_ROLL.test(typed))) {
      send(table, roll, { expr: typed.replace(SLASH_ROLL, ""), mode });
    } else if (/^\/(w|gm?r|b(lind)?r|s(elf)?r)\w*\s/i.test(typed)) {
      // Other tables' commands for whispers and secret rolls must not go to everyone as chat.
      set("error", t("page.unknown_slash"));
    } else if (say) send(table, say, { text: typed, to: draft.to ? [draft.to] : [] });
  }

  const others = table.view.table.seats.filter(({ id, removed }) => id !== table.admission.seat && (!removed || id === to));
  const audiences = rolling
    ? MODES.map((value) => [value, term(value)])
    : [["", term("public")], ...others.map((seat) => [seat.id, seat.removed ? t("page.gone") : t("page.whisper_to", { ...seat })])];
  return html`
    <form class="composer" @submit=${submit}>
      ${when(error, () => html`<p class="error" role="alert">${error}</p>`)}
      <div class="row">
        <select aria-label=${t("page.audience")} @change=${bind(rolling ? "mode" : "to")}>
          ${audiences.map(([value, label]) => html`<option value=${value} .selected=${live(value === (rolling ? mode : to))}>${label}</option>`)}
        </select>
        ${when(roll, () => html`<button type="button" aria-pressed=${dice} @click=${() => set("dice", !dice)}>${t("field.expr")}</button>`)}
        ${undoButton(table)}
      </div>
      <div class="row">
        <textarea
          rows="1"
          aria-label=${t("page.message")}
          placeholder=${t(rolling ? "page.dice_hint" : roll ? "page.message_hint" : "page.message")}
          enterkeyhint="send"
          .value=${live(text)}
          @input=${bind("text")}
          @keydown=${(/** @type {KeyboardEvent} */ key) => key.key === "Enter" && !key.shiftKey && !key.isComposing && submit(key)}
        ></textarea>
        <button class="primary">${t(rolling ? "page.roll" : "page.send")}</button>
      </div>
    </form>
  `;
}
