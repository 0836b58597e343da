// Tells taps and a tool's drags from pans and pinches, which Leaflet handles.
import { holdAround } from "../../lib/taps.js";
import { apart } from "./geometry.js";

/** @import { Stage } from "./stage.js" */
/** @import { Drag, Input, Point } from "./types.js" */
/**
 * @typedef {object} Handlers
 * @property {(point: Point, input: Input) => unknown} tap
 * @property {(point: Point, input: Input) => Drag | undefined} grab
 * @property {() => void} cancel ends a drag with no drop
 */

// A pointer that strays further than this, in the screen's pixels, is not tapping.
const SLOP = { mouse: 4, touch: 10 };

/** @param {Stage} stage @param {Handlers} handlers @param {AbortSignal} signal */
export function followGestures(stage, handlers, signal) {
  /** @type {{ id: number, input: "mouse" | "touch", start: Point, points: Point[], drag?: Drag, hasMoved: boolean, isRepeat?: boolean } | undefined} */
  let press;
  const options = { capture: true, signal };

  function cancel() {
    if (press?.drag && press.hasMoved) handlers.cancel();
    press = undefined;
  }

  /** @param {PointerEvent} event */
  function down(event) {
    // A second finger makes it a pinch, and the middle button always pans.
    if (!event.isPrimary || event.button) return cancel(), stage.leaflet.dragging.enable();
    const input = event.pointerType === "mouse" ? "mouse" : "touch";
    const point = stage.pointOf(event);
    press = { id: event.pointerId, input, start: [event.clientX, event.clientY], points: [point], drag: handlers.grab(point, input), hasMoved: false };
    stage.leaflet.dragging[press.drag ? "disable" : "enable"]();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (press?.id !== event.pointerId) return;
    press.hasMoved ||= apart(press.start, [event.clientX, event.clientY]) > SLOP[press.input];
    if (!press.hasMoved || !press.drag) return;
    press.points.push(stage.pointOf(event));
    press.drag.move(press.points);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (press?.id !== event.pointerId) return;
    const { hasMoved, isRepeat, drag, points, input } = press;
    press = undefined;
    // A button may now appear under the finger, and take this tap's click or the next.
    if (!hasMoved || drag) holdAround(event);
    if (hasMoved) drag?.drop(points);
    else if (!isRepeat) handlers.tap(points[0], input);
  }

  stage.element.addEventListener("pointerdown", down, options);
  // A double click is one tap, or it would shut the door that it had opened. Pointer events do not count clicks.
  stage.element.addEventListener("mousedown", ({ detail }) => press && (press.isRepeat = detail > 1), options);
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", up, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), options);
  return { cancel, isPressed: () => Boolean(press) };
}
