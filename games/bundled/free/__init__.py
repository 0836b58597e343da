"""A table with no rules: dice, chat and counters. Its GM can give it a definition later."""

from tablee.games.bundled.custom import DefinedGame


class FreeTable(DefinedGame):
    name = "free"
    oldest_version = 1
    lobby_order = 1
    lead = ("roll", "say", *DefinedGame.lead)
    texts = {
        **DefinedGame.texts,
        "game.free": ("Table libre", "Free table"),
        "about.free": (
            "Des dés, une discussion et des compteurs, pour n’importe quel jeu.",
            "Dice, chat and counters, for any game.",
        ),
    }


GAME = FreeTable()
