// Subscribing to Web Push. A browser has one subscription for the site, which each seat gives to its table.
import { language } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { json } from "../../net/api.js";
import { choiceAt, choose } from "./notifications.js";

/** @import { Table } from "../../table/types.js" */
/** @typedef {{ on: boolean, from: string, until: string }} Quiet */

const RENEW_MS = 60_000;

/** @type {WeakMap<Table, number>} */
const renewed = new WeakMap();
let queue = Promise.resolve();

/** @returns {Quiet} */
export const quietHours = () => recall("quiet hours") ?? { on: true, from: "23:00", until: "08:00" };

/** @param {Partial<Quiet>} change */
export const setQuietHours = (change) => remember("quiet hours", { ...quietHours(), ...change });

/** One change at a time, so that the last tap wins. @param {() => Promise<void>} work */
const inTurn = (work) => (queue = queue.then(work, work));

/** Undefined if this browser has no push service. @param {string} key @param {boolean} afresh */
async function browserSubscription(key, afresh) {
  const applicationServerKey = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  try {
    const { pushManager } = await navigator.serviceWorker.ready;
    const old = await pushManager.getSubscription();
    const isOurs = old && String(new Uint8Array(old.options.applicationServerKey ?? new ArrayBuffer(0))) === String(applicationServerKey);
    if (isOurs && !afresh) return old;
    await old?.unsubscribe();
    return await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  } catch {
    return undefined;
  }
}

/** @param {Table} table @param {string | undefined} push */
const remove = (table, push) => push && json(`push/${push}`, { bearer: table.admission.token, method: "DELETE" });

/** Gives the table this device's subscription, language and quiet hours. @param {Table} table */
export const startPush = (table) =>
  inTurn(async () => {
    const { wanted, push: before } = choiceAt(table);
    if (!wanted) return;
    renewed.set(table, Date.now());
    const bearer = table.admission.token;
    const { key } = await json("push", { bearer });
    const { on, from, until } = quietHours();
    const quiet = on ? { from, until, zone: Intl.DateTimeFormat().resolvedOptions().timeZone } : null;
    /** @param {boolean} afresh */
    async function give(afresh) {
      const subscription = await browserSubscription(key, afresh);
      return subscription && (await json("push", { bearer, body: { ...subscription.toJSON(), lang: language, quiet } })).push;
    }
    const push = await give(false).catch((error) => (error.code === "push_gone" ? give(true) : Promise.reject(error)));
    choose(table, { ...choiceAt(table), push });
    if (push !== before) await remove(table, before);
  });

/** At each visit, since the table may have been restored, her link replaced or her time zone changed. @param {Table} table */
export const renewPush = (table) => Date.now() - (renewed.get(table) ?? 0) > RENEW_MS && startPush(table).then(table.changed, () => {});

/** @param {Table} table */
export const endPush = (table) =>
  inTurn(async () => {
    await remove(table, choiceAt(table).push);
    choose(table, { wanted: false });
  });
