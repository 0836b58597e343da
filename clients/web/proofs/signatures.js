// Ed25519 is the largest part of the verifier, so the page loads this module only where the browser has none.
import { ed25519 } from "../vendor/ed25519.js";
import { receiptHash } from "./scheme.js";

/** @param {import("./scheme.js").Receipt} receipt */
export function isSigned(receipt) {
  try {
    return ed25519.verify(receipt.signature, receiptHash(receipt), receipt.key, { zip215: false });
  } catch {
    return false;
  }
}
