// A picture or a handout, over the whole page. The browser's dialog looks after focus and Escape.
import { t } from "../i18n.js";
import { html, render } from "../vendor/lit-html.js";

const dialog = Object.assign(document.createElement("dialog"), { className: "viewer" });
dialog.setAttribute("aria-labelledby", "viewer-title");
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
addEventListener("hashchange", () => dialog.close());

/** @type {() => { title: string, content: unknown } | undefined} */
let shown = () => undefined;

/** Called whenever the table is drawn. What is no longer there closes it. */
export function refreshViewer() {
  if (!dialog.open) return;
  const { title, content } = shown() ?? {};
  if (title === undefined) return dialog.close();
  render(
    html`<div class="card">
      <header><h2 id="viewer-title">${title}</h2><button @click=${() => dialog.close()}>${t("pictures.close")}</button></header>
      ${content}
    </div>`,
    dialog,
  );
}

/** @param {typeof shown} what */
export function view(what) {
  shown = what;
  if (!dialog.isConnected) {
    // Going from one page to another empties the body.
    dialog.close();
    document.body.append(dialog);
  }
  if (!dialog.open) dialog.showModal();
  refreshViewer();
  dialog.querySelector("button")?.focus();
}

/** A tap shows it at its full size, as a map needs on a phone. @param {string} address @param {string} alt */
export function zoomable(address, alt) {
  if (!address) return html`<p class="waiting">${t("pictures.loading")}</p>`;
  /** @param {Event & { currentTarget: HTMLElement }} event */
  const zoom = ({ currentTarget: button }) => (button.ariaPressed = String(button.ariaPressed !== "true"));
  return html`<div class="zoom"><button aria-pressed="false" title=${t("pictures.zoom")} @click=${zoom}><img src=${address} alt=${alt} /></button></div>`;
}
