// The hashes and the dice of docs/program/dice.md and signatures.md. Like the rest of the verifier, it needs no DOM.
import { encode } from "@msgpack/msgpack";
import { taggedHash } from "../lib/bytes.js";

/** @import { Values } from "../types.js" */
/** @typedef {number | string} Sides */
/** @typedef {{ campaign: string, key: Uint8Array, seq: number, head: Uint8Array, signature: Uint8Array }} Receipt */

export const EMPTY = new Uint8Array();
export const NO_HEAD = new Uint8Array(32);
const WORDS = 2 ** 32;

/** A failed check, with its fault code from docs/program/dice.md. */
export class Fault extends Error {
  /** @param {string} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @param {unknown} condition @param {string} code @returns {asserts condition} */
export function demand(condition, code) {
  if (!condition) throw new Fault(code);
}

/** @param {unknown} value */
export function bytes(value) {
  demand(value instanceof Uint8Array, "malformed");
  return value;
}

/** @param {unknown} value @returns {value is Values} */
export const isMap = (value) => Object.prototype.toString.call(value) === "[object Object]";

/** @param {number} value @param {4 | 8} size */
function bigEndian(value, size) {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, BigInt(value));
  return new Uint8Array(view.buffer, 8 - size);
}

/** @param {Uint8Array} secret */
export const commitmentTo = (secret) => taggedHash("tablee.commitment", bytes(secret));

/** @param {Uint8Array} nonce */
export const nonceHash = (nonce) => (bytes(nonce).length ? taggedHash("tablee.nonce", nonce) : EMPTY);

/** @param {Values} piece */
export const pieceCommitment = ({ salt, value }) => taggedHash("tablee.piece", bytes(salt), value);

/** @param {Values} record */
export const digestOf = ({ salt, body, digest }) => (body ? taggedHash("tablee.body", bytes(salt), bytes(body)) : bytes(digest));

/** @param {Uint8Array} previous @param {Values} record */
export const headAfter = (previous, record) =>
  taggedHash("tablee.head", previous, bigEndian(record.seq, 8), bigEndian(record.at, 8), bytes(record.mark ?? EMPTY), digestOf(record));

/** What a receipt's signature covers. @param {Receipt} receipt */
export const receiptHash = ({ campaign, seq, head }) => taggedHash("tablee.receipt", campaign, bigEndian(seq, 8), head);

/** @param {Uint8Array} request */
export const requestHash = (request) => taggedHash("tablee.request", request);

/** @param {Uint8Array} nonce @param {Uint8Array} request its hash @param {Uint8Array | undefined} plan */
export const askedHash = (nonce, request, plan) => taggedHash("tablee.asked", nonce, bytes(request), bytes(plan ?? EMPTY));

/** What a command does before its dice. @param {Uint8Array} secret @param {number} step @param {Values[]} before its visible events @param {Values} roll the one that bears its mark */
export function stakedHash(secret, step, before, roll) {
  const shown = before.filter(({ type, to }) => type !== "commanded" && (!to || JSON.stringify(to) === JSON.stringify(roll.to)));
  const events = [...shown.map(({ type, data }) => [type, data]), [roll.type, ["character", "bonus", "difficulty"].map((name) => roll.data[name] ?? null)]];
  // The ids that a command makes hold its seq, which a line of chat may shift after the rehearsal.
  const ownId = new RegExp(`^([^0-9]+)${Number(step)}(-[0-9]+)?$`);
  /** @param {unknown} value @returns {unknown} */
  function canonical(value) {
    if (isMap(value)) return Object.keys(value).sort().map((name) => [name, canonical(value[name])]);
    if (Array.isArray(value)) return value.map(canonical);
    const found = typeof value === "string" && ownId.exec(value);
    return found ? [found[1], found[2] ?? ""] : value;
  }
  return taggedHash("tablee.staked", secret, encode(canonical(events)));
}

/** What a request's signature covers. @param {Values} mark @param {Values} signed */
export const signedHash = ({ lane, spent, nonce_hash }, { seen, head, roster, asked, again }) =>
  taggedHash("tablee.signed", lane, spent, nonce_hash, bigEndian(seen, 8), head, roster, asked, Uint8Array.of(again ? 1 : 0));

/** What a witness signs. @param {Uint8Array} intentHead @param {Uint8Array} share */
export const shareHash = (intentHead, share) => taggedHash("tablee.share", intentHead, share);

/** What a key signs to vouch for another. @param {string} seat @param {Uint8Array} key */
export const vouchHash = (seat, key) => taggedHash("tablee.vouch", seat, key);

/** @param {Uint8Array} before @param {Values} entry */
export const rosterDigest = (before, { seq, seat, role, key = EMPTY, voucher = EMPTY, signature = EMPTY }) =>
  taggedHash("tablee.roster", before, bigEndian(seq, 8), seat, role, key, voucher, signature);

/** @param {Sides} sides */
export const isDie = (sides) => sides === "F" || (Number.isInteger(sides) && Number(sides) >= 1 && Number(sides) <= WORDS);

export class Stream {
  #seed;
  #blocks = 0;
  /** @type {number[]} */
  #words = [];

  /** @param {Uint8Array} secret @param {Uint8Array} nonce @param {Uint8Array[]} shares */
  constructor(secret, nonce, shares) {
    this.#seed = taggedHash("tablee.seed", secret, nonce, ...shares);
  }

  /** @param {Sides} sides @returns {number} */
  roll(sides) {
    demand(isDie(sides), "malformed");
    if (typeof sides === "string") return this.roll(3) - 2;
    for (;;) {
      const word = this.#word();
      if (word < WORDS - (WORDS % sides)) return (word % sides) + 1;
    }
  }

  #word() {
    if (!this.#words.length) {
      const block = taggedHash("tablee.stream", this.#seed, bigEndian(this.#blocks++, 4));
      const view = new DataView(block.buffer, block.byteOffset);
      this.#words = Array.from({ length: 8 }, (_, index) => view.getUint32(4 * index));
    }
    return /** @type {number} */ (this.#words.shift());
  }
}
