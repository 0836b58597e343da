// Checks each event that a page is sent, and holds the server to what this device has seen before.
import { same } from "../bytes.js";
import { Ledger } from "./ledger.js";
import { Pledges } from "./pledges.js";
import { PAGE, REACH, Reader, breaksChain, entryAt, epochSince, isSigned, pointOf, stretch } from "./reader.js";

/** @import { Lane } from "../lane.js" */
/** @import { Table } from "../table.js" */
/** @import { Entry, Pending, Values } from "../types.js" */
/** @import { Point } from "./ledger.js" */
/** @import { Verdict } from "./reader.js" */
/** @import { Receipt } from "./scheme.js" */

const RETRY_MS = 5_000;
const GLANCE_MS = 200;

/** @param {number} delay */
const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

export class Watch {
  /** @type {WeakMap<Entry, Verdict>} */
  verdicts = new WeakMap();
  /** Where each roll was revealed. @type {Map<number, number>} */
  reveals = new Map();
  /** The head kept from before, until the history that is now served has been found to pass through it. @type {Point | undefined} */
  owed;
  #table;
  #lane;
  #closed = new AbortController();
  #reader = this.newReader();
  /** The first event since the page last started afresh. @type {Entry | undefined} */
  #first;
  /** The seq after which this connection resumed, or 0. */
  #resumed = 0;
  /** Events up to here were judged on an earlier visit. */
  #known = 0;
  /** @type {Values} */
  #welcome = {};
  /** Fetching is done one stretch at a time. */
  #chores = Promise.resolve();

  /** @param {Table} table @param {string} seatKey @param {Lane} lane */
  constructor(table, seatKey, lane) {
    this.#table = table;
    this.#lane = lane;
    this.ledger = new Ledger(seatKey, table.changed, this.#closed.signal);
    this.pledges = new Pledges(seatKey);
  }

  get seq() {
    return this.#reader.auditor.seq;
  }

  close() {
    this.#closed.abort();
    this.#first = undefined;
  }

  startAfresh() {
    this.#reader = this.newReader();
    this.#first = undefined;
    this.reveals.clear();
  }

  /** Before the hello: later, another tab could have kept a head that the welcome is too old to reach. */
  greeting() {
    this.#resumed = this.seq;
    if (this.#resumed) return;
    this.owed = this.ledger.anchor;
    this.#known = this.owed?.seq ?? Infinity;
  }

  /** @param {Values} welcome */
  welcomed(welcome) {
    this.#welcome = welcome;
    this.ledger.key ??= welcome.key;
    if (this.owed && this.owed.seq > welcome.head) this.#lose(this.owed, "shorter");
  }

  /** @param {Entry} entry @returns {boolean} false if the page holds another history than the server, and must start afresh */
  take(entry) {
    const verdict = this.#reader.read(entry);
    if (this.#resumed && breaksChain(verdict) && this.#table.entries.at(-1)?.seq === this.#resumed) {
      this.#lose(pointOf(this.#table.entries[this.#table.entries.length - 1]), "history");
      return false;
    }
    if (!this.#first) this.#begin(entry);
    if (entry.seq === this.owed?.seq) {
      if (!same(entry.wire?.head, this.owed.head)) this.#lose(this.owed, "history");
      this.owed = undefined;
    }
    this.#record(entry, verdict);
    this.#judge(entry, this.#reader);
    return true;
  }

  /** After events or a view: what can be said only of the whole. */
  takeStock() {
    const { view, entries } = this.#table;
    const [last, { roles }] = [entries.at(-1), this.#reader.auditor];
    if (this.#table.connected) for (const { id, role } of view.table?.seats ?? []) if (!roles.has(id)) roles.set(id, role);
    if (!last || this.owed) return;
    this.ledger.advance(pointOf(last));
    if (last.seq < this.#welcome.head) return;
    const { commitment } = this.#lane;
    if (commitment && this.pledges.release(last.seq, commitment)) this.ledger.raise({ kind: "nonce_dropped", seq: last.seq });
    if (same(this.ledger.key, this.#welcome.key)) return;
    this.ledger.raise({ kind: "key", seq: last.seq, head: this.#welcome.key, receipts: this.ledger.receipts.slice(-1) });
    this.ledger.key = this.#welcome.key;
  }

  /** After a page of older events. */
  readBack() {
    const reader = this.newReader();
    for (const entry of this.#table.shown) this.#record(entry, reader.read(entry));
  }

  /** @param {Values} message @returns {boolean} as for `take` */
  takeReceipt({ seq, head, signature }) {
    /** @type {Receipt} */
    const receipt = { campaign: this.#table.admission.campaign, key: this.#welcome.key, seq, head, signature };
    const [held, first] = [entryAt(this.#table.entries, seq), this.#first];
    const agrees = same(held?.wire?.head, head);
    if (held && !agrees && seq <= this.#resumed) {
      this.#lose(pointOf(this.#table.entries[this.#table.entries.length - 1]), "history");
      return false;
    }
    const check = (/** @type {boolean} */ signed) => {
      if (!signed) this.ledger.raise({ kind: "forged", seq });
      else if (held && !agrees) this.ledger.raise({ kind: "two_faced", seq, receipts: [receipt] });
      else if (held && first === this.#first) this.#whenLinked(() => this.ledger.keep(receipt));
    };
    // Without the network that module cannot load, and the next receipt will vouch for this one.
    isSigned(receipt).then(check, () => {});
    return true;
  }

  /** @param {Pending} pending */
  sending(pending) {
    if (pending.nonce && same(pending.nonce, this.#lane.rollFields().nonce)) this.pledges.add(pending, this.seq);
  }

  /** @param {Pending} pending one that had a nonce @param {number} seq its last event */
  answered({ id }, seq) {
    const { entries, admission } = this.#table;
    const step = entryAt(entries, seq)?.step ?? seq;
    /** @type {(Entry & Values)[]} */
    const events = entries.filter((each) => each.seq >= step && each.seq <= seq);
    // On this device's own lane, the pledge has judged it.
    const elsewhere = events.find(({ mark, entered }) => entered || (mark && mark.lane !== this.#lane.name));
    const caused = events.find(({ cause, by }) => cause && by === admission.seat);
    if (elsewhere) this.accuse(elsewhere, "nonce_ignored");
    else if (caused && this.pledges.withdraw(id, caused)) this.#lane.renewNonce();
  }

  /** @param {Entry} entry @param {string} kind */
  accuse({ seq, wire, mark }, kind) {
    this.ledger.raise({ kind, seq, event: true, head: wire?.head, spent: mark?.spent });
  }

  /** @param {Point} [after] */
  newReader(after) {
    return new Reader((entry) => this.accuse(entry, "epoch"), after);
  }

  /** @param {Entry} entry @param {Verdict | undefined} verdict */
  #record(entry, verdict) {
    if (entry.type === "revealed" && !verdict?.fault) this.reveals.set(entry.data?.seq, entry.seq);
    if (!verdict) return;
    const known = this.verdicts.get(entry);
    if (!known || known.readFrom || verdict.fault) this.verdicts.set(entry, verdict);
    if (verdict.entry !== entry) return;
    if (verdict.fault) this.accuse(entry, verdict.fault);
    else if (verdict.readFrom && !known) this.#soon(() => this.#readAgain(entry));
  }

  /** What only this device can tell. @param {Entry & Values} entry @param {Reader} reader */
  #judge(entry, { auditor: { cause, roles } }) {
    const { seq, type, mark, by = "", step = seq } = entry;
    if (type === "epoch_started") this.#takeEpoch(entry);
    const role = () => roles.get(by) ?? this.#table.view.table?.seats.find(({ id }) => id === by)?.role ?? "gm";
    if (type === "pile_sealed" || (entry.cause && role() === "gm")) this.pledges.stir(step);
    if (!mark) return;
    const { alarm, doubt = this.#lane.doubtOf(entry) } = mark.next ? this.pledges.judge(entry, cause) : {};
    if (alarm) this.accuse(entry, alarm);
    if (doubt) this.ledger.doubt(mark.spent, doubt);
  }

  /** @param {Entry} entry */
  #takeEpoch({ seq, data = {} }) {
    this.pledges.release(seq - 1);
    if (seq <= Math.min(this.#known, this.#resumed || Infinity) || !same(data.previous_key, this.ledger.key) || same(data.key, data.previous_key)) return;
    this.ledger.key = data.key;
    this.ledger.raise({ kind: "key", seq, head: data.key, announced: data.reason });
  }

  /** @param {Entry} first */
  #begin(first) {
    this.#first = first;
    if (!this.owed || this.owed.seq >= first.seq) return;
    // What was missed is read last, too late for a roll that is made meanwhile.
    this.pledges.stir(first.seq);
    this.#soon(() => this.#readMissed(first));
  }

  /** Follows the chain from the kept head to the first event on the page. @param {Entry} first */
  async #readMissed(first) {
    const from = this.owed;
    if (!from) return;
    const reader = this.newReader(from);
    for await (const entry of stretch(this.#table.admission.token, from.seq, () => first.seq)) {
      if (this.#first !== first) return;
      const verdict = reader.read(entry);
      if (breaksChain(verdict) || (entry.seq === first.seq && !same(entry.wire?.head, first.wire?.head))) {
        this.#lose(from, "history");
        break;
      }
      if (verdict?.fault && verdict.entry === entry) this.accuse(entry, verdict.fault);
      if (entry.seq === first.seq) break;
      this.#judge(entry, reader);
      if (entry.seq % PAGE) continue;
      this.ledger.advance((this.owed = pointOf(entry)));
      this.#table.changed();
    }
    this.owed = undefined;
    this.takeStock();
  }

  /** From the sealing that a draw names, or the roll that a reveal does. @param {Entry} entry */
  async #readAgain(entry) {
    const from = this.verdicts.get(entry)?.readFrom;
    const { entries, shown, admission } = this.#table;
    const isLive = entryAt(entries, entry.seq) === entry;
    if (!from || entry.seq - from > REACH || !(isLive || entryAt(shown, entry.seq) === entry)) return;
    const [reader, first, end] = [this.newReader(), this.#first, shown[shown.length - 1].seq];
    // The first record is taken on trust, so the one that matters must not be the first.
    for await (const read of stretch(admission.token, Math.max(0, from - 2), () => (isLive ? this.seq : end))) {
      if (this.#first !== first) return;
      const held = entryAt(isLive ? this.#table.entries : shown, read.seq);
      if (held && !same(held.wire?.head, read.wire?.head)) return this.accuse(held, "two_faced");
      const verdict = reader.read(held ?? read);
      if (held || verdict?.fault) this.#record(held ?? read, verdict);
    }
    if (isLive && reader.auditor.seq === this.seq) this.#reader = reader;
    this.takeStock();
  }

  /** @param {Point} lost @param {string} kind */
  #lose(lost, kind) {
    const alarm = { kind, seq: lost.seq, head: lost.head, receipts: this.ledger.turnOver() };
    this.owed = undefined;
    this.pledges.clear();
    this.ledger.raise(alarm);
    this.#soon(async () => this.ledger.amend(alarm, { announced: await this.#announcement(lost) }));
  }

  /** The reason of an epoch that owns up to a loss, if the whole table can see it too. @param {Point} lost */
  async #announcement(lost) {
    const { token } = this.#table.admission;
    const epoch = await epochSince(token, lost);
    if (!epoch) return undefined;
    while (!this.#table.connected && !this.#closed.signal.aborted) await pause(GLANCE_MS);
    const reader = this.newReader();
    for await (const entry of stretch(token, epoch.seq - 2, () => this.seq)) {
      if (breaksChain(reader.read(entry))) return undefined;
      if (entry.seq === epoch.seq && !same(entry.wire?.body, epoch.wire?.body)) return undefined;
    }
    return same(reader.auditor.head, this.#reader.auditor.head) ? epoch.data?.reason : undefined;
  }

  /** A receipt for a history that may turn out to be another must not join those of the old one. @param {() => void} action */
  #whenLinked(action) {
    if (this.owed) this.#soon(async () => action());
    else action();
    this.#table.changed();
  }

  /** Runs in the background, and again for as long as the network fails it. @param {() => Promise<unknown>} chore */
  #soon(chore) {
    this.#chores = this.#chores.then(async () => {
      while (!this.#closed.signal.aborted && !(await chore().then(() => true, () => false))) {
        await pause(RETRY_MS);
      }
      this.#table.changed();
    });
  }
}
