"""One seed's evening on the real, honest server, in a world of crashes and bad networks."""

from collections import Counter

from twisted.internet.defer import Deferred, gatherResults

from support.search.devices import TICK, PageDevice, PythonDevice, page_of_log
from support.simulation.network import Connection
from support.simulation.world import World
from support.toy import ToyGame
from tablee.events.dice import Mark
from tablee.events.serialize import pack, unpack
from tablee.games.library import Library
from tablee.projections.table import Seat

MOVES = 3
_ROLLS = [
    ("roll", {"expr": "1d20+5"}),
    ("roll", {"expr": " 2 dés 6 # Fouille "}),
    ("roll", {"expr": "2#4d6k3"}),
    ("roll", {"expr": "3d6!", "mode": "gm"}),
    ("roll", {"expr": "1d100", "mode": "blind"}),
    ("say", {"text": "Et [[1d8]] puis [[2dF]] "}),
    ("say", {"text": "Tout bas : [[1d6]]", "to": ["s1", "s3"]}),
    ("toy.throw", {}),
    ("toy.throw", {}),
]
_OTHERS = [("roll", {"expr": "3d6>4>"}), ("say", {"text": "Bonsoir"}), ("toy.score", {})]


class _Line:
    """Carries a device's messages. While it sleeps, they wait."""

    def __init__(self, world, device, role):
        self._world, self.device, self.role = world, device, role
        self._backlog = self._connection = None
        self._wire = None
        """The socket that the device knows of. It learns of a newer one when it wakes."""
        self.seq, self.has_view = 0, False
        seat = Seat(device.seat, "", role)
        device.fetch = lambda *query: pack(page_of_log(world.database.log, seat, *query))
        device.send = lambda packed: self._wire and self._wire.to_server(packed)

    def start(self):
        self.stop()
        self.device.start()

        def hear(call):
            return lambda *args: connection is self._connection and self._hear(call, *args)

        def opened():
            hear(self._opened)(connection.wire)

        calls = opened, hear(self._receive), hear(self.device.lost)
        self._connection = connection = Connection(self._world, *calls)
        connection.start()

    def stop(self):
        connection, self._connection = self._connection, None
        self._backlog, self._wire, self.has_view = None, None, False
        if connection:
            connection.stop()
            if connection.wire:
                connection.wire.cut()
        self.device.close()

    def cut(self):
        if wire := self._connection and self._connection.wire:
            wire.cut()

    def sleep(self):
        self._backlog = self._backlog or []

    def wake(self):
        backlog, self._backlog = self._backlog or [], None
        for call, args in backlog:
            call(*args)

    @property
    def is_ready(self):
        return self.has_view and self._backlog is None and not self.device.is_busy

    def _hear(self, call, *args):
        if self._backlog is None:
            call(*args)
        else:
            self._backlog.append((call, args))

    def _opened(self, wire):
        self._wire = wire
        self.device.opened()

    def _receive(self, message):
        self.has_view |= message["t"] == "view"
        if message["t"] == "receipt":
            self.seq = message["seq"]
        if message["t"] != "pulse":
            self.device.receive(pack(message))


class HonestEvening(World):
    """A GM, Anne on two devices, and Bruno. With `pages`, each third seed has a page."""

    library = Library([ToyGame()])
    # Several servers, threads and a page each double a seed's cost, so each has a share of them.
    shared_odds = 0.15
    large_states = (-1, *[2**20] * 9)

    def __init__(self, seed, folder, pages=None):
        super().__init__(seed)
        self._seed, self._folder, self._pages = seed, folder, pages
        self._lines = []
        self.counts = Counter()

    def wind_down(self):
        for line in self._lines:
            line.stop()
        super().wind_down()

    async def _until(self, condition):
        while not condition():
            assert not self._is_over
            await self._sleep(0.4)

    async def _evening(self):
        host = self.nodes[0].host
        gm, invite = await host.create("Les Marais", "toy", [], "Arbitre")
        anne, bruno = [await host.join(invite, name, "player") for name in ("Anne", "Bruno")]
        seats = {"gm": gm, "laptop": anne, "phone": anne, "bruno": bruno}
        page = self._pages and self._seed % 3 == 0 and self.random.choice(list(seats))
        for name, seat in seats.items():
            self._lines.append(_Line(self, self._device(name, seat, name == page), _role(name)))
            self._lines[-1].start()
        await self._meet()
        self._is_stormy = True
        tasks = map(Deferred.fromCoroutine, [*map(self._play, self._lines), self._storm()])
        await gatherResults(list(tasks), consumeErrors=True).addErrback(
            lambda failure: failure.value.subFailure
        )
        log = self.database.log
        await self._until(
            lambda: all(each.is_ready and each.seq == len(log) for each in self._lines)
        )
        self._audit()
        self._count()

    def _device(self, name, seat, is_page):
        campaign = self.database.listing.campaign
        if is_page:
            return PageDevice(name, seat.seat, seat.token, campaign, self._pages, self._seed)
        (self._folder / name).mkdir()
        return PythonDevice(name, seat.seat, seat.token, campaign, self._folder / name)

    async def _meet(self):
        """Anne's devices vouch for each other, and the GM accepts her key."""
        gm, laptop, phone, _ = (each.device for each in self._lines)

        def enrolled(count):
            entries = sum(b"enrolled" in each.body for each in self.database.log)
            return entries >= count and all(each.is_ready for each in self._lines)

        await self._until(lambda: enrolled(4))
        for device, other in ((laptop, phone), (phone, laptop), (gm, laptop)):
            device.accept(other.seat, other.key)
        # A page does not vouch for its seat's first key, which needs nobody's word.
        is_page_later = any(
            isinstance(each, PageDevice) and each.key != self._first_key(each.seat)
            for each in (laptop, phone)
        )
        await self._until(lambda: enrolled(5 if is_page_later else 6))

    def _first_key(self, seat):
        bodies = (unpack(each.body) for each in self.database.log)
        return next(
            x["data"]["key"] for x in bodies if (x["type"], x.get("by")) == ("enrolled", seat)
        )

    async def _play(self, line):
        for _ in range(MOVES if line.role == "gm" else MOVES - 1):
            await self._sleep(self.random.choice((0.1, 3, 6)))
            await self._until(lambda: line.is_ready)
            command, args = self._move(line)
            can_leave = line.role == "gm" and hasattr(line.device, "leave")
            if can_leave and self.happens("left roll", 0.1):
                line.device.leave("s3", command, args)
            else:
                line.device.do(command, args)

    def _move(self, line):
        log = self.database.log
        hidden = [each for each in log if each.audience and b"opening" in each.body]
        if line.role == "gm" and self.happens("undo", 0.15):
            return "undo", {}
        if line.role == "gm" and hidden and self.happens("reveal", 0.3):
            return "reveal", {"seq": hidden[-1].seq}
        return self.random.choice(_ROLLS if self.random.random() < 0.8 else _OTHERS)

    async def _storm(self):
        for _ in range(self.random.randint(2, 6)):
            await self._sleep(2)
            at = self.random.randrange(len(self.nodes))
            node, line = self.nodes[at], self.random.choice(self._lines)
            if node.is_alive and self.happens("kill", 0.2):
                node.kill()
                self.clock.callLater(self.random.uniform(0, 2), self._restart, at)
            elif node.is_alive and self.happens("freeze", 0.15):
                node.freeze()
                self.clock.callLater(self.random.uniform(0, 4), node.thaw)
            elif self.happens("sleep", 0.35):
                line.sleep()
                self.clock.callLater(self.random.uniform(0, 6), line.wake)
            elif self.happens("device restart", 0.4):
                line.start()
            elif self.happens("giving up", 0.25):
                line.device.give_up()
            elif self.happens("cut", 1):
                line.cut()
        self._is_stormy = False

    def _count(self):
        """Each device's last word on each roll that it can see."""
        for line in self._lines:
            graded, alarms = line.device.report()
            assert not alarms, f"{line.device.name} is alarmed: {alarms}"
            assert not line.device.errors, line.device.errors
            last = {each.record.seq: each for each in graded if each.record.body}
            for record, grade in last.values():
                if record.mark or unpack(record.body)["type"] == "revealed":
                    mark = record.mark or unpack(record.body)["data"]["mark"]
                    who = "player" if Mark.from_bytes(mark).witnesses is None else "gm"
                    self.counts[f"{who}'s roll: {grade}"] += 1
                    self.counts["ticks"] += grade == TICK
                    self.counts["marks"] += 1
        self.counts.update({f"mishap: {name}": count for name, count in self.faults.items()})


def _role(name):
    return "gm" if name == "gm" else "player"
