// Contesting a roll, and ruling on it. What is typed is kept as a draft until the server has it.
import { t, term } from "../i18n.js";
import { when } from "../parts.js";
import { html, nothing } from "../vendor/lit-html.js";

/** @import { Table } from "../table.js" */
/** @import { Offer, Values } from "../types.js" */

/** @type {Map<string, string>} */
const errors = new Map();

/** @param {Table} table @param {Offer} offer @param {number} seq @param {{ field: string, label: string, hint: string }} words @param {(draft: Values, set: (name: string, value: string) => void) => unknown} [more] */
function form(table, offer, seq, { field, label, hint }, more) {
  const key = `${offer.command} ${seq}`;
  const draft = table.drafts.of(key);
  const sending = table.outbox.pending.some((each) => each.form === key);
  /** @param {string} name @param {string} value */
  const set = (name, value) => (table.drafts.set(key, name, value), table.changed());
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (sending) return;
    errors.delete(key);
    const refusal = await table.give(offer, { seq, ...table.drafts.of(key) }, { form: key });
    if (refusal) errors.set(key, refusal.message);
    table.changed();
  }
  return html`
    <form data-command=${offer.command} @submit=${submit}>
      ${more?.(draft, set)}
      <label class="field">
        <span>${label}</span>
        <textarea
          required
          rows="2"
          maxlength=${offer.fields?.find(({ name }) => name === field)?.max_length ?? nothing}
          .value=${draft[field] ?? ""}
          @input=${(/** @type {Event & { target: HTMLTextAreaElement }} */ event) => set(field, event.target.value)}
        ></textarea>
      </label>
      <small>${hint}</small>
      ${when(errors.get(key), () => html`<p class="error" role="alert">${errors.get(key)}</p>`)}
      <button class="primary" ?disabled=${sending}>${t(`command.${offer.command}`)}</button>
    </form>
  `;
}

/** @param {Table} table @param {number} seq */
export function contestForm(table, seq) {
  const offer = table.view.offers.find(({ command }) => command === "contest");
  const already = table.view.contests.some((/** @type {Values} */ each) => each.seq === seq && each.seat === table.admission.seat);
  if (!offer || already) return nothing;
  if (offer.blocked) return html`<p class="blocked">${offer.blocked.message}</p>`;
  return form(table, offer, seq, { field: "reason", label: t("disputes.reason"), hint: t("disputes.reason_hint") });
}

/** @param {Table} table @param {Values} file */
export function rulingForms(table, file) {
  const offers = table.view.offers.filter(({ command, args }) => command === "rule_on_contest" && file.open.includes(args.seq));
  const words = { field: "ruling", label: t("field.ruling"), hint: t("disputes.ruling_hint") };
  return offers.map((offer) =>
    form(table, offer, offer.args.seq, words, (draft, set) => html`
      <fieldset class="field">
        <legend>${t("disputes.verdict", { seq: offer.args.seq })}</legend>
        ${offer.fields?.[0].options?.map(
          ({ value }) => html`
            <label class="tick">
              <input type="radio" name="verdict" required .checked=${draft.verdict === value} @change=${() => set("verdict", value)} />
              ${term(value)}
            </label>
          `,
        )}
      </fieldset>
    `),
  );
}
