// The GM's tool for tokens: a tap on the ground places one, and a tap on one lets her change it.
import { html, keyed, when } from "../../../lib/html.js";
import { t } from "../../../lib/i18n.js";
import { tick } from "../../../ui/fields.js";
import { asArgs, button, hint, menu, textBox } from "./controls.js";
import { move } from "./move.js";

/** @import { Values } from "../../../table/types.js" */
/** @import { Board, Tool } from "../board.js" */
/** @import { Token } from "../types.js" */

const SIZES = [1, 2, 3, 4, 6, 8, 12];
/** What the next tap places. A `character` of "" is a token with only a name, and null is the first who has no token. */
const next = { character: /** @type {string | null} */ (null), name: "", size: 1, hidden: false };

/** The characters in play who have no token on this map, or are about to, the players' first. @param {Board} board */
function unplaced({ table, tokens }) {
  const placed = [...tokens, ...table.outbox.pending.filter(({ command }) => command === "add_token").map(({ args }) => args)].map(({ character }) => character);
  return table.view.characters.filter(({ id, retired }) => !retired && !placed.includes(id)).sort((a, b) => Number(!a.seat) - Number(!b.seat));
}

/** @param {Board} board */
function nextCharacter(board) {
  const ids = unplaced(board).map(({ id }) => id);
  return next.character === "" ? "" : (ids.find((id) => id === next.character) ?? ids[0] ?? "");
}

/** @param {Board} board @param {Pick<Token, "character" | "name" | "size" | "hidden">} token @param {(parts: Values) => unknown} set @param {"input" | "change"} on */
function fields(board, { character, name, size, hidden }, set, on) {
  const characters = board.table.view.characters.filter((each) => each.id === character || unplaced(board).includes(each));
  const sizes = [...new Set([...SIZES, size])].map((each) => [String(each), `${each} × ${each}`]);
  /** @param {string} id */
  const choose = (id) => set({ character: id, ...(!id && !name && character && on === "change" && { name: board.table.characterName(character) }) });
  return html`
    ${when(characters.length, () => menu(t("field.character"), [...characters.map((each) => [each.id, each.name]), ["", t("map.name_only")]], character ?? "", choose))}
    ${when(!character, () => textBox(t("map.token_name"), name, 80, (value) => set({ name: value }), on))}
    ${menu(t("field.size"), sizes, String(size), (value) => set({ size: Number(value) }))} ${tick(t("map.hidden"), hidden, (value) => set({ hidden: value }))}
  `;
}

/** @param {Board} board @param {Token} token */
function editor(board, token) {
  /** @param {Values} parts */
  const change = (parts) => board.send("change_token", { token: token.id, ...parts });
  const players = board.table.view.table.seats.filter(({ role, removed }) => role === "player" && !removed);
  return html`
    ${fields(board, token, change, "change")}
    ${when(!token.character && players.length, () => menu(t("map.moved_by"), [["", t("page.role.gm")], ...players.map(({ id, name }) => [id, name])], token.seat ?? "", (seat) => change({ seat })))}
    ${button(t("command.remove_token"), () => board.send("remove_token", { token: token.id }))}
    <button class="icon-button" aria-label=${t("map.deselect")} @click=${() => board.use(tokens)}>✕</button>
  `;
}

/** @type {Tool} */
export const tokens = {
  name: "tokens",
  icon: "M12 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7M6 20c0-9 12-9 12 0z",
  needs: "add_token",

  tap(board, point, input) {
    // A mouse is exact, so it can place a token beside another however small the cells.
    const [token, wasEditing, character] = [board.tokenAt(point, input === "mouse" ? 0 : board.reach), board.selected, nextCharacter(board)];
    board.selection = token?.id ?? "";
    if (token || wasEditing || !board.contains(point)) return;
    if (!character && !next.name.trim()) return board.table.warn(t("map.name_first"));
    board.send("add_token", { ...asArgs(point), size: next.size, hidden: next.hidden, ...(character ? { character } : { name: next.name }) });
  },

  grab: (board, point, input) => (input === "mouse" ? move.grab?.(board, point, input) : undefined),

  bar(board) {
    const { selected } = board;
    const placing = () => [fields(board, { ...next, character: nextCharacter(board) }, (parts) => (Object.assign(next, parts), board.draw()), "input"), hint("map.hint.tokens")];
    return keyed(selected?.id, selected ? editor(board, selected) : placing());
  },
};
