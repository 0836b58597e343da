// Reaching people who are not looking: notifications, the Discord mirror and webhooks.
import { html, when } from "../../lib/html.js";
import { addWords, t, term } from "../../lib/i18n.js";
import { Later } from "../../lib/later.js";
import { addressOf } from "../../net/kept-seats.js";
import { watchLooking } from "./looking.js";
import { choiceAt, isOn, withdrawNotifications } from "./notifications.js";

/** @import { Feature, Table } from "../../table/types.js" */

addWords({ "send.mirrored": ["Récit public recopié vers {kinds}", "Public story mirrored to {kinds}"] });

/** @type {Later<typeof import("./sending.later.js")>} */
const sending = new Later("sending");

/** @param {Table} table */
async function arrived(table) {
  if (!isOn(table)) return;
  withdrawNotifications(table);
  (await sending.load())?.renewPush(table);
}

/** Opens the panel that a tapped notification is about, at the form that awaits her. @param {Table} table @param {string | null} panel */
function openPanel(table, panel) {
  if (panel !== "play" && panel !== "chronicle") return;
  table.panel = panel;
  history.replaceState(null, "", addressOf(table.admission));
  if (panel === "play") queueMicrotask(() => document.querySelector("#play .offer form")?.scrollIntoView({ block: "nearest" }));
}

/** @param {Table} table */
function mirrorNote({ view }) {
  const kinds = new Set(view.hooks?.map((/** @type {{ kind: string }} */ { kind }) => term(kind)));
  return when(kinds.size, () => html`<small class="mirrored">${t("send.mirrored", { kinds: [...kinds].join(", ") })}</small>`);
}

navigator.serviceWorker?.addEventListener("message", ({ data }) => data.open && (location.hash = data.open));

/** @type {Feature} */
export const feature = {
  // It has no screen of its own, but this is called at each drawing, whatever is shown.
  screen(table, address) {
    watchLooking(table, () => arrived(table));
    openPanel(table, address.get("panel"));
  },
  // Or a borrowed phone would go on showing her whispers.
  leaving: async (table) => choiceAt(table).push && (await sending.load())?.endPush(table),
  aboveChronicle: mirrorNote,
  cards: { table: (table) => when(sending.loaded || table.panel === "table", () => sending.draw(table.changed, ({ cards }) => cards(table))) },
};
