// The part of the service worker that brings the table's tab forward when its notification is tapped.
const scope = /** @type {any} */ (self);

/** @param {string} campaign */
async function bringForward(campaign) {
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const tabs = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url.includes(campaign)) ?? tabs[0];
  await (tab ? tab.focus() : scope.clients.openWindow(`./#table=${campaign}`));
}

scope.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.tag));
});
