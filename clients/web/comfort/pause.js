// The X card. Whoever plays it sees the same page as everyone else.
import { t } from "../i18n.js";
import { offerOf } from "../offers.js";
import { when } from "../parts.js";
import { html } from "../vendor/lit-html.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table @param {string} command */
async function give(table, command) {
  const offer = offerOf(table, command);
  if (!offer || table.outbox.pending.some((each) => each.command === command)) return;
  const refusal = await table.give(offer, {});
  // Stale means that it is done already: by someone else, or by a first try whose answer was lost.
  if (refusal && refusal.code !== "stale") table.warn(refusal.message);
}

/** @param {Table} table */
export const xCard = (table) => html`
  <button class="icon-button x-card" aria-label=${t("pause.hint")} title=${t("pause.hint")} ?disabled=${table.view.pause?.on} @click=${() => give(table, "pause")}>
    <span aria-hidden="true">X</span>
  </button>
`;

/** @param {Table} table */
export const pauseBanner = (table) =>
  when(
    table.view.pause?.on,
    () => html`
      <div class="banner paused" role="alert">
        <p><strong>${t("pause.title")}</strong> ${t("pause.about")}</p>
        <button @click=${() => give(table, "resume")}>${t("command.resume")}</button>
      </div>
    `,
  );
