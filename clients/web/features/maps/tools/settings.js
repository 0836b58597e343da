// The map's menu: the television's screen and, for a GM, line of sight and taking the map off the table.
import { html, when } from "../../../lib/html.js";
import { t } from "../../../lib/i18n.js";
import { addressOf } from "../../../net/kept-seats.js";
import { tick } from "../../../ui/fields.js";
import { sendCommand } from "../../../ui/offers.js";
import { openEntry } from "../../binder/opened.js";
import { listing } from "../../binder/store.js";
import { button, numberBox } from "./controls.js";

/** @import { Board, Tool } from "../board.js" */

const USUAL_SIGHT = 12;

/** @param {Board} board */
function forGm(board) {
  const { table, heading } = board;
  /** @param {number} cells */
  const setSight = (cells) => board.send("set_sight", { cells });
  return html`
    <div class="row">
      ${tick(t("map.sight"), heading.sight > 0, (isOn) => setSight(isOn ? USUAL_SIGHT : 0))}
      ${when(heading.sight, () => numberBox(t("map.sight_cells"), heading.sight, { min: 1, max: 1000 }, setSight))}
    </div>
    <small>${t("map.about_sight")}</small>
    <div class="row">
      ${when(listing(table).value?.entries.some(({ id }) => id === heading.id), () => button(t("map.notes"), () => openEntry(table, heading.id)))}
      ${when(board.isOnTable, () => button(t("command.hide_map"), () => (board.use(board.tools[0]), sendCommand(table, "hide_map", {}))))}
    </div>
  `;
}

/** @type {Tool} */
export const settings = {
  name: "settings",
  icon: "M4 7h16M4 17h16M9 4v6M15 14v6",
  cover: (board) => html`
    ${when(board.isGm && board.isEditable, () => forGm(board))}
    <div class="row"><a class="button" href=${addressOf(board.table.admission, { tv: "" })}>${t("map.television")}</a></div>
    <small>${t("map.about_television")}</small>
    <small>${t("map.keys")}</small>
  `,
};
