// A read-only `Table` for one frame of a replay. The usual panels draw it; it has no offers.
import { Revisions } from "../../table/revisions.js";
import { StruckSeqs } from "../../table/struck.js";
import { Table } from "../../table/table.js";

/** @import { Entry, View } from "../../types.js" */
/** @import { Source } from "./types.js" */

/** @param {Source} source @param {View} view @param {Entry[]} entries @param {Partial<Table>} more @returns {Table} */
export function tableAtFrame({ live, seat, presenters, features }, view, entries, more = {}) {
  const still = {
    live,
    view,
    entries,
    shown: entries,
    hasLater: false,
    struck: new StruckSeqs().read(entries),
    revisions: new Revisions().read(entries),
    presence: [],
    // An add-on that was turned on later has no sections yet.
    presenters: presenters.slice(0, 1 + view.table.addons.length),
    games: presenters,
    features,
    admission: { campaign: view.table.campaign, token: "", ...live?.admission, seat: seat.id },
    me: seat,
    outbox: { pending: [] },
    drafts: { of: () => ({}) },
    changed() {},
    readMore() {},
    warn: (/** @type {string} */ notice) => live?.warn(notice),
  };
  return Object.setPrototypeOf(Object.defineProperties(still, Object.getOwnPropertyDescriptors(more)), Table.prototype);
}
