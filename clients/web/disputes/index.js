// Contested rolls: a link from each roll to its file, a banner while the GM has yet to rule, and the luck report.
import { addWords, find, t } from "../i18n.js";
import { addressOf } from "../lobby.js";
import { onDemand } from "../on-demand.js";
import { loadStyles } from "../parts.js";
import { html, nothing } from "../vendor/lit-html.js";

/** @import { Table } from "../table.js" */
/** @import { Entry } from "../types.js" */

addWords({
  "disputes.file": ["dossier", "file"],
  "disputes.file_of": ["dossier du jet nº\u00a0{seq}", "file of roll no. {seq}"],
  "disputes.contested": ["contesté", "contested"],
  "disputes.open": ["Contestation en cours :", "Contest open:"],
  "disputes.awaits_you": ["À vous de trancher :", "Your ruling is awaited:"],
  "disputes.roll_by": ["jet nº\u00a0{seq} ({names})", "roll no. {seq} ({names})"],
  "disputes.luck": ["Bilan des dés", "Luck report"],
  "disputes.luck_about": ["Les dés de chacune et de chacun, comparés à ce que le hasard laisse attendre.", "Everyone’s dice, against what chance leads one to expect."],
  "disputes.luck_open": ["Voir le bilan", "See the report"],
  "disputes.loading": ["Chargement…", "Loading…"],
  "disputes.back": ["Retour à la table", "Back to the table"],
});
loadStyles("disputes/links.css");

const ABOUT_A_ROLL = ["contested", "contest_ruled", "revealed"];
const MOST_IN_BANNER = 3;

const loaded = onDemand(() => import("./screens.js"));
/** @type {ReturnType<typeof loaded>} */
let screens;

/** @param {Table} table @returns {{ seq: number, seat: string }[]} */
const openContests = (table) => table.view.contests ?? [];

/** @param {Entry | undefined} entry */
const hasDice = (entry) => Boolean(entry?.mark?.next || entry?.data?.dice?.length);

/** The roll that a line tells of. Cards and tokens are told by a later event than the one that drew them. @param {Table} table @param {Entry} entry */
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

/** @type {import("../types.js").Feature} */
export const feature = {
  afterLine(table, entry) {
    const seq = rollOf(table, entry);
    if (!seq) return nothing;
    const contested = !ABOUT_A_ROLL.includes(entry.type ?? "") && openContests(table).some((each) => each.seq === seq);
    return html`
      <a class="to-file" href=${addressOf((Reflect.get(table, "live") ?? table).admission, { roll: seq })} aria-label=${t("disputes.file_of", { seq })}>${t("disputes.file")}</a>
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
    if (!address.has("roll") && !address.has("luck")) return screens?.leave();
    screens = loaded(table.changed);
    if (screens) return screens.screen(table, address);
    return html`
      <main class="screen">
        <p role="status">${t("disputes.loading")}</p>
        <a href=${addressOf(table.admission)}>${t("disputes.back")}</a>
      </main>
    `;
  },
};
