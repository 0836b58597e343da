// The seats that this browser has stored, and the address of each.
import { forget, isStorageUnavailable, recall, recallAll, remember } from "../lib/storage.js";

/** @import { Admission, KeptSeat } from "../types.js" */

/** @param {Admission} admission */
const idOf = ({ campaign, seat }) => `${campaign}.${seat}`;

/** The address of a seat. It holds the token only when storage is unavailable. @param {Admission} admission @param {Record<string, string | number>} screen what a feature's screen is asked for by */
export const addressOf = (admission, screen = {}) =>
  `#${new URLSearchParams({ ...(isStorageUnavailable() ? { token: admission.token } : { seat: idOf(admission) }), ...screen })}`;

/** @param {KeptSeat} seat @returns {string} its address */
export function keepSeat(seat) {
  remember(`seat ${idOf(seat)}`, seat);
  return addressOf(seat);
}

/** @param {string} id @returns {KeptSeat | undefined} */
export const keptSeat = (id) => recall(`seat ${id}`);

/** @returns {KeptSeat[]} */
export const keptSeats = () => recallAll("seat ");

/** @param {Admission} admission */
export const forgetSeat = (admission) => forget(`seat ${idOf(admission)}`);
