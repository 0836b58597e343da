// Reloads the page when its server has another build, at a moment when nothing would be lost.
import { manifest } from "./lib/manifest.js";
import { isStorageUnavailable, recallInTab, rememberInTab } from "./lib/storage.js";

/** @import { Table } from "./table/types.js" */

const IDLE_MS = 2_000;
// A reload may bring the old page back, from a cache or from a node that is not upgraded yet.
const BETWEEN_TRIES_MS = 10 * 60_000;
const UNSAVED = "[data-delays-reload], dialog[open], [role=dialog], progress, .setting input:focus";

let lastTouched = 0;
for (const name of ["input", "pointerdown", "keydown"]) addEventListener(name, () => (lastTouched = Date.now()), true);

/** Whether something on screen is in no storage. A named text box is read only on submit, so it has no draft. */
function hasUnsavedWork() {
  const boxes = [...document.querySelectorAll("input")].filter(({ name, type }) => name && type !== "radio" && type !== "checkbox");
  return Boolean(document.querySelector(UNSAVED)) || boxes.some((box) => box.value !== box.defaultValue);
}

/** Reloads an outdated page, unless something would be lost. Call it regularly while a table is open. @param {Table} table */
export function reloadIfOutdated(table) {
  const build = table.serverBuild;
  if (!build || build === manifest.build || Date.now() - (recallInTab(`reloaded for ${build}`) ?? 0) < BETWEEN_TRIES_MS) return;
  if (Date.now() - lastTouched < IDLE_MS || hasUnsavedWork() || isStorageUnavailable()) return;
  // Tabs share one stored draft for each form, so each tab carries its own across the reload.
  const handover = { drafts: table.drafts.all(), panel: table.panel, focus: document.activeElement?.getAttribute("aria-label") };
  if (rememberInTab(`handover ${table.key}`, handover) && rememberInTab(`reloaded for ${build}`, Date.now())) location.reload();
}

/** Restores the drafts, panel and focus that this tab had before such a reload. Call it just before the table's first drawing. @param {Table} table */
export function restoreAfterReload(table) {
  const { drafts, panel, focus } = recallInTab(`handover ${table.key}`) ?? {};
  if (!drafts) return;
  rememberInTab(`handover ${table.key}`, null);
  table.drafts.restore(drafts);
  table.panel = panel;
  setTimeout(() => [...document.querySelectorAll("textarea")].find((box) => focus && box.ariaLabel === focus)?.focus());
}
