// The scene, private notes, and a seat's change of role.
import { t } from "../i18n.js";
import { control } from "../offers.js";
import { loadStyles, tags, when } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { notesCard } from "./notes.js";
import { followRole } from "./roles.js";
import "./words.js";

/** @import { Table } from "../table.js" */
/** @import { Feature } from "../types.js" */

loadStyles("gm/gm.css");

/** One line, which opens on the scene's words and on who is elsewhere. @param {Table} table */
function sceneBanner(table) {
  const { scene, apart } = table.view.sitting;
  const away = table.view.characters.filter(({ id, retired }) => apart[id] && !retired);
  const elsewhere = [...new Set(away.map(({ id }) => apart[id]))];
  if (!scene && !elsewhere.length) return "";
  /** @param {string} title */
  const group = (title) => t("scene.apart", { title, names: away.filter(({ id }) => apart[id] === title).map(({ name }) => name).join(", ") });
  const words = [scene?.text, ...elsewhere.map(group)].filter(Boolean);
  const offers = table.view.offers.filter(({ command }) => command === "set_scene" || command === "move");
  const title = html`<b>${scene?.title ?? t("scene.main")}</b>`;
  if (!words.length && !offers.length) return html`<p class="scene">${title}</p>`;
  return html`
    <details class="scene">
      <summary>${title} <span class="glimpse">${words.join(" · ")}</span></summary>
      ${words.map((each) => html`<p class="words">${each}</p>`)}
      ${when(offers.length, () => html`<div class="offers">${offers.map((offer) => control(table, offer))}</div>`)}
    </details>
  `;
}

/** @type {Feature} */
export const feature = {
  banner(table) {
    followRole(table);
    return sceneBanner(table);
  },
  sheet: ({ view: { sitting } }, { id }) => when(sitting.apart[id], () => html`<p>${tags([t("scene.tag", { title: sitting.apart[id] })])}</p>`),
  overview: notesCard,
};
