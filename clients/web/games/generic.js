// Shows the sections of a game that brings no JavaScript: `<game>` and `<game>.<anything>`.
import { find, term } from "../i18n.js";
import { html } from "../vendor/lit-html.js";

/** @import { Table } from "../table.js" */
/** @import { Presenter } from "../types.js" */

/** @param {Table} table @param {any} value @returns {unknown} */
function shown(table, value) {
  /** @param {string} id */
  const named = (id) => [...table.view.characters, ...table.view.table.seats].find((each) => each.id === id)?.name;
  if (value === null) return "—";
  if (Array.isArray(value)) return value.map((each, index) => [index ? ", " : "", shown(table, each)]);
  if (typeof value !== "object") return named(value) ?? term(value);
  /** @param {string} key */
  const label = (key) => named(key) ?? find(`field.${key}`) ?? term(key).replaceAll("_", " ");
  return html`<dl>${Object.entries(value).map(([key, inner]) => html`<dt>${label(key)}</dt><dd>${shown(table, inner)}</dd>`)}</dl>`;
}

/** @param {string} game @returns {Presenter} */
export const generic = (game) => ({
  situation: (table) =>
    Object.entries(table.view)
      .filter(([name, value]) => name.split(".")[0] === game && value !== null && Object.keys(Object(value)).length)
      .map(
        ([name, value]) => html`
          <section class="card">
            <h3>${find(`section.${name}`, `game.${name}`) ?? name.split(".").at(-1)}</h3>
            ${shown(table, value)}
          </section>
        `,
      ),
});
