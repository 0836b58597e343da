"""Bots play each definition, and the archive verifies. `make definitions` plays 5,000 commands."""

import io
import json
import os

import pytest

from support.definitions import OTHER_GAMES
from tablee.clients import verify_archive
from tablee.clients.bots.simulation import Simulation
from tablee.clients.installed import installed_library
from tablee.games.definitions.starters import STARTERS, starter
from tablee.projections import snapshot

pytestmark = pytest.mark.slow

LIBRARY = installed_library()
COMMANDS = int(os.environ.get("COMMANDS", 0))


@pytest.mark.parametrize("name", [*STARTERS, *OTHER_GAMES])
def test_the_archive_verifies_where_the_definition_was_never_seen(name):
    is_starter = name in STARTERS
    source = json.loads(starter(name, "en")) if is_starter else OTHER_GAMES[name]
    rulebook = LIBRARY.rulebook("custom", ["luck"])
    simulation = Simulation(rulebook, 1, json.dumps(source | {"name": "Ours"}))
    commands = (COMMANDS or 200) // (1 if is_starter else 4)
    archive = b"".join(simulation.archive(commands))
    report = verify_archive(io.BytesIO(archive))
    assert (report.differences, report.unchecked) == ((), ())
    assert report.commands_run > commands * 0.7 and b"custom.rolled" in archive
    stored = snapshot.dump(rulebook.projector, simulation.state, rulebook.versions)
    assert snapshot.load(rulebook.projector, stored, rulebook.versions) == simulation.state
