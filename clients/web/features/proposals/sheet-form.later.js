// The form in which a player proposes a change to her sheet, or the GM makes one. Its fields come from the server.
import { errorLine, html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { json, messageOf } from "../../net/api.js";
import { argumentsOf, drawFields, fieldName } from "../../ui/fields.js";
import "./sheet-form.css";

/** @import { Field, Offer, Table, Values } from "../../table/types.js" */
/** @typedef {{ fields: Field[], sheet: Values, proposed: Values, busy?: boolean, error?: string }} Opened */

const MOST_COLUMNS = 5;

/** The open forms, by seat and character. @type {Map<string, Opened>} */
const opened = new Map();

/** @param {Table} table @param {Offer} offer */
const keyOf = ({ admission }, { args }) => `sheet ${admission.campaign} ${admission.seat} ${args.character}`;

/** A field with no answer is null for the server, and undefined for the page. @param {unknown} value */
const withoutNulls = (value) => JSON.parse(JSON.stringify(value, (_, each) => each ?? undefined));

/** @param {Table} table @param {Offer} offer */
export async function open(table, offer) {
  try {
    opened.set(keyOf(table, offer), withoutNulls(await json(`sheets/${offer.args.character}/form`, { bearer: table.admission.token })));
    table.changed();
  } catch (error) {
    table.warn(messageOf(error));
  }
}

/** The fields that she changed, with what she saw in them, so that the server keeps what play has changed meanwhile. @param {Field[]} fields @param {Values} seen @param {Values} wanted */
function changedIn(fields, seen, wanted) {
  const [before, after] = [argumentsOf(fields, seen), argumentsOf(fields, wanted)];
  const changed = fields.filter(({ name }) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
  /** @param {Field[]} some @param {Values} values */
  const part = (some, values) => Object.fromEntries(some.map(({ name }) => [name, values[name] ?? null]));
  // A text is replaced whole, and the old one could make the message too large.
  return { sheet: part(changed, after), was: part(changed.filter(({ kind }) => kind !== "text"), before) };
}

/** A list is folded, and so is each row that has many columns, so that the form fits a phone. @param {string} command @param {Field} field @param {Values[]} rows @param {(rows: Values[]) => void} set */
function list(command, field, rows, set) {
  const { name, fields: columns = [], most = 0 } = field;
  /** @param {Values} row @param {number} at */
  const folded = (row, at) => html`
    <details class="folded" ?open=${row.isNew}>
      <summary dir="auto">${row[columns[0].name] || "…"}</summary>
      <div class="subform">
        ${drawFields(command, columns, row, (column, value) => set(rows.map((each) => (each === row ? { ...row, [column]: value } : each))), { compact: true })}
        <button type="button" class="quiet" @click=${() => set(rows.filter((_, other) => other !== at))}>${t("page.remove_row")}</button>
      </div>
    </details>
  `;
  const add = () => html`<button type="button" @click=${() => set([...rows, { isNew: true }])}>${t("page.add_row")}</button>`;
  const inputs = columns.length > MOST_COLUMNS ? [rows.map(folded), when(rows.length < most, add)] : drawFields(command, [field], { [name]: rows }, (_, value) => set(value));
  return html`<details class="folded"><summary>${fieldName(command, field)} (${rows.length})</summary>${inputs}</details>`;
}

/** The form, if it is open. @param {Table} table @param {Offer} offer */
export function form(table, offer) {
  const key = keyOf(table, offer);
  const state = opened.get(key);
  if (!state) return undefined;
  const { fields } = state;
  const draft = table.drafts.of(key);
  const wanted = { ...(offer.override ? state.sheet : state.proposed), ...draft.sheet };
  /** @param {string} name @param {unknown} value */
  function set(name, value) {
    const { sheet, was } = table.drafts.of(key);
    table.drafts.set(key, "was", { [name]: state?.sheet[name], ...was });
    table.drafts.set(key, "sheet", { ...sheet, [name]: value });
    table.changed();
  }
  const close = () => (opened.delete(key), table.changed());
  const discard = () => (table.drafts.clear(key), close());
  const remarks = (offer.fields ?? []).filter(({ kind }) => kind === "text").map((each) => (offer.override ? { ...each, default: t("page.reasons").split("|")[1] } : each));
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    Object.assign(state, { busy: true, error: "" });
    const refusal = await table.send(offer, { ...changedIn(fields, { ...state.sheet, ...draft.was }, wanted), ...argumentsOf(remarks, draft) });
    Object.assign(state, { busy: false, error: refusal?.message });
    return refusal ? table.changed() : discard();
  };
  /** @param {Field} field */
  const drawn = (field) => (field.kind === "rows" ? list(offer.command, field, wanted[field.name] ?? [], (rows) => set(field.name, rows)) : drawFields(offer.command, [field], wanted, set));
  /** Unfolds the list of a field that the browser refuses, or it could not point to it. @param {Event & { target: HTMLElement }} event */
  function unfold({ target }) {
    for (const box of document.querySelectorAll("details")) box.open ||= box.contains(target);
  }
  return html`
    <div class="offer open sheet-form" data-command=${offer.command}>
      <h3>${t(`command.${offer.command}`)}</h3>
      <form @submit=${submit} @invalid=${{ handleEvent: unfold, capture: true }}>
        ${fields.map(drawn)} ${drawFields(offer.command, remarks, draft, (name, value) => (table.drafts.set(key, name, value), table.changed()))}
        <div class="row">
          <button type="button" class="quiet" @click=${close}>${t("page.dismiss")}</button>
          ${when(draft.sheet, () => html`<button type="button" class="quiet" @click=${discard}>${t("page.reset")}</button>`)}
        </div>
        <div class="sending">${errorLine(state.error)}<button class="primary" ?disabled=${state.busy}>${t(`command.${offer.command}`)}</button></div>
      </form>
    </div>
  `;
}
