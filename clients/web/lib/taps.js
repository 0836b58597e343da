// Keeps the second tap of a double tap from landing on something else than the first did.
// For half a second after a tap, a control near the finger takes no tap if it has just appeared, moved or changed its
// words, or if the tap sent a command. Typing, the keyboard, scrolling and taps elsewhere are left alone.
import { t } from "./i18n.js";

const WINDOW_MS = 500;
const HINT_MS = 1_500;
// How far, in CSS pixels, the second tap may fall from the first.
const REACH = 32;
const CONTROLS = "button, a[href], summary, label, input";
const TAPPED_INPUTS = ["checkbox", "radio", "file", "submit", "button"];

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} reach
 * @property {Map<Element, { box: DOMRect, meaning: string }>} before the controls that were in reach when it fell
 * @property {boolean} sent whether it sent a command
 * @property {boolean} handling whether its handlers are still running
 */

/** @type {Tap | undefined} */
let tap;
/** @type {Set<Element>} */
const held = new Set();
let [closing, frame] = [0, 0];
/** @type {MutationObserver | undefined} */
let redraws;

/** False for a text box or a menu, and for its label. @param {Element} control */
function actsOnTap(control) {
  if (!control.matches("label, input")) return true;
  const input = control instanceof HTMLLabelElement ? control.control : control;
  return input instanceof HTMLInputElement && TAPPED_INPUTS.includes(input.type);
}

/** Whether a tap on this acts at once. @param {EventTarget | null} target */
export function isTapTarget(target) {
  const control = target instanceof Element && target.closest(CONTROLS);
  return control ? actsOnTap(control) : false;
}

/** @param {DOMRect} box @param {number} x @param {number} y @param {number} reach */
const isWithin = (box, x, y, reach) =>
  box.width > 0 && x > box.left - reach && x < box.right + reach && y > box.top - reach && y < box.bottom + reach;

/** @param {Tap} tap */
const inReach = ({ x, y, reach }) =>
  [...document.querySelectorAll(CONTROLS)].filter((each) => actsOnTap(each) && isWithin(each.getBoundingClientRect(), x, y, reach));

/** What a control says that it does. One with `data-repeats` is made for taps in a row, and may count them in its words. @param {Element} control */
function meaningOf(control) {
  if (control.hasAttribute("data-repeats")) return "repeats";
  const unfolded = control.getAttribute("aria-expanded") ?? (control.matches("summary") && control.parentElement?.hasAttribute("open"));
  return [control.textContent, control.getAttribute("aria-label"), unfolded].join();
}

/** False for a control behind a dialog or a notice. @param {Element} control @param {Tap} tap */
function isUncovered(control, { x, y }) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  /** @param {number} at @param {number} from @param {number} to */
  const inside = (at, from, to) => (3 * Math.min(Math.max(at, from), to) + (from + to) / 2) / 4;
  return (control.closest("label") ?? control).contains(document.elementFromPoint(inside(x, left, right), inside(y, top, bottom)));
}

/** @param {Element} control @param {Tap} tap */
function isSafe(control, { before, sent }) {
  const was = before.get(control);
  if (!was || was.meaning !== meaningOf(control) || (sent && was.meaning !== "repeats")) return false;
  const { left, top } = control.getBoundingClientRect();
  return Math.abs(left - was.box.left) < was.box.width / 2 && Math.abs(top - was.box.top) < was.box.height / 2;
}

/** The style sheet lets no pointer reach what has `data-held`. */
function holdUnsafe() {
  if (!tap) return;
  for (const control of inReach(tap)) {
    if (held.has(control) || isSafe(control, tap)) continue;
    held.add(control);
    control.setAttribute("data-held", "");
  }
}

/** Scrolling and animations move controls with no redraw. */
function watchFrames() {
  holdUnsafe();
  frame = requestAnimationFrame(watchFrames);
}

function release() {
  for (const control of held) control.removeAttribute("data-held");
  held.clear();
  redraws?.disconnect();
  cancelAnimationFrame(frame);
  clearTimeout(closing);
  tap = undefined;
}

function releaseLater() {
  clearTimeout(closing);
  closing = setTimeout(release, WINDOW_MS);
}

/** @param {number} x @param {number} y @param {number} reach */
function begin(x, y, reach) {
  release();
  /** @type {Tap} */
  const begun = (tap = { x, y, reach, before: new Map(), sent: false, handling: true });
  (redraws ??= new MutationObserver(holdUnsafe)).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  frame = requestAnimationFrame(watchFrames);
  // Count from the end of the tap's handlers, which take a while on a slow phone.
  closing = setTimeout(() => ((begun.handling = false), releaseLater()));
  return begun;
}

/** Says that a tap was ignored, so that someone who meant it taps again. @param {number} y */
function showHint(y) {
  document.querySelector(".tap-hint")?.remove();
  const hint = Object.assign(document.createElement("p"), { className: "tap-hint", textContent: t("page.double_tap") });
  hint.setAttribute("role", "status");
  hint.style.top = `${Math.max(y - 3 * REACH, 0)}px`;
  (document.querySelector("dialog[open]") ?? document.documentElement).append(hint);
  setTimeout(() => hint.remove(), HINT_MS);
}

/** For a tap on something that is no control, such as a map: holds whatever is or appears around it. @param {MouseEvent} tap */
export const holdAround = ({ clientX, clientY }) => void begin(clientX, clientY, REACH);

/** Call it when a command is sent. If a tap sent it, even the same button then waits: it may now aim at the next turn. */
export function noteCommand() {
  if (!tap?.handling) return;
  tap.sent = true;
  holdUnsafe();
}

/** The browser's `confirm`. Every control then waits, since a second tap on its button would fall anywhere on the page. @param {string} question */
export function ask(question) {
  const wasTapped = Boolean(tap);
  const agreed = confirm(question);
  if (wasTapped) {
    begin(0, 0, Infinity);
    holdUnsafe();
  }
  return agreed;
}

export function guardTaps() {
  /** @param {MouseEvent} click */
  function tapped({ detail, target, clientX, clientY }) {
    // A click from the keyboard or a script has no detail.
    if (!detail || !(target instanceof Element) || !target.closest(CONTROLS)) return;
    const begun = begin(clientX, clientY, REACH);
    for (const control of inReach(begun).filter((each) => isUncovered(each, begun))) {
      begun.before.set(control, { box: control.getBoundingClientRect(), meaning: meaningOf(control) });
    }
  }
  /** @param {PointerEvent} event */
  const fallsOnHeld = ({ clientX, clientY, target }) =>
    !(target instanceof Element && target.closest(CONTROLS)) &&
    [...held].some((control) => isWithin(control.getBoundingClientRect(), clientX, clientY, 0));
  addEventListener("click", tapped, true);
  // Do not wait for the next frame: a control that is held between press and release loses a tap that seemed to land.
  addEventListener("pointerdown", holdUnsafe, true);
  // Wait again from an ignored tap: a touch is aimed when the finger lifts, and a third tap may follow.
  addEventListener("pointerdown", (event) => fallsOnHeld(event) && releaseLater(), true);
  addEventListener("pointerup", (event) => fallsOnHeld(event) && showHint(event.clientY), true);
  addEventListener("submit", noteCommand, true);
}
