// The campaigns on the host's page: their sizes, a new link for a GM who has lost her seat, and deletion.
import { errorLine, html, repeat, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { forgetSeat, keptSeats } from "../../net/kept-seats.js";
import { linkBox } from "../../ui/link-box.js";
import { quotaLine } from "./gms.js";
import { date, size } from "./overview.js";

/** @import { Values } from "../../table/types.js" */

const MOST_SHOWN = 20;

/** @param {import("./overview.js").Overview} overview */
export function campaignsCard(overview) {
  let search = "";
  /** The answer to the last action, with the `campaign` and the `name` that it was about. @type {Values} */
  let last = {};

  /** @param {Values} listing */
  async function remove({ campaign, name }) {
    if (!ask(t("host.confirm_delete", { name }))) return;
    last = { ...(await overview.change(`campaigns/${campaign}`)), campaign, name };
    if (last.deleted) keptSeats().filter((seat) => seat.campaign === campaign).forEach(forgetSeat);
    overview.draw();
    // Its row is gone, and the focus with it.
    setTimeout(() => document.getElementById("deleted")?.focus());
  }

  /** @param {Values} listing */
  async function relink({ campaign }) {
    if (!ask(t("page.recover_warning"))) return;
    last = { ...(await overview.change(`campaigns/${campaign}/link`, {})), campaign };
    overview.draw();
  }

  /** @param {Values} listing */
  const ownerOf = ({ gm }) => overview.shown.gms?.find((/** @type {Values} */ each) => each.gm === gm)?.name;

  /** @param {Values} listing */
  const row = (listing) => html`
    <li>
      <h3>${listing.name}</h3>
      <small>${[ownerOf(listing), size(listing.bytes), t("host.played", { at: date(listing.played || listing.created) })].filter(Boolean).join(" · ")}</small>
      ${when(listing.damaged, () => html`<p class="error">${t("host.damaged")}</p>`)}
      <div class="row">
        <button ?disabled=${overview.busy} @click=${() => relink(listing)}>${t("host.relink")}</button>
        <button class="quiet" ?disabled=${overview.busy} @click=${() => remove(listing)}>${t("host.delete")}</button>
      </div>
      ${when(last.campaign === listing.campaign, () => (last.url ? linkBox(t("host.seat_link"), last.url, overview.draw) : errorLine(last.error)))}
    </li>
  `;

  const deletion = () => html`
    <div id="deleted" role="status" tabindex="-1">
      <p>${t(last.backups.length ? "host.deleted_but" : "host.deleted", last)}</p>
      ${last.backups.map((/** @type {string} */ name) => html`<small>${name}</small>`)}
    </div>
  `;

  return () => {
    /** @type {{ campaigns: Values[], gm?: Values }} */
    const { campaigns, gm } = /** @type {any} */ (overview.shown);
    const found = campaigns.filter((each) => `${each.name} ${ownerOf(each) ?? ""}`.toLowerCase().includes(search.trim().toLowerCase()));
    /** @param {Event & { target: HTMLInputElement }} event */
    const filter = ({ target }) => ((search = target.value), overview.draw());
    return html`
      <section class="card" id="campaigns">
        <h2>${t("host.campaigns", { count: campaigns.length })}</h2>
        ${gm && quotaLine(gm, overview.useOf())} ${when(last.deleted, deletion)}
        ${when(search || campaigns.length > MOST_SHOWN, () => html`<input type="search" aria-label=${t("host.search")} placeholder=${t("host.search")} @input=${filter} />`)}
        <ul ?hidden=${!found.length}>${repeat(found.slice(0, MOST_SHOWN), (each) => each.campaign, row)}</ul>
        ${when(found.length > MOST_SHOWN, () => html`<small>${t("host.more", { count: found.length - MOST_SHOWN })}</small>`)}
      </section>
    `;
  };
}
