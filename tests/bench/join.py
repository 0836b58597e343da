"""From opening a socket to having decoded all that it takes to play, in a long campaign."""

import json
import shutil
from functools import partial

from . import servers
from .case import Case, Target
from .growth_log import built
from .machine import LOGS
from .rolls_log import add_campaign
from .seats import Seat

LOADED, COLD = "Tablée, campaign loaded", "Tablée, campaign on disk"
MEMORY, FILES = "boardgame.io in memory", "boardgame.io on files"
GAME = "Tablée, the GM of a loaded guild campaign"
WARM, JOINS = 20, 15
CAMPAIGNS = 6
"""A campaign is cold only once. The first is for warming the server."""


def _tokens(store, moves):
    """A player's in each campaign of a store, which is as a server left it."""
    kept = store.with_suffix(".json")
    if not kept.exists():
        tokens = [add_campaign(store, f"c{number}", moves)[1][1] for number in range(CAMPAIGNS)]
        with servers.tablee(store) as server:
            for token in tokens:
                Seat(server, token).close()
            servers.await_rest(server)
        kept.write_text(json.dumps(tokens))
    return json.loads(kept.read_text())


def _tablee(run, moves, *, cold):
    store = run.scratch / "campaigns.db"
    first, *others = _tokens(store, moves)
    with servers.tablee(store) as server:
        servers.await_rest(server)
        places = others if cold else [first] * JOINS
        return servers.load("join", server, moves=moves, warm=[first] * WARM, places=places)


def _game(run, moves):
    log = built(moves, LOGS)
    gm = log.tokens[0]
    with servers.tablee(shutil.copy(log.store, run.scratch)) as server:
        servers.await_rest(server)
        return servers.load("join", server, moves=moves, warm=[gm] * WARM, places=[gm] * JOINS)


def _boardgame(store, _run, moves):
    with servers.boardgame(store, moves) as server:
        return servers.load(
            "join", server, moves=moves, warm=["long"] * WARM, places=["long"] * JOINS
        )


SUBJECTS = {
    LOADED: partial(_tablee, cold=False),
    MEMORY: partial(_boardgame, "memory"),
    COLD: partial(_tablee, cold=True),
    FILES: partial(_boardgame, "files"),
    GAME: _game,
}


def measure(run):
    for name, subject in run.each(SUBJECTS):
        yield name, subject(run, run.size(10_000, 2000))


CASE = Case(
    "Joining a campaign of 10,000 moves",
    measure,
    {"ms": "ms", "kb": "KB received"},
    (
        Target(f"Joining: times quicker than {MEMORY}", "ms", MEMORY, (LOADED,), least=5),
        Target(f"The same from disk, than {FILES}", "ms", FILES, (COLD,)),
        Target("KB to join", "kb", LOADED, most=50),
        Target("KB to join a guild campaign, as its GM", "kb", GAME, most=50),
    ),
)
