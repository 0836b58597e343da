// A WebSocket that reconnects by itself, and detects a connection that died while a phone slept.
import { encode } from "@msgpack/msgpack";
import { decode } from "../lib/msgpack.js";
import { route } from "./api.js";

/** @import { Values } from "../types.js" */

const QUIET_MS = 20_000;
const ANSWER_MS = 6_000;
const WAKING_MS = 2_500;
const FORGET_SILENCES_MS = 60_000;
const MISSED_PULSES = 3;
const LONGEST_RETRY_MS = 3_000;

/** @param {Values} message */
export const pack = (message) => encode(message, { ignoreUndefined: true });

export const openSocket = () => new WebSocket(new URL(`ws?${new URLSearchParams(route)}`, location.href).href.replace(/^http/, "ws"), "tablee.v1");

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #handlers;
  #failures = 0;
  #timer = 0;
  #awaitingPong = false;
  #wasOpen = false;
  /** The interval of the server's heartbeat, or 0 if it sends none. */
  #pulseMs = 0;
  /** Its interval while no request waits for an answer. */
  #idlePulseMs = 0;
  /** The ids of the requests that wait. */
  #awaited = new Set();
  #silences = 0;
  #lastSilence = 0;
  #stopped = new AbortController();

  /** @param {{ open(): void, message(message: Values): void, lost(): void }} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    const { signal } = this.#stopped;
    for (const name of ["online", "offline", "pageshow"]) addEventListener(name, () => this.#wake(), { signal });
    document.addEventListener("resume", () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), { signal });
    this.#connect();
  }

  /** Sends a message, or drops it while the socket is down. The caller resends what matters on reconnecting. @param {Values} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(pack(message));
    if (message.id && this.#awaited.add(message.id).size === 1 && this.#idlePulseMs) this.#expect(() => {});
  }

  /** Pings the server, to find out soon whether it is still there. */
  probe() {
    if (this.#awaitingPong || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#awaitingPong = true;
    this.send({ t: "ping" });
    if (!this.#pulseMs) this.#after(ANSWER_MS, () => this.restart());
  }

  restart() {
    this.#drop();
    this.#handlers.lost();
    const delay = Math.min(LONGEST_RETRY_MS, 100 * 2 ** this.#failures++);
    this.#after(delay * (0.5 + Math.random() / 2), () => this.#connect());
  }

  stop() {
    this.#stopped.abort();
    this.#drop();
  }

  #connect() {
    const socket = (this.#socket = openSocket());
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#handlers.open();
    socket.onclose = () => this.restart();
    socket.onmessage = ({ data }) => {
      this.#wasOpen = true;
      this.#awaitingPong = false;
      const message = /** @type {Values} */ (decode(new Uint8Array(data)));
      // A refusal, such as a full disk, does not reset the backoff: we would reconnect ten times a second.
      if (message.t !== "refused") this.#failures = 0;
      if (message.t === "welcome") [this.#pulseMs, this.#idlePulseMs] = [message.pulse, message.idle_pulse].map((seconds) => (seconds ?? 0) * 1000);
      this.#awaited.delete(message.id);
      this.#expect(() => this.probe());
      this.#handlers.message(message);
    };
    this.#expect(() => this.restart());
  }

  /** Sets the timeout for the next message. It doubles after each silence, or a large message on a slow link would never arrive. @param {() => void} withoutPulse */
  #expect(withoutPulse) {
    if (!this.#pulseMs) return this.#after(QUIET_MS, withoutPulse);
    if (Date.now() - this.#lastSilence > FORGET_SILENCES_MS) this.#silences = 0;
    const idle = this.#awaited.size ? 0 : this.#idlePulseMs;
    this.#after(idle + Math.min(QUIET_MS, MISSED_PULSES * this.#pulseMs * 2 ** this.#silences), () => {
      this.#silences++;
      this.#lastSilence = Date.now();
      this.restart();
    });
  }

  /** Reconnects or probes at once, with a short timeout. Called when the page becomes visible or the network changes. */
  #wake() {
    this.#failures = 0;
    if (!this.#socket) return this.#connect();
    this.probe();
    // Spare the first connection: it may be slow, and "pageshow" fires during it.
    if (this.#wasOpen) this.#after(WAKING_MS, () => this.restart());
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#awaitingPong = false;
    this.#idlePulseMs = 0;
    this.#awaited.clear();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    if (!this.#stopped.signal.aborted) this.#timer = setTimeout(action, delay);
  }
}
