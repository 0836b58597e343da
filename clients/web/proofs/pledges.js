// Pledges: the nonces that this device has sent and that no roll has used yet. Its tabs share them.
import { hex, same } from "../lib/bytes.js";
import { forget, recall, remember } from "../lib/storage.js";
import { answers } from "./requests.js";
import { nonceHash } from "./scheme.js";

/** @import { Entry, Pending, Values } from "../types.js" */
/**
 * @typedef {object} Pledge
 * @property {Uint8Array} commitment
 * @property {Uint8Array} nonceHash
 * @property {number} since the last seq when the nonce first left: the server has known the dice from then on
 * @property {{ id: string, command: string, args: Values }[]} waiting the commands that it went with, unless refused
 * @property {string} [only] the id of the one command that it ever went with
 * @property {Record<string, string>} stakes by command, as first sent
 * @property {number} [stirred] the first step since then that could have changed what is at stake
 */

const MOST_WAITING = 10;

/** The arguments that can be compared with the log. Texts cannot: the rules tidy them first. @param {Values} args */
const flagsAndNumbers = (args) => Object.fromEntries(Object.entries(args).filter(([, each]) => ["boolean", "number"].includes(typeof each)));

/** @param {Entry} entry @param {Values | undefined} cause @param {Pledge["waiting"][number]} request */
function isAnswer(entry, cause, { command, args }) {
  if (!entry.type) return args.mode === "blind";
  if (entry.type === "intent_dropped") return true;
  return answers(entry, cause, { command, args: entry.type === "rolled" ? args : flagsAndNumbers(args) });
}

export class Pledges {
  #key;

  /** @param {string} seatKey */
  constructor(seatKey) {
    this.#key = `pledges ${seatKey}`;
  }

  /** @param {Pending} pending @param {number} seq the last event seen */
  add({ id, command, args, nonce, commitment, stakes }, seq) {
    const { open, settled } = this.#kept();
    // Skip a commitment that is already spent, as sent by a tab that has not yet seen another tab's roll.
    if (!nonce || !commitment || seq < settled) return;
    let pledge = open.find((each) => same(each.commitment, commitment));
    if (!pledge) open.push((pledge = { commitment, nonceHash: nonceHash(nonce), since: seq, waiting: [], only: id, stakes: {} }));
    if (pledge.only !== id) pledge.only = undefined;
    pledge.waiting = [...pledge.waiting.filter((each) => each.id !== id), { id, command, args }].slice(-MOST_WAITING);
    if ((pledge.stakes[command] ??= hex(stakes)) !== hex(stakes)) pledge.stirred = pledge.since;
    remember(this.#key, { open, settled });
  }

  /** @param {string} id */
  refused(id) {
    const { open, settled } = this.#kept();
    const pledge = open.find(({ waiting }) => waiting.some((each) => each.id === id));
    if (!pledge) return;
    pledge.waiting = pledge.waiting.filter((each) => each.id !== id);
    pledge.only = undefined;
    remember(this.#key, { open, settled });
  }

  /**
   * Ends the pledge of a command that was logged and needed no dice. Nothing was refused, so nothing is rolled again.
   * @param {string} id @param {Entry & Values} caused the command's event that has its cause @returns {boolean} whether it did
   */
  withdraw(id, caused) {
    const { open, settled } = this.#kept();
    const pledge = open.find(({ only, since }) => only === id && since < caused.seq);
    if (!pledge || !isAnswer(caused, caused.cause, pledge.waiting[0])) return false;
    remember(this.#key, { open: open.filter((each) => each !== pledge), settled });
    return true;
  }

  /** @param {number} step */
  noteStakesMayChange(step) {
    const { open, settled } = this.#kept();
    const stirred = open.filter((each) => each.since < step && step < (each.stirred ?? Infinity));
    for (const pledge of stirred) pledge.stirred = step;
    if (stirred.length) remember(this.#key, { open, settled });
  }

  /** @param {Entry} entry one with a mark that has `next` @param {Values | undefined} cause @returns {{ alarm?: string, doubt?: string }} */
  checkOwnShare(entry, cause) {
    const { seq, mark, type = "rolled", step = seq } = entry;
    const { open, settled } = this.#kept();
    const pledge = open.find((each) => same(each.commitment, mark?.spent));
    if (!pledge) return open.some((each) => same(each.nonceHash, mark?.nonce_hash)) ? { alarm: "nonce_misused" } : {};
    remember(this.#key, { open: open.filter((each) => each !== pledge), settled: Math.max(settled, seq) });
    if (!same(pledge.nonceHash, mark?.nonce_hash)) return { alarm: "nonce_ignored" };
    if (!pledge.waiting.some((request) => isAnswer(entry, cause, request))) return { alarm: "nonce_misused" };
    return type !== "rolled" && !mark?.witnesses && (pledge.stirred ?? Infinity) < step ? { doubt: "stakes_moved" } : {};
  }

  /** Drops the pledges made up to `seq`, except that of one commitment. @param {number} seq @param {Uint8Array} [commitment] @returns {boolean} whether there were any */
  release(seq, commitment) {
    const { open, settled } = this.#kept();
    const left = open.filter((each) => each.since > seq || same(each.commitment, commitment));
    if (left.length < open.length) remember(this.#key, { open: left, settled: Math.max(settled, seq) });
    return left.length < open.length;
  }

  clear() {
    forget(this.#key);
  }

  /** @returns {{ open: Pledge[], settled: number }} */
  #kept() {
    return recall(this.#key) ?? { open: [], settled: 0 };
  }
}
