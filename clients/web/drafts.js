// What someone has typed or ticked and not yet sent. It outlives updates and reloads.
import { recall, remember } from "./storage.js";

/** @import { Values } from "./types.js" */

export class Drafts {
  #key;
  /** @type {Record<string, Values>} */
  #forms;

  /** @param {string} seatKey */
  constructor(seatKey) {
    this.#key = `drafts ${seatKey}`;
    this.#forms = recall(this.#key) ?? {};
  }

  /** @param {string} form */
  of(form) {
    return this.#forms[form] ?? {};
  }

  /** @param {string} form @param {string} field @param {unknown} value */
  set(form, field, value) {
    this.#forms[form] = { ...this.of(form), [field]: value };
    remember(this.#key, this.#forms);
  }

  /** @param {string} form */
  clear(form) {
    delete this.#forms[form];
    remember(this.#key, this.#forms);
  }
}
