// Export, verify, import and fork.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { recall } from "../../lib/storage.js";
import { archives } from "../archives.js";
import { takeDrops } from "./drops.js";

/** @param {() => void} draw */
function importCard(draw) {
  let wasOpened = false;
  /** @type {(() => unknown) | undefined} */
  let form;
  return () => html`
    ${when(history.state?.copy, () => archives.draw(draw, ({ importResult }) => importResult(draw)))}
    <details @toggle=${() => ((wasOpened = true), draw())}>
      <summary>${t("page.import")}</summary>
      ${when(wasOpened, () => archives.draw(draw, ({ importForm }) => (form ??= importForm(draw))()))}
    </details>
  `;
}

/** @type {import("../../table/table.js").Feature} */
export const feature = {
  banner: takeDrops,
  // The card of evenings loads them, and says so if that fails.
  cards: { archives: (table) => [archives.loaded?.exportCard(table), archives.loaded?.verifyCard(table)] },
  screen: (table, address) => (address.has("fork") ? archives.draw(table.changed, ({ forkScreen }) => forkScreen(table, Number(address.get("fork")))) : undefined),
  home: (draw) => (recall("admin key") ? importCard(draw) : undefined),
};
