// The verifier as the page uses it: it reads entries, goes on after a fault, and fetches ranges of the log.
import { t } from "../lib/i18n.js";
import { importFile, manifest } from "../lib/manifest.js";
import { packed } from "../net/api.js";
import { entryOf } from "../net/entries.js";
import { Auditor } from "./audit.js";
import { receiptHash } from "./scheme.js";

/** @import { DieSizes, Entry, Values } from "../types.js" */
/** @import { Finding } from "./audit.js" */
/** @import { Point } from "./ledger.js" */
/** @import { Receipt } from "./scheme.js" */
/**
 * @typedef {object} Roll
 * @property {Entry} entry the event that the finding is about
 * @property {Entry} dice the event with the faces: for a reveal, the one that it carries
 * @property {Entry} opener the event of the same command that has the mark and the opening
 * @property {Entry[]} before the events of the command from `entry` to this one, which is not among them
 * @property {Verdict} [follows] the dice that came just before in the same stream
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

/** @type {Promise<any> | undefined} */
let ed25519;

/** Checks a receipt's signature. It falls back on our Ed25519: plain HTTP has no crypto.subtle, and older browsers' lacks it. @param {Receipt} receipt @returns {Promise<boolean>} */
export async function isSigned(receipt) {
  try {
    const key = await crypto.subtle.importKey("raw", receipt.key.slice(), "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", key, receipt.signature.slice(), receiptHash(receipt).slice());
  } catch {
    ed25519 ??= importFile(manifest.ed25519).catch(() => (ed25519 = undefined));
    return (await ed25519).verify(receipt.signature, receiptHash(receipt), receipt.key);
  }
}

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

export class Reader {
  /** @type {Verdict | undefined} */
  #last;
  /** @type {Entry | undefined} */
  #reading;
  #isSigned;
  #dieSizes;

  /** @param {DieSizes} dieSizes @param {(entry: Entry) => void} unsigned called later for an epoch whose signature is false @param {Point} [after] */
  constructor(dieSizes, unsigned, after) {
    this.#dieSizes = dieSizes;
    this.#isSigned = (/** @type {Receipt} */ receipt) => {
      const entry = /** @type {Entry} */ (this.#reading);
      isSigned(receipt).then((signed) => signed || unsigned(entry), () => {});
      return true;
    };
    this.auditor = new Auditor(this.#dieSizes, this.#isSigned, after);
  }

  /** @param {Entry} entry @returns {Verdict | undefined} for a fault, a roll, and what follows a roll in its command */
  read(entry) {
    this.#reading = entry;
    const found = this.auditor.check(entry.wire ?? {});
    if (found.fault) this.auditor = Object.assign(new Auditor(this.#dieSizes, this.#isSigned, pointOf(entry)), { roles: this.auditor.roles });
    const earlier = entry.step && entry.step === (this.#last?.entry.step ?? this.#last?.entry.seq) ? this.#last : undefined;
    if (found.fault || found.grade || (found.faces && earlier)) {
      const dice = entry.type === "revealed" ? entryOf({ ...entry.data, at: entry.at }) : entry;
      const follows = !dice.mark && !found.fault ? earlier : undefined;
      this.#last = { ...follows, ...found, entry, dice, opener: follows?.opener ?? dice, before: [], follows };
      return this.#last;
    }
    if (!earlier) return undefined;
    const before = earlier.before.length ? earlier.before : [earlier.entry];
    this.#last = { ...earlier, before: [...before, entry] };
    return { ...earlier, before };
  }
}
