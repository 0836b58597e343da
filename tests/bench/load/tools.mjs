// What every script of the generator shares. Its settings come as JSON, and its figures leave so.
import { readFileSync, readdirSync, writeSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { HOST } from "./socket.mjs";

export { setTimeout as sleep } from "node:timers/promises";

export const SEATS = 6;
export const settings = JSON.parse(readFileSync(0, "utf8"));

export function finish(figures) {
  writeSync(1, JSON.stringify(figures));
  process.exit(0);
}

export const sum = (values) => values.reduce((total, each) => total + each, 0);

export function quantile(values, share) {
  return Float64Array.from(values).sort()[Math.ceil(share * values.length) - 1];
}

const status = (pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");

/** Of these processes, with their threads and the children that have ended. */
export const cpuSeconds = (pids) => sum(pids.flatMap((pid) => status(pid).slice(11, 15).map(Number))) / 100;

/** Of the whole machine, with what its hypervisor gave to others. */
export function busySeconds() {
  const [user, nice, system, , , interrupts, soft, stolen] = readFileSync("/proc/stat", "utf8").match(/\d+/g).map(Number);
  return sum([user, nice, system, interrupts, soft, stolen]) / 100;
}

/** The process and its children. */
export function family(parent) {
  const isChild = (pid) => {
    try {
      return Number(status(pid)[1]) === parent;
    } catch {
      return false;
    }
  };
  return [parent, ...readdirSync("/proc").filter(Number).filter(isChild)];
}

/** Resident now, or with "VmHWM" at its highest. */
export function memoryBytes(pids, field = "VmRSS") {
  const own = (pid) => readFileSync(`/proc/${pid}/status`, "utf8").match(`${field}:\\s+(\\d+)`)[1];
  return 1024 * sum(pids.map(own).map(Number));
}

/** On a connection of its own, so that none is left open to be counted. */
export async function post(port, path, body, headers = {}) {
  const options = { host: HOST, port, path, method: "POST", agent: false };
  const reply = await new Promise((resolve, reject) =>
    request({ ...options, headers: { "content-type": "application/json", ...headers } }, resolve)
      .on("error", reject)
      .end(JSON.stringify(body)),
  );
  const answer = await json(reply);
  if (reply.statusCode >= 300) throw new Error(`${path}: ${JSON.stringify(answer)}`);
  return answer;
}

/** `make(0)` to `make(count - 1)`, ten at a time. */
export async function many(count, make) {
  const made = [];
  let next = 0;
  const work = async () => {
    for (let index = next++; index < count; index = next++) made[index] = await make(index);
  };
  await Promise.all(Array.from({ length: 10 }, work));
  return made;
}
