// The browser's "Waiting for you" notifications. They go through a service worker, since phones allow no other way.
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { ICON } from "../../lib/manifest.js";
import { recall, remember } from "../../lib/storage.js";
import { tick } from "../../ui/fields.js";

/** @import { Table } from "../../table/types.js" */

const WANTED = "notifications";

/** The key of the text that says why notifications are unavailable, or "". */
function obstacle() {
  if (!isSecureContext) return "post.notify.insecure";
  if (!("Notification" in window && "serviceWorker" in navigator)) return "post.notify.unable";
  return Notification.permission === "denied" ? "post.notify.denied" : "";
}

const isOn = () => !obstacle() && Notification.permission === "granted" && recall(WANTED) === true;

/** @returns {Promise<ServiceWorkerRegistration>} */
async function worker() {
  const registration = await navigator.serviceWorker.register("worker.js", { scope: "notifications/" });
  const starting = registration.installing ?? registration.waiting;
  if (registration.active || !starting) return registration;
  return new Promise((resolve) => starting.addEventListener("statechange", () => registration.active && resolve(registration)));
}

/** Calls `use` with the service worker if notifications are on. A failure is ignored: the tab's title still tells. @param {(registration: ServiceWorkerRegistration) => Promise<unknown>} use */
const withWorker = (use) => isOn() && worker().then(use).catch(() => {});

/** @param {Table} table @param {string} body */
export const notify = ({ view, admission }, body) =>
  withWorker((registration) => registration.showNotification(view.table.name, { body, tag: admission.campaign, icon: ICON }));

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
