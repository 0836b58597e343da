// What a server's memory grows by when tables sit down and do nothing.
import { protocol } from "./protocols.mjs";
import { SEATS, finish, many, memoryBytes, settings, sleep } from "./tools.mjs";

const { tables, seconds, pids } = settings;
const FIRST = 2;
const open = (index) => protocol.table(index, () => {});

// The first tables make it load what it only loads once.
await many(FIRST, open);
await sleep(300);
const before = memoryBytes(pids);
await many(tables, (index) => open(FIRST + index));
await sleep(seconds * 1000);
const after = memoryBytes(pids);

finish({ kib: (after - before) / (tables * SEATS) / 1024, before_mb: before / 1e6, after_mb: after / 1e6 });
