"""The server's half of maps, on one of 6,000 × 3,500 pixels with 500 walls and 60 tokens.

`maps` has the cost of a move, beside a game's command. `map_pictures` has what a player downloads,
and the waits of another table while rooms are opened and while the largest map is brought.
"""

from itertools import count, product
from random import Random

from support.maps import box
from tablee.clients import Move
from tablee.events.serialize import pack

from . import games, servers
from .case import Case, Target

WIDTH, HEIGHT, CELL, ROOM = 6000, 3500, 50, 500
TABLES = 2
_commands = count()
GUILD = "A command of the guild, with no map"
MOVE, WITH_SIGHT = "A move", "A move, with line of sight"
BESIDE = "A move, beside 50 other maps"


def walls():
    """84 rooms, most with a door in each side: 500 lines."""
    lines = []
    for x, y in product(range(0, WIDTH, ROOM), range(0, HEIGHT, ROOM)):
        for start, stop, kind in ((0, 200, "wall"), (200, 300, "door"), (300, ROOM, "wall")):
            lines += [(x + start, y, x + stop, y, kind), (x, y + start, x, y + stop, kind)]
    return lines[4:]


def rooms():
    return [
        {"x": x + 275, "y": y + 275} for y in range(0, HEIGHT, ROOM) for x in range(0, WIDTH, ROOM)
    ]


def furnish(gm, id_, players=()):
    """Gives an open map its grid, walls and tokens. The party is in the first room."""
    gm.do("set_grid", map=id_, kind="square", size=CELL * 100)
    rows = [dict(zip(("x", "y", "x2", "y2", "kind"), each, strict=True)) for each in walls()]
    for part in (rows[:250], rows[250:]):
        gm.do("set_walls", map=id_, walls=part)
    for at in range(60):
        party = {"seat": players[at], **rooms()[0]} if at < len(players) else {}
        gm.do("add_token", map=id_, name=f"Gobelin {at}", **rooms()[at] | party)


def newest(gm):
    return max(gm.view["maps"], key=lambda id_: int(id_[1:]))


class Counting(games.Seat):
    received, everyone = 0, set()

    def __init__(self, *args):
        super().__init__(*args)
        self.everyone.add(self)

    def do(self, command, **args):
        """Setting up is long, and the server drops a seat that leaves its pings unanswered."""
        super().do(command, **args)
        for each in self.everyone if next(_commands) % 10 == 0 else ():
            each.read_what_came()

    def close(self):
        self.everyone.discard(self)
        super().close()

    def _take(self, message):
        if message["t"] in ("events", "view"):
            self.received += len(pack(message))
        super()._take(message)


class _Guild(games.Table):
    seat = Counting


class Walking(games.Table):
    """Five players walk about their room in turn. All 60 tokens are in their view."""

    seat, sight, others = Counting, 0, 0

    def __init__(self, seats, seed):
        super().__init__(seats, seed)
        gm, self._random, self._turns = seats[0], Random(seed), count()
        for left in range(self.others, -1, -1):
            gm.do("add_blank_map", title="Donjon", columns=86, rows=50, fog=True)
            # Furnishing them all would take minutes, and only the last three stay open.
            if left < 3:
                furnish(gm, newest(gm), [f"s{at}" for at in range(2, len(seats) + 1)])
        self._map = newest(gm)
        gm.do("show_map", map=self._map)
        gm.do("lift_fog", map=self._map, points=box(0, 0, WIDTH, 5 * ROOM))
        gm.do("set_sight", map=self._map, cells=self.sight)
        tokens = ((name[6:], x) for name, x in gm.view.items() if name.startswith("token."))
        self._tokens = {each["seat"]: id_ for id_, each in tokens}
        for each in seats:
            each.until(lambda each=each: each.seq >= gm.seq)
            each.received = 0

    def next_move(self):
        turn = next(self._turns)
        round_, at = divmod(turn, len(self.seats) - 1)
        place = {"x": 75 + round_ % 8 * CELL, "y": 25 + self._random.randrange(5) * CELL}
        args = {"map": self._map, "token": self._tokens[f"s{at + 2}"], **place}
        return self.seats[at + 1], Move("move_token", args, {})

    def bytes_per_move(self):
        return max(each.received for each in self.seats) / next(self._turns)


def measure(run):
    tables = {}

    def kind(name, **settings):
        class Kept(Walking):
            def __init__(self, seats, seed):
                vars(self).update(settings)
                super().__init__(seats, seed)
                tables.setdefault(name, self)

        return "guild", False, servers.TABLEE, Kept

    subjects = {GUILD: ("guild", False, servers.TABLEE, _Guild), MOVE: kind(MOVE)}
    subjects[WITH_SIGHT] = kind(WITH_SIGHT, sight=12)
    subjects[BESIDE] = kind(BESIDE, others=50)
    for name, figures in games.side_by_side(run, subjects, TABLES):
        yield name, figures | ({"bytes": tables[name].bytes_per_move()} if name in tables else {})


CASE = Case(
    f"Moves on a map, at {TABLES} tables of 6",
    measure,
    {"cpu_us": "CPU per command, µs", "bytes": "Bytes for a seat"},
    (
        Target(
            "CPU for a move on a map, to a command of the guild", "cpu_us", MOVE, (GUILD,), most=1
        ),
        Target("Bytes that a move sends to a seat", "bytes", MOVE, most=1000),
    ),
)
