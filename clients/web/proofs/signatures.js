// The verifier of docs/program/signatures.md, "Checking": who asked for each roll, and for what. It follows the auditor.
import { same } from "../lib/bytes.js";
import { bodyIn, mapIn, markIn, seatOf, witnessesOf } from "./audit.js";
import { addsUp, asked } from "./free-rolls.js";
import { audienceAsked, equal, isCausedBy } from "./requests.js";
import { enrolmentOf } from "./roster.js";
import { EMPTY, Fault, askedHash, bytes, demand, requestHash, shareHash, signedHash, stakedHash } from "./scheme.js";

/** @import { Values } from "../types.js" */
/** @import { IsSigned, Roster } from "./roster.js" */
/** @typedef {{ seat: string, key: Uint8Array }} SeatKey */
/**
 * @typedef {object} Claim
 * @property {string} [proof] the roll's grade, or the doubt that replaces it
 * @property {string} [fault]
 * @property {boolean} [signed] whether a key of the roller's seat signed the request
 * @property {SeatKey[]} [witnesses] those who signed their share
 * @property {number} [readFrom] with `unseen_request`: the seq from which to read again
 */
/** @typedef {{ dice: unknown[], further: string[], values: Values, secret: boolean, staked?: Uint8Array }} Plan */
/**
 * @typedef {object} Command what is known of the command in progress
 * @property {number} step
 * @property {Values} [first] the body of its first event, unless that is hidden
 * @property {Values[]} [before] its visible events before the one that bears its mark
 * @property {boolean} [hasHidden] whether a hidden record has come since it began
 * @property {Map<string, string>} [roles] those that it has given, by seat
 * @property {boolean} [isVouched] whether its roll is signed by a key that speaks for the roller's seat
 * @property {string} [seat] the roller's
 * @property {Claim} [claim]
 * @property {Values} [request]
 * @property {Plan} [plan] less the dice that have been rolled
 * @property {Values[] | null} [formulas] the fields of its free rolls still to come, or null if the page cannot tell
 */

/** How many events back a request can be tied to the log. */
const REMEMBERED = 4096;
/** The events that cannot change what a roll is worth. */
const HARMLESS = ["said", "message_edited", "message_retracted", "rolled", "lane_opened", "enrolled", "seat_joined"];

/** @param {Uint8Array | undefined} packed @returns {Plan} */
function planIn(packed) {
  const { dice = [], further = [], values = {}, secret = false, staked } = packed?.length ? mapIn(packed) : {};
  demand(Array.isArray(dice) && Array.isArray(further) && typeof secret === "boolean", "malformed");
  return { dice, further, values, secret, staked: bytes(staked ?? EMPTY) };
}

/** @param {Claim} claim @param {string | undefined} doubt @param {number} [readFrom] @returns {Claim} */
const doubted = (claim, doubt, readFrom) => (doubt && claim.proof === "proven" ? { ...claim, proof: doubt, readFrom } : claim);

/** The claim, with the auditor's grade if that is not `proven`. `unsigned` says the most. @param {string | undefined} grade @param {Claim} claim @returns {Claim} */
const worse = (grade, claim) => (!grade || grade === "proven" || claim.proof === "unsigned" ? claim : { ...claim, proof: grade, readFrom: undefined });

export class Signatures {
  #roster;
  #isSigned;
  /** @type {Map<number, Uint8Array>} */
  #heads = new Map();
  /** The recent events that may have changed what a roll is worth, each with its step if a signed roll can excuse it. @type {{ seq: number, step?: number }[]} */
  #moves = [];
  /** @type {Map<string, number>} */
  #lastRolls = new Map();
  /** The recent events that are not the first of their command. @type {Set<number>} */
  #continuing = new Set();
  /** The seats whose last intent ended in no roll. @type {Set<string>} */
  #discarded = new Set();
  /** @type {Values | undefined} */
  #intent;
  /** @type {Map<number, Claim>} */
  #hidden = new Map();
  /** @type {Command} */
  #command = { step: 0 };
  /** A sealing in the first record of a read from mid-log, which nothing ties to its head. @type {{ sealing: string, seq: number } | undefined} */
  #unchained;

  /** @param {Roster} roster one that has been extended with each record before it is checked @param {IsSigned} isSigned */
  constructor(roster, isSigned) {
    this.#roster = roster;
    this.#isSigned = isSigned;
  }

  /** Takes a record that the auditor has passed. Each call must be awaited before the next. @param {Values} record @param {string | undefined} grade @returns {Promise<Claim | undefined>} */
  async check(record, grade) {
    this.#heads.set(record.seq, record.head.slice());
    this.#heads.delete(record.seq - REMEMBERED);
    this.#continuing.delete(record.seq - REMEMBERED);
    await this.#roster.ready;
    try {
      return await this.#check(record, record.body ? bodyIn(record.body) : undefined, grade);
    } catch (error) {
      this.#command.claim = undefined;
      return { fault: error instanceof Fault ? error.code : "malformed" };
    }
  }

  /** @param {Values} record @param {Values | undefined} body @param {string | undefined} grade @returns {Promise<Claim | undefined>} */
  async #check(record, body, grade) {
    const { seq } = record;
    const step = body && (body.step ?? seq);
    if (body && step !== this.#command.step) this.#command = { step, first: step === seq ? body : undefined };
    const command = this.#command;
    if (!body) command.hasHidden = true;
    else if ("step" in body) this.#continuing.add(seq);
    if (body && !record.mark?.length) (command.before ??= []).push(body);
    // A host that shuffles once it knows her dice chooses her draw, in whoever's command.
    if (!body || body.type === "pile_sealed") this.#moves.push({ seq });
    else if (!HARMLESS.includes(body.type) && !command.isVouched) this.#moves.push({ seq, step });
    if (this.#moves.length > REMEMBERED) this.#moves.shift();
    this.#followRoster(seq, body);
    if (body?.type === "pile_sealed" && !this.#heads.has(seq - 1)) this.#unchained = { sealing: body.data.sealing, seq };
    const graded = grade ? { proof: grade } : undefined;
    const mark = record.mark?.length ? markIn(record.mark) : undefined;
    if (body?.type === "revealed" && grade) {
      demand(!mark, "reveal");
      return this.#checkReveal(body.data, grade);
    }
    if (this.#intent && (body?.type === "epoch_started" || (mark && !mark.next))) {
      this.#discarded.add(seatOf(markIn(this.#intent.mark)));
      this.#intent = undefined;
    }
    if (mark) {
      if (!mark.next) return void (this.#intent = record);
      const claim = await this.#checkMark(seq, mark, body);
      if (!body || "to" in body) this.#hidden.set(seq, claim);
      if (!body || body.type === "intent_dropped") return graded && { ...graded, signed: claim.signed };
      demand(body.sides?.length, "faces");
      this.#open(command, mark, body, claim);
      command.isVouched = claim.signed && claim.proof !== "new_key";
      // A seat's own roll is no move of the host's, or no two could roll at once.
      if (command.isVouched) this.#moves = this.#moves.filter((each) => each.step !== step);
    }
    if (!body || !("sides" in body)) return graded;
    const unplanned = checkDice(command, body);
    const isUnchained = !unplanned && command.plan && body.type === "pile_drawn" && body.data.sealing === this.#unchained?.sealing;
    const [doubt, readFrom] = isUnchained ? ["unseen_seal", this.#unchained?.seq] : [unplanned];
    if (!command.claim || body.entered) return graded;
    return mark || grade || doubt ? (command.claim = worse(grade, doubted(command.claim, doubt, readFrom))) : undefined;
  }

  /** @param {number} seq @param {Values | undefined} body */
  #followRoster(seq, body) {
    const [command, entry] = [this.#command, enrolmentOf(body)];
    if (body?.type === "role_changed") (command.roles ??= new Map()).set(body.data.seat, body.data.role);
    demand(this.#roster.agreesWith(seq, entry), "roster");
    if (!entry || !this.#heads.has(command.step)) return;
    demand(entry.role === (command.roles?.get(entry.seat) ?? this.#roster.roleOf(entry.seat, seq) ?? entry.role), "roster");
  }

  /** What the public part of a roll shows: who asked for it, and whether it is a first try. @param {number} seq @param {Values} mark @param {Values | undefined} body @returns {Promise<Claim>} */
  async #checkMark(seq, mark, body) {
    const [roster, seat, { signed }, intent] = [this.#roster, seatOf(mark), mark, this.#intent];
    // A GM may roll on one lane while a request waits on another.
    const roller = mark.witnesses ? `lane ${mark.lane}` : seat;
    const lastRoll = this.#lastRolls.get(roller) ?? 0;
    this.#intent = undefined;
    this.#lastRolls.set(roller, seq);
    demand(!intent || equal(markIn(intent.mark).signed, signed), "intent");
    const role = roster.roleOf(seat, seq);
    demand(!role || (role === "gm") === Boolean(mark.witnesses), "witness");
    const shares = await this.#checkShares(seq, mark, intent, body);
    const doubt = witnessesOf(mark).length && this.#doubtOfIntent(seat, intent, body);
    if (!roster.keysOf(seat, seq).length) return shares;
    const { witnesses } = shares;
    const isGenuine = signed && roster.has(seat, signed.key, seq) && (await this.#isSigned(signed.key, signedHash(mark, signed), signed.signature));
    if (!isGenuine) return { proof: "unsigned", signed: false, witnesses };
    const head = this.#heads.get(signed.seen);
    // An intent that follows `seen` is chained to it, even if the reading began there.
    const start = intent ? intent.seq : body ? this.#command.step : seq;
    demand(signed.seen < start && (!head || same(head, signed.head)) && same(signed.roster, roster.digestAt(signed.seen)), "split");
    const found = (/** @type {string} */ proof) => ({ proof, signed: true, witnesses });
    if (!roster.speaksFor(seat, signed.key)) return found("new_key");
    if (!head) return { ...found("unseen_request"), readFrom: signed.seen };
    if (lastRoll > signed.seen || role !== roster.roleOf(seat, signed.seen + 1)) return found("second_try");
    // With witnesses, the host learns nothing from the nonce, however long it has had it.
    if (mark.witnesses) {
      // It does know the dice once it has the shares, so nothing may be hidden between the intent and the mark.
      const hasHidden = intent && shares.proof === "proven" && (body ? this.#command.hasHidden : seq > intent.seq + 1);
      return doubt || hasHidden ? found(doubt || "stakes_moved") : { ...shares, signed: true };
    }
    return found(signed.again ? "second_try" : this.#hasMoved(signed.seen, seq, body) ? "stakes_moved" : "proven");
  }

  /** @param {number} seen @param {number} seq @param {Values | undefined} body */
  #hasMoved(seen, seq, body) {
    const start = body ? this.#command.step : seq;
    if (this.#moves.some((each) => each.seq > seen && each.seq < start)) return true;
    // The host can also add to a command that she saw as over, or hide an event in her own.
    return (seen + 1 < start && this.#continuing.has(seen + 1)) || Boolean(body && this.#command.hasHidden);
  }

  /** @param {number} seq @param {Values} mark @param {Values | undefined} intent @param {Values | undefined} body @returns {Promise<Claim>} */
  async #checkShares(seq, mark, intent, body) {
    /** @type {SeatKey[]} */
    const witnesses = [];
    let proof = "proven";
    for (const { seat, nonce, key, signature } of witnessesOf(mark)) {
      if (!nonce?.length || !this.#roster.keysOf(seat, seq).length) continue;
      if (!intent) return { proof: "unseen_request", signed: false, witnesses, readFrom: (body?.step ?? seq) - 1 };
      if (this.#roster.has(seat, key, seq) && (await this.#isSigned(key, shareHash(intent.head, nonce), signature))) witnesses.push({ seat, key });
      else proof = "unsigned";
    }
    return { proof, signed: false, witnesses };
  }

  /** Whether the host, having had the shares, may have chosen which roll to show. @param {string} seat @param {Values | undefined} intent @param {Values | undefined} body */
  #doubtOfIntent(seat, intent, body) {
    const followsDiscard = this.#discarded.delete(seat);
    if (body?.type === "intent_dropped") this.#discarded.add(seat);
    if (followsDiscard) return "second_try";
    // A hidden intent lets the host pass the roll off as a secret one if it dislikes the faces.
    return body && intent && !intent.body ? "secret_request" : undefined;
  }

  /** Holds the roll's opening, and its command's first event, against what was signed. @param {Command} command @param {Values} mark @param {Values} body @param {Claim} claim */
  #open(command, mark, body, claim) {
    const { type, opening } = body;
    // Nothing is at stake in a free roll.
    command.claim = type === "rolled" && claim.proof === "stakes_moved" ? { ...claim, proof: "proven" } : claim;
    command.seat = seatOf(mark);
    if (!claim.signed) return;
    const { first, step } = command;
    demand(same(askedHash(opening.nonce, opening.request ?? EMPTY, opening.plan), mark.signed.asked), "request");
    command.plan = planIn(opening.plan);
    if (!first || !("request" in first)) {
      const isUnread = !first && !this.#heads.has(step);
      demand(isUnread || (command.plan.secret && !first), "request");
      command.claim = isUnread ? doubted(command.claim, "unseen_request", step) : doubted(command.claim, "secret_request");
      return;
    }
    const request = (command.request = mapIn(first.request));
    demand(same(requestHash(bytes(first.request)), opening.request), "request");
    demand(equal(request.stakes, opening.stakes ?? null) && isCausedBy(request, first), "request");
    const isAsStaked = type === "rolled" || same(stakedHash(opening.secret, step, command.before ?? [], body), command.plan.staked);
    if (!isAsStaked) command.claim = doubted(command.claim, "stakes_moved");
  }

  /** @param {Values} reveal @param {string} grade @returns {Claim} */
  #checkReveal(reveal, grade) {
    const [mark, body] = [markIn(reveal.mark), bodyIn(reveal.body)];
    demand("to" in body, "reveal");
    const isKeyed = this.#roster.keysOf(seatOf(mark), reveal.seq).length;
    const claim = this.#hidden.get(reveal.seq) ?? (isKeyed ? { proof: "unseen_request", readFrom: reveal.seq } : { proof: "proven" });
    // Only this event is shown, so its request is known only if it began its command.
    /** @type {Command} */
    const command = "step" in body ? { step: 0 } : { step: reveal.seq, first: body };
    this.#open(command, mark, body, claim);
    const doubt = checkDice(command, body);
    return worse(grade, doubted(command.claim ?? claim, doubt));
  }
}

/** The doubt, if any, that an event's dice are those that were asked for. @param {Command} command @param {Values} body */
function checkDice(command, body) {
  const [{ plan, request, seat = "" }, { type, sides, data }] = [command, body];
  const doubt = type === "rolled" && !addsUp(body) ? "unknown_notation" : undefined;
  if (!plan) return doubt;
  demand(body.by === seat, "request");
  const isFree = request && ["roll", "say"].includes(request.command);
  if (isFree && type === "rolled") {
    if (command.formulas === undefined) command.formulas = asked(request, plan.values, body);
    const fields = command.formulas?.shift();
    if (doubt || !command.formulas) return "unknown_notation";
    demand(equal(body.to ?? null, audienceAsked(request, seat)), "request");
    demand(fields && Object.keys(fields).every((name) => equal(data[name] ?? null, fields[name] ?? null)), "request");
    return undefined;
  }
  const isFurther = !plan.dice.length;
  const isPlanned = isFurther ? plan.further.includes(type) && !("opening" in body) : equal(plan.dice.shift(), [type, sides]);
  // Otherwise the host could waste draws until the die that matters suits it.
  if (isFurther) plan.further = plan.further.filter((each) => each === type || each === "pile_drawn");
  if (isPlanned && !isFree && type !== "rolled") return undefined;
  // Every die after this one is shifted in the stream.
  command.plan = planIn(undefined);
  return "unplanned";
}
