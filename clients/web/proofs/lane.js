// This device's lane: the nonce that it adds to its own rolls, and its promise as a witness of the GM's rolls.
import { hex, randomBytes, same, taggedHash } from "../lib/bytes.js";
import { forget, recall, remember } from "../lib/storage.js";
import { witnessesOf } from "./audit.js";
import { EMPTY, nonceHash } from "./scheme.js";

/** @import { Entry, Values } from "../types.js" */

const KEPT_PROMISES = 16;

/** @param {string} key @param {() => unknown} make */
function kept(key, make) {
  if (!recall(key)) remember(key, make());
  return recall(key);
}

export const device = () => kept("device", () => hex(randomBytes(9)));

export class Lane {
  name = "";
  /** @type {Uint8Array | undefined} */
  commitment;
  /** The storage key of this device's witness promises. Each has the seq of the intent that it answered, or 0. */
  #promisesKey;
  #secretKey;
  #since = 0;
  #isWitness = false;
  #share = randomBytes(32);
  /** @type {Uint8Array | undefined} */
  #revealed;

  /** @param {string} seatKey */
  constructor(seatKey) {
    this.#promisesKey = `promises ${seatKey}`;
    this.#secretKey = `nonces ${seatKey}`;
  }

  /** @param {Values} welcome */
  onWelcome(welcome) {
    this.name = welcome.lane;
    this.commitment = welcome.commitment ?? undefined;
    this.#since = welcome.head;
    this.#isWitness = welcome.role === "player";
    this.#note(0);
  }

  /** The commitment and nonce for a roll. The nonce is the same in every tab and after a reload, so that a refusal gives the server no new dice. */
  rollFields() {
    const secret = kept(this.#secretKey, () => randomBytes(32));
    return { commitment: this.commitment, nonce: taggedHash("tablee.device", secret, this.commitment ?? EMPTY) };
  }

  renewNonce() {
    forget(this.#secretKey);
  }

  witnessMessage() {
    return { t: "witness", commitment: nonceHash(this.#share), nonce: this.#revealed };
  }

  /** @param {Entry} entry @returns {boolean} whether the entry asks for this page's share as a witness */
  take({ seq, mark, type, data }) {
    if (seq > this.#since) {
      if (mark?.next && mark.lane === this.name) this.commitment = mark.next;
      if (type === "lane_opened" && data?.lane === this.name) this.commitment = data.commitment;
    }
    // An intent from before the welcome's last event was rolled while this page was away.
    if (seq < this.#since || !mark || mark.next) return false;
    if (!witnessesOf(mark).some((each) => same(each.commitment, nonceHash(this.#share)))) return false;
    this.#note(seq);
    this.#revealed = this.#share;
    this.#share = randomBytes(32);
    this.#note(0);
    return true;
  }

  /** The code of this device's doubt about a GM's roll, if it was ignored or left out as a witness. @param {Entry} entry @returns {string | undefined} */
  doubtOf({ seq, mark }) {
    if (!mark || !this.#isWitness) return undefined;
    const listed = witnessesOf(mark);
    if (!listed.length) return undefined;
    const promises = new Map(this.#promises());
    if (mark.next) return listed.some((each) => !each.nonce && promises.get(hex(each.commitment))) ? "share_ignored" : undefined;
    // A promise that answered another intent does not count: its share is no longer secret.
    const isListed = listed.some((each) => [0, seq].includes(promises.get(hex(each.commitment)) ?? -1));
    return seq > this.#since && !isListed ? "left_out" : undefined;
  }

  /** @returns {[string, number][]} */
  #promises() {
    return recall(this.#promisesKey) ?? [];
  }

  /** @param {number} answered */
  #note(answered) {
    const promise = hex(nonceHash(this.#share));
    const others = this.#promises().filter(([each]) => each !== promise);
    if (this.#isWitness) remember(this.#promisesKey, [...others, [promise, answered]].slice(-KEPT_PROMISES));
  }
}
