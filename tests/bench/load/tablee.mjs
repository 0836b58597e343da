// Clients of Tablée: the least that the protocol allows, or with `settings.likeThePage`, a device,
// the commitment and the stakes, and a share in each of the GM's rolls. `settings.signs` adds signatures.
import { hash, randomFillSync, randomUUID } from "node:crypto";
import { Packr } from "msgpackr";
import { Socket } from "./socket.mjs";
import { SEATS, post, settings, sleep } from "./tools.mjs";

const codec = new Packr({ useRecords: false, variableMapSize: true, int64AsType: "number" });
export const pack = (message) => codec.pack(message);
export const unpack = (bytes) => codec.unpack(bytes);

const ofType = (type) => Buffer.from(pack({ type }).subarray(1));
const ROLLED = ofType("rolled");
const INTENDED = ofType("intended");
const EVENTS = Buffer.from(pack({ t: "events" }).subarray(1));

let entropy = Buffer.alloc(0);
export function random(size) {
  if (entropy.length < size) entropy = randomFillSync(Buffer.alloc(65536));
  const taken = entropy.subarray(0, size);
  entropy = entropy.subarray(size);
  return taken;
}

const NONCE_TAG = Buffer.from("\0\0\0\x0ctablee.nonce\0\0\0\x20", "latin1");
export const promiseOf = (share) => hash("sha256", Buffer.concat([NONCE_TAG, share]), "buffer");

/** By token, for the socket's address. */
const campaigns = new Map();

/** A new campaign's tokens, the GM's first. */
export async function found(port, game, seats) {
  const authorization = `Bearer ${settings.adminKey}`;
  const gm = await post(port, "/api/campaigns", { name: "Banc d’essai", game }, { authorization });
  const tokens = [gm.token];
  while (tokens.length < seats) {
    const joined = await post(port, "/api/join", { invite: gm.invite, name: `Joueuse ${tokens.length}` });
    tokens.push(joined.token);
  }
  for (const token of tokens) campaigns.set(token, gm.campaign);
  return tokens;
}

export const connect = (port, handlers, path = "/ws") => new Socket(port, path, handlers, "tablee.v1");

class Seat {
  #socket;
  #onResult;
  #seated;
  #unanswered = 0;

  constructor(port, token, onResult, device) {
    this.#onResult = onResult;
    this.seated = new Promise((resolve) => (this.#seated = resolve));
    const handlers = {
      open: () => this.send({ t: "hello", token, ...(device && { device, idle_pulse: true }) }),
      message: (bytes) => this.receive(bytes),
    };
    this.#socket = connect(port, handlers, settings.namesTable ? `/ws?campaign=${campaigns.get(token)}` : "/ws");
  }

  send(message) {
    this.#socket.send(pack(message));
  }

  roll(more = { nonce: random(16) }) {
    // "done" may still be on its way when the last of the six has the roll, but no longer.
    if (this.#unanswered++ > 1) throw new Error("a roll was never answered");
    this.send({ t: "do", id: randomUUID(), ...this.request(more) });
  }

  request(more) {
    return { command: "roll", args: { expr: "2d6" }, ...more };
  }

  /** Rolls are counted without being decoded, as the peers' are. */
  receive(bytes) {
    if (bytes.includes(ROLLED)) this.#onResult();
    else this.take(unpack(bytes));
  }

  take(message) {
    if (message.t === "done") this.#unanswered--;
    else if (message.t === "view") this.#seated();
    else if (message.t === "refused") throw new Error(`refused: ${message.message}`);
  }
}

class PageSeat extends Seat {
  #commitment;
  #stakes;
  #isRolling = false;
  #share = random(32);
  #promise = promiseOf(this.#share);

  constructor(port, token, onResult) {
    super(port, token, onResult, random(9).toString("hex"));
  }

  roll() {
    this.#isRolling = true;
    super.roll({ nonce: random(32), commitment: this.#commitment, ...(this.#stakes && { stakes: this.#stakes }) });
  }

  receive(bytes) {
    if (this.#isRolling && bytes.includes(ROLLED)) this.#rolled(unpack(unpack(bytes).events.at(-1).mark));
    else if (bytes.includes(INTENDED) && bytes.includes(this.#promise)) this.#testify();
    super.receive(bytes);
  }

  take(message) {
    if (message.t === "welcome") {
      this.#commitment = Buffer.from(message.commitment);
      if (message.role === "player") this.promise();
    }
    const offer = message.sections?.offers?.find((each) => each.command === "roll");
    if (offer) this.#stakes = offer.stakes_hash;
    super.take(message);
  }

  promise() {
    this.send({ t: "witness", commitment: this.#promise });
  }

  #rolled(mark) {
    this.#isRolling = false;
    this.#commitment = mark.next;
    if (mark.witnesses) {
      witnessing.asked += SEATS - 1;
      witnessing.given += mark.witnesses.filter((each) => each.nonce).length;
    }
  }

  #testify() {
    const nonce = this.#share;
    this.#share = random(32);
    this.#promise = promiseOf(this.#share);
    this.send({ t: "witness", nonce, commitment: this.#promise });
  }
}

const sized = (part) => [Buffer.from(part.length.toString(16).padStart(8, "0"), "hex"), part];
const tagged = (...parts) => hash("sha256", Buffer.concat(parts.flatMap((each) => sized(Buffer.from(each)))), "buffer");

/** Its hashes are right, and its signatures random: the server stores them and checks none. */
class SigningSeat extends PageSeat {
  #key = random(32);
  #lastEvents;
  #table;
  #enrolled;

  constructor(port, token, onResult, table) {
    super(port, token, onResult);
    this.#table = table;
    this.seated = this.seated.then(() => {
      this.send({ t: "enrol", id: "key", key: this.#key });
      return new Promise((resolve) => (this.#enrolled = resolve));
    });
  }

  send(message) {
    const signature = message.t === "witness" && message.nonce && { key: this.#key, signature: random(64) };
    super.send(message.t === "witness" ? { ...message, ...signature, answers_calls: true } : message);
  }

  request({ nonce, commitment, stakes }) {
    const request = Buffer.from(pack({ command: "roll", args: { expr: "2d6", mode: "public" }, stakes, salt: random(16) }));
    const { seq: seen, head } = unpack(this.#lastEvents).events.at(-1);
    const asked = tagged("tablee.asked", nonce, tagged("tablee.request", request), "");
    const signed = { key: this.#key, seen, head, roster: this.#table.roster, asked, again: false, signature: random(64) };
    return { request, nonce, commitment, signed };
  }

  receive(bytes) {
    if (bytes.includes(EVENTS)) this.#lastEvents = Buffer.from(bytes);
    super.receive(bytes);
  }

  take(message) {
    if (message.t === "roll_call") this.promise();
    if (message.t !== "done" || message.id !== "key") return super.take(message);
    const { seq, seat, role, key } = unpack(unpack(this.#lastEvents).events.at(-1).body).data;
    const place = Buffer.from(seq.toString(16).padStart(16, "0"), "hex");
    this.#table.roster = tagged("tablee.roster", this.#table.roster, place, seat, role, key, "", "");
    this.#enrolled();
  }
}

const witnessing = { asked: 0, given: 0 };

/** What else was seen, for the raw results. */
export const remarks = () => (witnessing.asked ? { witnessed: witnessing.given / witnessing.asked } : {});

/** Of several nodes, a table takes one; with `settings.scattered`, its seats take each in turn. */
export async function table(index, onResult) {
  const { ports, scattered, likeThePage, signs } = settings;
  const portOf = (seat) => ports[(index + (scattered ? seat : 0)) % ports.length];
  const [seats, shared] = [[], { roster: "" }];
  for (const token of await found(portOf(0), "free", SEATS)) {
    const given = [portOf(seats.length), token, onResult];
    seats.push(signs ? new SigningSeat(...given, shared) : new (likeThePage ? PageSeat : Seat)(...given));
    await seats.at(-1).seated;
  }
  // Each seat must have read the last key before it signs.
  if (signs) await sleep(50);
  return (seat) => seats[seat].roll();
}

export function join(token) {
  return new Promise((resolve) => {
    const socket = connect(settings.ports[0], {
      open: () => socket.send(pack({ t: "hello", token })),
      message(bytes) {
        const message = unpack(bytes);
        if (message.t === "refused") throw new Error(`refused: ${message.message}`);
        if (message.t === "welcome") socket.moves = message.head;
        for (const { body } of message.events ?? []) if (body) unpack(body);
        if (message.t === "view") resolve(socket);
      },
    });
  });
}
