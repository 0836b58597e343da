// Tables of six that roll in turn. A table has one roll under way, until all six have its result.
// With `rate`, it then waits a random while, so that all together make that many rolls a second.
import { protocol } from "./protocols.mjs";
import { SEATS, busySeconds, cpuSeconds, family, finish, many, memoryBytes, quantile, settings, sleep } from "./tools.mjs";

const { tables: count, warm, settle = 0, rest, seconds, rate, pids, database, balancer } = settings;
let longestPause = 0;
let latencies = [];

async function open(index) {
  const table = { rolls: 0, next };
  let awaited = 0;
  let sent = 0;
  let pauses = 0;
  const roll = await protocol.table(index, () => {
    if (--awaited < 0) throw new Error("a result came that no roll asked for");
    if (awaited) return;
    latencies.push(performance.now() - sent);
    if (longestPause) setTimeout(next, pause());
    else next();
  });
  /** The first is what is left of a pause under way, so that the rate is steady from the start. */
  function pause() {
    return longestPause * (pauses++ ? Math.random() : 1 - Math.sqrt(Math.random()));
  }
  function next() {
    awaited = SEATS;
    sent = performance.now();
    roll(table.rolls++ % SEATS);
  }
  return table;
}

function clocks() {
  const { user, system } = process.cpuUsage();
  const [server, store, proxy] = [pids, database ? family(database) : [], balancer ? [balancer] : []].map(cpuSeconds);
  return { wall: performance.now() / 1000, generator: (user + system) / 1e6, server, store, proxy, machine: busySeconds() };
}

const tables = await many(count, open);
// Colyseus has yet to hear that the last client is in.
await sleep(100);
// With `rest`, the tables first stay idle for so many seconds.
let idle = {};
if (rest) {
  await sleep(2000);
  const start = clocks();
  await sleep(rest * 1000);
  idle = { idle_ms: (1000 * (clocks().server - start.server)) / rest };
}
// Always flat out, since a JIT compiler warms by the number of calls.
for (const table of tables) table.next();
await sleep(warm * 1000);
if (rate) longestPause = (2000 * count) / rate;
// The first rolls all come at once, and must be over before the steady rate is measured.
while (latencies.length < count) await sleep(50);
await sleep(settle * 1000);

latencies = [];
const [rollsBefore, before] = [tables.map((each) => each.rolls), clocks()];
await sleep(seconds * 1000);
const after = clocks();
const spent = (clock) => after[clock] - before[clock];
const stalled = tables.filter((each, index) => each.rolls === rollsBefore[index]).length;
if (stalled && longestPause < seconds * 500) throw new Error(`${stalled} tables made no roll`);
const percent = (cpu) => Math.max(0, Math.round((100 * cpu) / spent("wall")));

finish({
  per_second: latencies.length / spent("wall"),
  cpu_us: (1e6 * spent("server")) / latencies.length,
  ...(database && { database_us: (1e6 * spent("store")) / latencies.length }),
  ...(balancer && { balancer_us: (1e6 * spent("proxy")) / latencies.length }),
  ...idle,
  p50_ms: quantile(latencies, 0.5),
  p99_ms: quantile(latencies, 0.99),
  server_load: percent(spent("server")),
  generator_load: percent(spent("generator")),
  other_load: percent(spent("machine") - spent("server") - spent("store") - spent("proxy") - spent("generator")),
  memory_mb: memoryBytes(pids) / 1e6,
  ...protocol.remarks?.(),
});
