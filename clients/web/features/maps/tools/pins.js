// The GM's tool for pins: a tap on the ground sets one, and a tap on one lets her change it.
import { keyed, when } from "../../../lib/html.js";
import { t } from "../../../lib/i18n.js";
import { tick } from "../../../ui/fields.js";
import { listing } from "../../binder/store.js";
import { asArgs, button, hint, menu, textBox } from "./controls.js";
import { pinAt } from "./move.js";

/** @import { Values } from "../../../table/types.js" */
/** @import { Tool } from "../board.js" */
/** @import { Mark } from "../types.js" */

/** @type {Pick<Mark, "text" | "entry" | "hidden">} */
const next = { text: "", entry: null, hidden: true };

/** @type {Tool} */
export const pins = {
  name: "pins",
  icon: "M12 21C3 11 6 3 12 3s9 8 0 18zM12 8a2 2 0 100 4 2 2 0 000-4",
  needs: "set_pin",

  tap(board, point) {
    const [found, wasEditing] = [pinAt(board, point), board.anchor];
    board.anchor = found?.[1].points[0];
    if (!found && !wasEditing && board.contains(point)) board.send("set_pin", { ...next, ...asArgs(point) });
  },

  grab(board, point) {
    const [id, pin] = pinAt(board, point) ?? [];
    return pin && { move: (points) => ((board.anchor = points.at(-1)), board.draw()), drop: (points) => (board.send("set_pin", { pin: id, ...asArgs(points[points.length - 1]) }), board.clear()) };
  },

  bar(board) {
    const [id, found] = (board.anchor && pinAt(board, board.anchor)) ?? [];
    const pin = id && found ? board.asSent("pin", id, found) : next;
    const entries = (listing(board.table).value?.entries ?? []).filter(({ removed }) => !removed).sort((a, b) => a.title.localeCompare(b.title));
    /** @param {Values} parts */
    const set = (parts) => (found ? board.send("set_pin", { pin: id, ...parts }) : (Object.assign(next, parts), board.draw()));
    /** @param {string | null} entry */
    const titleOf = (entry) => entries.find((each) => each.id === entry)?.title.slice(0, 80) ?? "";
    // A pin takes its entry's title only while it is hidden, since a title may be a secret.
    /** @param {string} entry */
    const link = (entry) => set({ entry, ...(pin.hidden && pin.text === titleOf(pin.entry) && { text: titleOf(entry) }) });
    return keyed(id, [
      menu(t("field.entry"), [["", t("map.no_entry")], ...entries.map((each) => [each.id, each.title])], pin.entry ?? "", link),
      textBox(t("map.pin_text"), pin.text, 80, (text) => set({ text }), found ? "change" : "input"),
      tick(t("map.hidden"), pin.hidden, (hidden) => set({ hidden })),
      when(found, () => button(t("map.tool.erase"), () => (board.send("erase_marks", { mark: id }), board.clear()))),
      when(!found, () => hint("map.hint.pins")),
    ]);
  },
};
