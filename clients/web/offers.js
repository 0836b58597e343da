// Turns offers into buttons and forms. The page knows no rule: it shows what the server offers.
import { argumentsOf, drawFields, optionLabel } from "./fields.js";
import { find, t } from "./i18n.js";
import { oddsOf } from "./odds.js";
import { when } from "./parts.js";
import { html, nothing, repeat } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */
/** @import { Offer, Values } from "./types.js" */

// A form keeps its key while these change, so that it keeps its focus; drafts.js says what it keeps.
const MOMENTS = ["turn", "check", "outcome", "vote", "trial"];
const HARD_TO_TAKE_BACK = ["remove_seat", "renew_invite", "retire_character", "add_addon"];

/** Forms that were opened or closed by hand. @type {Map<string, boolean>} */
const unfolded = new Map();
/** @type {Map<string, string>} */
const errors = new Map();

/** @param {Table} table @param {Offer} offer */
const isSending = (table, offer) => table.outbox.pending.some(({ form }) => form === keyOf(offer));

/** @param {Offer} offer */
function keyOf({ command, args, fields }) {
  // A mere button has no draft to keep, and its check may be all that tells it from another.
  const moments = fields?.length === 0 ? [] : MOMENTS;
  return [command, ...Object.keys(args).flatMap((name) => (moments.includes(name) ? [] : args[name]))].join(" ");
}

/** @param {Offer} offer */
const actionOf = ({ command }) => find(`command.${command}`) ?? command.replace(/^\w+\./, "").replaceAll("_", " ");

/** @param {Table} table @param {Offer} offer @param {boolean} named */
function titleOf(table, offer, named) {
  const own = table.view.characters.filter((each) => each.seat === table.admission.seat && !each.retired);
  const goesWithoutSaying = !named || (own.length === 1 && own[0].id === offer.args.character);
  return offer.subject && !goesWithoutSaying ? `${actionOf(offer)} · ${offer.subject}` : actionOf(offer);
}

/** @param {Table} table @param {Offer} offer @param {Values} args */
export async function take(table, offer, args) {
  const key = keyOf(offer);
  const action = [actionOf(offer), offer.subject].filter(Boolean).join(" · ");
  if (isSending(table, offer)) return;
  if (HARD_TO_TAKE_BACK.includes(offer.command) && !confirm(t("page.confirm", { action }))) return;
  errors.delete(key);
  const refusal = await table.give(offer, args, { form: key });
  const stillShown = table.view.offers.some((each) => keyOf(each) === key && !each.blocked);
  if (!refusal) {
    unfolded.delete(key);
    if (offer.place === "play") document.querySelector("#play")?.scrollTo(0, 0);
  } else if (stillShown && Object.keys(table.drafts.of(key, offer)).length) errors.set(key, refusal.message);
  else table.notice = refusal.message;
  table.changed();
}

/** @param {Table} table @param {Offer} offer @param {string} title @param {boolean} leads */
function form(table, offer, title, leads) {
  const key = keyOf(offer);
  const fields = offer.fields ?? [];
  const draft = table.drafts.of(key, offer);
  const drafted = Object.keys(draft).length > 0;
  const open = unfolded.get(key) ?? (leads || drafted);
  const reset = () => (table.drafts.clear(key), errors.delete(key), table.changed());
  const toggle = () => (unfolded.set(key, !open), table.changed());
  const opener = html`<button class="opener" aria-expanded=${open} @click=${toggle}>${title}</button>`;
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    take(table, offer, args());
  };
  const args = () => argumentsOf(fields, table.drafts.of(key, offer));
  const body = () => html`
    <form @submit=${submit}>
      ${drawFields(offer.command, fields, draft, (name, value) => {
        table.drafts.set(key, name, value, offer);
        table.changed();
      })}
      ${when(offer.stakes || offer.odds, () => table.presenters.map((each) => each.stakes?.(table, offer, args())))}
      ${oddsOf(offer, args())}
      ${when(drafted && errors.get(key), () => html`<p class="error" role="alert">${errors.get(key)}</p>`)}
      ${when(drafted && !leads, () => html`<button type="button" class="quiet" @click=${reset}>${t("page.reset")}</button>`)}
      <button class="primary" ?disabled=${isSending(table, offer)}>${actionOf(offer)}</button>
    </form>
  `;
  return html`<div class="offer ${open ? "open" : ""}" data-command=${offer.command}>${opener} ${when(open, body)}</div>`;
}

/** @param {Table} table @param {Offer} offer @param {boolean} named */
export function control(table, offer, named = true) {
  const [first, ...rest] = offer.fields ?? [];
  const title = titleOf(table, offer, named);
  const leads = offer.rank === "lead" && !offer.override;
  /** @param {string} label @param {Values} args */
  const button = (label, args) => html`
    <button class=${leads ? "primary" : ""} ?disabled=${isSending(table, offer)} @click=${() => take(table, offer, args)}>${label}</button>
  `;
  if (!first) return html`<div class="offer" data-command=${offer.command}>${button(title, {})} ${oddsOf(offer, {})}</div>`;
  if (!leads || rest.length || first.kind !== "choice" || first.other || offer.odds) return form(table, offer, title, leads);
  return html`
    <div class="offer open" data-command=${offer.command}>
      <h3>${title}</h3>
      <div class="row">${first.options?.map((option) => button(optionLabel(option), { [first.name]: option.value }))}</div>
    </div>
  `;
}

/** @param {string[]} titles */
const abridged = (titles) => titles.slice(0, 3).join(", ") + (titles.length > 3 ? "…" : "");

/** @param {Table} table @param {Offer[]} offers @param {boolean} named */
function controls(table, offers, named) {
  const open = offers.filter((offer) => !offer.blocked);
  const reasons = [...new Set(offers.flatMap((offer) => offer.blocked?.message ?? []))];
  /** @param {string} reason */
  const blockedBy = (reason) =>
    offers.filter((offer) => offer.blocked?.message === reason).map((offer) => titleOf(table, offer, named));
  return html`
    <div class="offers">${repeat(open, keyOf, (offer) => control(table, offer, named))}</div>
    ${reasons.map((reason) => html`<p class="blocked"><b>${reason}</b> (${abridged(blockedBy(reason))})</p>`)}
  `;
}

/** @param {Offer} offer */
const urgency = ({ rank, command }) => (rank === "lead" ? 2 : Number(command === "pass"));

/** What is likely first, then the rest, then the GM's overrides. @param {Table} table @param {Offer[]} offers @param {boolean} named whether to say whom each is for */
export function offerList(table, offers, named = true) {
  const overrides = offers.filter((offer) => offer.override);
  const usual = offers.filter((offer) => !offer.override);
  const minor = usual.filter((offer) => offer.rank === "minor");
  const major = usual.filter((offer) => !minor.includes(offer));
  major.sort((a, b) => urgency(b) - urgency(a));
  /** @param {string} title @param {Offer[]} some */
  const folded = (title, some) => html`
    <details ?hidden=${!some.length}>
      <summary>${t(title)}</summary>
      ${some.length ? controls(table, some, named) : nothing}
    </details>
  `;
  return html`${controls(table, major, named)} ${folded("page.more", minor)} ${folded("page.overrides", overrides)}`;
}

/** @param {Table} table @param {string} place */
export const offersAt = (table, place) => table.view.offers.filter((offer) => offer.place === place);
