// The offers that are about a thing, already aimed at it.
import { html, when } from "../../lib/html.js";
import { find, t, term } from "../../lib/i18n.js";
import { fieldName, optionLabel, tick } from "../../ui/fields.js";
import { controls, offerControl } from "../../ui/offers.js";
import { portraitOf } from "../../ui/parts.js";
import { pickerOf, sheetOf } from "../../ui/things.js";
import { roleOf } from "../sheets.js";
import { amountOf, keypad } from "./keypad.js";

/** @import { Offer, Table, Values } from "../../table/types.js" */
/** @import { Preset } from "../../ui/offers.js" */
/** @import { Actions, Thing } from "../../ui/things.js" */

const PLACES = ["play", "sheet", "table"];

/** The answers that aim an offer at these things, or undefined if it cannot be about them. @param {Table} table @param {Offer} offer @param {string[]} ids @returns {Values | undefined} */
function answersFor(table, offer, ids) {
  if (Object.values(offer.args).includes(ids[0])) return ids.length > 1 ? undefined : {};
  const { kind, name = "", options = [], least = 1, most = 1 } = pickerOf(table, offer) ?? {};
  const fits = ids.length >= least && ids.length <= most && ids.every((id) => options.some(({ value }) => value === id));
  return fits ? { [name]: kind === "choice" ? ids[0] : ids } : undefined;
}

/** How an offer uses a number of a sheet: as one of its choices, as a roll does, or as a field that corrects it. @param {Offer} offer @param {string} number @returns {Pick<Preset, "given" | "only"> | undefined} */
function useOf({ command, fields = [] }, number) {
  for (const field of fields) {
    const option = field.kind === "choice" && !field.optional && field.options?.find((each) => each.value === number || optionLabel(each) === number);
    if (option) return { given: { [field.name]: option.value } };
    const isRow = field.kind === "rows" && field.default?.some((/** @type {Values} */ row) => Object.values(row).includes(number));
    if (isRow || (field.kind === "number" && [field.name, fieldName(command, field)].includes(number))) return { given: {}, only: field.name };
  }
  return undefined;
}

/** Ticks that add other characters to the one who was tapped, if some offer takes several. @param {Table} table @param {Actions} actions @param {string} id @param {Offer[]} offers */
function othersToAdd(table, { values }, id, offers) {
  /** @type {string[]} */
  const others = values.others ?? [];
  const ofSeveral = offers.filter(({ fields }) => fields?.some(({ kind }) => kind === "choices"));
  const able = table.view.characters.filter(
    (each) => others.includes(each.id) || (each.id !== id && ofSeveral.some((offer) => answersFor(table, offer, [id, each.id]))),
  );
  /** @param {string} other @param {boolean} on */
  const set = (other, on) => ((values.others = on ? [...others, other] : others.filter((each) => each !== other)), table.changed());
  const ticks = able.map((each) => tick(each.name, others.includes(each.id), (on) => set(each.id, on)));
  return when(able.length, () => html`<details><summary>${t("actions.others")}</summary><div class="row">${ticks}</div></details>`);
}

/** @param {Table} table @param {Actions} actions @param {Thing} thing @param {Preset} usual @returns {[title: unknown, body: unknown]} */
export function thingActions(table, actions, { id, name, number }, usual) {
  const character = table.view.characters.find((each) => each.id === id && !each.retired);
  const counter = table.view.counters.find((each) => each.id === id);
  const ids = [id, ...(actions.values.others ?? [])];
  const title = character ? ids.map((each) => table.characterName(each)).join(", ") : (counter?.name ?? name ?? table.characterName(id));
  const placed = table.view.offers.filter(({ place }) => PLACES.includes(place));
  const offers = placed.filter((offer) => answersFor(table, offer, ids));
  const gauge = character && table.presenters.map((each) => each.gauge?.(table, character)).find(Boolean);
  /** With no number tapped, the keypad changes her main gauge. @param {Offer} offer */
  function use(offer) {
    const found = useOf(offer, number ?? gauge?.name ?? "");
    return number || (gauge && found && amountOf(offer, found.given)?.name === "by") ? found : undefined;
  }
  /** @param {Offer} offer @returns {Preset} */
  const presetOf = (offer) => ({ ...usual, name: title, only: use(offer)?.only, given: { ...use(offer)?.given, ...answersFor(table, offer, ids) } });
  const counted = offers.filter((offer) => amountOf(offer, presetOf(offer).given));
  const ofNumber = offers.filter((offer) => use(offer) && !counted.includes(offer));
  const rest = offers.filter((offer) => !counted.includes(offer) && !ofNumber.includes(offer));
  const [moves, overrides] = [false, true].map((kind) => ofNumber.filter(({ override }) => Boolean(override) === kind));
  /** @param {Offer[]} some */
  const numberForms = (some) =>
    html`<div class="offers">${some.map((offer) => offerControl(table, offer, true, offer === (moves[0] ?? overrides[0]), presetOf(offer)))}</div>`;
  const rulings = rest.filter(({ override }) => override);
  return [
    html`
      ${character && portraitOf(table, id)}
      <h2 id="actions-title" dir="auto">${title} <small>${character ? [roleOf(table, character), number && ` · ${find(`field.${number}`) ?? term(number)}`] : counter?.value}</small></h2>
    `,
    html`
      ${when(character && ids.length === 1, () => html`<p class="row">${table.presenters.map((each) => character && each.status?.(table, character))}</p>`)}
      ${numberForms(moves)} ${keypad(table, actions.values, counted, presetOf)} ${numberForms(overrides)}
      ${controls(table, rest.filter(({ override }) => !override), true, presetOf)}
      ${when(rulings.length, () => html`<h3 class="eyebrow">${t("page.overrides")}</h3>`)} ${controls(table, rulings, true, presetOf)}
      ${when(!offers.length, () => html`<p class="muted">${t("actions.none")}</p>`)} ${othersToAdd(table, actions, id, placed)}
      ${character && html`<div class="card">${sheetOf(table, character)}</div>`}
    `,
  ];
}
