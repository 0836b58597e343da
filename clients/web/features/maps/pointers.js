// Pings, rulers and held tokens: this seat's, which it sends, and those that the server relays from the others.

/** @import { Values } from "../../table/types.js" */
/** @import { Point, Pointer } from "./types.js" */
/** @typedef {{ table: { tell(message: Values): void }, heading: { id: string }, isOnTable: boolean, draw(): void }} Owner */

// The server drops more than 20 a second.
const PACE_MS = 70;
// One that is held still is sent again, since the others forget it after a silence.
const REPEAT_MS = 1_500;
const FORGET_MS = 4_000;

export class Pointers {
  /** Her ruler or held token. @type {Pointer | undefined} */
  own;
  /** The others', and every ping. @type {Map<string, { pointer: Pointer, timer: number }>} */
  shown = new Map();
  #board;
  #timer = 0;
  #sentAt = 0;

  /** @param {Owner} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {Point} point */
  ping([x, y]) {
    const pointer = { kind: "ping", x: Math.round(x), y: Math.round(y) };
    this.#tell(pointer);
    this.take(pointer);
  }

  /** @param {Pointer} pointer */
  hold(pointer) {
    if (JSON.stringify(pointer) === JSON.stringify(this.own)) return;
    this.own = pointer;
    this.#sendIn(this.#sentAt + PACE_MS - performance.now());
  }

  release() {
    clearTimeout(this.#timer);
    if (this.own) this.#tell({ kind: "done" });
    this.own = undefined;
  }

  /** @param {Pointer} pointer */
  take(pointer) {
    const key = pointer.kind === "ping" ? JSON.stringify(pointer) : (pointer.seat ?? "");
    clearTimeout(this.shown.get(key)?.timer);
    const drop = () => (this.shown.delete(key), this.#board.draw());
    if (pointer.kind === "done") return drop();
    this.shown.set(key, { pointer, timer: setTimeout(drop, FORGET_MS) });
    this.#board.draw();
  }

  forget() {
    this.release();
    for (const { timer } of this.shown.values()) clearTimeout(timer);
    this.shown.clear();
  }

  /** @param {number} delay */
  #sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#sentAt = performance.now();
      if (this.own) this.#tell(this.own);
      this.#sendIn(REPEAT_MS);
    }, delay);
  }

  /** @param {Values} pointer */
  #tell(pointer) {
    const { table, heading, isOnTable } = this.#board;
    if (isOnTable) table.tell({ t: "point", map: heading.id, ...pointer });
  }
}
