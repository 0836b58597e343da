// Tables of six that roll in turn. A table has one roll under way, until all six have its result.
// With `rate`, it then waits a random while, so that all together make that many rolls a second.
import { protocol } from "./protocols.mjs";
import { SEATS, cpuSeconds, family, finish, many, memoryBytes, quantile, settings, sleep } from "./tools.mjs";

const { tables: count, warm, settle = 0, seconds, rate, pids, database } = settings;
let longestPause = 0;
let latencies = [];

async function open(index) {
  const table = { rolls: 0, next };
  let awaited = 0;
  let sent = 0;
  const roll = await protocol.table(index, () => {
    if (--awaited < 0) throw new Error("a result came that no roll asked for");
    if (awaited) return;
    latencies.push(performance.now() - sent);
    if (longestPause) setTimeout(next, Math.random() * longestPause);
    else next();
  });
  function next() {
    awaited = SEATS;
    sent = performance.now();
    roll(table.rolls++ % SEATS);
  }
  return table;
}

function clocks() {
  const { user, system } = process.cpuUsage();
  const [server, store] = [pids, database ? family(database) : []].map(cpuSeconds);
  return { wall: performance.now() / 1000, generator: (user + system) / 1e6, server, store };
}

const tables = await many(count, open);
// Colyseus has yet to hear that the last client is in.
await sleep(100);
// Always flat out, since a JIT compiler warms by the number of calls.
for (const table of tables) table.next();
await sleep(warm * 1000);
if (rate) longestPause = (2000 * count) / rate;
await sleep(settle * 1000);

latencies = [];
const [rollsBefore, before] = [tables.map((each) => each.rolls), clocks()];
await sleep(seconds * 1000);
const after = clocks();
const spent = (clock) => after[clock] - before[clock];
const stalled = tables.filter((each, index) => each.rolls === rollsBefore[index]).length;
if (stalled && longestPause < seconds * 500) throw new Error(`${stalled} tables made no roll`);

finish({
  per_second: latencies.length / spent("wall"),
  cpu_us: (1e6 * spent("server")) / latencies.length,
  ...(database && { database_us: (1e6 * spent("store")) / latencies.length }),
  p50_ms: quantile(latencies, 0.5),
  p99_ms: quantile(latencies, 0.99),
  server_load: Math.round((100 * spent("server")) / spent("wall")),
  generator_load: Math.round((100 * spent("generator")) / spent("wall")),
  memory_mb: memoryBytes(pids) / 1e6,
  ...protocol.remarks?.(),
});
