// The cards of the Table panel, and the page's side of Web Push.
import "./sending.css";
import "./words.js";
import { hooksCard } from "./hooks.js";
import { notifyCard } from "./notify-card.js";

export { endPush, renewPush } from "./push.js";

/** @param {import("../../table/types.js").Table} table */
export const cards = (table) => [notifyCard(table), table.me?.role === "gm" ? hooksCard(table) : ""];
