"""Views as changes, beside whole sections: the bytes that a command sends, and the server's CPU."""

from tablee.clients import Move

from . import games, maps, servers
from .case import Case, Target

TABLES = 4
MOVE = "sagas, a move on a map"


class _Measured(games.Table):
    """Counts each seat's bytes of events and views, from the end of the opening moves."""

    _moves = 0

    def start_counting(self):
        self._moves = 0
        for each in self.seats:
            each.read_what_came()
            each.received = 0

    def next_move(self):
        self._moves += 1
        return super().next_move()

    def bytes_per_move(self):
        """For each seat, the GM's first."""
        return [each.received / self._moves for each in self.seats]


class _Fighting(_Measured):
    """Five heroes and five creatures share a room. Whoever is up spends her Actions on moves."""

    def __init__(self, seats, seed):
        super().__init__(seats, seed)
        gm = seats[0]
        sheet = {"weapon": "Arc", "range": "far", "max_hp": 999}
        for at, each in enumerate(seats[1:], 2):
            each.do("sagas.make_hero", seat=f"s{at}", name=f"Iris {at}", **sheet)
        gm.do("sagas.make_creatures", name="Rat", count=5, **sheet)
        gm.do("add_blank_map", title="Donjon", columns=86, rows=50, fog=True)
        self._map = maps.newest(gm)
        maps.furnish(gm, self._map)
        for at, each in enumerate(gm.view["characters"]):
            place = {"x": 25 + at % 4 * 150, "y": 25 + at // 4 * 150}
            gm.do("add_token", map=self._map, character=each["id"], **place)
        gm.do("show_map", map=self._map)
        for room in maps.rooms()[:60]:
            gm.do("lift_fog", map=self._map, points=[room], room=True)
        for each, command in zip(seats, ("start_fight", *["roll_initiative"] * 5), strict=True):
            each.catch_up()
            offer = next(x for x in each.offers if x["command"] == f"sagas.{command}")
            each.start(offer["command"], offer["args"], offer)
            each.answer()
        for each in seats:
            each.catch_up()

    def _move_of(self, offers):
        own = (x for x in offers if not x.keys() & {"blocked", "override"})
        if not (offer := next((x for x in own if x["command"] == "sagas.move"), None)):
            return None
        tokens = ((name[6:], x) for name, x in self.seats[0].view.items() if "token." in name)
        id_, token = next(x for x in tokens if x[1]["character"] == offer["args"]["character"])
        y = token["y"] + (100 if token["y"] % 150 == 25 else -100)
        return Move("move_token", {"map": self._map, "token": id_, "x": token["x"], "y": y}, {})


PLAYED = {"guild": ("guild", _Measured), "sagas": ("sagas", _Measured), MOVE: ("sagas", _Fighting)}


def _whole(name):
    return f"{name}, whole sections"


def measure(run):
    tables = {}

    def subject(name, game, kind, *, changes):
        class Kept(kind):
            seat = type("Seat", (maps.Counting,), {"changes": changes})

            def __init__(self, seats, seed):
                super().__init__(seats, seed)
                tables.setdefault(name, []).append(self)

        return name, (game, False, servers.TABLEE, Kept)

    for played, how in run.each(PLAYED):
        pair = subject(played, *how, changes=True), subject(_whole(played), *how, changes=False)
        count = 1 if played == MOVE else TABLES
        for name, figures in games.side_by_side(run, dict(pair), count):
            seats = zip(*(each.bytes_per_move() for each in tables[name]), strict=True)
            gm, *players = (sum(each) / count for each in seats)
            mean = (gm + sum(players)) / (1 + len(players))
            yield name, figures | {"bytes": mean, "player": max(players), "gm": gm}


CASE = Case(
    "Views as changes, at tables of 6",
    measure,
    {
        "cpu_us": "CPU per command, µs",
        "bytes": "Bytes for a seat",
        "player": "For the player who gets most",
        "gm": "For the GM",
    },
    (
        *(
            Target(f"Bytes for a seat: {name}", "bytes", name, most=1000 if name == MOVE else 1500)
            for name in PLAYED
        ),
        *(
            Target(f"CPU with changes, to without: {name}", "cpu_us", name, (_whole(name),))
            for name in PLAYED
        ),
    ),
)
