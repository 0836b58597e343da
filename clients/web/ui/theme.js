// Light or dark: the system's, until this person asks for the other.
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { forget, recall, remember } from "../lib/storage.js";
import { icon } from "./icons.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (prefersDark.matches ? "dark" : "light");
const theme = () => recall("theme") ?? systemTheme();

/** @param {() => void} draw */
export function applyTheme(draw) {
  const apply = () => {
    document.documentElement.dataset.theme = theme();
    draw();
  };
  prefersDark.addEventListener("change", apply);
  addEventListener("themechange", apply);
  apply();
}

export function themeSwitch() {
  const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  function choose() {
    if (other === systemTheme()) forget("theme");
    else remember("theme", other);
    dispatchEvent(new Event("themechange"));
  }
  const label = t(`page.theme.${other}`);
  return html`<button class="icon-button" aria-label=${label} title=${label} @click=${choose}>${icon(other === "dark" ? "moon" : "sun")}</button>`;
}
