// A crowd sits down, loses every connection at once, and comes back as the page would.
// With `keepsViews` it offers the view that it holds, as the page does.
// Each table has rolled before. One roll is in flight at the drop and two more are made while away, so that the
// first seats back write events that the others must catch up on.
import { connect, found, pack, promiseOf, random, unpack } from "./tablee.mjs";
import { cpuSeconds, finish, many, memoryBytes, quantile, settings, sleep, sum } from "./tools.mjs";

const { keepsViews, connections, tables: tableCount, games, pids, ports, patience } = settings;
const QUIET_MS = 20_000;
const LONGEST_RETRY_MS = 3000;
const failedAttempts = {};

class Guest {
  /** Every event since the drop, in the order that it came. */
  events = [];
  seq = 0;
  #token;
  #device = random(9).toString("hex");
  #socket;
  #silence;
  #failures = 0;
  #isAway = false;
  #onSeated;
  #pending;
  #viewTag;

  constructor(token) {
    this.#token = token;
  }

  /** Resolves at its first view, which follows every event that it had missed. */
  sit() {
    this.#connect();
    return new Promise((resolve) => (this.#onSeated = resolve));
  }

  drop() {
    this.#socket.drop();
    clearTimeout(this.#silence);
    this.#isAway = true;
    this.seqAtDrop = this.seq;
  }

  /** Resolves with the roll's label and the seq that `done` gave it. */
  roll(label) {
    const message = { t: "do", id: label, command: "roll", args: { expr: `2d6 # ${label}` }, nonce: random(32) };
    if (!this.#isAway) this.#send(message);
    return new Promise((resolve) => {
      this.#pending = { message: { ...message, retry: !this.#isAway }, done: (seq) => resolve({ label, seq }) };
    });
  }

  /** Resolves once the server has sent all that it has for this seat. */
  ping() {
    this.#send({ t: "ping" });
    return new Promise((resolve) => (this.onPong = resolve));
  }

  #connect() {
    const hello = { t: "hello", token: this.#token, device: this.#device, changes: keepsViews };
    if (this.#isAway) Object.assign(hello, { after: this.seq, view: this.#viewTag ?? null });
    this.#socket = connect(ports[0], {
      open: () => this.#send(hello),
      message: (bytes) => this.#take(unpack(bytes)),
      lost: (cause) => this.#retry(cause),
    });
    this.#silence = setTimeout(() => this.#retry("no answer"), QUIET_MS);
  }

  #retry(cause) {
    this.#socket.drop();
    clearTimeout(this.#silence);
    failedAttempts[cause] = (failedAttempts[cause] ?? 0) + 1;
    const delay = Math.min(LONGEST_RETRY_MS, 100 * 2 ** this.#failures++);
    setTimeout(() => this.#connect(), delay * (0.5 + Math.random() / 2));
  }

  #send(message) {
    this.#socket.send(pack(message));
  }

  #take(message) {
    if (message.t === "welcome") this.#welcomed(message);
    else if (message.t === "events") message.events.forEach((each) => this.#note(each));
    else if (message.t === "view") this.#viewed(message);
    else if (message.t === "done") this.#answered(message.seq);
    else if (message.t === "pong") this.onPong();
    else if (message.t === "refused") throw new Error(`refused: ${message.message}`);
  }

  #answered(seq) {
    this.#pending.done(seq);
    this.#pending = undefined;
  }

  #viewed({ tag }) {
    this.#viewTag = tag;
    this.#onSeated();
  }

  #welcomed({ role }) {
    clearTimeout(this.#silence);
    if (role === "player") this.#send({ t: "witness", commitment: promiseOf(random(32)) });
    if (this.#pending) this.#send(this.#pending.message);
  }

  #note({ seq, head, body }) {
    this.seq = seq;
    if (this.#isAway) this.events.push({ seq, head: head.toString("hex"), label: body && unpack(body).data.label });
  }
}

async function seatTable(index) {
  const size = Math.floor(connections / tableCount) + (index < connections % tableCount ? 1 : 0);
  const guests = (await found(ports[0], games[index % games.length], size)).map((token) => new Guest(token));
  for (const guest of guests) await guest.sit();
  await guests[4].roll("before");
  return guests;
}

/** Counted for each seat: a roll must be there once, where `done` said, in a log with no gap. */
function faultsOf(guests, rolls) {
  const faults = { lost: 0, doubled: 0 };
  const last = guests[0].events.at(-1);
  for (const { events, seqAtDrop } of guests) {
    let reached = seqAtDrop;
    for (const { seq } of events) {
      if (seq <= reached) faults.doubled++;
      else [faults.lost, reached] = [faults.lost + seq - reached - 1, seq];
    }
    if (events.at(-1)?.head !== last?.head) faults.lost++;
    for (const { label, seq } of rolls) {
      const seen = events.filter((each) => each.label === label);
      faults.lost += Number(!seen.some((each) => each.seq === seq));
      faults.doubled += Math.max(0, seen.length - 1);
    }
  }
  return faults;
}

const tables = await many(tableCount, seatTable);
const everyone = tables.flat();
const settle = () => many(everyone.length, (index) => everyone[index].ping());
await settle();
await sleep(1000);
const seated = memoryBytes(pids);

const cpuBefore = cpuSeconds(pids);
const inFlight = tables.map((guests) => guests[1].roll("in-flight"));
for (const guest of everyone) guest.drop();
const dropped = performance.now();
const sinceDrop = () => (performance.now() - dropped) / 1000;
const rolls = tables.map((guests, index) =>
  Promise.all([inFlight[index], guests[2].roll("while-away"), guests[3].roll("also-away")]),
);
const back = [];
setTimeout(() => {
  throw new Error(`after ${patience} s, ${back.length} of ${everyone.length} are back: ${JSON.stringify(failedAttempts)}`);
}, patience * 1000);

await Promise.all(everyone.map((guest) => guest.sit().then(() => back.push(sinceDrop()))));
const answered = await Promise.all(rolls);
const allAnswered = sinceDrop();
const cpu = cpuSeconds(pids) - cpuBefore;
await settle();
const faults = tables.map((guests, index) => faultsOf(guests, answered[index]));

finish({
  connections: everyone.length,
  seated_mb: seated / 1e6,
  peak_mb: memoryBytes(pids, "VmHWM") / 1e6,
  half_back_s: quantile(back, 0.5),
  all_back_s: back.at(-1),
  all_answered_s: allAnswered,
  cpu_s: cpu,
  commands: answered.flat().length,
  lost: sum(faults.map((each) => each.lost)),
  doubled: sum(faults.map((each) => each.doubled)),
  retries: sum(Object.values(failedAttempts)),
  failed_attempts: failedAttempts,
});
