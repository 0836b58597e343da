// One client at a time joins each of `places`, after those of `warm`, which are not counted.
import { protocol } from "./protocols.mjs";
import { finish, quantile, settings, sleep } from "./tools.mjs";

async function visit(places) {
  const visits = [];
  for (const place of places) {
    const started = performance.now();
    const socket = await protocol.join(place);
    visits.push({ ms: performance.now() - started, kb: socket.bytes / 1000, moves: socket.moves });
    socket.drop();
    await sleep(20);
  }
  return visits;
}

await visit(settings.warm);
const visits = await visit(settings.places);
if (!visits.every((each) => each.moves >= settings.moves)) throw new Error("a campaign is shorter than it should be");
const middle = (figure) => quantile(visits.map((each) => each[figure]), 0.5);
finish({ ms: middle("ms"), kb: middle("kb") });
