"""HTTP and WebSocket written out by hand, so that a test chooses every byte that it sends and
sees every byte that it gets. None of the product's client is used."""

import json
import os
import socket
import struct
from dataclasses import dataclass
from itertools import count
from select import select

import msgpack
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.protocol import Protocol

from support.waiting import soon
from tablee.events.dice import hash_nonce

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
_ids = count()


class Wire(Protocol):
    def __init__(self):
        self.received = bytearray()
        self.lost = False
        self._waiting = []

    async def open(self, port):
        await connectProtocol(TCP4ClientEndpoint(reactor, "127.0.0.1", port), self)
        self.transport.setTcpNoDelay(True)
        return self

    def dataReceived(self, data):
        self.received += data
        self.parse()
        self._wake()

    def connectionLost(self, reason):
        self.lost = True
        self._wake()

    def parse(self):
        pass

    async def until(self, condition):
        while not (found := condition()):
            assert not self.lost, f"the server hung up after {bytes(self.received[-300:])}"
            self._waiting.append(Deferred())
            await soon(self._waiting[-1])
        return found

    def stall(self):
        """Stop reading, as a phone does in a tunnel."""
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
        self.transport.pauseProducing()

    @staticmethod
    def is_backed_up(server_side):
        """Whether the system will take no more from the server's end of a stalled connection."""
        handle = server_side.getHandle()
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)
        return server_side.producerPaused and not select([], [handle], [], 0)[1]

    async def close(self):
        if not self.lost:
            self.transport.abortConnection()
            await self.until(lambda: self.lost)

    def _wake(self):
        waiting, self._waiting = self._waiting, []
        for each in waiting:
            each.callback(None)


@dataclass
class Response:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.json["code"]


def request_bytes(method, path, body=b"", bearer=None, **headers):
    """HTTP/1.0, whose answer is never chunked and ends with the connection."""
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"host": "tablee.test", "content_length": len(body), **headers}
    if bearer:
        headers["authorization"] = f"Bearer {bearer}"
    return f"{method} {path} HTTP/1.0\r\n{_lines(headers)}\r\n".encode() + body


def _lines(headers):
    return "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())


async def exchange(port, request):
    wire = await Wire().open(port)
    wire.transport.write(request)
    return await response_on(wire)


async def response_on(wire):
    await wire.until(lambda: wire.lost)
    head, _, body = bytes(wire.received).partition(b"\r\n\r\n")
    status, *lines = head.decode().split("\r\n")
    headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
    return Response(int(status.split()[1]), headers, body)


def body_of(event):
    return msgpack.unpackb(event["body"]) if "body" in event else None


class RawSocket(Wire):
    def __init__(self):
        super().__init__()
        self.handshake = None
        self.messages = []
        self.events = []
        self.view = {}
        self.answers = {}
        self.close_code = None
        self._parsed = 0

    async def upgrade(self, port, subprotocol="tablee.v1", language="fr", **headers):
        await self.open(port)
        self.transport.write(
            f"GET /ws HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAccept-Language: {language}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Sec-WebSocket-Protocol: {subprotocol}\r\n{_lines(headers)}\r\n".encode()
        )
        await self.until(lambda: self.handshake)
        return self

    def send_frame(self, payload, opcode=BINARY, final=True):
        size = len(payload)
        if size < 126:
            length = struct.pack(">B", 0x80 | size)
        else:
            length = struct.pack(">BH", 0xFE, size) if size < 2**16 else b"\xff" + size.to_bytes(8)
        # A mask of zeros leaves the payload as it is.
        self.transport.write(bytes([final << 7 | opcode]) + length + bytes(4) + payload)

    def send(self, t, **fields):
        self.send_frame(msgpack.packb({"t": t, **fields}))

    def start(self, command, args=None, id=None, **fields):
        """Send a command without waiting. Returns its id."""
        id = id or f"id-{next(_ids)}"
        self.answers.pop(id, None)
        self.send("do", id=id, command=command, args=args or {}, **fields)
        return id

    async def answer(self, id):
        return await self.until(lambda: self.answers.get(id))

    async def do(self, command, args=None, **fields):
        """The body of the last event of a command that must be accepted."""
        answer = await self.answer(self.start(command, args, **fields))
        assert answer["t"] == "done", answer
        return body_of(self.event(answer["seq"]))

    async def refusal(self, command, args=None, **fields):
        answer = await self.answer(self.start(command, args, **fields))
        assert answer["t"] == "refused", answer
        return answer

    async def flood(self, messages):
        """Say that many things of 40 kB each."""
        for id in [self.start("say", {"text": "🐉" * 10_000}) for _ in range(messages)]:
            assert (await self.answer(id))["t"] == "done"

    async def promise(self, share=None):
        """Become a witness of the GM's next roll. Returns the share to reveal."""
        share = share or os.urandom(32)
        self.send("witness", commitment=hash_nonce(share))
        await self.sync()
        return share

    async def called(self, share):
        await self.until(lambda: hash_nonce(share) in self.events[-1].get("mark", b""))

    async def sync(self):
        """Once this returns, the server has read all we sent, and we have all it had for us."""
        pongs = len(self.all("pong"))
        self.send("ping")
        await self.until(lambda: len(self.all("pong")) > pongs)

    async def dismissal(self):
        """The close code, and the code of the refusal that came with it."""
        await self.until(lambda: self.lost)
        return self.close_code, self.answers.get(None, {}).get("code")

    def all(self, kind):
        return [message for message in self.messages if message["t"] == kind]

    @property
    def welcome(self):
        return self.messages[0]

    @property
    def seqs(self):
        return [event["seq"] for event in self.events]

    def event(self, seq):
        return self.events[seq - self.events[0]["seq"]]

    def bodies(self, kind):
        return [body for body in map(body_of, self.events) if body and body["type"] == kind]

    def offer(self, command):
        (offer,) = [each for each in self.view["offers"] if each["command"] == command]
        return offer

    def parse(self):
        if self.handshake is None:
            head, blank_line, _ = self.received.partition(b"\r\n\r\n")
            if not blank_line:
                return
            self.handshake, self._parsed = head.decode(), len(head) + 4
        while " 101 " in self.handshake and (frame := self._next_frame()):
            opcode, payload = frame
            if opcode == BINARY:
                self._take(msgpack.unpackb(payload))
            elif opcode == PING:
                self.send_frame(payload, PONG)
            elif opcode == CLOSE:
                self.close_code = int.from_bytes(payload[:2])
                self.send_frame(payload[:2], CLOSE)

    def _next_frame(self):
        header = self.received[self._parsed : self._parsed + 10]
        if len(header) < 2:
            return None
        extra = {126: 2, 127: 8}.get(header[1], 0)
        start = self._parsed + 2 + extra
        end = start + (int.from_bytes(header[2 : 2 + extra]) if extra else header[1])
        if len(self.received) < end:
            return None
        self._parsed = end
        return header[0] & 0x0F, bytes(self.received[start:end])

    def _take(self, message):
        self.messages.append(message)
        if message["t"] == "events":
            self.events += message["events"]
        elif message["t"] == "view":
            self.view |= message["sections"]
        elif message["t"] in ("done", "refused"):
            self.answers[message["id"]] = message
