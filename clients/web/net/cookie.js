// The server's cookie, which holds this browser's seats again: Safari erases script storage after a week, and spares cookies.
import { keepSeat, keptSeats } from "./kept-seats.js";

/** The tokens that the server has said it no longer accepts. @type {Set<string>} */
export const deadTokens = new Set();
/** The tokens of the last exchange, which need not be sent again. */
let sent = "";

/**
 * Puts the stored seats in the cookie, and stores those that only the cookie had.
 * @param {string[]} forget tokens to take out of it @returns {Promise<boolean>} whether the server answered
 */
export async function exchangeSeats(forget = []) {
  const keep = keptSeats().map(({ token }) => token);
  if (keep.length && keep.join() === sent && !forget.length) return true;
  // The policy makes the browser name this page's origin, which the server asks for.
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ keep, forget }) };
  try {
    const response = await fetch(`api/cookie/${location.port || (isSecureContext ? 443 : 80)}/seats`, { ...request, referrerPolicy: "same-origin" });
    const { seats, dead } = await response.json();
    for (const token of dead) deadTokens.add(token);
    // The cookie has the latest seat first.
    for (const [index, seat] of seats.entries()) keepSeat(seat, -index);
    sent = forget.length ? "" : keep.join();
    return true;
  } catch {
    return false;
  }
}
