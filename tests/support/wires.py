"""A browser's connection, as a test can watch and cut it, and commands given beside the page."""

import json
from pathlib import Path
from urllib.request import Request, urlopen

import msgpack

from support.marks import on_a_lan
from tablee.clients.shared.changes import ReceivedSections

MSGPACK = Path(__file__).parents[2] / "node_modules/@msgpack/msgpack/dist.umd/msgpack.min.js"
_ELSEWHERE = """async ([token, command, args, times, rolls]) => {
    const { decode, encode } = MessagePack;
    const socket = new WebSocket(`ws://${location.host}/ws?unwired`, "tablee.v1");
    socket.binaryType = "arraybuffer";
    const send = (message) => socket.send(encode(message, { ignoreUndefined: true }));
    const nonce = rolls ? crypto.getRandomValues(new Uint8Array(32)) : undefined;
    socket.onopen = () => send({ t: "hello", token });
    await new Promise((resolve, reject) => {
        socket.onmessage = ({ data }) => {
            const { t, message } = decode(new Uint8Array(data));
            if (t === "refused") reject(new Error(message));
            if (t !== "welcome" && t !== "done") return;
            if (!times--) return resolve();
            send({ t: "do", id: `${Math.random()}`, command, args, nonce });
        };
    });
    socket.close();
}"""


class Wire:
    """Stands between a person's page and the server, from her next page load. It passes
    sections on whole, so that a test can read and alter them."""

    def __init__(self, person):
        self.sent, self.received = [], []
        self.carries_up = self.carries_down = True
        self.alter = lambda received: received
        self._generation = 0
        person.page.route_web_socket("**/ws?campaign=*", self._connect)

    def cut(self):
        """Silently, as when a phone sleeps."""
        self.carries_up = self.carries_down = False

    def mend(self):
        """For new sockets: those of now never carry anything again."""
        self._generation += 1
        self.carries_up = self.carries_down = True

    def _connect(self, page):
        server, generation = page.connect_to_server(), self._generation
        sections, self.address = ReceivedSections(), page.url

        def up(frame):
            if self.carries_up and generation == self._generation:
                self.sent.append(msgpack.unpackb(frame))
                server.send(frame)

        def down(frame):
            if self.carries_down and generation == self._generation:
                message = msgpack.unpackb(frame)
                if message["t"] == "view":
                    message["sections"] = sections.take(message)
                    message.pop("changes", None)
                self.received.append(message)
                page.send(msgpack.packb(self.alter(self.received[-1])))

        page.on_message(up)
        server.on_message(down)


HOLD_SENDS = """() => {
    const [{ send }, held] = [WebSocket.prototype, []];
    WebSocket.prototype.send = function (data) { held.push([this, data.slice()]); };
    window.letGo = () => {
        WebSocket.prototype.send = send;
        for (const [socket, data] of held) socket.send(data);
    };
}"""
"""Keeps back what a page sends, until `letGo()`."""


def _post(server, path, body, **headers):
    with urlopen(Request(f"{server.url}/api/{path}", json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


def open_table(server, game, origin=None, **players):
    """Seats each person under her name, with no page for the GM. Returns the GM's token."""
    admin = f"Bearer {server.admin_key}"
    gm = _post(server, "campaigns", {"name": "Taverne", "game": game}, Authorization=admin)
    for name, person in players.items():
        person.token = _post(server, "join", {"invite": gm["invite"], "name": name})["token"]
        person.page.goto(f"{origin or on_a_lan(server.url)}/#token={person.token}")
        person.is_online()
    return gm["token"]


def elsewhere(person, token, command, times=1, nonce=False, **args):
    """Gives a command as that token's seat, on a socket that the person's page does not use."""
    person.page.evaluate(MSGPACK.read_text("utf-8"))
    person.page.evaluate(_ELSEWHERE, [token, command, args, times, nonce])


def seat_a_tarot_character(person):
    sheet = {"name": "Ysolde", "attributes": [{"name": "Force", "score": 2}], "skills": []}
    elsewhere(person, person.token, "tarot.make_character", seat="s2", **sheet)
