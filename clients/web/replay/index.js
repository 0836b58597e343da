// Past evenings, bookmarks and "since your last visit". All but the visit's date loads on demand.
import { onDemand } from "../on-demand.js";
import { recall, remember } from "../storage.js";

/** @import { Table } from "../table.js" */

const AWAY_MS = 15 * 60_000;

const online = onDemand(() => import("./online.js"));
/** By table, the latest event that was shown before an absence. @type {WeakMap<Table, { seq: number }>} */
const absences = new WeakMap();
/** The table in sight, and the latest event that was shown there. @type {{ table: Table, seq: number } | undefined} */
let visit;
/** @type {Table | undefined} */
let drawn;

/** @param {Table} table */
const keyOf = ({ admission }) => `visit ${admission.campaign} ${admission.seat}`;

function leave() {
  if (visit) remember(keyOf(visit.table), { seq: visit.seq, at: Date.now() });
  visit = undefined;
}

/** @param {Table} table */
function note(table) {
  const seq = table.entries.at(-1)?.seq ?? 0;
  if (visit?.table !== table) {
    leave();
    const last = recall(keyOf(table));
    if (last && Date.now() - last.at > AWAY_MS) absences.set(table, last);
  } else if (visit.seq === seq) return;
  visit = { table, seq };
  remember(keyOf(table), { seq, at: Date.now() });
}

addEventListener("visibilitychange", () => (document.hidden ? leave() : drawn?.changed()));
addEventListener("hashchange", leave);

/** @type {import("../types.js").Feature} */
export const feature = {
  banner(table) {
    drawn = table;
    if (!document.hidden) note(table);
    const absence = absences.get(table);
    return absence && online(table.changed)?.recapBanner(table, absence);
  },

  cards: { archives: (table) => online(table.changed)?.eveningsCard(table) },

  screen(table, address) {
    if (address.has("replay")) return online(table.changed)?.replayScreen(table, address);
    if (address.has("recap")) return online(table.changed)?.recapScreen(table, address);
    return undefined;
  },
};
