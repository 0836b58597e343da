// Contested rolls: a link from each roll to its file, a banner while the GM has yet to rule, and the luck report.
import { html, nothing } from "../../lib/html.js";
import { find, t } from "../../lib/i18n.js";
import { addressOf } from "../../net/kept-seats.js";
import { archives } from "../archives.js";
import "./words.js";

/** @import { Entry, Feature, Table } from "../../table/types.js" */

const ABOUT_A_ROLL = ["contested", "contest_ruled", "revealed"];
const MOST_IN_BANNER = 3;

/** @param {Table} table @returns {{ seq: number, seat: string }[]} */
const openContests = (table) => table.view.contests ?? [];

/** @param {Entry | undefined} entry */
const hasDice = (entry) => Boolean(entry?.mark?.next || entry?.data?.dice?.length);

/** The seq of the roll that a line is about. A card or token has its line on a later event than the one that drew it. @param {Table} table @param {Entry} entry */
function rollOf(table, entry) {
  if (ABOUT_A_ROLL.includes(entry.type ?? "")) return entry.data?.seq;
  if (hasDice(entry)) return entry.seq;
  if (!entry.step) return undefined;
  for (let at = table.entries.lastIndexOf(entry) - 1; table.entries[at]?.seq >= entry.step; at--) {
    const earlier = table.entries[at];
    if (find(`event.${earlier.type}`) !== "") return undefined;
    if (hasDice(earlier)) return table.entries.find((each) => (each.step ?? each.seq) === entry.step && hasDice(each))?.seq;
  }
  return undefined;
}

/** @type {Feature} */
export const feature = {
  afterLine(table, entry) {
    const seq = rollOf(table, entry);
    if (!seq) return nothing;
    const contested = !ABOUT_A_ROLL.includes(entry.type ?? "") && openContests(table).some((each) => each.seq === seq);
    return html`
      <a class="to-file" href=${addressOf((table.live ?? table).admission, { roll: seq })} aria-label=${t("disputes.file_of", { seq })}>${t("disputes.file")}</a>
      ${contested ? html`<span class="tag">${t("disputes.contested")}</span>` : nothing}
    `;
  },

  banner(table) {
    const open = openContests(table);
    const seqs = [...new Set(open.map(({ seq }) => seq))];
    if (!seqs.length) return nothing;
    /** @param {number} seq */
    const link = (seq) => {
      const names = open.flatMap((each) => (each.seq === seq ? table.seatName(each.seat) : [])).join(", ");
      return html`<a href=${addressOf(table.admission, { roll: seq })}>${t("disputes.roll_by", { seq, names })}</a>`;
    };
    return html`
      <p class="banner contests" role="status">
        <b>${t(table.me?.role === "gm" ? "disputes.awaits_you" : "disputes.open")}</b>
        ${seqs.slice(0, MOST_IN_BANNER).map(link)} ${seqs.length > MOST_IN_BANNER ? `+${seqs.length - MOST_IN_BANNER}` : nothing}
      </p>
    `;
  },

  cards: {
    archives: (table) => html`
      <section class="card">
        <h2>${t("disputes.luck")}</h2>
        <p>${t("disputes.luck_about")}</p>
        <div class="row"><a class="button" href=${addressOf(table.admission, { luck: "" })}>${t("disputes.luck_open")}</a></div>
      </section>
    `,
  },

  screen(table, address) {
    if (address.has("roll") || address.has("luck")) return archives.draw(table.changed, ({ disputeScreen }) => disputeScreen(table, address));
    // At any other address it forgets the file that it showed.
    return archives.loaded?.disputeScreen(table, address);
  },
};
