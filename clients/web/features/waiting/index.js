// Waiting for people: unread lines, deadlines, standing answers and the X card.
import { html, when } from "../../lib/html.js";
import { t, term } from "../../lib/i18n.js";
import { tick } from "../../ui/fields.js";
import { submitOffer } from "../../ui/offers.js";
import { deadlines } from "./deadlines.js";
import { newsOf } from "./news.js";
import { pauseBanner, xCard } from "./pause.js";
import { isAwaited, newMark, trackAttention, unreadCount } from "./unread.js";
import "./words.js";

/** @import { Feature, Offer, Table } from "../../table/types.js" */

/** @param {Table} table @param {Offer} offer */
function standingAnswer(table, offer) {
  const unsent = table.outbox.pending.find(({ command, args }) => command === offer.command && args.answer === offer.args.answer);
  return tick(term(offer.args.answer), unsent?.args.value ?? offer.fields?.[0].default, (value) => submitOffer(table, offer, { value }));
}

/** @param {Table} table */
function byPost(table) {
  const answers = table.view.offers.filter(({ command }) => command === "set_standing");
  return when(
    answers.length,
    () => html`
      <section class="card by-post">
        <h2>${t("post.title")}</h2>
        ${answers.map((offer) => standingAnswer(table, offer))} <small>${t("post.standing")}</small>
      </section>
    `,
  );
}

/** @type {Feature} */
export const feature = {
  banner(table) {
    trackAttention(table);
    return [pauseBanner(table), deadlines(table)];
  },
  header: xCard,
  afterLine: newMark,
  needsAttention: (table, panel) => (panel === "play" ? isAwaited(table) : panel === "chronicle" && unreadCount(table) > 0),
  seatNews: newsOf,
  cards: { table: byPost },
};
