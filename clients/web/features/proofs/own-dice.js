// Choosing one's own dice, and entering their faces.
import { html, keyed, nothing, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { tick } from "../../ui/fields.js";
import { dice } from "../../ui/parts.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Sides } from "../../proofs/scheme.js" */

const MOST_BUTTONS = 20;

/** @param {Table} table */
export function ownDiceCard(table) {
  if (table.me?.role === "spectator") return nothing;
  return html`
    <section class="card">
      <h2>${t("proofs.own.title")}</h2>
      ${tick(t("proofs.own.choose"), table.ownDice.chosen, (chosen) => (table.ownDice.chosen = chosen))}
      <small>${t("proofs.own.hint")}</small>
    </section>
  `;
}

/** @param {Sides} sides @param {(face: number) => void} answer */
function faceControls(sides, answer) {
  /** @param {number} face @param {unknown} label */
  const button = (face, label = face) => html`<button @click=${() => answer(face)}>${label}</button>`;
  if (typeof sides === "string") return [button(-1, "−"), button(0), button(1, "+")];
  if (sides <= MOST_BUTTONS) return Array.from({ length: sides }, (_, index) => button(index + 1));
  /** @param {Event & { target: HTMLFormElement }} event */
  const submit = (event) => (event.preventDefault(), answer(Number(new FormData(event.target).get("face"))));
  return html`
    <form class="row" @submit=${submit}>
      <input name="face" type="number" min="1" max=${sides} required aria-labelledby="own-die" />
      <button class="primary">${t("proofs.own.enter")}</button>
    </form>
  `;
}

/** @param {Table} table */
export function ownDieQuestion({ ownDice: { asking } }) {
  if (!asking) return nothing;
  const { sides, faces, answer } = asking;
  queueMicrotask(() => {
    // Focus the box and not a face's button: the Enter that asked for the roll may still be held down.
    const box = /** @type {HTMLElement | null} */ (document.querySelector(".own-die"));
    if (!box?.contains(document.activeElement)) (box?.querySelector("input") ?? box)?.focus();
  });
  // Keyed by the question, so that a face typed for one die is not offered for the next.
  const controls = keyed(faces.length, faceControls(sides, answer));
  return html`
    <div class="own-die card" role="dialog" tabindex="-1" aria-labelledby="own-die" @keydown=${(/** @type {KeyboardEvent} */ { key }) => key === "Escape" && answer("cancel")}>
      <h2 id="own-die">${t("proofs.own.ask", { number: faces.length + 1, sides })}</h2>
      ${when(faces.length, () => html`<p>${dice(faces)}</p>`)}
      <div class="row faces">${controls}</div>
      <div class="row">
        <button class="quiet" @click=${() => answer("server")}>${t("proofs.own.server")}</button>
        <button class="quiet" @click=${() => answer("cancel")}>${t("proofs.own.cancel")}</button>
      </div>
    </div>
  `;
}
