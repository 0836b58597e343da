// The part of the service worker that shows a push, and opens what it is about when it is tapped.
const scope = /** @type {any} */ (self);

/** @param {string} tag starts with the campaign's id @param {string} open the part of the address from its # */
async function bringForward(tag, open) {
  /** @type {{ url: string, focus(): Promise<unknown>, postMessage(message: unknown): void }[]} */
  const tabs = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  // A tab's `url` may be the one that it was opened at, so the last one used is the next best.
  const tab = tabs.find(({ url }) => url.includes(tag.split(" ")[0])) ?? tabs[0];
  if (!tab) return scope.clients.openWindow(`./${open}`);
  tab.postMessage({ open });
  return tab.focus();
}

// Every push shows something: Safari takes its permission back after a few that do not.
scope.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, tag, lang, open } = event.data.json();
  event.waitUntil(scope.registration.showNotification(title, { body, tag, lang, data: open, renotify: true, icon: "icon-192.png" }));
});

scope.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const { notification } = event;
  notification.close();
  event.waitUntil(bringForward(notification.tag, notification.data));
});
