// A seat and its devices: showing a code, typing one, installing the page, and forgetting the seat here.
import { renderSVG } from "uqr";
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { forget, keysFrom } from "../../lib/storage.js";
import { ask } from "../../lib/taps.js";
import { json, messageOf } from "../../net/api.js";
import { exchangeSeats } from "../../net/cookie.js";
import { forgetSeat } from "../../net/kept-seats.js";
import { linkTo } from "../../screens/invite.js";
import { admissionForm } from "../../screens/lobby.js";

/** @import { Table } from "../../table/types.js" */

/** The code on show, and its QR code as a URL. @type {WeakMap<Table, { code: string, picture: string }>} */
const shown = new WeakMap();

/** @param {Table} table */
async function showCode(table) {
  try {
    const { code, seconds } = await json("codes", { bearer: table.admission.token, body: {} });
    // Drawn here and not by the server, which must never see the signing key.
    const drawing = renderSVG(linkTo(table, `code=${code}&signs=${table.monitor.keyring.seed}`), { border: 4 });
    shown.set(table, { code, picture: `data:image/svg+xml,${encodeURIComponent(drawing)}` });
    setTimeout(() => shown.get(table)?.code === code && (shown.delete(table), table.changed()), seconds * 1000);
    table.changed();
  } catch (error) {
    table.warn(messageOf(error));
  }
}

/** @param {Table} table */
function codeTools(table) {
  const { code, picture } = shown.get(table) ?? {};
  const address = linkTo(table, "").replace(/[?#].*/, "");
  const steps = () => html`
    <p>${t("seats.type_code", { address })}</p>
    <output class="seat-code" translate="no">${code}</output>
    <img class="qr" src=${picture} alt=${t("seats.qr")} />
    <small>${t("seats.code_warning")}</small>
  `;
  return html`<button @click=${() => showCode(table)}>${t(code ? "seats.new_code" : "seats.show_code")}</button> ${when(code, steps)}`;
}

/** @param {any} offer the browser's offer to install, if it has made one */
function installing(offer) {
  if (matchMedia("(display-mode: standalone)").matches) return undefined;
  if (!isSecureContext) return html`<small>${t("seats.install_insecure")}</small>`;
  // An offer can be used only once.
  return [when(offer, () => html`<button @click=${() => offer.prompt().catch(() => {})}>${t("seats.install")}</button>`), html`<small>${t("seats.install_steps")}</small>`];
}

/** Takes the seat out of the cookie, then erases all that this browser has stored for it. @param {Table} table */
async function forgetHere(table) {
  if (!ask(t("seats.confirm_forget"))) return;
  if (!(await exchangeSeats([table.admission.token]))) return table.warn(t("page.unreachable"));
  await Promise.allSettled(table.features.map((each) => each.leaving?.(table)));
  table.close();
  forgetSeat(table.admission);
  for (const key of keysFrom("")) if (`${key} `.includes(` ${table.key} `)) forget(key);
  location.hash = "";
}

/** @param {Table} table @param {unknown} installOffer */
export const deviceTools = (table, installOffer) => html`
  <div class="devices">
    ${codeTools(table)} ${installing(installOffer)}
    <button class="quiet" @click=${() => forgetHere(table)}>${t("seats.forget")}</button>
  </div>
`;

/** The form for a code. It also takes a link, since an installed page has no address bar. @param {() => void} draw */
export function codeForm(draw) {
  const form = admissionForm(draw, async ({ code }) => {
    const [link] = /#(invite|token|code|key)=\S+/.exec(code) ?? [];
    if (!link) return { ...(await json("codes/use", { body: { code } })), title: "", name: "" };
    location.hash = link;
    throw new Error("");
  });
  return () =>
    form(html`
      <label class="field"><span>${t("seats.code")}</span><input name="code" required autocomplete="one-time-code" autocapitalize="characters" autocorrect="off" spellcheck="false" /></label>
      <small>${t("seats.code_hint")}</small>
      <button class="primary">${t("seats.use_code")}</button>
    `);
}
