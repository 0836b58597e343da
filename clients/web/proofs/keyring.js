// What this device keeps of a table's keys: its own, the roster as it has read it, and the keys that its user has accepted.
import { hex, randomBytes, same, unhex } from "../lib/bytes.js";
import { recall, recallAll, remember, whenChanged } from "../lib/storage.js";
import { curve, isSigned } from "./curve.js";
import { equal } from "./requests.js";
import { Roster, enrolmentIn, enrolmentOf, keyId } from "./roster.js";
import { vouchHash } from "./scheme.js";

/** @import { Admission, Entry, Values } from "../types.js" */
/** @import { Signer } from "./curve.js" */
/** @import { SeatKey } from "./signatures.js" */
/**
 * @typedef {object} Kept
 * @property {string} seat
 * @property {Uint8Array} seed
 * @property {Uint8Array} [key] the seed's public key, by which a fork finds it
 * @property {string[]} accepted the ids of keys
 * @property {[string, string][]} [firsts] each seat's first key as this device first met it, whatever the history since
 * @property {string[]} [passed] the ids of keys that its user has been told of, and has not accepted
 * @property {number} [since] the last event when it first came to this table
 */

const KEYS = "signing key ";

/** Takes the key that a link from her other device carries. A device that has one keeps it: a link may come from anyone. @param {Admission} admission @param {string | null} seed */
export function adoptKey({ campaign, seat }, seed) {
  const name = `${KEYS}${campaign} ${seat}`;
  if (seed && /^[0-9a-f]{64}$/i.test(seed) && !recall(name)) remember(name, { seat, seed: unhex(seed), accepted: [] });
}

export class Keyring {
  roster = new Roster(isSigned);
  /** @type {Signer | undefined} */
  signer;
  /** The seq from which the welcome's roster departs from the one kept, or 0. */
  departure = 0;
  #seat;
  #name;
  #rosterName;
  #regrade;
  /** @type {Kept | undefined} */
  #kept;

  /** @param {string} seatKey @param {string} seat @param {() => void} regrade called when more keys may be trusted @param {AbortSignal} signal */
  constructor(seatKey, seat, regrade, signal) {
    this.#seat = seat;
    this.#name = KEYS + seatKey;
    this.#rosterName = `roster ${seatKey}`;
    this.#regrade = regrade;
    whenChanged([this.#name], () => (this.#load(), regrade()), signal);
  }

  get isEnrolled() {
    return this.roster.has(this.#seat, this.signer?.key);
  }

  /** The key as a link carries it. */
  get seed() {
    return hex(this.#kept?.seed);
  }

  /** Takes the roster of a first welcome. @param {Values} welcome */
  onWelcome({ roster, head }) {
    try {
      this.roster = new Roster(isSigned, roster, head);
      // Another tab may have read further.
      const kept = (recall(this.#rosterName) ?? []).map(enrolmentIn).filter((/** @type {Values} */ { seq }) => seq <= head);
      const at = kept.findIndex((/** @type {Values} */ each, /** @type {number} */ index) => !equal(each, this.roster.entries[index]));
      this.departure = at < 0 ? 0 : Math.min(kept[at].seq, this.roster.entries[at]?.seq ?? Infinity);
    } catch {
      [this.roster, this.departure] = [new Roster(isSigned), 1];
    }
    this.roster.ownSeat = this.#seat;
    if (!recall(this.#name)) {
      // A fork has another id, and the keys of the campaign that it was taken from.
      const known = recallAll(KEYS).find(({ seat, key }) => seat === this.#seat && this.roster.has(seat, key));
      remember(this.#name, { seat: this.#seat, seed: known?.seed ?? randomBytes(32), accepted: known?.accepted ?? [] });
    }
    this.#change((kept) => ({ since: kept.since ?? head }));
    this.#pin();
  }

  /** Gets ready to sign. Rejects if Ed25519 cannot be loaded. */
  async prepare() {
    const seed = this.#kept?.seed;
    if (this.signer || !seed) return;
    const { key } = (this.signer = await (await curve()).signer(seed));
    this.#change(() => ({ key }));
  }

  /** Takes the log's next event. @param {Entry} entry */
  take(entry) {
    let enrolment;
    try {
      enrolment = enrolmentOf(entry);
    } catch {
      // The verifier reports it.
    }
    if (!this.roster.extend(entry.seq, enrolment)) return;
    this.#pin();
    if (enrolment?.voucher) this.roster.ready.then(this.#regrade);
  }

  /** Keeps the server's roster in place of the one that it departs from, once that has been reported. */
  startOver() {
    this.departure = 0;
    remember(this.#rosterName, this.roster.entries);
  }

  /** The keys that do not speak for their seat, and that the user has yet to hear of. @returns {SeatKey[]} */
  get news() {
    const { since = 0, passed = [] } = this.#kept ?? {};
    const { entries, firsts } = this.roster;
    // A device that comes back without its key has also lost those that it had accepted. It is told of each seat's latest.
    const isBack = this.isEnrolled && firsts.get(this.#seat) !== keyId(this.#seat, this.signer?.key);
    const isLatest = (/** @type {string} */ seat, /** @type {Uint8Array} */ key) => same(key, this.roster.keysOf(seat).at(-1));
    const recent = entries.flatMap(({ seq, seat, key }) => (key && (seq > since || seat === this.#seat || (isBack && isLatest(seat, key))) ? [{ seat, key }] : []));
    return this.signer ? recent.filter(({ seat, key }) => !passed.includes(keyId(seat, key)) && !this.roster.speaksFor(seat, key)) : [];
  }

  /** @param {SeatKey} accepted */
  accept({ seat, key }) {
    this.#change(({ accepted }) => ({ accepted: [...new Set([...accepted, keyId(seat, key)])] }));
    this.#regrade();
  }

  /** @param {SeatKey} passedOver */
  pass({ seat, key }) {
    this.#change(({ passed = [] }) => ({ passed: [...passed, keyId(seat, key)] }));
  }

  /** The keys that this device has yet to enrol: its own, then those of its seat that its user has accepted. */
  get owed() {
    const [own, seat] = [this.signer?.key, this.#seat];
    if (!own || !this.isEnrolled) return own ? [own] : [];
    const isVouched = (/** @type {Uint8Array} */ key) => this.roster.entries.some((each) => each.seat === seat && same(each.key, key) && same(each.voucher, own));
    const keys = this.roster.keysOf(seat);
    // The word of a key that nobody vouches for adds nothing to an older one, and a seat has few entries to spend.
    const from = this.roster.isRooted(seat, own) ? 1 : keys.findIndex((key) => same(key, own));
    return keys.slice(from).filter((key) => !same(key, own) && this.roster.accepted.has(keyId(seat, key)) && !isVouched(key));
  }

  /** The fields of the `enrol` message for a key that is owed. @param {Uint8Array} key */
  async enrolment(key) {
    const signer = /** @type {Signer} */ (this.signer);
    return same(key, signer.key) ? { key } : { key, voucher: signer.key, signature: await signer.sign(vouchHash(this.#seat, key)) };
  }

  #pin() {
    this.#change(({ firsts = [] }) => ({ firsts: [...new Map([...this.roster.firsts, ...firsts])] }));
    if (!this.departure && this.roster.entries.length > (recall(this.#rosterName)?.length ?? 0)) remember(this.#rosterName, this.roster.entries);
  }

  /** @param {(kept: Kept) => Partial<Kept>} change */
  #change(change) {
    const kept = recall(this.#name) ?? this.#kept;
    const changed = { ...kept, ...change(kept) };
    if (!equal(changed, recall(this.#name))) remember(this.#name, changed);
    this.#load();
  }

  #load() {
    this.#kept = recall(this.#name) ?? this.#kept;
    for (const [seat, id] of this.#kept?.firsts ?? []) this.roster.firsts.set(seat, id);
    this.roster.accepted = new Set([...(this.#kept?.accepted ?? []), ...(this.signer ? [keyId(this.#seat, this.signer.key)] : [])]);
  }
}
