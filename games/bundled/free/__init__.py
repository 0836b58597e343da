"""A table with no rules: dice, chat and counters."""

from pathlib import Path

from tablee import games as t


class FreeTable(t.Game):
    name = "free"
    oldest_version = 1
    page = Path(__file__).parent / "page"
    lobby_order = 1
    lead = ("roll", "say")
    texts = {
        "game.free": ("Table libre", "Free table"),
        "about.free": (
            "Des dés, une discussion et des compteurs, pour n’importe quel jeu.",
            "Dice, chat and counters, for any game.",
        ),
    }


GAME = FreeTable()
