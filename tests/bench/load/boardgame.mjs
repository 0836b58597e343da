// Clients of boardgame.io: socket.io's packets on a WebSocket, with no long polling first.
import { Socket } from "./socket.mjs";
import { SEATS, settings } from "./tools.mjs";

const ENTER = "40/dice,";
const EVENT = "42/dice,";
const event = (...parts) => EVENT + JSON.stringify(parts);

function sit(match, seat, onResult) {
  return new Promise((resolve) => {
    const socket = new Socket(settings.ports[0], "/socket.io/?EIO=4&transport=websocket", {
      message(bytes) {
        const start = bytes.latin1Slice(0, Math.min(bytes.length, 20));
        if (start.startsWith(`${EVENT}["update"`)) onResult();
        else if (start.startsWith("0")) socket.send(ENTER);
        else if (start.startsWith(ENTER)) socket.send(event("sync", match, `${seat}`, null, SEATS));
        else if (start === "2") socket.send("3");
        else if (start.startsWith(`${EVENT}["sync"`)) {
          const [, , { log }] = JSON.parse(bytes.toString("utf8", EVENT.length));
          socket.moves = log?.length;
          resolve(socket);
        }
      },
    });
  });
}

export async function table(index, onResult) {
  const match = `table-${index}`;
  const sockets = [];
  while (sockets.length < SEATS) sockets.push(await sit(match, sockets.length, onResult));
  let state = 0;
  return (seat) => {
    const move = { type: "MAKE_MOVE", payload: { type: "roll", args: ["2d6"], playerID: `${seat}` } };
    sockets[seat].send(event("update", move, state++, match, `${seat}`));
  };
}

export const join = (match) => sit(match, 0, () => {});
