"""One seed's evening: a storm of faults, a calm, then the checks."""

from collections import Counter
from hashlib import sha256
from random import Random
from unittest.mock import patch

from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.task import Clock, deferLater
from twisted.python.failure import Failure

from support.crowd import Player, check_client, check_log
from support.simulation.network import Connection, Node
from support.simulation.store import Database
from tablee.clients import Client, Seat
from tablee.clients.installed import installed_die_sizes
from tablee.events.audit.log import Auditor, BadEvent
from tablee.games.bundled.free import GAME
from tablee.games.library import Library

MOVES = 6
LONGEST_CALM = 60


class World:
    library = Library([GAME])
    shared_odds = 0.8
    large_states = (-1, 2**20)

    def __init__(self, seed):
        self.random = Random(seed)
        self.entropy = Random(f"entropy {seed}").randbytes
        self.clock = Clock()
        self.database = Database()
        self.is_shared = self.random.random() < self.shared_odds
        self.faults = Counter()
        self.trace = sha256()
        """Of every byte that a client got, in order."""
        self._slowness = self.random.choice((0.002, 0.01, 0.05))
        self._is_stormy = self._is_over = False
        self._players = []
        self.nodes = [Node(self) for _ in range(3 if self.is_shared else 1)]

    def latency(self):
        is_long = self._is_stormy and self.random.random() < 0.03
        return self.random.expovariate(1 / self._slowness) * (20 if is_long else 1)

    def pipe(self):
        """Delays calls, and keeps their order."""
        last = 0

        def send(call, *args):
            nonlocal last
            last = max(last + 1e-6, self.clock.seconds() + self.latency())
            self.clock.callLater(last - self.clock.seconds(), call, *args)

        return send

    def happens(self, fault, odds):
        if is_due := self._is_stormy and self.random.random() < odds:
            self.faults[fault] += 1
        return is_due

    def run(self):
        large_state = self.random.choice(self.large_states)
        with (
            patch("os.urandom", self.entropy),
            patch(
                "tablee.clients.client.Connection", lambda _, __, *calls: Connection(self, *calls)
            ),
            patch("tablee.server.campaign.snapshots.EVERY", 10),
            # In some worlds every campaign is heavy, and is decided and shown in threads.
            patch("tablee.server.campaign.workload.LARGE_STATE", large_state),
        ):
            outcome = []
            Deferred.fromCoroutine(self._evening()).addBoth(outcome.append)
            try:
                self.run_until(lambda: outcome)
            finally:
                self.wind_down()
        if isinstance(outcome[0], Failure):
            outcome[0].raiseException()
        return self

    def run_until(self, is_over):
        calm_since = self.clock.seconds()
        while not is_over():
            calm_since = self.clock.seconds() if self._is_stormy else calm_since
            is_stuck = self.clock.seconds() > calm_since + LONGEST_CALM or not self.clock.calls
            assert not is_stuck, "play has not settled after the last fault"
            self.clock.advance(max(0, self.clock.calls[0].getTime() - self.clock.seconds()))

    def wind_down(self):
        """Or the collector would end its coroutines, in the middle of another seed."""
        self._is_stormy, self._is_over = False, True
        for each in self._players:
            Deferred.fromCoroutine(each.client.close())
        for node in self.nodes:
            node.kill()
        self.run_until(lambda: not self.clock.calls)

    def _sleep(self, longest):
        return deferLater(self.clock, self.random.uniform(0, longest))

    async def _evening(self):
        host = self.nodes[0].host
        gm, invite = await host.create("Les Marais", "free", [], "Arbitre")
        seats = [gm, *[await host.join(invite, name, "player") for name in "ABC"]]
        company = [each.seat for each in seats]
        players = [
            Player(Client(Seat("", each.token, each.seat), after=0), company, self.random)
            for each in seats
        ]
        self._is_stormy = True
        playing = [Deferred.fromCoroutine(self._play(each)) for each in players]
        playing.append(Deferred.fromCoroutine(self._storm(players)))
        self._players = players
        await gatherResults(playing, consumeErrors=True).addErrback(lambda f: f.value.subFailure)
        log = self.database.log
        while not all(
            each.has_settled(log[-1]) and each.client.presence == company for each in players
        ):
            assert not self._is_over
            await self._sleep(0.5)
        self._audit()
        check_log(log, players)
        for each in players:
            await check_client(each, players, log, each.client._connection.received)

    def _audit(self):
        auditor = Auditor(installed_die_sizes(), whole=True)
        try:
            for record in self.database.log:
                auditor.check(record)
        except BadEvent as error:
            raise AssertionError(f"the log does not verify: {error}") from error

    async def _play(self, player):
        await player.client.connect()
        for _ in range(MOVES):
            await self._sleep(self.random.choice((0, 0.1, 2)))
            await player.move()

    async def _storm(self, players):
        for _ in range(self.random.randint(3, 9)):
            await self._sleep(1)
            at = self.random.randrange(len(self.nodes))
            node, wire = self.nodes[at], self.random.choice(players).client._connection.wire
            if node.is_alive and self.happens("kill", 0.3):
                node.kill()
                self.clock.callLater(self.random.uniform(0, 2), self._restart, at)
            elif node.is_alive and self.happens("freeze", 0.4):
                node.freeze()
                self.clock.callLater(self.random.uniform(0, 6), node.thaw)
            elif wire and self.happens("cut", 1):
                wire.cut()
        self._is_stormy = False

    def _restart(self, at):
        if not self._is_over:
            self.nodes[at] = Node(self)
