// The invite as a QR code, for phones around a real table.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { blobOf } from "./files.js";
import { view } from "./viewer.js";

/** @param {import("../../table/table.js").Table} table @param {string} link */
export function codeButton(table, link) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  function shown() {
    const address = blobOf(table, "qr", { link });
    const content = html`
      ${address ? html`<img class="qr" src=${address} alt=${t("pictures.qr_title")} />` : html`<p class="waiting">${t("page.loading")}</p>`}
      <p>${t("pictures.qr_hint")}</p>
      ${when(isLocal, () => html`<p class="error">${t("pictures.qr_local")}</p>`)}
    `;
    return { title: t("pictures.qr_title"), content };
  }
  return html`<button @click=${() => view(shown)}>${t("pictures.qr")}</button>`;
}
