// This device's share in the dice: its own nonce, and its promise as a witness of the GM's rolls.
import { hex, randomBytes, taggedHash } from "./bytes.js";
import { recall, remember } from "./storage.js";

/** @import { Entry, Values } from "./types.js" */

export function device() {
  if (!recall("device")) remember("device", hex(randomBytes(9)));
  return recall("device");
}

export class Lane {
  #key;
  #name = "";
  #since = 0;
  /** @type {Uint8Array | undefined} */
  #commitment;
  #share = randomBytes(32);
  /** @type {Uint8Array | undefined} */
  #revealed;

  /** @param {string} seatKey */
  constructor(seatKey) {
    this.#key = `nonce ${seatKey}`;
  }

  /** @param {Values} welcome */
  welcomed(welcome) {
    this.#name = welcome.lane;
    this.#commitment = welcome.commitment ?? undefined;
    this.#since = welcome.head;
  }

  /** One nonce for each commitment, across reloads, so that a refusal buys the server no new dice. */
  rollFields() {
    const commitment = this.#commitment;
    let kept = recall(this.#key);
    if (kept?.commitment !== hex(commitment)) {
      kept = { commitment: hex(commitment), nonce: randomBytes(32) };
      remember(this.#key, kept);
    }
    return { commitment, nonce: kept.nonce };
  }

  /** Whether a roll parted this device's nonce from the commitment that it was sent for. @param {Entry} entry */
  isBetrayedBy({ mark }) {
    const kept = mark?.next && recall(this.#key);
    if (!kept) return false;
    return (hex(mark?.spent) === kept.commitment) !== (hex(mark?.nonce_hash) === hex(taggedHash("tablee.nonce", kept.nonce)));
  }

  witnessMessage() {
    return { t: "witness", commitment: this.#promise(), nonce: this.#revealed };
  }

  /** @param {Entry} entry @returns {boolean} whether the entry calls on this page as a witness */
  take({ seq, mark }) {
    if (mark?.next && mark.lane === this.#name && seq > this.#since) this.#commitment = mark.next;
    // An intent from before the welcome's last event was rolled while this page was away.
    if (seq < this.#since || mark?.next || !mark?.witnesses?.some((each) => hex(each.commitment) === hex(this.#promise()))) return false;
    this.#revealed = this.#share;
    this.#share = randomBytes(32);
    return true;
  }

  #promise() {
    return taggedHash("tablee.nonce", this.#share);
  }
}
