"""Campaigns that bots have played, as archives and as records."""

import io
from functools import cache

from tablee.clients.bots.simulation import Simulation
from tablee.clients.installed import installed_die_sizes, installed_library
from tablee.events.audit.archive import ArchiveReader

LIBRARY = installed_library()


@cache
def played(game, commands=250, seed=3):
    """The full archive, with luck."""
    return b"".join(Simulation(LIBRARY.rulebook(game, ["luck"]), seed).archive(commands))


def records_in(archive):
    return list(ArchiveReader(io.BytesIO(archive), installed_die_sizes()).records())


def state_of(archive, at=None):
    records = records_in(archive)[:at]
    return LIBRARY.start(records[0]).after(records).state
