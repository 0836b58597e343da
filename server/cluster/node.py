"""This server as one of several: it checks the store each second, and then pulses its clients.

Only those who wait for an answer are pulsed each time, so an idle table costs next to nothing.
"""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.server.campaign.presence import Listener
from tablee.server.runtime.reactor import Reactor, cancel, spawn
from tablee.server.store import SharedStore, StoreError

from .peers import Member, Peers

PULSE = 1.0
"""Seconds between two checks of the store."""
IDLE_PULSES = 10
"""Each campaign has its head checked, and all its clients pulsed, once in so many pulses."""
SILENCE = 3.0
"""Seconds without an answer after which a server, or the store, is taken to be down."""
_SLICE = 100

_log = Logger()


class Node:
    def __init__(self, reactor: Reactor, store: SharedStore, name: str) -> None:
        self.store = store
        self.name = name
        self.peers = Peers(reactor, store, name)
        self.waiting: dict[Listener, None] = {}
        """The clients that may need the next pulse."""
        self._reactor = reactor
        self._pulsed_at = OrderedDict[str, float]()
        """When all of each campaign's clients last heard from this server, the earliest first."""
        self._timers: list[IDelayedCall] = []
        self._answered_at: float | None = None
        self._stopped = False

    @property
    def healthy(self) -> bool:
        at = self._answered_at
        return at is not None and self._reactor.seconds() - at < SILENCE

    async def start(self) -> None:
        await self.peers.start()
        self._answered_at = self._reactor.seconds()
        await self._pulse()

    async def stop(self) -> None:
        self._stopped = True
        for timer in self._timers:
            cancel(timer)
        await self.peers.stop()

    def enter(self, member: Member) -> None:
        self.peers.enter(member)
        self.put_off_pulse(member.id)

    def leave(self, member: Member) -> None:
        if self.peers.members.get(member.id) is member:
            del self._pulsed_at[member.id]
            self.peers.leave(member)

    def put_off_pulse(self, campaign: str) -> None:
        """Its clients have just heard from this server, whose copy is up to date."""
        if campaign in self.peers.members:
            self._pulsed_at[campaign] = self._reactor.seconds()
            self._pulsed_at.move_to_end(campaign)

    async def _pulse(self) -> None:
        members, idle = self.peers.members, self._idle()
        doubted, self.peers.doubted = self.peers.doubted, set()
        checked = [members[id_] for id_ in sorted(doubted.union(idle)) if id_ in members]
        try:
            heads = await self.store.heads([each.id for each in checked])
        except StoreError as error:
            if self._answered_at is not None and not self._stopped:
                _log.warn("The store cannot be reached: {error}", error=str(error))
            self._answered_at = None
            for member in list(members.values()):
                member.store_failed(error)
        else:
            if self._answered_at is None:
                _log.warn("The store can be reached again")
            self._answered_at = self._reactor.seconds()
            for member in checked:
                member.check_head(heads.get(member.id))
            self.peers.beat(self._answered_at - SILENCE)
            pulses = [partial(self._pulse_client, each) for each in self.waiting]
            self._spread([*pulses, *(members[id_].pulse for id_ in idle if id_ in members)])
        finally:
            self._later(PULSE, lambda: spawn(self._pulse()))

    def _idle(self) -> list[str]:
        """Take the campaigns whose turn has come."""
        latest, idle = self._reactor.seconds() - (IDLE_PULSES - 1) * PULSE, []
        for id_, at in self._pulsed_at.items():
            if at > latest:
                break
            idle.append(id_)
        for id_ in idle:
            self.put_off_pulse(id_)
        return idle

    def _pulse_client(self, client: Listener) -> None:
        if client.needs_pulses:
            client.pulse()
        else:
            self.waiting.pop(client, None)

    def _spread(self, pulses: list[Callable[[], None]]) -> None:
        """Send a few at a time, over half a period, so that commands are not held up."""

        def send(at: int) -> None:
            for pulse in pulses[at : at + _SLICE]:
                pulse()

        for at in range(_SLICE, len(pulses), _SLICE):
            self._later(PULSE / 2 * at / len(pulses), partial(send, at))
        send(0)

    def _later(self, seconds: float, call: Callable[[], None]) -> None:
        if not self._stopped:
            self._timers = [each for each in self._timers if each.active()]
            self._timers.append(self._reactor.callLater(seconds, call))
