// Getting back to a seat: the GM's answer to a claim, a code for another device, and the installed page.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Later } from "../../lib/later.js";
import { recall, recallAll } from "../../lib/storage.js";
import { keptSeats } from "../../net/kept-seats.js";
import "./words.js";

/** @import { Feature, Table } from "../../table/types.js" */

/** @type {Later<typeof import("./seats.later.js")>} */
export const seats = new Later("seats");

/** Chrome's offer to install the page. It comes once, maybe before the card that uses it has loaded. @type {any} */
let installOffer;
addEventListener("beforeinstallprompt", (event) => (installOffer = event));

/** The tables whose card for other devices has been unfolded. @type {WeakSet<Table>} */
const unfolded = new WeakSet();

/** The box for a code, which loads once it is unfolded. @param {() => void} draw */
export function codeCard(draw, isOpen = false) {
  let wasOpened = isOpen;
  /** @type {(() => unknown) | undefined} */
  let form;
  return () => html`
    <details ?open=${isOpen} @toggle=${() => ((wasOpened = true), draw())}>
      <summary>${t("seats.have_code")}</summary>
      ${when(wasOpened, () => seats.draw(draw, ({ codeForm }) => (form ??= codeForm(draw))()))}
    </details>
  `;
}

/** @type {Feature} */
export const feature = {
  banner: (table) => when(table.view.offers.some(({ command }) => command === "grant_claim"), () => seats.draw(table.changed, ({ claimBanners }) => claimBanners(table))),

  ownSeat: (table) => html`
    <details @toggle=${() => (unfolded.add(table), table.changed())}>
      <summary>${t("seats.devices")}</summary>
      ${when(unfolded.has(table), () => seats.draw(table.changed, ({ deviceTools }) => deviceTools(table, installOffer)))}
    </details>
  `,

  home(draw) {
    const card = codeCard(draw, !keptSeats().length && !recall("admin key"));
    return () => [recallAll("claim ").map((each) => html`<a class="button" href="#invite=${each.invite}">${t("seats.pending", each)}</a>`), card()];
  },
};
