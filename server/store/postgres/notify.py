"""Receiving the notifications that servers send each other through NOTIFY."""

import socket
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from queue import SimpleQueue
from selectors import EVENT_READ, DefaultSelector
from threading import Event, Thread

import psycopg
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from tablee.server.runtime.reactor import Reactor
from tablee.server.store import StoreError

from .database import SERVING_LOCK, Connection, Primary, connect, describe

_RETRY_SECONDS = 0.25
_LOOK_SECONDS = 1.0

_log = Logger()


def sql_name(schema: str, channel: str) -> str:
    """A safe identifier. PostgreSQL's channels are common to all the schemas of a database."""
    return "tablee_" + sha256(f"{schema} {channel}".encode()).hexdigest()[:32]


class Listener:
    """A thread with a connection of its own, which runs LISTEN and reconnects by itself."""

    def __init__(
        self,
        reactor: Reactor,
        primary: Primary,
        schema: str,
        hear: Callable[[bytes], None],
        listening: Callable[[list[str]], None],
    ) -> None:
        self._reactor = reactor
        self._primary = primary
        self._schema = schema
        self._hear = hear
        self._listening = listening
        self._asked: SimpleQueue[tuple[str, bool]] = SimpleQueue()
        self._channels: set[str] = set()
        self._is_up = False
        self._stopping = Event()
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_writer.setblocking(False)
        self._stopped: Deferred[None] = Deferred()
        self.ready: Deferred[None] = Deferred()
        Thread(target=self._run, name="tablee-listen", daemon=True).start()

    def subscribe(self, channel: str, *, on: bool) -> None:
        self._asked.put((channel, on))
        # If the socket is full, the thread has been woken already.
        with suppress(OSError):
            self._wake_writer.send(b".")

    def stop(self) -> Deferred[None]:
        self._stopping.set()
        self._wake_writer.close()
        return self._stopped

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                generation = self._primary.generation
                with connect(self._primary.address) as db:
                    self._listen(db, generation)
            except (psycopg.Error, OSError) as error:
                self._reactor.callFromThread(self._lost, describe(error))
            self._stopping.wait(_RETRY_SECONDS)
        self._wake_reader.close()
        self._reactor.callFromThread(self._stopped.callback, None)

    def _listen(self, db: Connection, generation: int) -> None:
        db.execute(f"SELECT pg_advisory_lock_shared({SERVING_LOCK})")
        self._reactor.callFromThread(self._deliver, [], [])
        # psycopg gives this handler what arrives during a statement.
        payloads: list[str | bytes] = []
        db.add_notify_handler(lambda each: payloads.append(each.payload))
        changes = dict.fromkeys(self._channels, True)
        with DefaultSelector() as selector:
            selector.register(db.fileno(), EVENT_READ)
            selector.register(self._wake_reader, EVENT_READ)
            while generation == self._primary.generation and not self._stopping.is_set():
                changes.update(self._asked.get() for _ in range(self._asked.qsize()))
                begun, changes = self._change(db, changes), {}
                db.pgconn.consume_input()
                payloads += [each.extra for each in iter(db.pgconn.notifies, None)]
                if payloads or begun:
                    self._reactor.callFromThread(self._deliver, payloads, begun)
                    payloads = []
                if any(k.fileobj is self._wake_reader for k, _ in selector.select(_LOOK_SECONDS)):
                    self._wake_reader.recv(4096)
        # Unlock now, since a closed connection keeps its locks until its backend notices.
        db.execute("SELECT pg_advisory_unlock_all()")

    def _change(self, db: Connection, changes: dict[str, bool]) -> list[str]:
        """Start or stop listening on each channel. Returns the former."""
        statements = []
        for channel, on in changes.items():
            (self._channels.add if on else self._channels.discard)(channel)
            statements.append(f"{'LISTEN' if on else 'UNLISTEN'} {sql_name(self._schema, channel)}")
        if statements:
            db.execute(";".join(statements), prepare=False)
        return [channel for channel, on in changes.items() if on]

    def _lost(self, cause: str) -> None:
        """Fail `ready`, unless it has fired. A later outage is logged once, and play goes on."""
        if not self.ready.called:
            self.ready.errback(StoreError(f"cannot listen to the PostgreSQL store: {cause}"))
        elif self._is_up:
            _log.warn("Cannot LISTEN, so other servers' events come late: {cause}", cause=cause)
        self._is_up = False

    def _deliver(self, payloads: list[str | bytes], begun: list[str]) -> None:
        was_up, self._is_up = self._is_up, True
        if not self.ready.called:
            self.ready.callback(None)
        elif not was_up:
            _log.info("LISTEN works again")
        for text in payloads:
            try:
                payload = b64decode(text)
            except ValueError:
                continue
            self._hear(payload)
        self._listening(begun)
