// The verifier as the page uses it: it reads entries, goes on after a fault, and fetches ranges of the log.
import { t } from "../lib/i18n.js";
import { packed } from "../net/api.js";
import { entryOf } from "../net/entries.js";
import { Auditor } from "./audit.js";
import { isReceiptSigned, isSigned } from "./curve.js";
import { Signatures } from "./signatures.js";

/** @import { DieSizes, Entry, Values } from "../types.js" */
/** @import { Finding } from "./audit.js" */
/** @import { Point } from "./ledger.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Receipt } from "./scheme.js" */
/** @import { Claim } from "./signatures.js" */
/**
 * @typedef {object} Roll
 * @property {Entry} entry the event that the finding is about
 * @property {Entry} dice the event with the faces: for a reveal, the one that it carries
 * @property {Entry} opener the event of the same command that has the mark and the opening
 * @property {Entry[]} [prelude] the events of the command before its first dice
 * @property {Entry[]} before the events of the command from `entry` to this one, which is not among them
 * @property {Verdict} [follows] the dice that came just before in the same stream
 * @property {{ claim?: Claim }} later what the signatures show, once they have been checked
 * @typedef {Finding & Roll} Verdict
 */

export const PAGE = 500;
/** The most events that the page fetches by itself to check one roll. */
export const MOST_FETCHED = 5000;

/** @param {Entry} entry @returns {Point} */
export const pointOf = ({ seq, at, wire }) => ({ seq, at, head: wire?.head });

/** @param {Entry[]} entries @param {number} seq @returns {Entry | undefined} */
export const entryAt = (entries, seq) => entries[seq - entries[0]?.seq];

/** @param {Verdict | undefined} verdict */
export const breaksChain = (verdict) => verdict?.fault === "chain" || verdict?.fault === "gap";

/** @param {string} bearer @param {number} after @param {number} limit @returns {Promise<{ head: number, events: Values[] }>} */
export const pageAfter = (bearer, after, limit) => packed(`events?after=${after}&limit=${limit}`, { bearer });

/** @param {string} token @param {number} after @param {() => number} until which may move on meanwhile */
export async function* fetchEntries(token, after, until) {
  while (after < until()) {
    const limit = Math.min(PAGE, until() - after);
    const events = (await pageAfter(token, after, limit)).events.slice(0, limit);
    if (!events.length) throw new Error(t("page.unreachable"));
    after += events.length;
    yield* events.map(entryOf);
  }
}

/** Finds an epoch that started after a lost event in time, and at or before its seq. @param {string} token @param {Point} lost */
export async function epochSince(token, lost) {
  let until = Math.min(lost.seq, (await pageAfter(token, 0, 1)).head);
  for (let read = 0; until > 0 && read < MOST_FETCHED; read += PAGE, until -= PAGE) {
    const { events } = await pageAfter(token, Math.max(0, until - PAGE), Math.min(until, PAGE));
    const younger = events.map(entryOf).filter(({ at }) => at > lost.at);
    const epoch = younger.find(({ type }) => type === "epoch_started");
    if (epoch || younger.length < events.length) return epoch;
  }
  return undefined;
}

/** The seq from which to read again for a complete check, if any. @param {Verdict | undefined} verdict */
export function readFromOf(verdict) {
  const seqs = [verdict?.readFrom, verdict?.later.claim?.readFrom].flatMap((seq) => seq || []);
  return seqs.length ? Math.min(...seqs) : undefined;
}

/** Checks the chain and the dice at once. Signatures take longer, and are checked in the same order afterwards. */
export class Reader {
  /** Resolves once the signatures of all that has been read are checked. @type {Promise<unknown>} */
  settled = Promise.resolve();
  /** @type {Verdict | undefined} */
  #last;
  /** @type {Entry | undefined} */
  #reading;
  /** The events of the command in progress, until it has dice. @type {Entry[]} */
  #prelude = [];
  #isSigned;
  #dieSizes;
  #roster;
  #signatures;
  #failed;

  /** @param {DieSizes} dieSizes @param {Roster | undefined} roster without one, no roll's signature is checked @param {(entry: Entry, fault: string) => void} failed called for a fault that is found later @param {Point} [after] */
  constructor(dieSizes, roster, failed, after) {
    this.#dieSizes = dieSizes;
    this.#roster = roster;
    this.#failed = failed;
    this.#isSigned = (/** @type {Receipt} */ receipt) => {
      const entry = /** @type {Entry} */ (this.#reading);
      isReceiptSigned(receipt).then((signed) => signed || failed(entry, "epoch"), () => failed(entry, "epoch"));
      return true;
    };
    this.auditor = new Auditor(this.#dieSizes, this.#isSigned, after);
    this.#signatures = roster && new Signatures(roster, isSigned);
  }

  /** @param {Entry} entry @returns {Verdict | undefined} for a fault, a roll, and what follows a roll in its command */
  read(entry) {
    this.#reading = entry;
    const found = this.auditor.check(entry.wire ?? {});
    if (found.fault) {
      this.auditor = Object.assign(new Auditor(this.#dieSizes, this.#isSigned, pointOf(entry)), { roles: this.auditor.roles });
      this.#signatures = this.#roster && new Signatures(this.#roster, isSigned);
    }
    const earlier = entry.step && entry.step === (this.#last?.entry.step ?? this.#last?.entry.seq) ? this.#last : undefined;
    const later = this.#checkLater(entry, found, earlier);
    if (entry.type && !entry.step) this.#prelude = [];
    if (found.fault || found.grade || (found.faces && earlier)) {
      const dice = entry.type === "revealed" ? entryOf({ ...entry.data, at: entry.at }) : entry;
      const follows = !dice.mark && !found.fault ? earlier : undefined;
      this.#last = { ...follows, ...found, entry, dice, opener: follows?.opener ?? dice, prelude: follows ? [] : this.#prelude.slice(), before: [], follows, later };
      return this.#last;
    }
    if (!earlier) return void (entry.type && this.#prelude.push(entry));
    const before = earlier.before.length ? earlier.before : [earlier.entry];
    this.#last = { ...earlier, before: [...before, entry] };
    return { ...earlier, before };
  }

  /** @param {Entry} entry @param {Finding} found @param {Verdict | undefined} earlier the last dice of the same command */
  #checkLater(entry, { fault, grade }, earlier) {
    const signatures = this.#signatures;
    /** @type {Verdict["later"]} */
    const later = fault ? { claim: { fault } } : {};
    if (fault || !signatures) return later;
    this.settled = this.settled.then(async () => {
      const [claim, before] = [await signatures.check(entry.wire ?? {}, grade), earlier?.later.claim];
      later.claim = before?.fault ? before : (claim ?? before);
      if (claim?.fault) this.#failed(entry, claim.fault);
    });
    return later;
  }
}
