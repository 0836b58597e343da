// The invite as a QR code, for phones around a real table.
import { t } from "../i18n.js";
import { when } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { blobOf } from "./files.js";
import { view } from "./viewer.js";

/** @param {import("../table.js").Table} table @param {string} link */
export function showCode(table, link) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  function shown() {
    const address = blobOf(table, "qr", { link });
    const content = html`
      ${address ? html`<img class="qr" src=${address} alt=${t("pictures.qr_title")} />` : html`<p class="waiting">${t("pictures.loading")}</p>`}
      <p>${t("pictures.qr_hint")}</p>
      ${when(isLocal, () => html`<p class="error">${t("pictures.qr_local")}</p>`)}
    `;
    return { title: t("pictures.qr_title"), content };
  }
  view(shown);
}
