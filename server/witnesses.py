"""Players' promises to add to the GM's next roll, and the short wait for them to be kept."""

from collections.abc import Iterable

from twisted.internet.defer import Deferred

from ..events.dice import Witness, hash_nonce
from .reactor import Reactor, cancel

PATIENCE = 2.0


class Witnesses:
    def __init__(self, reactor: Reactor) -> None:
        self._reactor = reactor
        self._promises: dict[object, Witness] = {}
        self._called: dict[object, bytes] = {}
        self._awaited: set[bytes] = set()
        self._nonces: dict[bytes, bytes] = {}
        self._waiting: Deferred[dict[bytes, bytes]] | None = None

    def promise(self, connection: object, seat: str, commitment: bytes) -> None:
        self._promises.pop(connection, None)
        self._promises[connection] = Witness(seat, commitment)

    def promised(self) -> list[Witness]:
        """One for each seat: its latest, which comes from the device most likely to be awake."""
        return list({each.seat: each for each in self._promises.values()}.values())

    def collect(
        self, called: Iterable[Witness], *, await_absent: bool
    ) -> Deferred[dict[bytes, bytes]]:
        """Their nonces by commitment, once all are in or patience has run out.

        After a restart nobody is connected yet, so the absent are given time to come back.
        """
        self._awaited, self._nonces = {each.commitment for each in called}, {}
        self._called = {
            connection: self._promises.pop(connection).commitment
            for connection, each in list(self._promises.items())
            if each.commitment in self._awaited
        }
        self._timer = self._reactor.callLater(PATIENCE, self.give_up)
        waiting = self._waiting = Deferred()
        if not await_absent:
            for commitment in self._awaited - set(self._called.values()):
                self._stop_awaiting(commitment)
        return waiting

    def reveal(self, nonce: bytes) -> None:
        if (commitment := hash_nonce(nonce)) in self._awaited:
            self._nonces[commitment] = nonce
            self._stop_awaiting(commitment)

    def leave(self, connection: object) -> None:
        self._promises.pop(connection, None)
        commitment = self._called.pop(connection, None)
        # A device that has reconnected made the same promise on both of its sockets.
        if commitment and commitment not in self._called.values():
            self._stop_awaiting(commitment)

    def give_up(self) -> None:
        waiting, self._waiting, self._awaited = self._waiting, None, set()
        if waiting is not None:
            cancel(self._timer)
            waiting.callback(self._nonces)

    def _stop_awaiting(self, commitment: bytes) -> None:
        self._awaited.discard(commitment)
        if not self._awaited:
            self.give_up()
