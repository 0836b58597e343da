"""The server's CPU for a command of each starter, against the guild's. See `games`."""

from tablee.games.definitions.starters import STARTERS

from . import games, servers
from .case import Case, Target


def measure(run):
    subjects = {name: (name, False, servers.TABLEE) for name in ("guild", *STARTERS)}
    return games.side_by_side(run, subjects)


CASE = Case(
    f"The starters, played by bots at {games.TABLES} tables of 6",
    measure,
    {"cpu_us": "CPU per command, µs", "kinds": "Kinds of command", "mix": "The commonest"},
    tuple(
        Target(f"CPU per command of {name}, to the guild's", "cpu_us", name, ("guild",), most=1)
        for name in STARTERS
    ),
)
