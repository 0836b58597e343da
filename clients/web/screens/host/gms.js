// GM links on the host's page: giving one out, its quota, replacing it and revoking it.
import { errorLine, html, repeat, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { linkBox } from "../../ui/link-box.js";
import { size } from "./overview.js";

/** @import { Values } from "../../table/types.js" */

/** @param {Values} gm @param {{ count: number, bytes: number }} use */
export const quotaLine = (gm, { count, bytes }) =>
  html`<small>${t("host.quota_use", { count, most: gm.campaigns, used: size(bytes), room: size(gm.mib * 2 ** 20) })}</small>`;

/** @param {Values} quota */
const quotaInputs = ({ campaigns, mib }) => html`
  <div class="row">
    <label class="field"><span>${t("host.most_campaigns")}</span><input type="number" name="campaigns" min="0" max="1000" required value=${campaigns} /></label>
    <label class="field"><span>${t("host.most_mib")}</span><input type="number" name="mib" min="1" max=${2 ** 20} required value=${mib} /></label>
  </div>
`;

/** @param {import("./overview.js").Overview} overview */
export function gmsCard(overview) {
  /** By GM, the link that was just made. The server gives it only once. @type {Record<string, string>} */
  const links = {};
  let error = "";

  /** @param {string} path @param {Values} [body] */
  async function change(path, body) {
    const answer = await overview.change(path, body);
    error = answer.error ?? "";
    if (answer.url || answer.revoked) links[answer.gm] = answer.url;
    overview.draw();
    if (answer.url) setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector(`[data-gm="${answer.gm}"] .link button`))?.focus());
    return answer;
  }

  /** @param {string} path */
  const submitTo = (path) => async (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    const form = event.target;
    const { name, campaigns, mib } = Object.fromEntries(new FormData(form));
    if (!overview.busy && (await change(path, { name, campaigns: Number(campaigns), mib: Number(mib) })).url) form.reset();
  };

  /** @param {Values} gm */
  const newLink = (gm) => html`
    ${linkBox(t("host.link_of", gm), links[gm.gm], overview.draw)}
    <small>${t("host.send_link")} ${when(/^(localhost|127\.|\[::1)/.test(new URL(links[gm.gm]).host), () => t("page.invite_local"))}</small>
  `;

  /** @param {Values} gm */
  const row = (gm) => html`
    <li data-gm=${gm.gm}>
      <h3>${gm.name} ${when(gm.revoked, () => html`<small>${t("host.revoked")}</small>`)}</h3>
      ${quotaLine(gm, overview.useOf(gm.gm))} ${when(links[gm.gm], () => newLink(gm))}
      <div class="row">
        <button ?disabled=${overview.busy} @click=${() => (gm.revoked || ask(t("host.confirm_renew", gm))) && change(`gms/${gm.gm}/link`, {})}>${t("host.renew")}</button>
        <button class="quiet" ?hidden=${gm.revoked} ?disabled=${overview.busy} @click=${() => ask(t("host.confirm_revoke", gm)) && change(`gms/${gm.gm}`)}>${t("host.revoke")}</button>
      </div>
      <details>
        <summary>${t("host.change_quota")}</summary>
        <form @submit=${submitTo(`gms/${gm.gm}`)}>${quotaInputs(gm)}<button>${t("host.save")}</button></form>
      </details>
    </li>
  `;

  return () => html`
    <section class="card" id="gms">
      <h2>${t("host.gms")}</h2>
      <small>${t("host.about_gms")}</small>
      <ul ?hidden=${!overview.shown.gms.length}>${repeat(overview.shown.gms, (/** @type {Values} */ each) => each.gm, row)}</ul>
      ${errorLine(error)}
      <form @submit=${submitTo("gms")}>
        <label class="field"><span>${t("host.gm_name")}</span><input dir="auto" name="name" maxlength="60" required /></label>
        ${quotaInputs({ campaigns: 10, mib: 1024 })}
        <button class="primary">${t("host.give")}</button>
      </form>
    </section>
  `;
}
