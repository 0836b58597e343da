// Makes a board that draws itself, and answers the pointer and the keyboard.
import { render } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { outsidePresses } from "../../lib/press.js";
import { Board } from "./board.js";
import { followGestures } from "./gestures.js";
import { pressed } from "./keys.js";
import "./map.css";
import { panel } from "./panel.js";
import { pieces } from "./pieces.js";

/** @param {import("./board.js").Showing} showing @param {import("./board.js").Tool[]} tools */
export function mountBoard(showing, tools) {
  const drawPanel = outsidePresses(() => {
    const focused = document.activeElement;
    render(panel(board), board.element);
    // A row of the list loses the focus when it changes places, and a button that has gone gives it to the map.
    if (!(focused instanceof HTMLElement) || document.activeElement === focused || document.activeElement !== document.body) return;
    (focused.isConnected ? focused : board.stage.element).focus({ preventScroll: true });
  });
  /** @type {Board} */
  const board = new Board(showing, tools, () => (drawPanel(), render(pieces(board), board.stage.pieces)));
  const { element } = board.stage;
  board.element.setAttribute("aria-label", t("term.map"));
  element.setAttribute("aria-label", t("map.keys"));
  element.addEventListener("keydown", (event) => pressed(board, event));
  for (const name of ["pointerdown", "wheel"]) element.addEventListener(name, () => (board.isFollowing = false), { capture: true, passive: true });
  board.gestures = followGestures(
    board.stage,
    {
      tap: (point, input) => board.plan && (board.tool?.tap?.(board, point, input), board.draw()),
      grab: (point, input) => board.plan && board.tool?.grab?.(board, point, input),
      cancel: () => board.clear(),
    },
    board.closing.signal,
  );
  return board;
}
