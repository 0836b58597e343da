// node colyseus.mjs PORT [synced]. A room that keeps no state, and only broadcasts. With `synced`,
// a roll is first written to SQLite: those of one turn of the event loop share a commit and its sync.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { result } from "./result.mjs";

const [port, store] = process.argv.slice(2);
const die = () => Math.floor(6 * Math.random()) + 1;
const announce = (room, roll) => room.broadcast("r", roll);

async function syncingFirst(then) {
  const { DatabaseSync } = await import("node:sqlite");
  const file = new DatabaseSync("rolls.db");
  file.exec(`
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    CREATE TABLE rolls (room TEXT, seq INTEGER, roll TEXT, PRIMARY KEY (room, seq));
  `);
  const write = file.prepare("INSERT INTO rolls VALUES (?, ?, ?)");
  let unsynced = [];

  function sync() {
    const rolls = unsynced;
    unsynced = [];
    file.exec("BEGIN");
    rolls.forEach(([room, roll]) => write.run(room.roomId, roll.seq, JSON.stringify(roll)));
    file.exec("COMMIT");
    rolls.forEach(([room, roll]) => then(room, roll));
  }

  return (room, roll) => {
    if (!unsynced.length) setImmediate(sync);
    unsynced.push([room, roll]);
  };
}

const publish = store === "synced" ? await syncingFirst(announce) : announce;

class Table extends Room {
  rolls = 0;

  onCreate() {
    this.onMessage("roll", ({ sessionId }, { expr }) => {
      publish(this, result(++this.rolls, sessionId, expr, [die(), die()]));
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
server.define("table", Table);
await server.listen(Number(port), "127.0.0.1");
