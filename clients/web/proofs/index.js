// Proofs on the page: a mark on each roll, alarms, receipts and reveals.
import { addWords, t } from "../i18n.js";
import { loadStyles, when } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { alarmBanner } from "./alarms.js";
import { afterLine } from "./marks.js";
import { details } from "./standing.js";
import { WORDS } from "./words.js";

/** @import { Table } from "../table.js" */

addWords(WORDS);
loadStyles("proofs/proofs.css");

const waiting = () => html`<p class="waiting">${t("proofs.checking")}</p>`;

/** The proof of one roll, fetched and checked in this browser. @param {Table} table @param {number} seq an event with dice, or a hidden roll */
export const proofPanel = (table, seq) => details(table.changed)?.proofPanel(table, seq) ?? waiting();

/** @type {import("../types.js").Feature} */
export const feature = {
  afterLine,
  banner: (table) => [alarmBanner(table), when(table.allowsOwnDice, () => details(table.changed)?.ownDieQuestion(table))],
  cards: {
    table: (table) => when(table.allowsOwnDice, () => details(table.changed)?.ownDiceCard(table)),
    archives: (table) => details(table.changed)?.checksCard(table) ?? waiting(),
  },
};
