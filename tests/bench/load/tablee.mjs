// Clients of Tablée: the least that the protocol allows, or with `settings.likeThePage`, all that
// the page sends: a device, the commitment and the stakes, and a share in each of the GM's rolls.
import { hash, randomFillSync, randomUUID } from "node:crypto";
import { Packr } from "msgpackr";
import { Socket } from "./socket.mjs";
import { SEATS, post, settings } from "./tools.mjs";

const codec = new Packr({ useRecords: false, variableMapSize: true, int64AsType: "number" });
export const pack = (message) => codec.pack(message);
export const unpack = (bytes) => codec.unpack(bytes);

const ofType = (type) => Buffer.from(pack({ type }).subarray(1));
const ROLLED = ofType("rolled");
const INTENDED = ofType("intended");

let entropy = Buffer.alloc(0);
export function random(size) {
  if (entropy.length < size) entropy = randomFillSync(Buffer.alloc(65536));
  const taken = entropy.subarray(0, size);
  entropy = entropy.subarray(size);
  return taken;
}

const NONCE_TAG = Buffer.from("\0\0\0\x0ctablee.nonce\0\0\0\x20", "latin1");
export const promiseOf = (share) => hash("sha256", Buffer.concat([NONCE_TAG, share]), "buffer");

/** A new campaign's tokens, the GM's first. */
export async function found(port, game, seats) {
  const authorization = `Bearer ${settings.adminKey}`;
  const gm = await post(port, "/api/campaigns", { name: "Banc d’essai", game }, { authorization });
  const tokens = [gm.token];
  while (tokens.length < seats) {
    const joined = await post(port, "/api/join", { invite: gm.invite, name: `Joueuse ${tokens.length}` });
    tokens.push(joined.token);
  }
  return tokens;
}

export const connect = (port, handlers) => new Socket(port, "/ws", handlers, "tablee.v1");

class Seat {
  #socket;
  #onResult;
  #seated;
  #unanswered = 0;

  constructor(port, token, onResult, device) {
    this.#onResult = onResult;
    this.seated = new Promise((resolve) => (this.#seated = resolve));
    this.#socket = connect(port, {
      open: () => this.send({ t: "hello", token, ...(device && { device }) }),
      message: (bytes) => this.receive(bytes),
    });
  }

  send(message) {
    this.#socket.send(pack(message));
  }

  roll(more = { nonce: random(16) }) {
    // "done" may still be on its way when the last of the six has the roll, but no longer.
    if (this.#unanswered++ > 1) throw new Error("a roll was never answered");
    this.send({ t: "do", id: randomUUID(), command: "roll", args: { expr: "2d6" }, ...more });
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
      if (message.role === "player") this.send({ t: "witness", commitment: this.#promise });
    }
    const offer = message.sections?.offers?.find((each) => each.command === "roll");
    if (offer) this.#stakes = offer.stakes_hash;
    super.take(message);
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

const witnessing = { asked: 0, given: 0 };

/** What else was seen, for the raw results. */
export const remarks = () => (witnessing.asked ? { witnessed: witnessing.given / witnessing.asked } : {});

/** Of several nodes, a table takes one; with `settings.scattered`, its seats take each in turn. */
export async function table(index, onResult) {
  const { ports, scattered, likeThePage } = settings;
  const portOf = (seat) => ports[(index + (scattered ? seat : 0)) % ports.length];
  const seats = [];
  for (const token of await found(portOf(0), "free", SEATS)) {
    seats.push(new (likeThePage ? PageSeat : Seat)(portOf(seats.length), token, onResult));
    await seats.at(-1).seated;
  }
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
