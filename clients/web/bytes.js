// A page on plain HTTP has getRandomValues, but neither randomUUID nor crypto.subtle.
import { sha256 } from "./vendor/sha256.js";

/** @param {number} size */
export const randomBytes = (size) => crypto.getRandomValues(new Uint8Array(size));

/** @param {Uint8Array | null | undefined} bytes */
export const hex = (bytes) => Array.from(bytes ?? [], (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The hash of docs/dice.md: each part behind its length. @param {string} tag @param {Uint8Array[]} parts */
export function taggedHash(tag, ...parts) {
  const hash = sha256.create();
  for (const part of [new TextEncoder().encode(tag), ...parts]) {
    const length = new Uint8Array(4);
    new DataView(length.buffer).setUint32(0, part.length);
    hash.update(length).update(part);
  }
  return hash.digest();
}
