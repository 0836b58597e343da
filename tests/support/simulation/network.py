"""Servers that can freeze and die, and the connections of clients to them."""

from concurrent.futures import Future

from twisted.internet.defer import Deferred, succeed

from support.simulation.store import Store
from tablee.events.serialize import pack, unpack
from tablee.server.cluster import node as cluster
from tablee.server.host.host import Host
from tablee.server.keys import Keys
from tablee.server.limits.admission import Admission
from tablee.server.limits.rates import Access
from tablee.server.services import Services
from tablee.server.websocket.session import Session


class Node:
    """It is its own host's reactor. Once dead it reaches nothing, and is left to wind down."""

    def __init__(self, world):
        self._world = world
        self.is_alive = True
        self._backlog = None
        self.wires = []
        store, keys = Store(world, self), Keys(bytes(32), bytes(32), None)
        self.admission = Admission(self, Access())
        services = Services(
            self,
            store,
            keys,
            world.entropy,
            world.library,
            None,
            self.admission,
            self.seconds,
            self,
        )
        node = cluster.Node(self, store, world.entropy(4).hex()) if world.is_shared else None
        self.host = Host(services, None, idle_seconds=2, node=node)
        if node:
            Deferred.fromCoroutine(node.start())

    def seconds(self):
        return self._world.clock.seconds()

    def callLater(self, delay, call, *args):  # noqa: N802
        return _Timer(self, self._world.clock, delay, lambda: call(*args))

    def submit(self, work):
        """As an executor, it does the work at once, and the reactor hears of it a little later."""
        future = Future()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        return future

    def callFromThread(self, call, *args):  # noqa: N802
        self.callLater(self._world.random.uniform(0, 0.01), call, *args)

    def run(self, call, *args):
        if self._backlog is None:
            call(*args)
        else:
            self._backlog.append((call, args))

    def freeze(self):
        self._backlog = self._backlog or []

    def thaw(self):
        backlog, self._backlog = self._backlog or [], None
        for call, args in backlog:
            call(*args)

    def kill(self):
        if not self.is_alive:
            return
        self.is_alive = False
        for wire in self.wires:
            wire.cut()
        self.thaw()
        Deferred.fromCoroutine(self.host.close())


class _Timer:
    """One that comes due during a freeze can still be cancelled."""

    def __init__(self, node, clock, delay, call):
        self._call = call
        self._due = clock.callLater(delay, node.run, self._fire)

    def active(self):
        return self._call is not None

    def cancel(self):
        self._call = None
        if self._due.active():
            self._due.cancel()

    def _fire(self):
        call, self._call = self._call, None
        if call:
            call()


class _Wire:
    """A socket: ordered both ways, and what is in flight when it is cut is lost."""

    def __init__(self, world, node, connection):
        self._node, self._connection = node, connection
        self._up, self._down = world.pipe(), world.pipe()
        self._is_open = True
        self._session = Session(node.host, node.admission, self, "127.0.0.1", "en")
        node.wires.append(self)

    def to_server(self, payload):
        self._up(lambda: self._is_open and self._node.run(self._session.receive, payload))

    def send(self, message):
        if self._is_open:
            self._down(lambda: self._is_open and self._connection.receive(message))

    def disconnect(self, *, reconnect):
        self._down(self.cut)

    def set_reading(self, reading):
        pass

    def cut(self):
        if self._is_open:
            self._is_open = False
            self._up(self._node.run, self._session.end)
            self._connection.lose()


class Connection:
    """Stands for the client's WebSocket, behind a balancer that picks any server."""

    def __init__(self, world, on_open, on_message, on_close):
        self._world = world
        self._on_open, self._on_message, self._on_close = on_open, on_message, on_close
        self._is_wanted = True
        self._heard_at = self._idle_pulse = 0
        self._awaited = set()
        self.wire = None
        self.received = bytearray()

    def start(self):
        node = self._world.random.choice(self._world.nodes)
        if self._is_wanted and not node.is_alive:
            self.lose()
        elif self._is_wanted:
            self.wire, self._heard_at = _Wire(self._world, node, self), node.seconds()
            self._idle_pulse, self._awaited = 0, set()
            if self._world.is_shared:
                self._watch(self.wire)
            self._on_open()

    def stop(self):
        self._is_wanted = False
        return succeed(None)

    def send(self, message):
        if self.wire:
            if "id" in message:
                self._heard_at = self._heard_at if self._awaited else self._world.clock.seconds()
                self._awaited.add(message["id"])
            self.wire.to_server(pack(message))

    def receive(self, payload):
        self.received += payload
        self._heard_at = self._world.clock.seconds()
        self._world.trace.update(payload)
        message = unpack(payload)
        self._idle_pulse = message.get("idle_pulse", self._idle_pulse)
        self._awaited.discard(message.get("id"))
        self._on_message(message)

    def lose(self):
        self.wire = None
        self._on_close()
        self._world.clock.callLater(self._world.random.uniform(0.01, 0.3), self.start)

    def _watch(self, wire):
        if wire is self.wire:
            patience = 3 + (0 if self._awaited else self._idle_pulse)
            if self._world.clock.seconds() - self._heard_at > patience:
                wire.cut()
            else:
                self._world.clock.callLater(0.5, self._watch, wire)
