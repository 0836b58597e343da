// Keeps the page still while a control is pressed. If a redraw moves it before the release, the tap is lost or falls on another.
import { isTapTarget } from "./taps.js";

// A finger's click comes a little after its release, and none comes if the pointer has left the control.
const CLICK_MS = 200;
// In case the release is never heard of.
const LONGEST_MS = 5_000;

let [isPressed, timer] = [false, 0];
/** @type {Set<() => void>} */
const due = new Set();

function catchUp() {
  for (const redraw of due) {
    due.delete(redraw);
    redraw();
  }
}

/** @param {number} delay */
function endIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => ((isPressed = false), catchUp()), delay);
}

export function followPresses() {
  /** @param {PointerEvent} event */
  function down({ button, target }) {
    isPressed = !button && isTapTarget(target);
    endIn(isPressed ? LONGEST_MS : 0);
  }
  addEventListener("pointerdown", down, true);
  addEventListener("pointerup", () => isPressed && endIn(CLICK_MS), true);
  // Catch up in a later task, so that the click's handlers are those that she saw.
  for (const name of ["click", "pointercancel"]) addEventListener(name, () => ((isPressed = false), endIn(0)), true);
  // A box that loses the focus to the press gives its value now, and the button may need it.
  addEventListener("change", catchUp);
}

/** Returns a function that calls `redraw`: at once or, during a press, after its click. @param {() => void} redraw */
export const outsidePresses = (redraw) => () => (isPressed ? void due.add(redraw) : redraw());
