// The keyboard on a map. The arrows move a cursor, and Enter taps there with the tool in hand.
import { cellOf, isHex, placeOf, snap } from "./geometry.js";

/** @import { Board } from "./board.js" */
/** @import { Point } from "./types.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Board} board @param {Point} direction */
function step(board, [across, down]) {
  const { grid, selected, stage, tool } = board;
  // Walls run along the sides of squares, and tokens stand in them.
  const size = ["walls", "grid"].includes(tool?.name ?? "") ? 0 : (selected?.size ?? 1);
  const [[x, y], cell] = [board.aim ?? (selected ? placeOf(selected) : stage.centre), cellOf(grid)];
  // Across a grid of hexes two cells are as near. Taking each side in turn keeps the cursor straight.
  const lane = Math.round((down ? y - grid.y / 100 : x - grid.x / 100) / (cell * Math.sin(Math.PI / 3)));
  const lean = isHex(grid) ? (lane % 2 ? cell : -cell) / 8 : 0;
  const to = snap(grid, [x + across * cell + (down ? lean : 0), y + down * cell + (across ? lean : 0)], size);
  if (!board.contains(to)) return;
  board.aim = to;
  if (selected && board.mayMove(selected)) board.pointers.hold({ kind: "drag", token: selected.id, x: to[0], y: to[1] });
  stage.reveal(to);
}

/** Selects the next token, her own first. @param {Board} board @param {number} by */
function cycle(board, by) {
  const tokens = [...board.tokens].sort((a, b) => Number(board.mayMove(b)) - Number(board.mayMove(a)));
  const from = tokens.findIndex(({ id }) => id === board.selection);
  const next = tokens.at((from < 0 && by < 0 ? by : from + by) % tokens.length);
  if (!next) return;
  board.use(board.tools[0]);
  board.selection = next.id;
  board.stage.reveal(placeOf(next));
}

/** @param {Board} board @param {KeyboardEvent} event */
export function pressed(board, event) {
  const { key, shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
  if (ctrlKey || metaKey || altKey || !board.plan || !board.tool) return;
  const here = board.aim ?? (board.selected ? placeOf(board.selected) : board.stage.centre);
  if (key in ARROWS) step(board, ARROWS[key]);
  else if (key === "Enter") repeat || board.tool.tap?.(board, here, "keyboard");
  else if (key === "Escape") board.use(board.aim || board.anchor ? board.tool : board.tools[0]);
  else if (key === "+" || key === "=" || key === "-") board.stage.zoom(key === "-" ? -1 : 1);
  else if (key.toLowerCase() === "n") cycle(board, shiftKey ? -1 : 1);
  else if (key.toLowerCase() === "p" && board.tools.some(({ name }) => name === "ping")) board.pointers.ping(here);
  else return;
  event.preventDefault();
  // A replay has its own use for the arrows. Escape also closes the panel of actions.
  if (key !== "Escape") event.stopPropagation();
  board.isFollowing = false;
  board.draw();
}
