// What someone has typed or ticked and not yet sent. It outlives updates and reloads.
import { forget, recall, remember } from "./storage.js";

/** @import { Field, Offer, Values } from "./types.js" */
/** @typedef {{ values: Values, aim: Values, defaults: Record<string, string> }} Draft */

/** @param {Field | undefined} field */
const defaultOf = (field) => JSON.stringify(field?.default ?? null);

export class Drafts {
  #prefix;
  /** This tab's own, whatever another tab writes to the storage. @type {Map<string, Draft | undefined>} */
  #drafts = new Map();

  /** @param {string} seatKey */
  constructor(seatKey) {
    this.#prefix = `draft ${seatKey} `;
  }

  /** What still applies: a draft must not speak of another roll, nor undo a newer change to a sheet. @param {string} form @param {Offer} [offer] @returns {Values} */
  of(form, offer) {
    if (!this.#drafts.has(form)) this.#drafts.set(form, recall(this.#prefix + form));
    const draft = this.#drafts.get(form);
    if (!draft || !offer) return draft?.values ?? {};
    if (["check", "vote", "trial"].some((moment) => draft.aim[moment] !== offer.args[moment])) return {};
    const applies = (/** @type {Field} */ field) =>
      field.name in draft.values &&
      (field.kind === "text" || (draft.aim.turn === offer.args.turn && draft.defaults[field.name] === defaultOf(field)));
    return Object.fromEntries((offer.fields ?? []).filter(applies).map(({ name }) => [name, draft.values[name]]));
  }

  /** @param {string} form @param {string} name @param {unknown} value @param {Offer} [offer] */
  set(form, name, value, offer) {
    const values = { ...this.of(form, offer), [name]: value };
    const drafted = offer?.fields?.filter((field) => field.name in values) ?? [];
    const defaults = Object.fromEntries(drafted.map((field) => [field.name, defaultOf(field)]));
    this.#drafts.set(form, { values, aim: offer?.args ?? {}, defaults });
    remember(this.#prefix + form, this.#drafts.get(form));
  }

  /** @param {string} form */
  clear(form) {
    this.#drafts.set(form, undefined);
    forget(this.#prefix + form);
  }

  /** Before this tab goes: another may have written over its words since. */
  saveWords() {
    /** @param {any} value @returns {boolean} */
    const hasWords = (value) => Boolean(value?.text);
    for (const [form, draft] of this.#drafts) {
      if (draft && [draft.values, ...Object.values(draft.values)].some(hasWords)) remember(this.#prefix + form, draft);
    }
  }
}
