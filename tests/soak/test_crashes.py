"""Servers that are killed, frozen and cut off under load. `SOAK_…` variables set the sizes."""

import os
from contextlib import ExitStack
from random import Random

from attrs import evolve
from pytest_twisted import async_yield_fixture, ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.threads import deferToThread

from support.balancer import Balancer
from support.crowd import Player, check_client, check_log
from support.logs import read_archive
from support.process import ServerProcess
from support.raw import exchange, request_bytes
from support.waiting import PATIENCE, pause, soon
from tablee.clients import Client, create_campaign, join

SEED = int(os.environ.get("SOAK_SEED", 1))
KILLS = int(os.environ.get("SOAK_KILLS", 1))
CLIENTS = int(os.environ.get("SOAK_CLIENTS", 10))
SECONDS = float(os.environ.get("SOAK_SECONDS", 0))
LONGEST_WAIT = float(os.environ.get("SOAK_LONGEST_WAIT", "inf"))
TABLE_SIZE = 5


async def eventually(condition):
    """It looks seldom, to leave the processor to the servers."""
    deadline = reactor.seconds() + PATIENCE
    while not condition():
        assert reactor.seconds() < deadline, "the condition never held"
        await pause(0.05)


class Evening:
    def __init__(self, folder):
        self.random = Random(SEED)
        self.servers = []
        self.tables = {}
        self.received = {}
        self.longest_wait = 0
        self._folder = folder
        self._processes = ExitStack()
        self._playing = None
        self._is_over = False
        self.balancer = None

    @property
    def players(self):
        return [each for table in self.tables.values() for each in table]

    async def open(self, address, servers):
        variables = {"TABLEE_STORE": str(address), "TABLEE_RATE_LIMIT": "0"}
        self.servers = [
            ServerProcess(self._folder, environment=variables, cold=True) for _ in range(servers)
        ]
        for each in self.servers:
            each.launch()
            self._processes.push(each)
        for each in self.servers:
            each.wait()
        self.balancer = Balancer([each.port for each in self.servers], self.random)
        first = self.servers[0]
        for _ in range(CLIENTS // TABLE_SIZE):
            invitation = await create_campaign(first.url, first.admin_key, "Les Marais", "free")
            seats = [invitation.gm]
            seats += [await join(invitation.url, f"Joueuse {n}") for n in range(1, TABLE_SIZE)]
            self.tables[invitation.gm.campaign] = [self._player(seat, seats) for seat in seats]
        for each in self.players:
            await soon(each.client.connect())

    def play(self, longest_thought):
        async def play(player):
            while not self._is_over:
                began = reactor.seconds()
                await player.move()
                self.longest_wait = max(self.longest_wait, reactor.seconds() - began)
                await pause(player.random.uniform(0, longest_thought))

        playing = [Deferred.fromCoroutine(play(each)) for each in self.players]
        self._playing = gatherResults(playing, consumeErrors=True)

    async def everyone_has_played(self):
        before = {each: len(each.done) for each in self.players}
        await eventually(
            lambda: self._playing.called or all(len(p.done) > n + 1 for p, n in before.items())
        )
        if self._playing.called:
            await self._playing

    async def check(self):
        """The number of commands that were acknowledged."""
        self._is_over = True
        await soon(self._playing)
        for campaign, players in self.tables.items():
            server = self.random.choice(self.servers)
            request = request_bytes(
                "GET", f"/api/export?campaign={campaign}", b"", server.admin_key
            )
            _, records = read_archive((await exchange(server.port, request)).body)
            check_log(records, players)
            for each in players:
                await eventually(lambda each=each, last=records[-1]: each.has_settled(last))
                await check_client(each, players, records, self.received[each])
        assert "Traceback" not in self.servers[0].errors.read_text()
        return sum(len(each.done) for each in self.players)

    async def close(self):
        with self._processes:
            self._is_over = True
            for each in self.players:
                await each.client.close()
            if self.balancer:
                await self.balancer.close()

    def _player(self, seat, seats):
        url, received = self.balancer.door()
        client = Client(evolve(seat, server=url), after=0)
        player = Player(client, [each.id for each in seats], Random(self.random.random()))
        self.received[player] = received
        return player


@async_yield_fixture()
async def evening(tmp_path):
    yield (evening := Evening(tmp_path))
    await evening.close()


@ensureDeferred
async def test_no_kill_loses_or_doubles_an_acknowledged_event(evening, address):
    await evening.open(address, servers=1)
    (server,) = evening.servers
    evening.play(longest_thought=0)
    for _ in range(KILLS):
        await evening.everyone_has_played()
        await pause(evening.random.uniform(0, 0.1))
        server.kill()
        await deferToThread(server.start)
    await evening.everyone_has_played()
    print(f"\n{KILLS} kills, {await evening.check()} commands")


@ensureDeferred
async def test_three_servers_converge_through_kills_freezes_and_cut_connections(evening, database):
    await evening.open(database, servers=3)
    random, balancer = evening.random, evening.balancer
    by_port = {each.port: each for each in evening.servers}

    async def kill(server):
        server.kill()
        await evening.everyone_has_played()
        await deferToThread(server.start)

    async def freeze(server):
        server.freeze()
        await evening.everyone_has_played()
        server.thaw()

    async def cut(_):
        for each in random.sample(balancer.clients(), len(balancer.clients()) // 2):
            each.transport.abortConnection()

    evening.play(longest_thought=0.3)
    end, count = reactor.seconds() + SECONDS, 0
    while not count or reactor.seconds() < end:
        for fault in (freeze, kill, cut):
            await evening.everyone_has_played()
            await eventually(lambda: len(balancer.healthy) == 3)
            await fault(by_port[random.choice(balancer.clients()).server_port])
            count += 1
    await evening.everyone_has_played()
    commands = await evening.check()
    print(f"\n{count} faults, {commands} commands, the slowest in {evening.longest_wait:.1f} s")
    assert evening.longest_wait < LONGEST_WAIT
