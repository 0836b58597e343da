"""Players' promises to add to the GM's next roll, and the short wait for them to be kept."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping

from attrs import frozen
from twisted.internet.defer import Deferred

from tablee.events.dice import Witness, hash_nonce
from tablee.server.runtime.reactor import Reactor, cancel

PATIENCE = 2.0
_REMEMBERED_CALLS = 8


@frozen
class Testimony:
    """What one server tells the others of the witnesses who are connected to it."""

    seq: int
    """The end of the log, as that server knew it."""
    promises: tuple[Witness, ...]
    called: tuple[bytes, ...]
    nonces: tuple[bytes, ...]

    def commitments(self) -> set[bytes]:
        return {*self.called, *(each.commitment for each in self.promises)}


class Witnesses:
    def __init__(self, reactor: Reactor, seq: int, on_change: Callable[[], None]) -> None:
        self._reactor = reactor
        self._on_change = on_change
        self._promises: dict[object, Witness] = {}
        self._called: dict[object, bytes] = {}
        self._awaited: set[bytes] = set()
        self._nonces: dict[bytes, bytes] = {}
        self._waiting: Deferred[dict[bytes, bytes]] | None = None
        self._elsewhere: Mapping[str, Testimony] = {}
        self._last_call = seq
        self._spent: deque[frozenset[bytes]] = deque(maxlen=_REMEMBERED_CALLS)

    def promise(self, connection: object, seat: str, commitment: bytes) -> None:
        self._promises.pop(connection, None)
        self._promises[connection] = Witness(seat, commitment)
        self._on_change()

    def promised(self) -> list[Witness]:
        """One for each seat: its latest, which comes from the device most likely to be awake."""
        # A server that has not seen the last intent may list a promise whose nonce is out, and a
        # client that comes back repeats its promise before it has read the intent that named it.
        told = (each for each in self._elsewhere.values() if each.seq >= self._last_call)
        heard = (*(one for each in told for one in each.promises), *self._promises.values())
        fresh = (each for each in heard if not any(each.commitment in ids for ids in self._spent))
        return list({each.seat: each for each in fresh}.values())

    def call(self, seq: int, called: Iterable[Witness]) -> None:
        """An intent has been logged: the promises that it names are spent."""
        self.give_up()
        self._last_call = seq
        self._awaited, self._nonces = {each.commitment for each in called}, {}
        self._spent.append(frozenset(self._awaited))
        self._called = {
            connection: self._promises.pop(connection).commitment
            for connection, each in list(self._promises.items())
            if each.commitment in self._awaited
        }
        self.hear(self._elsewhere)

    def collect(self, *, await_absent: bool) -> Deferred[dict[bytes, bytes]]:
        """The nonces by commitment, once all are in or patience has run out.

        After a restart nobody is connected yet, so the absent are given time to come back.
        """
        self._timer = self._reactor.callLater(PATIENCE, self.give_up)
        waiting = self._waiting = Deferred()
        self._excuse(set() if await_absent else self._awaited)
        return waiting

    def reveal(self, nonce: bytes) -> None:
        if self._take(nonce):
            self._on_change()
            self._excuse(set())

    def leave(self, connection: object) -> None:
        self._promises.pop(connection, None)
        commitment = self._called.pop(connection, None)
        self._on_change()
        if commitment in self._awaited:
            self._excuse({commitment})

    def give_up(self) -> None:
        waiting, self._waiting, self._awaited = self._waiting, None, set()
        if waiting is not None:
            cancel(self._timer)
            waiting.callback(self._nonces)

    def testimony(self, seq: int) -> Testimony:
        promises, called = tuple(self._promises.values()), tuple(self._called.values())
        return Testimony(seq, promises, called, tuple(self._nonces.values()))

    def hear(self, elsewhere: Mapping[str, Testimony]) -> None:
        """By server. The witnesses of one that has gone are not excused: they are on their way."""
        before, self._elsewhere = self._elsewhere, elsewhere
        if self._awaited:
            for told in elsewhere.values():
                for nonce in told.nonces:
                    self._take(nonce)
            staying = before.keys() & elsewhere.keys()
            self._excuse({each for node in staying for each in before[node].commitments()})

    def _take(self, nonce: bytes) -> bool:
        if is_awaited := (commitment := hash_nonce(nonce)) in self._awaited:
            self._nonces[commitment] = nonce
            self._awaited.discard(commitment)
        return is_awaited

    def _excuse(self, commitments: set[bytes]) -> None:
        """Stop waiting for those of them that no connection holds, and for good if none is left."""
        # A device that has reconnected made the same promise on both of its sockets.
        held = set(self._called.values()).union(
            *map(Testimony.commitments, self._elsewhere.values())
        )
        self._awaited -= commitments - held
        if not self._awaited:
            self.give_up()
