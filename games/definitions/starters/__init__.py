"""The definitions that come with Tablée, each in French and in English under the same ids."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tablee.games.contract.rules import Game, Given

STARTERS = ("d20", "d100", "pool", "moves", "ladder", "oracle")
BLANK = "custom"
"""The game that has no rules until it is given a definition."""


@cache
def starter(name: str, language: str) -> str:
    return (Path(__file__).parent / f"{name}.{language}.json").read_text(encoding="utf-8")


def opening_of(game: Game, language: str, definition: str | None) -> Sequence[Given]:
    """What the GM gives as a campaign is created: a definition takes the place of a starter's."""
    return [defining_with(definition)] if definition else game.opening(language)


def defining_with(definition: str) -> Given:
    return "custom.define", {"rules": "", "definition": definition}
