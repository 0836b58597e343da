// Past evenings, bookmarks and "since your last visit". All but the visit's date loads on demand.
import { recall, remember } from "../storage.js";

/** @import { Table } from "../table.js" */

const AWAY_MS = 15 * 60_000;

/** @type {typeof import("./online.js") | undefined} */
let online;
let loading = false;
/** The table on screen, and the latest event that was shown there. @type {{ table: Table, seq: number } | undefined} */
let visit;

/** @param {Table} table */
function loaded(table) {
  if (!online && !loading) {
    loading = true;
    import("./online.js").then(
      (module) => ((online = module), table.changed()),
      () => (loading = false),
    );
  }
  return online;
}

/** @param {Table} table */
const keyOf = ({ admission }) => `visit ${admission.campaign} ${admission.seat}`;

function leave() {
  if (visit) remember(keyOf(visit.table), { seq: visit.seq, at: Date.now() });
  visit = undefined;
}

/** @param {Table} table */
function note(table) {
  if (document.hidden) return;
  const seq = table.entries.at(-1)?.seq ?? 0;
  if (visit?.table !== table) {
    leave();
    const last = recall(keyOf(table));
    if (last && Date.now() - last.at > AWAY_MS) import("./online.js").then((module) => (online = module).welcomeBack(table, last.seq), () => {});
  } else if (visit.seq === seq) return;
  visit = { table, seq };
  remember(keyOf(table), { seq, at: Date.now() });
}

/** @type {Table | undefined} */
let latest;
addEventListener("visibilitychange", () => (document.hidden ? leave() : latest?.changed()));
addEventListener("hashchange", leave);

/** @type {import("../types.js").Feature} */
export const feature = {
  banner(table) {
    note((latest = table));
    return online?.recapBanner(table);
  },

  cards: { archives: (table) => loaded(table)?.eveningsCard(table) },

  screen(table, address) {
    if (address.has("replay")) return loaded(table)?.replayScreen(table, address);
    if (address.has("recap")) return loaded(table)?.recapScreen(table, address);
    return undefined;
  },
};
