// Sends what a seat has to say, one message at a time: its keys, then its commands. One that rolls is rehearsed, stored, then signed.
import { hex, randomBytes, same } from "../lib/bytes.js";
import { seatOf } from "../proofs/audit.js";
import { needsNoRehearsal } from "../proofs/free-rolls.js";
import { nonceHash } from "../proofs/scheme.js";
import { isAsGiven, isSameRequest, seal, signedFields } from "../proofs/signing.js";

/** @import { Pending, Values } from "../types.js" */
/** @import { Lane } from "../proofs/lane.js" */
/** @import { Monitor } from "../proofs/monitor.js" */
/** @import { Outbox } from "./outbox.js" */

export class Sender {
  #outbox;
  #monitor;
  #lane;
  #send;
  /** What this connection has asked, and awaits an answer to. @type {{ id: string, kind: string } | undefined} */
  #awaited;
  /** The keys that this connection has sent to be enrolled. One that is refused is not sent again. @type {Set<string>} */
  #offered = new Set();
  #hasPromised = false;

  /** @param {Outbox} outbox @param {Monitor} monitor @param {Lane} lane @param {(message: Values) => void} send */
  constructor(outbox, monitor, lane, send) {
    this.#outbox = outbox;
    this.#monitor = monitor;
    this.#lane = lane;
    this.#send = send;
  }

  onWelcome() {
    this.#awaited = undefined;
    this.#offered.clear();
    this.#hasPromised = false;
    if (this.#monitor.keyring.isEnrolled) this.#promise();
  }

  /** Answers an intent that names its share. The host must learn no dice from one that it could take back unnoticed. */
  reveal() {
    if (!this.#mayWitness || !this.#monitor.isAtAnchor) this.#lane.withhold();
    this.witness();
  }

  /** Sends the share that this device last revealed, and its next promise. */
  witness() {
    const { isEnrolled, signer } = this.#monitor.keyring;
    const mayWitness = (this.#hasPromised = this.#mayWitness);
    const send = (/** @type {Values} */ message) => this.#send(mayWitness ? message : { ...message, commitment: undefined });
    this.#lane.witnessMessage(isEnrolled && mayWitness ? signer : undefined).then(send);
  }

  /** Answers the server's roll call, which asks who is awake. */
  answerCall() {
    if (this.#hasPromised && this.#mayWitness) this.witness();
  }

  /** @param {string} id of a message that is done or refused */
  answered(id) {
    if (id === this.#awaited?.id) this.#awaited = undefined;
  }

  /** @param {Values} message */
  rehearsed({ id, args, plan, commitment }) {
    if (id !== this.#awaited?.id || this.#awaited?.kind !== "rehearse") return;
    this.#awaited = undefined;
    const first = this.#outbox.first();
    // Leave it to be rehearsed again if this page has fallen behind meanwhile.
    if (!first || first.id !== id || first.nonce || !this.#isReadyToRoll) return;
    const signable = isAsGiven(args, first) ? args : undefined;
    if (!(plan instanceof Uint8Array)) this.#outbox.amend(first, { rolls: false, witness: undefined });
    else if (first.witness) this.#leave(first, signable, plan, commitment);
    else this.#addDice(first, signable, plan);
  }

  /** Sends the next message, unless one awaits its answer. Call it whenever the page is up to date. @param {boolean} isSpectator */
  next(isSpectator) {
    if (this.#awaited || (!isSpectator && this.#enrol())) return;
    // The promise follows the enrolment, since a seat that has a key must sign its share with one.
    this.#promise();
    const first = this.#outbox.first();
    if (!first) return;
    const { id, command, args, stakes } = first;
    if (first.rolls && !first.faces && !first.nonce && !isSpectator) {
      if (!this.#isReadyToRoll) return;
      const whole = { mode: first.defaults?.mode, ...args };
      if (first.witness || !needsNoRehearsal(command, whole)) return this.#ask("rehearse", id, async () => ({ command, args, stakes, witness: first.witness }));
      this.#addDice(first, whole, undefined);
    }
    this.#perform(first);
  }

  /** Others trust its signature to mean that its share left for one intent, in one history. */
  get #mayWitness() {
    return !this.#monitor.unconfirmed && !this.#monitor.isMisled();
  }

  #promise() {
    if (!this.#mayWitness) this.#hasPromised = false;
    else if (!this.#hasPromised) this.witness();
  }

  /** Whether it knows the commitment to spend, and what became of its last request. */
  get #isReadyToRoll() {
    return Boolean(this.#lane.commitment) && !this.#monitor.isBehind;
  }

  /** The key that signs and what this page has read, unless the key is not enrolled. */
  get #place() {
    const { keyring: { signer, isEnrolled, roster }, seq, head } = this.#monitor;
    return signer && isEnrolled && head ? { key: signer.key, seen: seq, head, roster: roster.digestAt(seq) } : undefined;
  }

  /** @returns {boolean} whether there was a key to enrol */
  #enrol() {
    const { keyring } = this.#monitor;
    const key = keyring.owed.find((each) => !this.#offered.has(hex(each)));
    if (!key) return false;
    this.#offered.add(hex(key));
    this.#ask("enrol", hex(randomBytes(12)), () => keyring.enrolment(key));
    return true;
  }

  /**
   * Stores a command's nonce and request, before either leaves. Until a roll answers it the host knows those dice, so
   * the same request is sent again as it is, and any other says that it is not the first.
   * @param {Pending} pending @param {Values | undefined} args those to sign @param {Uint8Array | undefined} plan
   */
  #addDice(pending, args, plan) {
    const [{ pledges, seq }, place] = [this.#monitor, this.#place];
    const commitment = /** @type {Uint8Array} */ (this.#lane.commitment);
    const dice = { lane: this.#lane.name, commitment, nonce: pledges.nonceFor(commitment) };
    let sealed;
    if (args && place) {
      const [asked, { sent }] = [{ command: pending.command, args, stakes: pending.stakes, plan }, pledges];
      const isRetry = sent && same(sent.signed.key, place.key) && isSameRequest(sent, asked, dice);
      sealed = isRetry ? sent : seal(asked, dice, place, Boolean(sent) || pledges.hasLeft(commitment));
      pledges.sent = { followedBy: sent?.followedBy, ...sealed, nonceHash: nonceHash(dice.nonce) };
    }
    this.#outbox.amend(pending, { commitment, nonce: dice.nonce, sealed });
    pledges.add(pending, seq);
  }

  /**
   * The same for a roll that waits for a witness, whose share alone keeps it unforeseen. It spends the seat's own lane.
   * If it cannot be signed, it goes with no nonce, for the server to refuse.
   * @param {Pending} pending @param {Values | undefined} args @param {Uint8Array} plan @param {unknown} commitment
   */
  #leave(pending, args, plan, commitment) {
    const place = this.#place;
    if (!args || !place || !(commitment instanceof Uint8Array)) return this.#outbox.amend(pending, { rolls: false });
    const dice = { lane: seatOf({ lane: this.#lane.name }), commitment, nonce: randomBytes(32) };
    const sealed = seal({ command: pending.command, args, stakes: pending.stakes, plan }, dice, place, false);
    this.#outbox.amend(pending, { commitment, nonce: dice.nonce, sealed });
  }

  /** @param {Pending} pending */
  #perform({ id, command, args, stakes, faces, nonce, commitment, sealed, witness }) {
    const [{ signer }, retry] = [this.#monitor.keyring, this.#outbox.isRetry(id) || undefined];
    this.#ask("do", id, async () => {
      if (sealed && signer && nonce && commitment) return { ...(await signedFields(sealed, { nonce, commitment }, signer)), witness, retry };
      return { command, args, stakes, faces, nonce, commitment, witness, retry, respelling: nonce && true };
    });
  }

  /** @param {string} kind @param {string} id @param {() => Promise<Values>} fields */
  #ask(kind, id, fields) {
    const awaited = (this.#awaited = { id, kind });
    fields().then((message) => this.#awaited === awaited && this.#send({ t: kind, id, ...message }));
  }
}
