"""Who is connected to a campaign: its listeners on this server, and the seats on others."""

from collections.abc import Collection
from typing import Protocol

from twisted.internet.interfaces import IDelayedCall

from tablee.events.serialize import pack
from tablee.games import Refusal
from tablee.projections.table import Seat
from tablee.server.runtime.reactor import Reactor, cancel

from .broadcast import Commit


class Listener(Protocol):
    """One connection to a campaign. `websocket/feed.py` has the real one."""

    seat: Seat
    lane: str
    language: str

    @property
    def needs_pulses(self) -> bool:
        """Whether its client would take three missed pulses for a frozen server."""

    def committed(self, commit: Commit) -> None: ...

    def wake(self) -> None:
        """The presence or the receipt has changed."""

    def pulse(self) -> None:
        """Tell the client that this server still reaches its shared store."""

    def point(self, message: bytes) -> None:
        """Send a ping, a drag or a ruler, or drop it."""

    def dismiss(self, refusal: Refusal | None) -> None:
        """Close the connection. Without a refusal, the client is to connect again."""


class Presence:
    def __init__(self, reactor: Reactor) -> None:
        self._reactor = reactor
        self._telling: IDelayedCall | None = None
        self.listeners: tuple[Listener, ...] = ()
        self.seats: list[str] = []
        """The seats connected to any server, sorted. `message` tells clients of them."""
        self.message = pack({"t": "presence", "seats": []})
        self.looking: frozenset[str] = frozenset()
        """The seats whose page, on any server, says that someone is looking at it."""
        self._lookers: tuple[Listener, ...] = ()
        self._remote_seats: Collection[str] = ()
        self._remote_looking: Collection[str] = ()
        self._is_leader = True

    @property
    def plays_bots(self) -> bool:
        """Bots play only while someone is connected, and on one server alone."""
        return bool(self.listeners) and self._is_leader

    def local_seats(self) -> set[str]:
        return {listener.seat.id for listener in self.listeners}

    def local_looking(self) -> set[str]:
        return {listener.seat.id for listener in self._lookers}

    def set_looking(self, listener: Listener, is_looking: bool) -> None:
        others = tuple(each for each in self._lookers if each is not listener)
        self._lookers = (*others, listener) if is_looking and listener in self.listeners else others
        self._update()

    def add(self, listener: Listener) -> None:
        self.listeners += (listener,)
        self._update()

    def remove(self, listener: Listener) -> None:
        self.listeners = tuple(each for each in self.listeners if each is not listener)
        self.set_looking(listener, False)

    def set_remote(
        self, seats: Collection[str], looking: Collection[str], *, is_leader: bool
    ) -> None:
        """Take the seats on other servers. The leader has a lower id than any of those servers."""
        self._remote_seats, self._remote_looking, self._is_leader = seats, looking, is_leader
        self._update()

    def wake(self) -> None:
        cancel(self._telling)
        self._telling = None
        for listener in self.listeners:
            listener.wake()

    def dismiss(self, refusal: Refusal | None, seat: str | None = None) -> None:
        """Close one seat's connections, or by default all."""
        for listener in self.listeners:
            if seat in (None, listener.seat.id):
                listener.dismiss(refusal)

    def _update(self) -> None:
        self.looking = frozenset(self.local_looking().union(self._remote_looking))
        seats = sorted(self.local_seats().union(self._remote_seats))
        if seats != self.seats:
            self.seats, self.message = seats, pack({"t": "presence", "seats": seats})
            # On the next turn, so that seats that come or go together make one message.
            if self.listeners and self._telling is None:
                self._telling = self._reactor.callLater(0, self.wake)
        if not self.listeners:
            cancel(self._telling)
            self._telling = None
