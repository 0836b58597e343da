// Turns offers into buttons and forms. The page knows no rule: it shows what the server offers.
import { errorLine, html, keyed, nothing, repeat, when } from "../lib/html.js";
import { t, typeset } from "../lib/i18n.js";
import { ask } from "../lib/taps.js";
import { argumentsOf, drawFields, optionLabel } from "./fields.js";
import { steadyOrder } from "./focus.js";
import { changesUnder } from "./form-changes.js";
import { oddsOf } from "./odds.js";
import { actionOf, formKeyOf, fullTitleOf, keyOf } from "./offer-names.js";
import { icon } from "./parts.js";
import { isOnThing } from "./things.js";

/** @import { Field, Offer, Table, Values } from "../table/types.js" */
/**
 * How the panel of actions draws an offer. The draft is the same as anywhere else.
 * @typedef {object} Preset
 * @property {Values} given the answers that the tap gave, whose fields are not drawn
 * @property {Map<string, boolean>} unfolded
 * @property {() => void} done called once the command is accepted
 * @property {string} [name] the thing's, which its titles leave out
 * @property {string} [only] the field to correct. Those that can stay as they are are not drawn
 */

const NEED_CONFIRMATION = ["remove_seat", "renew_invite", "retire_character", "add_addon"];
// A form with more fields starts folded, or it would push all else off the screen.
const MOST_UNFOLDED = 8;

/** Forms that were opened or closed by hand. @type {Map<string, boolean>} */
const unfolded = new Map();
/** @type {Map<string, string>} */
const errors = new Map();

/** @param {Table} table @param {Offer} offer */
export const isSending = (table, offer) => table.outbox.pending.some(({ form }) => form === keyOf(offer));

/** @param {Table} table @param {Offer} offer @param {boolean} named @param {Preset} [preset] */
function titleOf(table, offer, named, preset) {
  const own = table.view.characters.filter((each) => each.seat === table.admission.seat && !each.retired);
  const isObvious = !named || offer.subject === preset?.name || (own.length === 1 && own[0].id === offer.args.character && own[0].name === offer.subject);
  return offer.subject && !isObvious ? `${actionOf(offer)} · ${offer.subject}` : actionOf(offer);
}

/** The name of a form on the page, where the panel of actions may show the same offer as another. @param {Table} table @param {Offer} offer @param {Preset} [preset] */
const formKeyIn = (table, offer, preset) => (preset ? "actions " : "") + formKeyOf(table, offer);

/** @param {Offer} offer @param {Preset} [preset] */
const fieldsLeft = (offer, preset) => fieldsOf(offer).filter(({ name }) => !(preset && name in preset.given));

/** What sending these arguments would lose, in words. @param {Offer} offer @param {Values} args */
function cautionsOf({ cautions = [] }, args) {
  /** @param {[string, unknown[]]} condition */
  const holds = ([name, values]) => [args[name]].flat().some((each) => values.includes(typeof each === "string" ? each.trim() : each));
  return cautions.filter(({ when }) => Object.entries(when).every(holds)).map(({ message }) => typeset(message));
}

/** @param {Table} table @param {Offer} offer @param {Values} args @param {Preset} [preset] */
export async function submitOffer(table, offer, args, preset) {
  const key = keyOf(offer);
  const action = fullTitleOf(offer);
  if (isSending(table, offer)) return;
  const cautions = [...changesUnder(table, offer).losses, ...cautionsOf(offer, args)];
  const isGrave = cautions.length || NEED_CONFIRMATION.includes(offer.command);
  if (isGrave && !ask([...cautions, t("page.confirm", { action })].join("\n"))) return;
  errors.delete(key);
  const refusal = await table.send(offer, args, { form: key });
  const stillShown = table.view.offers.some((each) => keyOf(each) === key && !each.blocked);
  if (!refusal) {
    unfolded.delete(formKeyOf(table, offer));
    if (preset) preset.done();
    else if (offer.place === "play") document.querySelector("#play")?.scrollTo(0, 0);
  } else if (stillShown && (!preset || preset.unfolded.get(formKeyIn(table, offer, preset))) && Object.keys(table.drafts.of(key, offer)).length) errors.set(key, refusal.message);
  else table.notice = refusal.message;
  table.changed();
}

/** Opens an offer's form with one answer already given. @param {Table} table @param {Offer} offer @param {string} field @param {unknown} value */
export function openForm(table, offer, field, value) {
  table.drafts.set(keyOf(offer), field, value, offer);
  unfolded.set(formKeyOf(table, offer), true);
  table.changed();
}

/** An offer's fields, with a default reason for the two most common overrides. @param {Offer} offer */
function fieldsOf({ command, override, rank, args, fields = [] }) {
  const reason = command === "skip_turn" ? t("page.reason.skip") : rank === "lead" && args.character && t("page.reason.stand_in");
  return fields.map((field) => (override && reason && field.name === "reason" ? { ...field, default: reason } : field));
}

/** @param {(reason: string) => void} choose */
const usualReasons = (choose) => html`
  <div class="row suggestions">
    ${t("page.reasons").split("|").map((reason) => html`<button type="button" @click=${() => choose(reason)}>${reason}</button>`)}
  </div>
`;

/** @param {Offer} offer */
const isLead = (offer) => offer.rank === "lead" && !offer.override;

/** What the game says is at stake with these arguments. @param {Table} table @param {Offer} offer @param {Values} args */
const stakesOf = (table, offer, args) => when(offer.stakes || offer.odds, () => table.presenters.map((each) => each.stakes?.(table, offer, args)));

/** @param {Table} table @param {Offer} offer @param {string} title @param {boolean} first whether it starts unfolded @param {Preset} [preset] */
function form(table, offer, title, first, preset) {
  const [key, formKey, folds] = [keyOf(offer), formKeyIn(table, offer, preset), preset?.unfolded ?? unfolded];
  const fields = fieldsLeft(offer, preset);
  const draft = table.drafts.of(key, offer);
  const drafted = Object.keys(draft).length > 0;
  const open = folds.get(formKey) ?? (first || (preset ? drafted : Boolean(table.drafts.get(key))));
  const { losses, news } = changesUnder(table, offer);
  const reset = () => (table.drafts.clear(key), errors.delete(key), table.changed());
  /** @param {Event & { currentTarget: HTMLElement }} event */
  function toggle({ currentTarget: { parentElement: box } }) {
    folds.set(formKey, !open);
    if (open) table.drafts.clearUntouched();
    table.changed();
    queueMicrotask(() => box?.scrollIntoView({ block: "nearest" }));
  }
  const opener = html`<button class="opener ${isLead(offer) ? "leads" : ""}" aria-expanded=${open} @click=${toggle}>${title} ${icon("down")}</button>`;
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    submitOffer(table, offer, args(), preset);
  };
  const begin = () => (table.drafts.begin(key, offer), preset?.unfolded.set(formKey, true));
  const args = () => ({ ...argumentsOf(fields, table.drafts.of(key, offer)), ...preset?.given });
  /** @param {string} name @param {unknown} value */
  const set = (name, value) => (table.drafts.set(key, name, value, offer), table.changed());
  /** @param {string} field @param {string} option */
  const note = (field, option) => table.presenters.map((each) => each.optionNote?.(table, offer, field, option, args()));
  /** @param {Field} field */
  const canStay = (field) => preset?.only && field.name !== preset.only && !(field.name in draft) && (field.optional || field.default !== undefined);
  /** @param {Field} field */
  const isShown = (field) => !canStay(field) && !table.presenters.some((each) => each.hidesField?.(offer, field.name, args()));
  const brief = offer.place === "play" && fields.filter(({ kind, optional }) => kind === "text" && optional).length === 1;
  const body = () => html`
    <form @submit=${submit} @focusin=${begin} @click=${{ handleEvent: begin, capture: true }}>
      ${drawFields(offer.command, fields.filter(isShown), draft, set, { note, brief })}
      ${when(offer.override && !fields.at(-1)?.default, () => usualReasons((reason) => set("reason", reason)))}
      ${when((drafted && !first) || losses.length, () => html`<button type="button" class="quiet" @click=${reset}>${t("page.reset")}</button>`)}
      ${[...losses, ...news].map((change) => html`<p class="caution" role="status">${change}</p>`)}
      <div class="sending">
        ${stakesOf(table, offer, args())}
        ${oddsOf(offer, args())}
        ${cautionsOf(offer, args()).map((caution) => html`<p class="caution">${caution}</p>`)}
        ${errorLine(drafted && errors.get(key))}
        <button class="primary" ?disabled=${isSending(table, offer)}>${actionOf(offer)}</button>
      </div>
    </form>
  `;
  // Keyed, so that where offers are a plain list no other form takes over the box that has the focus.
  return keyed(formKey, html`<div class="offer ${open ? "open" : ""}" data-command=${offer.command} data-form=${formKey}>${opener} ${when(open, body)}</div>`);
}

/** Whether an offer has a single choice, which is then drawn as one button for each option. @param {Pick<Offer, "fields" | "odds">} offer */
const isOneChoice = ({ fields = [], odds }) => fields.length === 1 && fields[0].kind === "choice" && !fields[0].other && !odds;

/** @param {Table} table @param {Offer} offer @param {boolean} named @param {boolean} first whether a form starts unfolded @param {Preset} [preset] */
export function offerControl(table, offer, named = true, first = isLead(offer), preset = undefined) {
  const fields = fieldsLeft(offer, preset);
  const [field] = fields;
  const title = titleOf(table, offer, named, preset);
  /** @param {string} label @param {Values} args */
  const button = (label, args) => html`
    <button class=${isLead(offer) ? "primary" : ""} ?disabled=${isSending(table, offer)} @click=${() => submitOffer(table, offer, { ...args, ...preset?.given }, preset)}>${label}</button>
  `;
  if (!field) return html`<div class="offer" data-command=${offer.command}>${button(title, {})} ${preset && stakesOf(table, offer, preset.given)} ${oddsOf(offer, preset?.given ?? {})}</div>`;
  if (!isLead(offer) || !isOneChoice({ ...offer, fields })) return form(table, offer, title, first, preset);
  return html`
    <div class="offer open" data-command=${offer.command}>
      <h3>${title}</h3>
      <div class="row">${field.options?.map((option) => button(optionLabel(option), { [field.name]: option.value }))}</div>
    </div>
  `;
}

/** @param {string[]} titles */
const abridged = (titles) => titles.slice(0, 3).join(", ") + (titles.length > 3 ? "…" : "");

/** @param {Table} table @param {Offer[]} offers @param {boolean} named @param {(offer: Offer) => Preset} [presetOf] */
export function controls(table, offers, named, presetOf) {
  const open = offers.filter((offer) => !offer.blocked);
  // One form at most starts unfolded, so that a phone shows the other things to do; none, beside the example characters.
  const choosing = table.view.offers.some(({ command, override }) => command === "take_example" && !override);
  const first = !choosing && !presetOf && open.find((offer) => urgency(table, offer) > 1 && offer.fields?.length && offer.fields.length <= MOST_UNFOLDED && !isOneChoice(offer));
  const reasons = [...new Set(offers.flatMap((offer) => offer.blocked?.message ?? []))];
  /** @param {string} reason */
  const blockedBy = (reason) =>
    offers.filter((offer) => offer.blocked?.message === reason).map((offer) => titleOf(table, offer, named, presetOf?.(offer)));
  const byKey = new Map();
  // Two forms may differ by a game's `staleAims` alone.
  for (const offer of open) {
    const key = formKeyIn(table, offer, presetOf?.(offer));
    byKey.set(byKey.has(key) ? JSON.stringify([offer.command, offer.args]) : key, offer);
  }
  /** @param {string} key */
  const control = (key) => when(byKey.has(key), () => offerControl(table, byKey.get(key), named, byKey.get(key) === first, presetOf?.(byKey.get(key))));
  return html`
    <div class="offers">${repeat(steadyOrder([...byKey.keys()]), String, control)}</div>
    ${reasons.map((reason) => html`<p class="blocked">${icon("lock")}<span><b>${abridged(blockedBy(reason))}</b> — ${reason}</span></p>`)}
  `;
}

/** @param {Table} table @param {Offer} offer */
function urgency(table, offer) {
  if (isLead(offer)) return 3;
  if (!offer.override && table.presenters.some(({ startsOpen }) => startsOpen?.(table, offer))) return 2;
  return Number(offer.command === "pass");
}

/** Draws offers: the most urgent first, then the minor ones and the GM's overrides, folded. @param {Table} table @param {Offer[]} offers @param {boolean} named whether to say whom each is for @param {unknown} between what comes before the folded ones */
export function offerList(table, offers, named = true, between = nothing) {
  const overrides = offers.filter((offer) => offer.override);
  const usual = offers.filter((offer) => !offer.override);
  const minor = usual.filter((offer) => offer.rank === "minor");
  const major = usual.filter((offer) => !minor.includes(offer));
  major.sort((a, b) => urgency(table, b) - urgency(table, a));
  /** @param {string} title @param {Offer[]} some */
  const folded = (title, some) => html`
    <details class="folded" ?hidden=${!some.length}>
      <summary>${t(title)}</summary>
      ${some.length ? controls(table, some, named) : nothing}
    </details>
  `;
  return html`${controls(table, major, named)} ${between} ${folded("page.more", minor)} ${folded("page.overrides", overrides)}`;
}

/** The offers that a panel lists. @param {Table} table @param {string} place */
export const offersAt = (table, place) => table.view.offers.filter((offer) => offer.place === place && !isOnThing(table, offer));

/** @param {Table} table @param {string} command */
export const offerOf = (table, command) => table.view.offers.find((offer) => offer.command === command);

/** Sends a command that has no form, and shows a refusal as a notice. Resolves to whether it was accepted. @param {Table} table @param {string} command @param {Values} args */
export async function sendCommand(table, command, args) {
  const offer = offerOf(table, command);
  const refusal = offer && (await table.send(offer, args));
  if (refusal) table.warn(refusal.message);
  return Boolean(offer && !refusal);
}
