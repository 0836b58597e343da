// The generic look, for a game with no page module. It draws the sections `<game>` and `<game>.<anything>`.
// `<game>.sheets`, a map by character, goes on the characters' sheets; each other one is a card.
import { html, when } from "../lib/html.js";
import { find, term } from "../lib/i18n.js";
import { sheetNumber } from "../ui/things.js";

/** @import { Presenter, Table } from "../table/types.js" */

/** @param {unknown} value */
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether a value is empty. 0 and false are not. @param {any} value */
const isBlank = (value) => (value ?? "") === "" || (typeof value === "object" && !Object.keys(value).length);

/** @param {Table} table @param {any} value @returns {unknown} */
function shown(table, value) {
  /** @param {string} id */
  const named = (id) => [...table.view.characters, ...table.view.table.seats].find((each) => each.id === id)?.name;
  if (isBlank(value)) return "—";
  if (Array.isArray(value)) {
    if (value.some(isMap)) return html`<ul class="items">${value.map((each) => html`<li>${shown(table, each)}</li>`)}</ul>`;
    return value.map((each, index) => [index ? ", " : "", shown(table, each)]);
  }
  if (!isMap(value)) return named(value) ?? term(value);
  /** @param {string} key */
  const label = (key) => named(key) ?? find(`field.${key}`) ?? term(key).replaceAll("_", " ");
  return html`<dl>${Object.entries(value).map(([key, inner]) => html`<dt>${label(key)}</dt><dd>${typeof inner === "number" ? sheetNumber(key, shown(table, inner)) : shown(table, inner)}</dd>`)}</dl>`;
}

/** @param {string} game @returns {Presenter} */
export const generic = (game) => ({
  situation: (table) =>
    Object.entries(table.view)
      .filter(([name, value]) => name.split(".")[0] === game && name !== `${game}.sheets` && !isBlank(value))
      .map(
        ([name, value]) => html`
          <section class="card" data-section=${name}>
            <h3>${find(`section.${name}`, `game.${name}`) ?? name.split(".").at(-1)}</h3>
            <div>${shown(table, value)}</div>
          </section>
        `,
      ),

  sheet(table, { id }) {
    const sheet = table.view[`${game}.sheets`]?.[id];
    return when(!isBlank(sheet), () => html`<div>${shown(table, sheet)}</div>`);
  },
});
