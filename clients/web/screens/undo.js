// The GM's undo and redo buttons. Each quotes the chronicle's lines that it is aimed at, and asks first.
import { html, nothing } from "../lib/html.js";
import { find, t } from "../lib/i18n.js";
import { ask } from "../lib/taps.js";
import { messageOf, packed } from "../net/api.js";
import { entryOf } from "../net/entries.js";
import { offerOf } from "../ui/offers.js";
import { icon } from "../ui/parts.js";
import { spokenLine } from "./chronicle.js";

/** @import { Entry, Offer, Table } from "../table/types.js" */

const MOST_LINES = 6;
const LONGEST_LINE = 120;
// A GM may expect undo to take these back, and it does not.
const LEFT_STANDING = ["said", "handout_shown", "entry_shown"];

let isReading = false;

/** The events with these seqs, as this seat may see them. @param {Table} table @param {number[]} seqs @returns {Promise<Entry[]>} */
async function fetchEntries(table, seqs) {
  const query = `after=${seqs[0] - 1}&limit=${Math.min(500, seqs[seqs.length - 1] - seqs[0] + 1)}`;
  const { events } = await packed(`events?${query}`, { bearer: table.admission.token });
  return events.map(entryOf);
}

/** @param {Table} table @param {Entry} entry */
function quoted(table, entry) {
  const letters = [...spokenLine(table, entry).replace(/[ \n]+/g, " ")];
  return letters.length > LONGEST_LINE ? `${letters.slice(0, LONGEST_LINE).join("")}…` : letters.join("");
}

/** Quotes their lines. A command that has none, such as an edit of a map, is given by its name. @param {Table} table @param {Entry[]} entries @param {Entry | undefined} first that of their command */
function listed(table, entries, first) {
  const lines = entries.map((entry) => quoted(table, entry)).filter(Boolean);
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), t("undo.more", { count: lines.length - MOST_LINES + 1 })] : lines;
  return (shown.length ? shown : [find(`command.${first?.cause?.command}`) ?? t("undo.unseen")]).map((line) => `• ${line}`);
}

/** Names the latest message or handout since what would be struck, the GM's own if there is one. @param {Table} table @param {number} since */
function whatStays(table, since) {
  const later = table.entries.filter(({ seq, type = "", data }) => seq >= since && !data?.again && LEFT_STANDING.includes(type));
  const latest = later.findLast(({ by }) => by === table.admission.seat) ?? later.at(-1);
  return latest ? ["", `${t("undo.never_words")} ${t("undo.stays")}`, `• ${quoted(table, latest)}`] : [];
}

/** @param {Table} table @param {Offer} offer */
async function askAndSend(table, offer) {
  const { command, blocked } = offer;
  const seqs = table.view.strikes?.[command === "redo" ? "redo" : "undo"];
  // A phone shows no tooltip, so a tap says why there is nothing to undo.
  if (blocked || !seqs?.length) return table.warn([blocked?.message, t("undo.never_words")].filter(Boolean).join(" "));
  let { entries } = table;
  if (!(entries[0]?.seq <= seqs[0])) {
    if (isReading) return;
    isReading = true;
    entries = await fetchEntries(table, seqs).finally(() => (isReading = false));
  }
  const aimedAt = entries.filter((entry) => seqs.includes(entry.seq));
  const step = aimedAt[0]?.step ?? seqs[0];
  const stays = command === "undo" ? whatStays(table, step) : [];
  if (!ask([t(`undo.ask.${command}`), ...listed(table, aimedAt, entries.find(({ seq }) => seq === step)), ...stays].join("\n"))) return;
  const refusal = await table.send(offer, { seq: seqs.at(-1) });
  table.warn(!refusal ? "" : refusal.code === "stale" ? t("undo.stale") : refusal.message);
}

/** Undo for a GM, with redo after an undo. @param {Table} table @param {boolean} worded whether there is room for a word beside each icon */
export function undoButtons(table, worded) {
  const busy = table.outbox.pending.some(({ command }) => command === "undo" || command === "redo");
  /** @param {"undo" | "redo"} command */
  function button(command) {
    const offer = offerOf(table, command);
    if (!offer || (offer.blocked && (worded || command === "redo"))) return nothing;
    const label = t(`command.${command}`);
    const tapped = () => askAndSend(table, offer).catch((error) => table.warn(messageOf(error)));
    return html`
      <button type="button" ?disabled=${busy} aria-label=${label} title=${offer.blocked?.message ?? label} @click=${tapped}>
        ${icon(command)} ${worded ? t(`page.${command}`) : nothing}
      </button>
    `;
  }
  // Redo comes first, so that undo stays where it was.
  return [button("redo"), button("undo")];
}
