"""A browser's connection as a test can watch and cut it, and a quick way to fill a log."""

import msgpack

_CHATTER = """async ([token, count, text]) => {
    const { decode, encode } = await import("./vendor/msgpack.js");
    const socket = new WebSocket(`ws://${location.host}/ws`, "tablee.v1");
    socket.binaryType = "arraybuffer";
    const send = (message) => socket.send(encode(message));
    socket.onopen = () => send({ t: "hello", token });
    await new Promise((resolve, reject) => {
        socket.onmessage = ({ data }) => {
            const { t, message } = decode(new Uint8Array(data));
            if (t === "refused") reject(new Error(message));
            if (t !== "welcome" && t !== "done") return;
            if (!count--) return resolve();
            send({ t: "do", id: `${Math.random()}`, command: "say", args: { text } });
        };
    });
    socket.close();
}"""


class Wire:
    """Stands between a person's page and the server, from her next page load."""

    def __init__(self, person):
        self.sent, self.received = [], []
        self.carries_up = self.carries_down = True
        self.alter = lambda message: message
        self._generation = 0
        person.page.route_web_socket("**/ws", self._connect)

    def cut(self):
        """Silently, as when a phone sleeps: the sockets of now never carry anything again."""
        self._generation += 1
        self.carries_up = self.carries_down = False

    def mend(self):
        self._generation += 1
        self.carries_up = self.carries_down = True

    def events_received(self):
        return sum(len(each["events"]) for each in self.received if each["t"] == "events")

    def _connect(self, page):
        server, generation = page.connect_to_server(), self._generation

        def up(frame):
            if self.carries_up and generation == self._generation:
                self.sent.append(msgpack.unpackb(frame))
                server.send(msgpack.packb(self.alter(self.sent[-1])))

        def down(frame):
            if self.carries_down and generation == self._generation:
                self.received.append(msgpack.unpackb(frame))
                page.send(frame)

        page.on_message(up)
        server.on_message(down)


def wake(person):
    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def token_of(person):
    link = person.panel("table").get_by_label("Mon lien, pour un autre appareil").first
    return link.input_value().split("token=")[1]


def chatter(person, events):
    """Adds about that many events, eleven to a command, through a socket of its own."""
    person.page.evaluate(_CHATTER, [token_of(person), events // 11, "[[1d6]]" * 10])
