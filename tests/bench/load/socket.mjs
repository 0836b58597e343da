// A WebSocket client that costs less than the servers it measures: `ws` reads and writes the
// frames, on a bare TCP socket with no stream in between.
import { randomBytes } from "node:crypto";
import { connect } from "node:net";
import { Receiver, Sender } from "ws";

export const HOST = "127.0.0.1";
const TEXT = 1;
const BINARY = 2;
const PONG = 10;
const READS = Buffer.allocUnsafeSlow(256 * 1024);

export class Socket {
  /** All that was received, the handshake included. */
  bytes = 0;
  #tcp;
  #frames = new Receiver({ skipUTF8Validation: true, allowSynchronousEvents: true });
  #handshake = "";
  #handlers;

  /** `handlers` has `message(bytes)`, and may have `open()` and `lost(cause)`. */
  constructor(port, path, handlers, subprotocol) {
    this.#handlers = handlers;
    this.#frames.on("message", (payload) => this.#handlers && handlers.message(payload));
    this.#frames.on("ping", (payload) => this.#write(PONG, payload));
    const onread = { buffer: READS, callback: (size) => void this.#read(Buffer.from(READS.subarray(0, size))) };
    this.#tcp = connect({ host: HOST, port, noDelay: true, onread });
    this.#tcp.on("error", (error) => this.#lose(error.code));
    this.#tcp.on("close", () => this.#lose("closed"));
    const headers = {
      Host: `${HOST}:${port}`,
      Connection: "Upgrade",
      Upgrade: "websocket",
      "Sec-WebSocket-Version": 13,
      "Sec-WebSocket-Key": randomBytes(16).toString("base64"),
      ...(subprotocol && { "Sec-WebSocket-Protocol": subprotocol }),
    };
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    this.#tcp.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
  }

  send(message) {
    if (typeof message === "string") this.#write(TEXT, Buffer.from(message));
    else this.#write(BINARY, message);
  }

  /** With no goodbye, as when a network goes. */
  drop() {
    this.#handlers = undefined;
    this.#tcp.destroy();
  }

  #write(opcode, payload) {
    const parts = Sender.frame(payload, { opcode, fin: true, mask: true, readOnly: true });
    this.#tcp.write(parts.length === 1 ? parts[0] : Buffer.concat(parts));
  }

  #read(chunk) {
    this.bytes += chunk.length;
    if (this.#handshake === undefined) return this.#frames.write(chunk);
    const answer = (this.#handshake += chunk.toString("latin1"));
    const end = answer.indexOf("\r\n\r\n");
    if (end < 0) return;
    if (!answer.startsWith("HTTP/1.1 101")) return this.#lose(answer.slice(0, answer.indexOf("\r")));
    this.#handshake = undefined;
    this.#handlers.open?.();
    if (answer.length > end + 4) this.#frames.write(Buffer.from(answer.slice(end + 4), "latin1"));
  }

  #lose(cause) {
    const handlers = this.#handlers;
    if (!handlers) return;
    this.drop();
    if (!handlers.lost) throw new Error(`a socket was lost: ${cause}`);
    handlers.lost(cause);
  }
}
