// The host's page, at #host: what is failing, backups, disk use, campaigns and GM links. A GM link shows its own campaigns alone.
import { errorLine, html, when } from "../../lib/html.js";
import { find, t } from "../../lib/i18n.js";
import { frame } from "../lobby.js";
import { campaignsCard } from "./campaigns.js";
import { gmsCard } from "./gms.js";
import "./host.css";
import { Overview, date, size } from "./overview.js";
import "./words.js";

/** @import { Values } from "../../table/types.js" */

/** @param {string} cause a word, or an HTTP status */
const causeOf = (cause) => cause && (find(`host.cause.${cause}`) ?? t("host.cause.status", { cause }));

/** @param {Values} shown */
function failingCard({ failing, campaigns }) {
  /** @param {Values} problem */
  function line({ what, campaign, detail = "", since }) {
    const name = campaigns.find((/** @type {Values} */ each) => each.campaign === campaign)?.name;
    return html`<li>
      <p class="error">${when(name, () => html`<bdi>${name}</bdi> — `)}${t(`host.${what}`, { since: since && date(since) })}</p>
      ${what === "tunnel.approval" ? html`<a href=${detail} target="_blank" rel="noreferrer">${detail}</a>` : html`<small>${what.startsWith("sending.") ? causeOf(detail) : detail}</small>`}
    </li>`;
  }
  return html`
    <section class="card" id="failing">
      <h2 role="status">${t(failing.length ? "host.failing" : "host.well")}</h2>
      ${when(failing.length, () => html`<ul>${failing.map(line)}</ul>`)}
    </section>
  `;
}

/** @param {Values} shown @param {number} stored the campaigns' bytes */
function serverCard({ url, store, free, backups }, stored) {
  const facts = {
    address: url,
    store: size(store ?? stored),
    free: free !== null && size(free),
    last_good: backups && (backups.last_good ? date(backups.last_good.at) : t("host.none_yet")),
    backups: backups ? backups.count && t("host.backups_use", { count: backups.count, used: size(backups.bytes), budget: size(backups.budget) }) : t("host.backups_off"),
    folder: backups?.folder,
  };
  return html`
    <section class="card" id="disk">
      <h2>${t("host.server")}</h2>
      <dl>${Object.entries(facts).map(([name, value]) => when(value, () => html`<dt>${t(`host.${name}`)}</dt><dd>${value}</dd>`))}</dl>
      ${when(backups, () => html`<small>${t("host.copy_away")}</small>`)}
    </section>
  `;
}

/** @param {() => void} draw */
export async function hostPage(draw) {
  const overview = new Overview(draw);
  await overview.start();
  const [campaigns, gms] = [campaignsCard(overview), gmsCard(overview)];
  return () => {
    const { shown } = overview;
    const cards = shown.gm ? campaigns() : [failingCard(shown), serverCard(shown, overview.useOf().bytes), campaigns(), gms()];
    return frame(html`<a href="#">${t("host.back")}</a> ${errorLine(overview.error)} <div class="host">${cards}</div>`);
  };
}
