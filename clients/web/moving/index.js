// Export, import and fork. All of it loads on demand.
import { onDemand } from "../on-demand.js";
import { recall } from "../storage.js";

const exporting = onDemand(() => import("./exporting.js"));
const copying = onDemand(() => import("./copying.js"));

/** @type {import("../types.js").Feature} */
export const feature = {
  cards: { archives: (table) => exporting(table.changed)?.exportCard(table) },
  screen: (table, address) => (address.has("fork") ? copying(table.changed)?.forkScreen(table, Number(address.get("fork"))) : undefined),
  home: async (draw) => (recall("admin key") ? (await import("./copying.js")).importCard(draw) : () => ""),
};
