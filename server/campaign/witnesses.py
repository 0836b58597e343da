"""The nonces that players add to the GM's rolls.

A player first promises a nonce by sending its hash. An intent calls on some promises, and their
players then have a short time to reveal the nonces.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping

from attrs import frozen
from twisted.internet.defer import Deferred

from tablee.events.dice import Witness, hash_nonce
from tablee.server.runtime.reactor import Reactor, cancel

from .roll_call import CallReport, RollCall

PATIENCE = 2.0
"""Seconds that a roll waits for nonces."""
_REMEMBERED_CALLS = 8


@frozen
class WitnessReport:
    """What one server tells the others of the witnesses who are connected to it."""

    seq: int
    """The end of the log, as that server knew it."""
    promises: tuple[Witness, ...]
    called: tuple[bytes, ...]
    nonces: tuple[bytes, ...]
    signed: tuple[Witness, ...] = ()
    """Those of the nonces that came with a signature."""
    roll_call: CallReport = CallReport()
    last_call: int = 0
    """That server uses no promise from a report whose `seq` is before this."""

    def commitments(self) -> set[bytes]:
        return {*self.called, *(each.commitment for each in self.promises)}


class Witnesses:
    def __init__(self, reactor: Reactor, seq: int, on_change: Callable[[], None]) -> None:
        self._reactor = reactor
        self._on_change = on_change
        self._promises: dict[object, Witness] = {}
        self._called: dict[object, bytes] = {}
        self._awaited: set[bytes] = set()
        self._nonces: dict[bytes, Witness] = {}
        self._waiting: Deferred[dict[bytes, Witness]] | None = None
        self._remote: Mapping[str, WitnessReport] = {}
        self._roll_call = RollCall(reactor, self._drop, on_change)
        self.roll_call = self._roll_call.call
        self.last_call = seq
        self._spent: deque[frozenset[bytes]] = deque(maxlen=_REMEMBERED_CALLS)

    def promise(
        self,
        connection: object,
        seat: str,
        commitment: bytes,
        call: Callable[[], None] | None = None,
    ) -> None:
        """`call` asks that connection to promise again, if its client knows how."""
        self._promises.pop(connection, None)
        self._promises[connection] = Witness(seat, commitment)
        self._on_change()
        if call:
            self._roll_call.spoke(connection, call)

    def promised(self) -> list[Witness]:
        """The promises that an intent may call on: each seat's latest, as its device is awake."""
        # Leave out promises whose nonce may be public. A server that has not seen the last intent
        # may still list one, and so may a client that reconnects before it has read that intent.
        report = (each for each in self._remote.values() if each.seq >= self.last_call)
        heard = (*(one for each in report for one in each.promises), *self._promises.values())
        fresh = (each for each in heard if not any(each.commitment in ids for ids in self._spent))
        return list({each.seat: each for each in fresh}.values())

    def call(self, seq: int, called: Iterable[Witness]) -> None:
        """Start awaiting the promises that a logged intent names. They cannot be used again."""
        self.give_up()
        self.last_call = seq
        self._awaited, self._nonces = {each.commitment for each in called}, {}
        self._spent.append(frozenset(self._awaited))
        self._called = {
            connection: self._promises.pop(connection).commitment
            for connection, each in list(self._promises.items())
            if each.commitment in self._awaited
        }
        self.hear(self._remote)

    def collect(self, *, await_absent: bool) -> Deferred[dict[bytes, Witness]]:
        """The shares by commitment, once all are in or `PATIENCE` has passed.

        `await_absent` also waits for witnesses who are not connected, as after a restart.
        """
        self._timer = self._reactor.callLater(PATIENCE, self.give_up)
        waiting = self._waiting = Deferred()
        self._stop_awaiting(set() if await_absent else self._awaited)
        return waiting

    def reveal(self, share: Witness) -> None:
        if self._take(share):
            self._on_change()
            self._stop_awaiting(set())

    def leave(self, connection: object) -> None:
        self._promises.pop(connection, None)
        commitment = self._called.pop(connection, None)
        self._roll_call.forget(connection)
        self._on_change()
        if commitment in self._awaited:
            self._stop_awaiting({commitment})

    def close(self) -> None:
        self._roll_call.close()
        self.give_up()

    def give_up(self) -> None:
        waiting, self._waiting, self._awaited = self._waiting, None, set()
        if waiting is not None:
            cancel(self._timer)
            waiting.callback(self._nonces)

    def report(self, seq: int) -> WitnessReport:
        promises, called = tuple(self._promises.values()), tuple(self._called.values())
        shares = self._nonces.values()
        nonces = tuple(each.nonce for each in shares if each.nonce)
        signed = tuple(each for each in shares if each.key)
        calls = self._roll_call.report()
        return WitnessReport(seq, promises, called, nonces, signed, calls, self.last_call)

    def hear(self, remote: Mapping[str, WitnessReport]) -> None:
        """Take other servers' reports. A dead server's witnesses may reconnect: await them."""
        before, self._remote = self._remote, remote
        if self._awaited:
            for report in remote.values():
                unsigned = (Witness("", hash_nonce(each), each) for each in report.nonces)
                for share in (*report.signed, *unsigned):
                    self._take(share)
            staying = before.keys() & remote.keys()
            self._stop_awaiting({each for node in staying for each in before[node].commitments()})

    def hear_calls(self, node: str) -> None:
        """Follow the roll calls in those reports. `node` is this server's name."""
        self._roll_call.hear(node, {name: each.roll_call for name, each in self._remote.items()})

    def _drop(self, connection: object) -> None:
        self._promises.pop(connection, None)
        self._on_change()

    def _take(self, share: Witness) -> bool:
        if is_awaited := share.commitment in self._awaited:
            self._nonces[share.commitment] = share
            self._awaited.discard(share.commitment)
        return is_awaited

    def _stop_awaiting(self, commitments: set[bytes]) -> None:
        """Stop awaiting those that no connection holds. The wait ends once none is awaited."""
        # Check every connection: a device that has reconnected made the same promise twice.
        held = set(self._called.values()).union(
            *map(WitnessReport.commitments, self._remote.values())
        )
        self._awaited -= commitments - held
        if not self._awaited:
            self.give_up()
