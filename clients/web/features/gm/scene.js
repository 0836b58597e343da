// The scene's banner, above every panel of a table or of a replay.
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import "./words.js";

/** @import { Table } from "../../table/types.js" */

/** The scene's title, which unfolds to its text and to the characters who are elsewhere. @param {Table} table */
export function sceneBanner(table) {
  const { scene, apart } = table.view.sitting;
  const away = table.view.characters.filter(({ id, retired }) => apart[id] && !retired);
  const elsewhere = [...new Set(away.map(({ id }) => apart[id]))];
  if (!scene && !elsewhere.length) return "";
  /** @param {string} title */
  const group = (title) => t("scene.apart", { title, names: away.filter(({ id }) => apart[id] === title).map(({ name }) => name).join(", ") });
  const words = [scene?.text, ...elsewhere.map(group)].filter(Boolean);
  const title = html`<b>${scene?.title ?? t("scene.main")}</b>`;
  if (!words.length) return html`<p class="scene" dir="auto">${title}</p>`;
  return html`
    <details class="scene">
      <summary>${title} <span class="glimpse">${words.join(" · ")}</span></summary>
      ${words.map((each) => html`<p class="words">${each}</p>`)}
    </details>
  `;
}
