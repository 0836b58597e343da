// One seat's live copy of a table: its view, the events that it has seen, and its unsent commands.
import { find, language, t } from "../lib/i18n.js";
import { noteCommand } from "../lib/taps.js";
import { route } from "../net/api.js";
import { takeSections } from "../net/changes.js";
import { Entries, KEPT_ENTRIES, entryOf } from "../net/entries.js";
import { Socket, pack } from "../net/socket.js";
import { curve } from "../proofs/curve.js";
import { Lane, device } from "../proofs/lane.js";
import { Monitor } from "../proofs/monitor.js";
import { fetchEntries } from "../proofs/reader.js";
import { Drafts } from "./drafts.js";
import { Outbox } from "./outbox.js";
import { OwnDice } from "./own-dice.js";
import { Revisions } from "./revisions.js";
import { Sender } from "./sender.js";
import { StruckSeqs } from "./struck.js";

/** @import { Admission, Entry, FeatureOf, Offer, PresenterOf, Refusal, Values, View } from "../types.js" */
/** @typedef {PresenterOf<Table>} Presenter */
/** @typedef {FeatureOf<Table>} Feature */
/** @typedef {(rules: string[]) => Promise<Presenter[]>} LoadGames given the names of the game and its add-ons */

const LARGEST_COMMAND = 60_000;
const HISTORY_PAGE = 100;
const RETRY_MS = 2_000;

/** Replaces lone surrogates, such as half an emoji left by a paste, which would make the whole message unreadable. @param {any} value @returns {any} */
function wellFormed(value) {
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\ufffd");
  if (Array.isArray(value)) return value.map(wellFormed);
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, wellFormed(inner)]));
}

/** Asks the server which seat a token opens. @param {string} token @returns {Promise<Admission>} */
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
  struck = new StruckSeqs();
  revisions = new Revisions();
  /** The secret rolls that are known to have been revealed. @type {Set<number>} */
  revealed = new Set();
  /** @type {string[]} */
  presence = [];
  /** The presenters of the game, then of each add-on. @type {Presenter[]} */
  games = [];
  /** Set on a replay's table: the live table that it was opened from. @type {Table | undefined} */
  live;
  /** The panel that a narrow screen shows. */
  panel = "play";
  /** The build of the page that the connected server has, or "". */
  serverBuild = "";
  connected = false;
  /** The message with which the server rejected this seat. */
  rejection = "";
  notice = "";
  /** The player for whom the GM leaves her next roll, or "". */
  witness = "";
  /** The server's public address, for links. */
  address = location.href;
  /** Takes the others' pings, drags and rulers, once a map is drawn. @type {((message: Values) => void) | undefined} */
  onPoint;
  #entries = new Entries();
  /** The `before` of the history request in flight, or 0. */
  #asked = 0;
  #lane;
  #storageNotice = "";
  #socket;
  #sender;
  #loadGames;
  /** The names of the rules that `games` was loaded for. */
  #loaded = "";
  /** The messages that wait for the games' modules. @type {Values[] | undefined} */
  #held;
  #isWelcomed = false;
  /** The sections that changes apply to. They are ahead of `view` while messages are held. */
  #sections = {};
  /** Names those sections to the next connection, which then need not send them again. A welcome uses it up. @type {number | undefined} */
  #viewTag;

  /** @param {Admission} admission @param {Feature[]} features @param {LoadGames} loadGames @param {() => void} changed */
  constructor(admission, features, loadGames, changed) {
    const key = (this.key = `${admission.campaign} ${admission.seat}`);
    this.admission = admission;
    this.features = features;
    this.#loadGames = loadGames;
    this.changed = changed;
    this.drafts = new Drafts(key);
    this.outbox = new Outbox(key);
    this.ownDice = new OwnDice(key, changed);
    this.#lane = new Lane();
    /** @type {Monitor} */
    this.monitor = new Monitor(this, key, this.#lane);
    this.#sender = new Sender(this.outbox, this.monitor, this.#lane, (message) => this.#socket.send(message));
    // Start loading it now, since the first events wait for it. They try again if this fails.
    curve();
    route.campaign = admission.campaign;
    this.#socket = new Socket({
      open: () => {
        const after = this.entries.at(-1)?.seq;
        this.monitor.beforeHello();
        this.#socket.send({ t: "hello", token: admission.token, device: device(), lang: language, after, signs: true, pointers: true, changes: true, idle_pulse: true, view: this.#viewTag });
      },
      message: (message) => this.#arrive(message),
      lost: () => {
        this.connected = this.#isWelcomed = false;
        this.serverBuild = "";
        this.#held = undefined;
        changed();
      },
    });
  }

  /** @returns {Presenter[]} */
  get presenters() {
    return [...this.games, ...this.features];
  }

  /** Sends a message that has no answer. It is dropped while the socket is down. @param {Values} message */
  tell(message) {
    this.#socket.send(message);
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

  /** Whether someone has scrolled back. New events then do not push older ones away. */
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

  /** A character's name. If her creation was undone, it is found in the chronicle. @param {string} id */
  characterName(id) {
    const added = () => this.entries.find((e) => e.type === "character_added" && e.data?.character === id);
    return this.view.characters.find((each) => each.id === id)?.name ?? added()?.data?.name ?? t("page.someone");
  }

  /** @param {Offer} offer @param {Values} values @param {{ rolls?: boolean, form?: string }} options `form` names the draft that acceptance clears @returns {Promise<Refusal | null>} */
  async send(offer, values, { rolls = Boolean(offer.stakes_hash), form } = {}) {
    noteCommand();
    const args = wellFormed({ ...offer.args, ...values });
    if (pack(args).length > LARGEST_COMMAND) return { code: "too_large", message: t("page.too_large") };
    const defaults = rolls ? Object.fromEntries((offer.fields ?? []).map((field) => [field.name, field.default])) : undefined;
    const witness = (rolls && this.witness) || undefined;
    /** @param {number[]} [faces] */
    const submit = (faces) => {
      const answer = this.outbox.add({ command: offer.command, args, rolls, form, stakes: offer.stakes_hash, faces, defaults, witness });
      this.proceed();
      this.#socket.probe();
      return answer;
    };
    return rolls && !witness && this.allowsOwnDice && this.ownDice.chosen ? this.ownDice.roll(submit) : submit();
  }

  /** Sends whatever can leave now, and draws the table again. */
  proceed() {
    if (this.connected) this.#sender.next(this.me?.role === "spectator");
    this.changed();
  }

  /** @param {string} notice */
  warn(notice) {
    this.notice = notice;
    this.changed();
  }

  readEarlier() {
    if (this.shown[0]?.seq > 1) this.#ask(this.shown[0].seq);
  }

  /** Adds earlier events above the latest, without leaving the present, while there is room for them. */
  readMore() {
    const { latest } = this.#entries;
    if (this.connected && latest[0]?.seq > 1 && latest.length + HISTORY_PAGE <= KEPT_ENTRIES) this.#fetch(latest[0].seq);
  }

  readLater() {
    if (this.hasLater) this.#ask(this.shown[this.shown.length - 1].seq + HISTORY_PAGE + 1);
  }

  /** Shows the events that follow `after`, however old. All later ones are read too, for what they undo, edit or reveal. @param {number} after */
  async readFrom(after) {
    const [entries, page] = [this.#entries, /** @type {Entry[]} */ ([])];
    for await (const entry of fetchEntries(this.admission.token, after, () => (entries === this.#entries ? entries.latest[0].seq - 1 : 0))) {
      this.#read({ entries: [entry] });
      if (page.length < 2 * HISTORY_PAGE) page.push(entry);
    }
    if (entries !== this.#entries || !page.length) return;
    entries.open(page);
    this.monitor.checkHistory();
    this.changed();
  }

  close() {
    this.drafts.saveTexts();
    this.monitor.close();
    this.#socket.stop();
    this.#held = undefined;
  }

  /**
   * Holds messages back after a welcome or a new add-on, until a view has named the rules and their modules have
   * loaded, and Ed25519 too: a roll cannot be checked before its game's die sizes are known, nor witnessed without a key.
   * @param {Values} message
   */
  #arrive(message) {
    this.#isWelcomed ||= message.t === "welcome";
    // Nothing can be checked before the welcome has given the roster.
    if (!this.#isWelcomed && message.t !== "refused") return;
    if (message.t === "view") [message.sections, this.#viewTag] = [takeSections(this.#sections, message, !this.#viewTag), message.tag];
    /** @type {Entry[] | undefined} */
    const entries = (message.entries = message.events?.map(entryOf));
    if (message.t === "welcome") [this.#held, this.#viewTag] = [[], undefined];
    // A new list, so that a load which is under way releases nothing.
    if (message.t === "events" && entries?.some(({ type }) => type === "addon_added")) this.#held = [...(this.#held ?? [])];
    if (!this.#held || ["welcome", "roll_call"].includes(message.t) || (message.t === "refused" && !message.id)) return this.#receive(message);
    this.#held.push(message);
    const { game, addons } = message.sections?.table ?? {};
    if (game) this.#loadAndRelease([game, ...addons], this.#held);
  }

  /** @param {string[]} rules @param {Values[]} held */
  async #loadAndRelease(rules, held) {
    const loading = [this.#loaded === rules.join() ? this.games : this.#loadGames(rules), this.monitor.keyring.prepare()];
    const games = /** @type {Presenter[] | undefined} */ (await Promise.all(loading).then(([loaded]) => loaded, () => undefined));
    if (this.#held !== held) return;
    if (!games) return void setTimeout(() => this.#loadAndRelease(rules, held), RETRY_MS);
    [this.games, this.#loaded] = [games, rules.join()];
    Object.assign(this.monitor.dieSizes, ...games.map(({ dieSizes }) => dieSizes));
    // A message may restart the connection, which drops the rest.
    for (const message of held) if (this.#held === held) this.#receive(message);
    this.#held = undefined;
  }

  /** @param {Values} message */
  #receive(message) {
    switch (message.t) {
      case "welcome":
        if (message.head - (this.entries.at(-1)?.seq ?? Infinity) > KEPT_ENTRIES) return this.#reset();
        if (this.notice === this.#storageNotice) this.notice = "";
        this.#storageNotice = "";
        this.#asked = 0;
        this.serverBuild = message.page ?? "";
        this.address = message.url ?? location.href;
        this.monitor.onWelcome(message);
        this.#sender.onWelcome();
        break;
      case "roll_call":
        return this.#sender.answerCall();
      case "point":
        return this.onPoint?.(message);
      case "events":
        for (const entry of this.#read(message)) {
          if (!this.monitor.take(entry)) return this.#reset();
          this.#entries.add(entry);
          if (this.#lane.take(entry)) this.#sender.reveal();
        }
        this.monitor.checkOverall();
        break;
      case "history":
        this.#asked = 0;
        this.#entries.join(this.#read(message));
        this.monitor.checkHistory();
        break;
      case "receipt":
        if (!this.monitor.takeReceipt(message)) this.#reset();
        return;
      case "view":
        Object.assign(this.view, message.sections);
        this.connected = true;
        this.monitor.checkOverall();
        break;
      case "presence":
        this.presence = message.seats;
        break;
      case "rehearsed":
        this.#sender.rehearsed(message);
        break;
      case "done": {
        this.#sender.answered(message.id);
        const done = this.outbox.pending.find(({ id }) => id === message.id);
        if (done?.form) this.drafts.clear(done.form);
        if (done) this.drafts.clearUntouched();
        if (done?.witness) this.witness = "";
        else if (done?.nonce) this.monitor.answered(done, message.seq);
        this.outbox.settle(message.id, null);
        break;
      }
      case "refused":
        this.#refused(message.id, { code: message.code, message: message.message, sides: message.sides });
        break;
      default:
        return;
    }
    this.proceed();
  }

  /** @param {Values} message @returns {Entry[]} */
  #read({ entries }) {
    this.struck.read(entries);
    this.revisions.read(entries);
    for (const { revealed } of entries) if (revealed) this.revealed.add(revealed.seq);
    return entries;
  }

  /** @param {string | null} id @param {Refusal} refusal */
  #refused(id, refusal) {
    if (id) {
      this.#sender.answered(id);
      const fromLastVisit = this.outbox.settle(id, refusal);
      this.monitor.pledges.refused(id);
      if (!fromLastVisit) return;
      const { command, args } = fromLastVisit;
      this.notice = [refusal.message, args.text ?? args.expr ?? find(`command.${command}`)].filter(Boolean).join(" — ");
    } else if (refusal.code === "unknown_history") {
      this.#reset();
    } else if (refusal.code === "storage_full") {
      this.notice = this.#storageNotice = refusal.message;
    } else {
      this.rejection = refusal.message;
      this.close();
    }
  }

  /** @param {number} before */
  #ask(before) {
    this.reading = true;
    this.#fetch(before);
  }

  /** @param {number} before */
  #fetch(before) {
    if (before === this.#asked) return;
    this.#asked = before;
    this.#socket.send({ t: "history", before });
  }

  /** Drops every entry and reconnects as a new page would, for the view and the latest events. */
  #reset() {
    this.#entries = new Entries();
    this.struck = new StruckSeqs();
    this.revisions.clear();
    this.revealed.clear();
    this.monitor.reset();
    this.#socket.restart();
  }
}
