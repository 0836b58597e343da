// One seat's live copy of a table: its view, the events that it has seen, and its unsent commands.
import { Drafts } from "./drafts.js";
import { Entries, KEPT_ENTRIES, entryOf } from "./entries.js";
import { find, language, t } from "./i18n.js";
import { Lane, device } from "./lane.js";
import { Outbox } from "./outbox.js";
import { OwnDice } from "./proofs/own-dice.js";
import { Watch } from "./proofs/watch.js";
import { Socket, pack } from "./socket.js";

/** @import { Admission, Entry, Offer, Presenter, Refusal, Values, View } from "./types.js" */

const LARGEST_COMMAND = 60_000;
const HISTORY_PAGE = 100;

/** Half of an emoji, left by a cut or a paste, would make the whole message unreadable. @param {any} value @returns {any} */
function wellFormed(value) {
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\ufffd");
  if (Array.isArray(value)) return value.map(wellFormed);
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, wellFormed(inner)]));
}

/** Whose seat a token opens. @param {string} token @returns {Promise<Admission>} */
export function admissionOf(token) {
  return new Promise((resolve, reject) => {
    const socket = new Socket({
      open: () => socket.send({ t: "hello", token, lang: language }),
      message({ t: kind, campaign, seat, message }) {
        socket.stop();
        if (kind === "welcome") resolve({ campaign, seat, token });
        else reject(new Error(message));
      },
      lost() {},
    });
  });
}

export class Table {
  view = /** @type {View} */ ({});
  /** @type {Set<number>} */
  struck = new Set();
  /** @type {string[]} */
  presence = [];
  /** @type {Presenter[]} */
  presenters = [];
  connected = false;
  /** Why the server sent this seat away. */
  dismissal = "";
  notice = "";
  /** Where other people reach this server. */
  address = location.href;
  #entries = new Entries();
  /** The page of history that is on its way. */
  #asked = 0;
  #lane;
  #turnedAway = "";
  #socket;
  #sentId = "";

  /** @param {Admission} admission @param {() => void} changed */
  constructor(admission, changed) {
    const key = `${admission.campaign} ${admission.seat}`;
    this.admission = admission;
    this.changed = changed;
    this.drafts = new Drafts(key);
    this.outbox = new Outbox(key);
    this.ownDice = new OwnDice(key, changed);
    this.#lane = new Lane(key);
    /** @type {Watch} */
    this.watch = new Watch(this, key, this.#lane);
    this.#socket = new Socket({
      open: () => {
        const after = this.entries.at(-1)?.seq;
        this.watch.greeting();
        this.#socket.send({ t: "hello", token: admission.token, device: device(), lang: language, after });
      },
      message: (message) => this.#receive(message),
      lost: () => {
        this.connected = false;
        changed();
      },
    });
  }

  /** The latest events. */
  get entries() {
    return this.#entries.latest;
  }

  /** The events that the chronicle draws: the latest, unless someone has read far back. */
  get shown() {
    return this.#entries.shown;
  }

  get hasLater() {
    return this.shown !== this.entries;
  }

  /** While someone reads older events, new ones do not push them away. */
  get reading() {
    return this.#entries.reading;
  }

  set reading(reading) {
    this.#entries.reading = reading;
  }

  /** @returns {boolean} */
  get allowsOwnDice() {
    return this.view.sitting?.options.physical_dice === true;
  }

  get me() {
    return this.view.table.seats.find((seat) => seat.id === this.admission.seat);
  }

  /** @param {string} id */
  seatName(id) {
    return this.view.table.seats.find((seat) => seat.id === id)?.name ?? t("page.someone");
  }

  /** @param {string} id */
  isSeated(id) {
    return this.view.table.seats.some((seat) => seat.id === id && !seat.removed);
  }

  /** A character whose creation was undone is named only by the chronicle. @param {string} id */
  characterName(id) {
    const added = () => this.entries.find((e) => e.type === "character_added" && e.data?.character === id);
    return this.view.characters.find((each) => each.id === id)?.name ?? added()?.data?.name ?? t("page.someone");
  }

  /** @param {Offer} offer @param {Values} values @param {{ rolls?: boolean, form?: string }} options `form` names the draft that acceptance clears @returns {Promise<Refusal | null>} */
  async give(offer, values, { rolls = Boolean(offer.stakes_hash), form } = {}) {
    const args = wellFormed({ ...offer.args, ...values });
    if (pack(args).length > LARGEST_COMMAND) return { code: "too_large", message: t("page.too_large") };
    /** @param {number[]} [faces] */
    const submit = (faces) => {
      const answer = this.outbox.add({ command: offer.command, args, rolls, form, stakes: offer.stakes_hash, faces });
      this.#sendNext();
      this.#socket.probe();
      this.changed();
      return answer;
    };
    return rolls && this.allowsOwnDice && this.ownDice.chosen ? this.ownDice.roll(submit) : submit();
  }

  /** @param {string} notice */
  warn(notice) {
    this.notice = notice;
    this.changed();
  }

  readEarlier() {
    if (this.shown[0]?.seq > 1) this.#ask(this.shown[0].seq);
  }

  readLater() {
    if (this.hasLater) this.#ask(this.shown[this.shown.length - 1].seq + HISTORY_PAGE + 1);
  }

  close() {
    this.drafts.saveWords();
    this.watch.close();
    this.#socket.stop();
  }

  /** @param {Values} message */
  #receive(message) {
    switch (message.t) {
      case "welcome":
        if (message.head - (this.entries.at(-1)?.seq ?? Infinity) > KEPT_ENTRIES) return this.#startAfresh();
        if (this.notice === this.#turnedAway) this.notice = "";
        this.#turnedAway = "";
        this.#asked = 0;
        this.address = message.url ?? location.href;
        this.#lane.welcomed(message);
        this.watch.welcomed(message);
        this.#socket.send(this.#lane.witnessMessage());
        this.#sentId = "";
        break;
      case "events":
        for (const entry of this.#read(message)) {
          if (!this.watch.take(entry)) return this.#startAfresh();
          this.#entries.add(entry);
          if (this.#lane.take(entry)) this.#socket.send(this.#lane.witnessMessage());
        }
        this.watch.takeStock();
        break;
      case "history":
        this.#asked = 0;
        this.#entries.join(this.#read(message));
        this.watch.readBack();
        break;
      case "receipt":
        if (!this.watch.takeReceipt(message)) this.#startAfresh();
        return;
      case "view":
        Object.assign(this.view, message.sections);
        this.connected = true;
        this.watch.takeStock();
        break;
      case "presence":
        this.presence = message.seats;
        break;
      case "done": {
        const done = this.outbox.pending.find(({ id }) => id === message.id);
        if (done?.form) this.drafts.clear(done.form);
        if (done?.nonce) this.watch.answered(done, message.seq);
        this.outbox.settle(message.id, null);
        break;
      }
      case "refused":
        this.#refused(message.id, { code: message.code, message: message.message, sides: message.sides });
        break;
      default:
        return;
    }
    this.#sendNext();
    this.changed();
  }

  /** @param {Values} message @returns {Entry[]} */
  #read(message) {
    const entries = message.events.map(entryOf);
    for (const { type, data } of entries) if (type === "struck") for (const seq of data.seqs) this.struck.add(seq);
    return entries;
  }

  /** @param {string | null} id @param {Refusal} refusal */
  #refused(id, refusal) {
    if (id) {
      const fromLastVisit = this.outbox.settle(id, refusal);
      this.watch.pledges.refused(id);
      if (!fromLastVisit) return;
      const { command, args } = fromLastVisit;
      this.notice = [refusal.message, args.text ?? args.expr ?? find(`command.${command}`)].filter(Boolean).join(" — ");
    } else if (refusal.code === "unknown_history") {
      this.#startAfresh();
    } else if (refusal.code === "storage_full") {
      this.notice = this.#turnedAway = refusal.message;
    } else {
      this.dismissal = refusal.message;
      this.close();
    }
  }

  /** @param {number} before */
  #ask(before) {
    this.reading = true;
    if (before === this.#asked) return;
    this.#asked = before;
    this.#socket.send({ t: "history", before });
  }

  /** Comes back as a new page would, for the view and the latest events alone. */
  #startAfresh() {
    this.#entries = new Entries();
    this.struck.clear();
    this.watch.startAfresh();
    this.#socket.restart();
  }

  #sendNext() {
    const [first] = this.outbox.pending;
    if (!this.connected || !first || first.id === this.#sentId) return;
    const message = this.outbox.next(this.#lane);
    this.#sentId = first.id;
    this.watch.sending(first);
    this.#socket.send(message);
  }
}
