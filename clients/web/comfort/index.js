// The X card, and what a table needs to play by post.
import { t, term } from "../i18n.js";
import { tick } from "../fields.js";
import { take } from "../offers.js";
import { loadStyles, when } from "../parts.js";
import { html } from "../vendor/lit-html.js";
import { attend, newMark } from "./attention.js";
import { deadlines } from "./deadlines.js";
import { notificationSwitch } from "./notifications.js";
import { pauseBanner } from "./pause.js";
import "./words.js";

/** @import { Table } from "../table.js" */
/** @import { Feature, Offer } from "../types.js" */

loadStyles("comfort/comfort.css");

/** @param {Table} table @param {Offer} offer */
function standingAnswer(table, offer) {
  const unsent = table.outbox.pending.find(({ command, args }) => command === offer.command && args.answer === offer.args.answer);
  return tick(term(offer.args.answer), unsent?.args.value ?? offer.fields?.[0].default, (value) => take(table, offer, { value }));
}

/** @param {Table} table */
function byPost(table) {
  const answers = table.view.offers.filter(({ command }) => command === "set_standing");
  return when(
    answers.length,
    () => html`
      <section class="card by-post">
        <h2>${t("post.title")}</h2>
        ${answers.map((offer) => standingAnswer(table, offer))} <small>${t("post.standing")}</small> ${notificationSwitch(table)}
      </section>
    `,
  );
}

/** @type {Feature} */
export const feature = {
  banner(table) {
    attend(table);
    return [pauseBanner(table), deadlines(table)];
  },
  afterLine: newMark,
  cards: { table: byPost },
};
