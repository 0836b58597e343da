// Clients of a Colyseus room: a seat is reserved over HTTP, then taken on a socket.
import { pack } from "msgpackr";
import { Socket } from "./socket.mjs";
import { SEATS, post, settings } from "./tools.mjs";

const JOIN_ROOM = 10;
const ROOM_DATA = 13;
const ROLL = Buffer.concat([Buffer.of(ROOM_DATA), pack("roll"), pack({ expr: "2d6" })]);
const [port] = settings.ports;

function sit({ processId, roomId, sessionId }, onResult) {
  return new Promise((resolve) => {
    const socket = new Socket(port, `/${processId}/${roomId}?sessionId=${sessionId}`, {
      message(bytes) {
        const code = bytes[0];
        if (code === ROOM_DATA) return onResult();
        if (code !== JOIN_ROOM) return;
        socket.send(Buffer.of(JOIN_ROOM));
        resolve(socket);
      },
    });
  });
}

export async function table(_index, onResult) {
  const first = await post(port, "/matchmake/create/table", {});
  const sockets = [await sit(first, onResult)];
  while (sockets.length < SEATS) {
    sockets.push(await sit(await post(port, `/matchmake/joinById/${first.roomId}`, {}), onResult));
  }
  return (seat) => sockets[seat].send(ROLL);
}
