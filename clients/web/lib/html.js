// The parts of lit-html that the page uses, and a few helpers for templates.
import { html, nothing, render, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";

export { guard, html, live, nothing, render, repeat, svg };

/** Recreates its content when the key changes, so that only new dice play their animation. @param {unknown} key @param {unknown} content */
export const keyed = (key, content) => repeat([key], String, () => content);

/** @param {unknown} condition @param {() => unknown} content */
export const when = (condition, content) => (condition ? content() : nothing);

/** An error message that screen readers announce, or nothing. @param {unknown} message */
export const errorLine = (message) => when(message, () => html`<p class="error" role="alert">${message}</p>`);
