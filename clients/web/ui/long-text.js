// A long text of a sheet, folded. No view carries it, so it is fetched when it is unfolded.
import { errorLine, html, keyed, render, when } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Later } from "../lib/later.js";
import { json, messageOf } from "../net/api.js";

/** @import { Table } from "../table/types.js" */

/** @type {Later<typeof import("./markdown.later.js")>} */
const parser = new Later("markdown");

/** @param {Table} table @param {string} character @param {string} name @param {string} label @param {unknown} stamp falsy if there is no text; the text is folded again when it changes */
export function longText(table, character, name, label, stamp) {
  /** @param {Event & { target: HTMLDetailsElement }} event */
  async function toggle({ target }) {
    const box = /** @type {HTMLElement} */ (target.lastElementChild);
    if (!target.open) return;
    render(t("page.loading"), box);
    try {
      const [texts, loaded] = await Promise.all([json(`sheets/${character}/texts`, { bearer: table.admission.token }), parser.load()]);
      render(loaded?.markdown(texts[name] ?? "") ?? texts[name], box);
    } catch (error) {
      render(errorLine(messageOf(error)), box);
    }
  }
  // A replay has no offers, and its sheets are not today's.
  return when(stamp && table.view.offers.length, () => keyed(stamp, html`<details class="long-text" @toggle=${toggle}><summary>${label}</summary><div></div></details>`));
}
