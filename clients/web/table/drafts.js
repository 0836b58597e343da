// Drafts: what someone has typed or ticked and not yet sent. They survive updates and reloads.
import { forget, recall, remember } from "../lib/storage.js";

/** @import { Field, Offer, Values } from "../types.js" */
/** @typedef {{ values: Values, aim: Values, defaults: Record<string, string> }} Draft */

/** The arguments of an offer that may change without voiding its whole draft. */
const SURVIVED = ["turn", "outcome"];

/** @param {Field | undefined} field */
const defaultOf = (field) => JSON.stringify(field?.default ?? null);

export class Drafts {
  #prefix;
  /** This tab's own drafts, whatever another tab writes to the storage. @type {Map<string, Draft | undefined>} */
  #drafts = new Map();

  /** @param {string} seatKey */
  constructor(seatKey) {
    this.#prefix = `draft ${seatKey} `;
  }

  /** A form's draft. Given its offer, drops what is out of date: a draft for another roll, or a value whose default has changed since. @param {string} form @param {Offer} [offer] @returns {Values} */
  of(form, offer) {
    if (!this.#drafts.has(form)) this.#drafts.set(form, recall(this.#prefix + form));
    const draft = this.#drafts.get(form);
    if (!draft || !offer) return draft?.values ?? {};
    if (Object.keys({ ...draft.aim, ...offer.args }).some((name) => !SURVIVED.includes(name) && String(draft.aim[name]) !== String(offer.args[name]))) return {};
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

  /** This tab's drafts, for `restore`. */
  all() {
    return [...this.#drafts].filter(([, draft]) => draft);
  }

  /** @param {[string, Draft][]} drafts */
  restore(drafts) {
    for (const [form, draft] of drafts) this.#drafts.set(form, draft);
  }

  /** Stores this tab's typed texts again before it closes, since another tab may have overwritten them. */
  saveTexts() {
    /** @param {any} value @returns {boolean} */
    const hasWords = (value) => Boolean(value?.text);
    for (const [form, draft] of this.#drafts) {
      if (draft && [draft.values, ...Object.values(draft.values)].some(hasWords)) remember(this.#prefix + form, draft);
    }
  }
}
