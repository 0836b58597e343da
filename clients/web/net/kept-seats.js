// The seats that this browser has stored, and the address of each.
import { forget, isStorageUnavailable, recall, recallAll, remember } from "../lib/storage.js";

/** @import { Admission, KeptSeat } from "../types.js" */

/** @param {Admission} admission */
const idOf = ({ campaign, seat }) => `${campaign}.${seat}`;

/** The address of a seat. It holds the token only when storage is unavailable. @param {Admission} admission @param {Record<string, string | number>} screen what a feature's screen is asked for by */
export const addressOf = (admission, screen = {}) =>
  `#${new URLSearchParams({ ...(isStorageUnavailable() ? { token: admission.token } : { seat: idOf(admission) }), ...screen })}`;

/** @param {KeptSeat} seat @param {number} used when she last sat there @returns {string} its address */
export function keepSeat(seat, used = Date.now()) {
  remember(`seat ${idOf(seat)}`, { ...seat, used });
  return addressOf(seat);
}

/** @param {string} id @returns {KeptSeat | undefined} */
export const keptSeat = (id) => recall(`seat ${id}`);

/** The latest used comes first. @returns {KeptSeat[]} */
export const keptSeats = () => recallAll("seat ").sort((a, b) => (b.used ?? 0) - (a.used ?? 0));

/** The name of the cache that holds a seat's last story. @param {Admission} admission */
export const storyName = (admission) => `tablee story ${idOf(admission)}`;

/** @param {Admission} admission */
export function forgetSeat(admission) {
  forget(`seat ${idOf(admission)}`);
  window.caches?.delete(storyName(admission)).catch(() => {});
}
