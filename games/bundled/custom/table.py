"""Reading a table: its rules, its sheets, and who may see them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from tablee import games as t
from tablee.games.definitions.game import Rules, rules_in
from tablee.games.definitions.mistakes import Invalid
from tablee.games.definitions.rolls import Result, Roll
from tablee.games.definitions.sheets import Sheet

from .projections import FIRST, GROUP, LATEST, SHEETS, OpenRoll

_BLANK: dict[str, Any] = {}


def rules_at(scene: t.Scene) -> Rules | None:
    first = scene[FIRST]
    return rules_in(scene[LATEST] or first) if first else None


def rules_of(scene: t.Scene) -> Rules:
    return rules_in(scene[LATEST] or scene[FIRST])


class _Same:
    """A value as a cache's key: it is equal to that very object alone, which no fold changes."""

    __slots__ = ("of",)

    def __init__(self, of: Any) -> None:
        self.of = of

    def __hash__(self) -> int:
        return id(self.of)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.of is self.of


@lru_cache(maxsize=2048)
def _read(rules: Rules, own: _Same, group: _Same) -> Sheet:
    return rules.sheets.read(own.of, group.of)


def sheet_of(scene: t.Scene, character: str) -> Sheet:
    sheets = scene[SHEETS]
    own, group = sheets.get(character, _BLANK), sheets.get(GROUP, _BLANK)
    return _read(rules_of(scene), _Same(own), _Same(group))


@lru_cache(maxsize=1024)
def _result(roll: Roll, rolled: _Same) -> Result:
    return roll.result(rolled.of.known, rolled.of.dice, rolled.of.forced)


def result_of(scene: t.Scene, rolled: OpenRoll) -> tuple[Roll, Result]:
    roll = rules_of(scene).rolls[rolled.roll]
    return roll, _result(roll, _Same(rolled))


def audience_of(scene: t.Scene, character: str) -> t.Audience:
    """Who may see a sheet: all, unless it is that of one of the GM's characters."""
    return None if character == GROUP or scene[t.CHARACTERS][character].seat else (t.GM,)


def targets_of(roll: Roll, answers: Mapping[str, Any]) -> dict[str, str]:
    """By question, the characters that a roll was aimed at."""
    asked = (each.id for each in roll.questions if each.kind == "character")
    return {id_: answers[id_] for id_ in asked if answers.get(id_)}


def sheets_of(scene: t.Scene, targets: Mapping[str, str]) -> dict[str, Sheet]:
    return {id_: sheet_of(scene, character) for id_, character in targets.items()}


def refusal_for(error: Invalid, source: Any) -> t.Refusal:
    """The first mistake with its place. A refusal has no language, so it holds both."""
    first = error.mistakes[0]
    words = {f"mistake.{each}": first.in_full(source, each) for each in ("fr", "en")}
    return t.Refusal("custom.mistake", **words)


@contextmanager
def refusing_mistakes(rules: Rules) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise refusal_for(error, rules.source) from None
