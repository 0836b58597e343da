// "Waiting for you" from the browser. It goes through a service worker, since phones allow no other way.
import { tick } from "../fields.js";
import { t } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { html } from "../vendor/lit-html.js";

/** @import { Table } from "../table.js" */

const WANTED = "notifications";

/** Why there can be none, as the key of a text. */
function obstacle() {
  if (!isSecureContext) return "post.notify.insecure";
  if (!("Notification" in window && "serviceWorker" in navigator)) return "post.notify.unable";
  return Notification.permission === "denied" ? "post.notify.denied" : "";
}

const isOn = () => !obstacle() && Notification.permission === "granted" && recall(WANTED) === true;

/** @returns {Promise<ServiceWorkerRegistration>} */
async function worker() {
  const registration = await navigator.serviceWorker.register("comfort/worker.js");
  const starting = registration.installing ?? registration.waiting;
  if (registration.active || !starting) return registration;
  return new Promise((resolve) => starting.addEventListener("statechange", () => registration.active && resolve(registration)));
}

/** Where the worker cannot be had, the tab's title is left to tell. @param {(registration: ServiceWorkerRegistration) => Promise<unknown>} use */
const withWorker = (use) => isOn() && worker().then(use).catch(() => {});

/** @param {Table} table @param {string} body */
export const notify = ({ view, admission }, body) =>
  withWorker((registration) => registration.showNotification(view.table.name, { body, tag: admission.campaign, icon: "icon.svg" }));

/** @param {Table} table */
export const withdrawNotification = ({ admission }) =>
  withWorker(async (registration) => (await registration.getNotifications({ tag: admission.campaign })).forEach((each) => each.close()));

/** @param {Table} table */
export function notificationSwitch(table) {
  if (obstacle()) return html`<small class="no-notification">${t(obstacle())}</small>`;
  /** @param {boolean} wanted */
  async function turn(wanted) {
    remember(WANTED, wanted);
    if (wanted) await Notification.requestPermission();
    table.changed();
    withWorker(async () => {});
  }
  return html`${tick(t("post.notify"), isOn(), turn)} <small>${t("post.notify.open")}</small>`;
}
