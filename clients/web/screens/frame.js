// What the table and a replay draw alike: the tabs of their panels, and the notice.
import { html, nothing, when } from "../lib/html.js";
import { t, typeset } from "../lib/i18n.js";
import { icon } from "../ui/parts.js";

/** @param {string[]} panels @param {string} current @param {(panel: string) => void} choose @param {(panel: string) => boolean} [needsAttention] */
export function tabs(panels, current, choose, needsAttention) {
  /** @param {string} name */
  const button = (name) => html`
    <button data-tab=${name} aria-current=${name === current ? "page" : nothing} class=${name !== current && needsAttention?.(name) ? "calling" : ""} @click=${() => choose(name)}>
      ${icon(name)} ${t(`page.tab.${name}`)}
    </button>
  `;
  return html`<nav aria-label=${t("page.panels")}>${panels.map(button)}</nav>`;
}

/** The map's panel, if there is a map to show. @param {import("../table/types.js").Table} table */
export const centreOf = (table) => table.features.map((each) => each.centre?.(table)).find(Boolean);

/** @param {import("../table/types.js").Table} table */
export const notice = (table) =>
  when(table.notice, () => html`<p class="notice" role="alert"><span>${typeset(table.notice)}</span><button @click=${() => table.warn("")}>${t("page.dismiss")}</button></p>`);
