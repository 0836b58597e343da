// node colyseus.mjs PORT. A room that keeps no state and stores nothing: it only broadcasts.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { result } from "./result.mjs";

const die = () => Math.floor(6 * Math.random()) + 1;

class Table extends Room {
  rolls = 0;

  onCreate() {
    this.onMessage("roll", ({ sessionId }, { expr }) => {
      this.broadcast("r", result(++this.rolls, sessionId, expr, [die(), die()]));
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
server.define("table", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1");
