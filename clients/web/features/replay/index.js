// Past evenings, bookmarks and "since your last visit".
import { Later } from "../../lib/later.js";
import { recall, remember } from "../../lib/storage.js";
import { archives } from "../archives.js";
import { noteAbsence, recapBanner } from "./recap.js";

/** @import { Feature, Table } from "../../table/types.js" */

const AWAY_MS = 15 * 60_000;

/** @type {Later<typeof import("./recap.later.js")>} */
const recap = new Later("recap");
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
function recordVisit(table) {
  const seq = table.entries.at(-1)?.seq ?? 0;
  if (visit?.table !== table) {
    leave();
    const last = recall(keyOf(table));
    if (last && Date.now() - last.at > AWAY_MS) noteAbsence(table, last.seq);
  } else if (visit.seq === seq) return;
  visit = { table, seq };
  remember(keyOf(table), { seq, at: Date.now() });
}

addEventListener("visibilitychange", () => (document.hidden ? leave() : drawn?.changed()));
addEventListener("hashchange", leave);

/** @type {Feature} */
export const feature = {
  banner(table) {
    drawn = table;
    if (!document.hidden) recordVisit(table);
    return recapBanner(table);
  },

  cards: { archives: (table) => archives.draw(table.changed, ({ eveningsCard }) => eveningsCard(table)) },

  screen(table, address) {
    if (address.has("replay")) return archives.draw(table.changed, ({ replayScreen }) => replayScreen(table, address));
    if (address.has("recap")) return recap.draw(table.changed, ({ recapScreen }) => recapScreen(table, address));
    return undefined;
  },
};
