// The small controls of the tools' bars.
import { html, live } from "../../../lib/html.js";
import { t } from "../../../lib/i18n.js";

/** @import { Point } from "../types.js" */
/** @typedef {Event & { target: HTMLInputElement }} Edit */

/** @param {string} key @param {Record<string, unknown>} [values] */
export const hint = (key, values) => html`<small class="map-hint">${t(key, values)}</small>`;

/** @param {string} label @param {() => unknown} act */
export const button = (label, act, looks = "") => html`<button type="button" class=${looks} @click=${act}>${label}</button>`;

/** @param {string} label @param {string[][]} options each a value and its words @param {string} value @param {(value: string) => unknown} set */
export const menu = (label, options, value, set) => html`
  <select aria-label=${label} title=${label} @change=${(/** @type {Edit} */ edit) => set(edit.target.value)}>
    ${options.map(([each, words]) => html`<option value=${each} .selected=${live(each === value)}>${words}</option>`)}
  </select>
`;

/** It keeps what is being typed, whatever else is drawn again. @param {string} label @param {number} value @param {{ min: number, max: number, step?: number }} range @param {(value: number) => unknown} set */
export function numberBox(label, value, { min, max, step = 1 }, set) {
  /** @param {Edit} edit */
  const changed = ({ target }) => target.reportValidity() && set(target.valueAsNumber);
  return html`<label class="map-field">${label} <input type="number" required min=${min} max=${max} step=${step} .value=${String(value)} @change=${changed} /></label>`;
}

/** @param {string} label @param {string} value @param {number} most @param {(value: string) => unknown} set @param {"input" | "change"} on */
export function textBox(label, value, most, set, on = "input") {
  /** @param {Edit} edit */
  const typed = ({ type, target }) => type === on && set(target.value);
  return html`<input dir="auto" autocomplete="off" aria-label=${label} placeholder=${label} maxlength=${most} .value=${value} @input=${typed} @change=${typed} />`;
}

/** @param {Point} point */
export const asArgs = ([x, y]) => ({ x: Math.round(x), y: Math.round(y) });
