"""The server's CPU for a real game's command, against a free roll's.

A command costs less on a busy server, and bots are too slow to keep one busy. So the bots of all
the tables choose their moves while the server rests, and send them at once: every game, and the
free roll, meets the same bursts at the same pace. Each has a server of its own, and they take
turns by the second, so that the machine's moods fall on all alike.
"""

import gc
import time
from collections import Counter
from contextlib import ExitStack, closing

from tablee.clients import Bot, Move
from tablee.server.campaign.campaign import SIGNING_DELAY

from . import servers
from .case import Case, Target, Unable
from .machine import cpu_seconds
from .seats import Seat, SigningSeat, found

FREE = "free roll"
GAMES = {name: (name, False) for name in ("guild", "gold", "sagas", "tarot")}
GAMES["guild with luck"] = ("guild", True)
TABLES = 20
BURSTS_IN_A_TURN = 16
OPENING_MOVES = 32
"""Not counted: they make the characters, warm the server, and show what pace all can keep."""
_SLACK = 1.15
"""Later moves take longer than the opening ones."""
_LAST_RECEIPT_SECONDS = SIGNING_DELAY + 0.1


class Table:
    seat = Seat

    def __init__(self, seats, seed):
        self.seats = seats
        self._bot = Bot(seed)
        self._last = 0

    def start_counting(self):
        """Called when the moves that count begin."""

    def next_move(self):
        """That of the first seat with one to make, after the seat that moved last."""
        for _ in self.seats:
            self._last = (self._last + 1) % len(self.seats)
            seat = self.seats[self._last]
            if move := self._move_of(seat.offers):
                return seat, move
        gm = self.seats[0]
        own = [each for each in gm.offers if "." in each["command"] and "override" not in each]
        return gm, self._bot.explore(own)

    def _move_of(self, offers):
        # Talk and free rolls change no view, and would flatter the game.
        return self._bot.play([each for each in offers if each["command"] not in ("say", "roll")])


class SigningTable(Table):
    seat = SigningSeat

    def __init__(self, seats, seed):
        super().__init__(seats, seed)
        roster = b""
        for seat in seats:
            roster = seat.enrol(roster)
        for seat in seats:
            seat.roster = roster


class _FreeTable(Table):
    def _move_of(self, offers):
        return Move("roll", {"expr": "2d6"}, next(o for o in offers if o["command"] == "roll"))


class _Hall:
    """One server, and its tables."""

    def __init__(self, stack, game, luck, program, kind=None, *, seed, tables=TABLES):
        self._server = server = stack.enter_context(servers.tablee(program=program))
        self._tables, kind = [], kind or (_FreeTable if game == "free" else Table)
        for number in range(tables):
            tokens = found(server, game, luck=luck)
            seats = [stack.enter_context(closing(kind.seat(server, token))) for token in tokens]
            self._tables.append(kind(seats, seed * TABLES + number))
        self.start_counting()

    def start_counting(self):
        for table in self._tables:
            table.start_counting()
        self._accepted, self._refused = Counter(), Counter()
        self._seconds, self._cpu = 0, cpu_seconds(self._server.pid)

    def play(self, bursts, period=0):
        """Gives the period that was kept."""
        started = time.monotonic()
        for burst in range(1, bursts + 1):
            self._burst()
            time.sleep(max(0, started + burst * period - time.monotonic()))
        seconds = time.monotonic() - started
        self._seconds += seconds
        return seconds / bursts

    def _burst(self):
        for table in self._tables:
            for seat in table.seats:
                seat.read_what_came()
        moves = [(table, *table.next_move()) for table in self._tables]
        for _, seat, move in moves:
            seat.prepare(move.command, move.args, move.offer)
        for _, seat, move in moves:
            seat.start(move.command, move.args, move.offer)
        # From the last, so that the bots sleep until the server has done.
        for table, seat, move in reversed(moves):
            answer = seat.answer()
            if answer["t"] == "refused":
                self._refused[f"{move.command}: {answer['code']}"] += 1
                continue
            self._accepted[move.command] += 1
            for other in table.seats:
                other.until(lambda other=other, seq=answer["seq"]: other.seq >= seq)

    def figures(self):
        """What a refusal cost is charged to the commands that were accepted."""
        count = self._accepted.total()
        if self._refused.total() > count / 50:
            raise Unable(f"too many of the bots' moves were refused: {dict(self._refused)}")
        commonest = self._accepted.most_common(4)
        return {
            "cpu_us": 1e6 * (cpu_seconds(self._server.pid) - self._cpu) / count,
            "per_second": count / self._seconds,
            "kinds": len(self._accepted),
            "mix": ", ".join(f"`{name}` {times / count:.0%}" for name, times in commonest),
            "accepted": self._accepted,
            "refused": self._refused,
        }


def measure(run):
    every = {FREE: ("free", False)} | GAMES
    return side_by_side(run, {name: (*game, servers.TABLEE) for name, game in every.items()})


def side_by_side(run, subjects, tables=TABLES):
    """`subjects` gives each one's game, whether it has luck, the program that serves it, and
    perhaps its kind of `Table`."""
    with ExitStack() as stack:
        wanted = run.each(subjects)
        halls = {name: _Hall(stack, *game, seed=run.round, tables=tables) for name, game in wanted}
        # Collecting among so many views would take the bots longer than playing.
        gc.disable()
        stack.callback(gc.enable)
        period = _SLACK * max(hall.play(run.size(OPENING_MOVES, 20)) for hall in halls.values())
        time.sleep(_LAST_RECEIPT_SECONDS)
        for hall in halls.values():
            hall.start_counting()
        for _ in range(run.size(3, 2)):
            for hall in halls.values():
                hall.play(BURSTS_IN_A_TURN, period)
        time.sleep(_LAST_RECEIPT_SECONDS)
        return [(name, hall.figures()) for name, hall in halls.items()]


CASE = Case(
    f"Real games, played by bots at {TABLES} tables of 6",
    measure,
    {
        "cpu_us": "CPU per command, µs",
        "per_second": "Commands/s",
        "kinds": "Kinds of command",
        "mix": "The commonest",
    },
    tuple(
        Target(f"CPU per command of {name}, to a free roll", "cpu_us", name, (FREE,))
        for name in GAMES
    ),
)
