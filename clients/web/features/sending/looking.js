// Tells the server whether someone is looking at the table, since it pushes nothing to her meanwhile.

/** @import { Table } from "../../table/types.js" */

const IDLE_MS = 5 * 60_000;

/** @type {{ table: Table, told: boolean, arrived: () => void } | undefined} */
let watched;
let isIdle = false;
let timer = 0;

function report() {
  if (!watched) return;
  const on = watched.table.connected && !document.hidden && document.hasFocus() && !isIdle;
  if (on === watched.told) return;
  watched.told = on;
  watched.table.tell({ t: "looking", on });
  if (on) watched.arrived();
}

function stir() {
  clearTimeout(timer);
  isIdle = false;
  timer = setTimeout(() => ((isIdle = true), report()), IDLE_MS);
  report();
}

/** Call it at each drawing. @param {Table} table @param {() => void} arrived called whenever she starts to look */
export function watchLooking(table, arrived) {
  if (watched?.table !== table) watched = { table, told: false, arrived };
  report();
}

for (const name of ["focus", "blur", "visibilitychange", "pointerdown", "keydown", "wheel"]) addEventListener(name, stir, { passive: true });
stir();
