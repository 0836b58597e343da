"""The games that a test of every game goes through."""

from tablee.clients.installed import installed_library
from tablee.games.definitions.starters import STARTERS

EVERY_GAME = [
    name for name in installed_library().games if name == "d20" or name not in ("custom", *STARTERS)
]
"""One plug-in plays all the starters, so one stands for them. Each has tests of its own."""
