// Whether a seat wants notifications on this device, and those that the page shows itself where there is no push.
import { recall, remember } from "../../lib/storage.js";
import { addressOf } from "../../net/kept-seats.js";

/** @import { Table } from "../../table/types.js" */
/** @typedef {{ wanted: boolean, push?: string }} Choice `push` is the id of the server's subscription */

export const canNotify = () => isSecureContext && "Notification" in window && "serviceWorker" in navigator;

/** The first release kept one choice for all tables. @param {Table} table @returns {Choice} */
export const choiceAt = (table) => recall(`notify ${table.key}`) ?? { wanted: recall("notifications") === true };

/** @param {Table} table @param {Choice} choice */
export const choose = (table, choice) => remember(`notify ${table.key}`, choice);

/** @param {Table} table */
export const isOn = (table) => canNotify() && Notification.permission === "granted" && choiceAt(table).wanted;

/** A failure is ignored: the tab's title still tells. @param {Table} table @param {(worker: ServiceWorkerRegistration) => Promise<unknown>} use */
const withWorker = (table, use) => isOn(table) && navigator.serviceWorker.ready.then(use).catch(() => {});

/** @param {Table} table @param {string} body */
export function notify(table, body) {
  const { admission, view } = table;
  const options = { body, tag: `${admission.campaign} play`, data: addressOf(admission, { panel: "play" }), icon: "icon-192.png" };
  if (!choiceAt(table).push) withWorker(table, (worker) => worker.showNotification(view.table.name, options));
}

/** Closes the table's notifications, or those about one panel. @param {Table} table */
export const withdrawNotifications = (table, panel = "") =>
  withWorker(table, async (worker) => (await worker.getNotifications()).forEach((each) => each.tag.startsWith(`${table.admission.campaign} ${panel}`) && each.close()));
