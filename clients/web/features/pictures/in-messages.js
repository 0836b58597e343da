// The picture of a message, in its line.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { pictureAt } from "./files.js";
import { view, zoomable } from "./viewer.js";

/** @import { Entry, Table } from "../../table/types.js" */

/** Its height is fixed, so that the lines do not move when it arrives. @param {Table} table @param {Entry} entry */
export function messagePicture(table, entry) {
  const seq = entry.type === "said" && entry.data?.picture;
  if (!seq || table.revisions.textOf(entry) === undefined) return undefined;
  const [address, title] = [pictureAt(table, seq), t("pictures.sent_by", { name: table.seatName(entry.by ?? "") })];
  const enlarge = () => view(() => ({ title, content: zoomable(pictureAt(table, seq), title) }));
  return html`<button class="message-picture" aria-label=${title} @click=${enlarge}>${when(address, () => html`<img src=${address} alt="" />`)}</button>`;
}
