"""One campaign when it is young and when it is a hundred times longer: nothing may cost more.

Each size has a store and a server of its own. They take turns at each measurement, so that the
machine's moods fall on all alike. No request is made ahead of time to warm a cache: a server
starts on the bare log and is left alone until it rests, and then the table plays on.
"""

import json
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from gzip import GzipFile
from http.client import HTTPConnection
from io import BytesIO
from statistics import median

import msgpack

from tablee.clients.bots.bot import Bot
from tablee.server.readmodels.checkpoints import EVERY

from . import servers
from .case import Case, Target, Unable
from .growth_log import WARM_UP, built
from .machine import LOGS, SERVER_CORE, cpu_seconds, memory_bytes, pinned
from .seats import Seat

SHORT, LONG = "short log", "long log"
TURNS = 10
ROLLS_IN_A_TURN, MOVES_IN_A_TURN = 100, 20
"""With the moves, enough events to pass a snapshot."""
RESTARTS = 3
SAMPLES = 15
HALFWAY = EVERY // 2
_LONGEST_SECONDS = 1800


class _Campaign:
    def __init__(self, log, store):
        self.log, self.store = log, store
        self.head = log.head
        self.samples = defaultdict(list)
        self._archives = [store.with_suffix(ending) for ending in (".warm-up", ".tablee")]

    @contextmanager
    def served(self):
        """By a new process, which has run each kind of request once, on another campaign."""
        with servers.tablee(self.store) as self.server:
            token = self.log.warm_up_tokens[1]
            Seat(self.server, token).close()
            for path in ("evenings", "view?at=1100", "replay?after=1100", "luck"):
                self._get(path, token)
            self._get(f"rolls/{self._game_roll(WARM_UP - 500, token)}", token)
            yield

    @contextmanager
    def seated(self):
        with ExitStack() as stack:
            seats = (closing(Seat(self.server, token)) for token in self.log.tokens)
            self._seats, self._bot = [stack.enter_context(each) for each in seats], Bot(0)
            yield
            servers.await_rest(self.server)

    def roll(self):
        with self._cpu("roll_us", ROLLS_IN_A_TURN):
            for number in range(ROLLS_IN_A_TURN):
                seat = self._seats[1 + number % (len(self._seats) - 1)]
                offer = next(each for each in seat.offers if each["command"] == "roll")
                self._do(seat, "roll", {"expr": "2d6"}, offer)

    def move(self):
        with self._cpu("move_us", MOVES_IN_A_TURN):
            for _ in range(MOVES_IN_A_TURN):
                seat, move = next(
                    (seat, move) for seat in self._seats if (move := self._bot.play(seat.offers))
                )
                self._do(seat, move.command, move.args, move.offer)

    def join(self, figure):
        with self._timed(figure):
            seat = Seat(self.server, self.log.tokens[1])
        seat.close()

    def seek(self, figure, share):
        """Halfway between two checkpoints, which is the average."""
        with self._timed(figure):
            self._get(f"view?at={int(share * (self.log.head - EVERY)) // EVERY * EVERY + HALFWAY}")

    def open_replay(self, figure, share):
        """As the page does, before it can draw: the list of evenings, then the frames of one."""
        with self._timed(figure):
            evenings = json.loads(self._get("evenings"))["evenings"][:-1]
            # Halfway between two checkpoints too, or that distance would be what is compared.
            near = evenings[: int(share * len(evenings))][-60:]
            evening = min(
                near[1:] or evenings[1:], key=lambda one: abs(one["first"] % EVERY - HALFWAY)
            )
            self._get(f"replay?after={evening['first'] - 1}&until={evening['last']}")

    def dispute(self):
        """The roll is as far past a seat's checkpoint in each log."""
        seq = self._game_roll((self.log.head - 2000) // 5000 * 5000 + 1500)
        with self._timed("file_ms"):
            self._get(f"rolls/{seq}")
        with self._timed("luck_ms"):
            self._get("luck")

    def export(self):
        """The full archive, after that of the small campaign."""
        for campaign, path in zip(("warm-up", self.log.campaign), self._archives, strict=True):
            started = time.perf_counter()
            with path.open("wb") as file:
                self._fetch(f"export?campaign={campaign}", servers.ADMIN_KEY, file)
        self.samples["export_us"].append(1e6 * (time.perf_counter() - started) / self.head)
        self.samples["export_mb"].append(memory_bytes(self.server.pid, peak=True) / 1e6)

    def verify(self):
        command = [sys.executable, "-m", "bench.growth_verify", *self._archives]
        ended = subprocess.run(
            pinned(command, SERVER_CORE), capture_output=True, text=True, timeout=_LONGEST_SECONDS
        )
        if ended.returncode:
            raise Unable(ended.stderr)
        for figure, value in json.loads(ended.stdout).items():
            self.samples[figure].append(value)

    def _game_roll(self, after, token=None):
        events = msgpack.unpackb(self._get(f"events?after={after}", token))["events"]
        bodies = ((each["seq"], msgpack.unpackb(each["body"])) for each in events if "body" in each)
        return next(seq for seq, body in bodies if body["type"] == "guild.rolled")

    def _do(self, seat, command, args, offer):
        seat.start(command, args, offer)
        if (answer := seat.answer())["t"] != "done":
            raise Unable(f"{command} was refused: {answer}")
        self.head = answer["seq"]
        for other in self._seats:
            other.until(lambda other=other: other.seq >= self.head)
            other.read_what_came()

    def _get(self, path, token=None):
        self._fetch(path, token or self.log.tokens[1], content := BytesIO())
        return content.getvalue()

    def _fetch(self, path, bearer, file):
        with closing(HTTPConnection(servers.HOST, self.server.port, timeout=300)) as connection:
            headers = {"authorization": f"Bearer {bearer}", "accept-encoding": "gzip"}
            connection.request("GET", f"/api/{path}", headers=headers)
            if (reply := connection.getresponse()).status != 200:
                raise Unable(f"{path}: {reply.read().decode()}")
            is_zipped = reply.getheader("content-encoding") == "gzip"
            shutil.copyfileobj(GzipFile(fileobj=reply) if is_zipped else reply, file)

    @contextmanager
    def _timed(self, figure):
        started = time.perf_counter()
        yield
        self.samples[figure].append(1000 * (time.perf_counter() - started))

    @contextmanager
    def _cpu(self, figure, commands):
        started = cpu_seconds(self.server.pid)
        yield
        self.samples[figure].append(1e6 * (cpu_seconds(self.server.pid) - started) / commands)

    def figures(self):
        """A command's mean, which counts the snapshot that it causes; else the median."""
        return {
            figure: sum(values) / len(values) if figure.endswith("_us") else median(values)
            for figure, values in self.samples.items()
        }


def _settle(log, store):
    """The server's CPU for each event, to make every cache from nothing, as after an upgrade."""
    shutil.copy(log.store, store)
    with servers.tablee(store) as server:
        before = cpu_seconds(server.pid)
        servers.await_rest(server)
        seconds = cpu_seconds(server.pid) - before
    events = log.head + WARM_UP
    grown = store.stat().st_size / log.store.stat().st_size - 1
    return {"caches_us": 1e6 * seconds / events, "caches_percent": 100 * grown}


def measure(run):
    short, long = run.size((10_000, 1_000_000), (4_000, 50_000))
    sizes = {SHORT: short, LONG: long}
    campaigns, once = {}, defaultdict(dict)
    for name, events in run.each(sizes):
        log, settled = built(events, LOGS), run.scratch / f"{name}.settled"
        if run.round == 0:
            once[name] = _settle(log, settled)
        campaigns[name] = _Campaign(log, shutil.copy(settled, run.scratch / f"{name}.db"))

    def in_turn(method, *arguments):
        for campaign in campaigns.values():
            method(campaign, *arguments)

    @contextmanager
    def within(*methods):
        with ExitStack() as stack:
            for method in methods:
                in_turn(lambda each, method=method: stack.enter_context(method(each)))
            yield

    with within(_Campaign.served, _Campaign.seated):
        for _ in range(TURNS):
            in_turn(_Campaign.roll)
            in_turn(_Campaign.move)
    for restart in range(RESTARTS):
        with within(_Campaign.served):
            in_turn(_Campaign.join, "load_ms")
            if restart == 0:
                in_turn(_Campaign.open_replay, "first_replay_ms", 1)
                in_turn(_Campaign.dispute)
            in_turn(_Campaign.seek, "first_seek_ms", 1 - restart / 8)
            for sample in range(restart, SAMPLES, RESTARTS):
                in_turn(_Campaign.join, "join_ms")
                in_turn(_Campaign.seek, "seek_ms", (sample + 2) / (SAMPLES + 2))
                in_turn(_Campaign.open_replay, "replay_ms", (sample + 2) / (SAMPLES + 2))
            if restart == RESTARTS - 1:
                in_turn(_Campaign.export)
    in_turn(_Campaign.verify)
    return [
        (name, {"events": each.log.head} | each.figures() | once[name])
        for name, each in campaigns.items()
    ]


_FLAT = {
    "roll_us": ("A roll", "CPU, µs"),
    "move_us": ("A game’s command", "CPU, µs"),
    "join_ms": ("A join", "ms"),
    "load_ms": ("A cold load", "ms"),
    "first_seek_ms": ("The first seek", "ms"),
    "seek_ms": ("A later seek", "ms"),
    "first_replay_ms": ("The page’s first replay", "ms"),
    "replay_ms": ("A later replay", "ms"),
    "export_us": ("Export", "µs an event"),
    "export_mb": ("The server’s peak, after an export", "MB"),
    "verify_us": ("Verify", "µs an event"),
    "verify_mb": ("Verify’s peak", "MB"),
}
_SHOWN = {
    "file_ms": ("The first roll’s file", "ms"),
    "luck_ms": ("The first luck report", "ms"),
    "caches_us": ("Every cache from nothing", "CPU, µs an event"),
    "caches_percent": ("Caches", "% of the store"),
}

CASE = Case(
    "Growth: one campaign at two lengths",
    measure,
    {"events": "Events"} | {name: ", ".join(words) for name, words in (_FLAT | _SHOWN).items()},
    tuple(
        Target(f"{label}, long log to short", figure, LONG, (SHORT,), most=1.5)
        for figure, (label, _) in _FLAT.items()
    ),
    transposed=True,
)
