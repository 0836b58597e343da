"""A blocking client, which reads only when told to and so takes no CPU while the server works."""

import json
import os
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection

import msgpack
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, BytesMessage, Ping, Request

from tablee.clients.shared.changes import ReceivedSections
from tablee.events.dice import Signed
from tablee.events.requests import hash_asked, hash_request, request_bytes, roster_digest
from tablee.events.table import Enrolled

from .case import Unable
from .servers import ADMIN_KEY, HOST

_PATIENCE = 60


def found(server, game, *, luck=False, seats=6):
    """A new campaign's tokens, the GM's first."""
    gm = _post(server, "campaigns", {"name": "Banc d’essai", "game": game, "luck": luck})
    names = (f"Joueuse {number}" for number in range(1, seats))
    players = [_post(server, "join", {"invite": gm["invite"], "name": name}) for name in names]
    return [each["token"] for each in (gm, *players)]


def fetch(server, method, path, token, body=None):
    """The status of an answer, which is read and dropped."""
    with closing(HTTPConnection(HOST, server.port, timeout=_PATIENCE)) as connection:
        connection.request(method, f"/api/{path}", body, {"authorization": f"Bearer {token}"})
        reply = connection.getresponse()
        while reply.read(2**16):
            pass
        return reply.status


def _post(server, route, body):
    headers = {"authorization": f"Bearer {ADMIN_KEY}"} if route == "campaigns" else {}
    with closing(HTTPConnection(HOST, server.port, timeout=_PATIENCE)) as connection:
        connection.request("POST", f"/api/{route}", json.dumps(body), headers)
        reply = connection.getresponse()
        if reply.status != 200:
            raise Unable(f"{route}: {reply.read().decode()}")
        return json.load(reply)


class Seat:
    """Connects, and waits for its first view. Its rolls name their commitment and stakes."""

    changes = True
    """Whether it asks for views as changes, as the page and the Python client do."""

    def __init__(self, server, token):
        self.view, self._sections = {}, ReceivedSections()
        self.seq = 0
        self._welcome = self._commitment = self._answer = None
        self._parts = []
        self._is_open = False
        self._socket = socket.create_connection((HOST, server.port), _PATIENCE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._wire = WSConnection(ConnectionType.CLIENT)
        self._write(Request(HOST, "/ws", subprotocols=["tablee.v1"]))
        self.until(lambda: self._is_open)
        self._send(t="hello", token=token, changes=self.changes)
        self.until(lambda: self.view)

    @property
    def offers(self):
        return self.view["offers"]

    def prepare(self, command, args, offer):
        """Sends what must come before a command: nothing, for a seat with no key."""

    def start(self, command, args, offer=None):
        """Sends it, and does not wait."""
        dice = {}
        if offer and "stakes_hash" in offer:
            stakes = offer["stakes_hash"]
            dice = {"nonce": os.urandom(32), "commitment": self._commitment, "stakes": stakes}
        self._answer = None
        self._send(t="do", id=os.urandom(12).hex(), command=command, args=args, **dice)

    def answer(self):
        """The last command's `done` or `refused`."""
        self.until(lambda: self._answer)
        return self._answer

    def do(self, command, **args):
        self.start(command, args)
        if self.answer()["t"] != "done":
            raise Unable(f"{command}: {self._answer}")

    def catch_up(self):
        """Reads every event so far, and the latest view."""
        self._answer = None
        self._send(t="ping")
        self.answer()

    def send_bytes(self, data):
        self._socket.sendall(data)

    def until(self, condition):
        while not condition():
            self._read()

    def read_what_came(self):
        self._socket.setblocking(False)
        with suppress(BlockingIOError):
            while True:
                self._read()
        self._socket.settimeout(_PATIENCE)

    def close(self):
        self._socket.close()

    def _send(self, **message):
        self._write(BytesMessage(msgpack.packb(message)))

    def _write(self, event):
        self._socket.sendall(self._wire.send(event))

    def _read(self):
        self._wire.receive_data(self._socket.recv(2**16) or None)
        for event in self._wire.events():
            if isinstance(event, BytesMessage):
                self._parts.append(event.data)
                if event.message_finished:
                    parts, self._parts = self._parts, []
                    self._take(msgpack.unpackb(b"".join(parts)))
            elif isinstance(event, Ping):
                self._write(event.response())
            elif isinstance(event, AcceptConnection):
                self._is_open = True
            else:
                raise Unable(f"the server hung up: {self._answer or event}")

    def _take(self, message):
        match message["t"]:
            case "welcome":
                self._welcome, self._commitment = message, message["commitment"]
            case "events":
                self.seq, self._head = message["events"][-1]["seq"], message["events"][-1]["head"]
                for event in message["events"]:
                    if "mark" in event and event["seq"] > self._welcome["head"]:
                        self._follow(msgpack.unpackb(event["mark"]))
            case "view":
                self.view |= self._sections.take(message)
            case "done" | "refused" | "rehearsed" | "pong":
                self._answer = message

    def _follow(self, mark):
        if mark["lane"] == self._welcome["lane"]:
            self._commitment = mark.get("next", self._commitment)


class SigningSeat(Seat):
    """Its hashes are right, and its signatures random: the server stores them and checks none."""

    roster = b""
    """The digest of its table's keys."""

    def enrol(self, roster):
        """Returns the roster's digest with its own key."""
        self._key, self._answer = os.urandom(32), None
        self._send(t="enrol", id="key", key=self._key)
        seat = self._welcome["seat"], self._welcome["role"]
        return roster_digest(roster, Enrolled(self.answer()["seq"], *seat, self._key))

    def prepare(self, command, args, offer):
        if stakes := offer.get("stakes_hash"):
            self._answer = None
            self._send(t="rehearse", id="r", command=command, args=args, stakes=stakes)

    def start(self, command, args, offer=None):
        if "stakes_hash" not in (offer or ()):
            super().start(command, args)
            return
        rehearsed, nonce = self.answer(), os.urandom(32)
        if rehearsed["t"] == "refused":
            return
        request = request_bytes(command, rehearsed["args"], offer["stakes_hash"], os.urandom(16))
        asked = hash_asked(nonce, hash_request(request), rehearsed["plan"])
        signed = Signed(self._key, self.seq, self._head, self.roster, asked, False, os.urandom(64))
        dice = {"nonce": nonce, "commitment": self._commitment, "plan": rehearsed["plan"]}
        self._answer = None
        self._send(
            t="do", id=os.urandom(12).hex(), request=request, signed=signed.to_plain(), **dice
        )
