// Small pieces that every panel and game draws with.
import { term } from "./i18n.js";
import { html, nothing } from "./vendor/lit-html.js";

/** @import { Values } from "./types.js" */

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** @param {number[]} faces @param {number[]} dropped */
export const dice = (faces, dropped = []) =>
  faces.map((face, index) => html`<span class="die ${dropped.includes(index) ? "dropped" : ""}">${face}</span> `);

/** @param {string} outcome */
export const verdict = (outcome) => html`<strong class="verdict" data-outcome=${outcome}>${term(outcome)}</strong>`;

/** @param {Values} modifier */
export const modifier = ({ source, amount }) => `${term(source)} ${signed(amount)}`;

/** @param {unknown[]} labels */
export const tags = (labels) => labels.filter(Boolean).map((label) => html`<span class="tag">${label}</span> `);

/** @param {string} label @param {number} filled @param {number} all */
export const pips = (label, filled, all) => html`
  <span class="pips" role="img" aria-label="${label} ${filled}/${all}">
    ${label} ${Array.from({ length: all }, (_, index) => html`<i class=${index < filled ? "filled" : ""}></i>`)}
  </span>
`;

/** @param {unknown} condition @param {() => unknown} content */
export const when = (condition, content) => (condition ? content() : nothing);

/** @param {string} href from the page's own folder */
export const loadStyles = (href) => document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
