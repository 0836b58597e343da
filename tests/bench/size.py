"""A full binder and a long log against an empty campaign, and search at two lengths of the log.

Each campaign has a store and a server of its own, and they take turns at each measurement.
"""

import json
import shutil
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from itertools import accumulate, count, product
from os import urandom
from random import Random
from statistics import mean, median

from tablee.clients.installed import installed_library
from tablee.games.engine.referee import Referee, Request, keep
from tablee.games.features.binder.index import Index
from tablee.games.features.binder.writing import KINDS, NewEntry
from tablee.projections.table import TABLE

from . import servers
from .case import Case, Target, Unable
from .growth_log import EVENING, write
from .machine import LOGS, cpu_seconds
from .seats import Seat, fetch

EMPTY, FULL = "empty", "2,000 entries, 100,000 events"
SHORT, LONG = "10,000 events", "1,000,000 events"
TURNS, COMMANDS_IN_A_TURN = 30, 40
RARE_TIMES = 3
_SYLLABLES = [a + b for a, b in product("bcdfglmnprstv", ("a", "e", "é", "i", "o", "ou", "an"))]
_WORDS = ["".join(Random(n).choices(_SYLLABLES, k=len(str(n)))) for n in range(1, 30_000)]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, 30_000)))
"""As in a real language, a word's frequency falls with its rank."""
SOUGHT = {"rare": "Zéphyrine", "common": _WORDS[20], "absent": "lamproie"}


def _play(name, key, game, events, entries):
    """Messages and rolls, in evenings, with an undo now and then. No view is made, for speed."""
    random, private, now = Random(0), {}, 1_262_368_800_000
    referee = Referee(installed_library().rulebook(game, []), lambda: now, urandom)

    def words(number):
        return " ".join(random.choices(_WORDS, cum_weights=_WEIGHTS, k=number))

    def kept(change):
        nonlocal state
        state = change.state
        keep(private, change)
        return change, None

    def do(seat, command, /, model=None, **args):
        request = Request(seat, command, args, nonce=bytes(16), model=model)
        return kept(referee.perform(state, private, request))

    state = None
    yield kept(referee.found(name, "Les Marais", "Maud", key))
    for number in range(1, 6):
        yield kept(referee.join(state, f"Joueuse {number}", "player"))
    gm, *players = state[TABLE].seats
    if entries:
        new = [NewEntry(words(3), random.choice(KINDS), text=words(300)) for _ in range(entries)]
        yield do(gm, "write_entries", Index(), entries=new)
    rare = [events * n // (RARE_TIMES + 1) for n in range(RARE_TIMES, 0, -1)]
    for step in count(1):
        if state.seq >= events:
            return
        now += 12_000 if step % EVENING else 3 * 86_400_000
        if step % 100 == 0:
            yield do(gm, "undo")
        elif step % 3 == 0:
            yield do(random.choice(players), "roll", expr="2d6")
        else:
            word = SOUGHT["rare"] if rare and state.seq >= rare[-1] and rare.pop() else ""
            yield do(random.choice(players), "say", text=f"{words(8)} {word}.")


def _built(game, events, entries):
    """A store with every cache made, and its tokens. It is made only once."""
    path = LOGS / f"size-{game}-{events}-{entries}.db"
    about = path.with_suffix(".json")
    if not about.exists():
        print(f"Playing {events:,} events into {path}", file=sys.stderr)
        LOGS.mkdir(exist_ok=True)
        for unfinished in LOGS.glob(f"{path.name}*"):
            unfinished.unlink()
        _, tokens, _ = write(path, lambda key: _play("size", key, game, events, entries))
        with servers.tablee(path) as server:
            Seat(server, tokens[0]).close()
            servers.await_rest(server)
        about.write_text(json.dumps(tokens))
    return path, json.loads(about.read_text())


def _ms(work):
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def _commands_and_joins(server, tokens):
    """Yields one turn's figures at a time."""
    with closing(Seat(server, tokens[1])) as seat:
        offer = next(each for each in seat.offers if each["command"] == "roll")

        def roll():
            seat.start("roll", {"expr": "2d6"}, offer)
            if seat.answer()["t"] != "done":
                raise Unable(f"a roll was refused: {seat.answer()}")

        while True:
            figures = {}
            for name, command in {"roll": roll, "say": lambda: seat.do("say", text="Oui.")}.items():
                started = cpu_seconds(server.pid)
                figures[f"{name}_ms"] = median(_ms(command) for _ in range(COMMANDS_IN_A_TURN))
                figures[f"{name}_us"] = (
                    1e6 * (cpu_seconds(server.pid) - started) / COMMANDS_IN_A_TURN
                )
            for name, token in {"gm_ms": tokens[0], "player_ms": tokens[2]}.items():
                figures[name] = _ms(lambda token=token: Seat(server, token).close())
            yield figures


def _searches(server, tokens):
    def search(word):
        if fetch(server, "POST", "search", tokens[1], json.dumps({"text": word})) != 200:
            raise Unable(f"the search for {word} was refused")

    while True:
        yield {f"{name}_ms": _ms(lambda word=word: search(word)) for name, word in SOUGHT.items()}


def measure(run):
    subjects = {
        EMPTY: (_commands_and_joins, "guild", 0, 0),
        FULL: (_commands_and_joins, "guild", *run.size((100_000, 2000), (5000, 200))),
        SHORT: (_searches, "free", run.size(10_000, 2000), 0),
        LONG: (_searches, "free", run.size(1_000_000, 50_000), 0),
    }
    stores = {name: (work, *_built(*size)) for name, (work, *size) in run.each(subjects)}
    turns, samples = {}, defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        for name, (work, store, tokens) in stores.items():
            server = stack.enter_context(servers.tablee(shutil.copy(store, run.scratch)))
            turns[name] = stack.enter_context(closing(work(server, tokens)))
            # The first turn loads the campaign, and is not counted.
            next(turns[name])
            servers.await_rest(server)
        for _ in range(TURNS):
            for name, turn in turns.items():
                for figure, value in next(turn).items():
                    samples[name][figure].append(value)
    for name, figures in samples.items():
        yield name, {k: (mean if k.endswith("_us") else median)(v) for k, v in figures.items()}


_OF_PLAY = {
    "roll_ms": "A roll, ms",
    "roll_us": "A roll, CPU µs",
    "say_ms": "A message, ms",
    "say_us": "A message, CPU µs",
    "gm_ms": "The GM’s join, ms",
    "player_ms": "A player’s join, ms",
}
_OF_SEARCH = {f"{name}_ms": f"Search, {name} word, ms" for name in SOUGHT}

CASE = Case(
    "Size: a full binder, and search in a long log",
    measure,
    _OF_PLAY | _OF_SEARCH,
    (
        *(Target(f"{v}, full to empty", k, FULL, (EMPTY,), most=1.2) for k, v in _OF_PLAY.items()),
        *(Target(f"{v}, long to short", k, LONG, (SHORT,), most=2) for k, v in _OF_SEARCH.items()),
    ),
    transposed=True,
)
