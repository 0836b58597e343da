"""From a log in SQLite to its state, with no snapshot.

Each rebuild is a new process. Its store is open before the clock starts, and in the system's cache.
"""

import sys

from . import servers
from .case import Case, Target, Unable
from .growth_log import built
from .machine import LOGS, SERVER_CORE, pinned
from .rolls_log import add_campaign

ROLLS, GAME, LIBRARY = "Tablée, free rolls", "Tablée, a guild campaign", "eventsourcing, rolls"


def _python(module, *arguments):
    command = [sys.executable, "-m", f"bench.{module}", *arguments]
    return servers.figures_from(pinned(command, SERVER_CORE))


def _rebuilt(module, store, *arguments):
    store.read_bytes()
    return _python(module, store, *arguments)


def _rolls(folder, events):
    store = folder / "rolls.db"
    if not store.exists():
        add_campaign(store, "rolls", events)
    return _rebuilt("loader", store, "rolls")


def _game(_folder, events):
    log = built(events, LOGS)
    return _rebuilt("loader", log.store, log.campaign)


def _library(folder, events):
    store = folder / "library.db"
    if not store.exists():
        _python("peers.eventsourced", store, events)
    return _rebuilt("peers.eventsourced", store)


def measure(run):
    events = run.size(100_000, 10_000)
    for name, rebuild in run.each({ROLLS: _rolls, LIBRARY: _library, GAME: _game}):
        figures = rebuild(run.scratch, events)
        if figures["events"] < events:
            raise Unable(f"{name}: only {figures['events']} of {events} events were folded")
        yield name, figures | {"per_second": figures["events"] / figures["seconds"]}


CASE = Case(
    "Rebuilding 100,000 events",
    measure,
    {"per_second": "Events/s", "seconds": "Seconds"},
    (
        Target("Rebuilding rolls, to eventsourcing", "per_second", ROLLS, (LIBRARY,), least=5),
        Target("The same, with a guild campaign", "per_second", GAME, (LIBRARY,)),
    ),
)
