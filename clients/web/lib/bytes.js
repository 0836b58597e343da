// Byte helpers and SHA-256. A page on plain HTTP has getRandomValues, but neither randomUUID nor crypto.subtle.
import { sha256 } from "@noble/hashes/sha2.js";

/** @param {number} size */
export const randomBytes = (size) => crypto.getRandomValues(new Uint8Array(size));

/** @param {Uint8Array | null | undefined} bytes */
export const hex = (bytes) => Array.from(bytes ?? [], (byte) => byte.toString(16).padStart(2, "0")).join("");

const utf8 = new TextEncoder();

/** The hash of docs/program/dice.md: SHA-256 of the parts, each prefixed by its length. @param {string} tag @param {(Uint8Array | string)[]} parts */
export function taggedHash(tag, ...parts) {
  const all = [tag, ...parts].map((part) => (typeof part === "string" ? utf8.encode(part) : part));
  const joined = new Uint8Array(all.reduce((size, part) => size + 4 + part.length, 0));
  const lengths = new DataView(joined.buffer);
  let at = 0;
  for (const part of all) {
    lengths.setUint32(at, part.length);
    joined.set(part, at + 4);
    at += 4 + part.length;
  }
  return sha256(joined);
}

/** @param {string} text */
export const unhex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {Uint8Array | null | undefined} a @param {Uint8Array | null | undefined} b */
export const same = (a, b) => Boolean(a && b && a.length === b.length && a.every((byte, at) => byte === b[at]));
