"""The state of a game that is played from a definition."""

from typing import Any

from attrs import evolve, frozen

from tablee import games as t
from tablee.games.definitions.readings import Die
from tablee.games.definitions.rolls import BONUS

from . import events as e

GROUP = "group"
"""The group's fields are kept as the sheet of this character."""

FIRST = t.Projection("custom.first", str, lasting=True)
LATEST = t.Projection("custom.latest", str)


@FIRST.on(e.Adopted)
def _adopted(first: str, event: e.Adopted) -> str:
    return first or event.definition


@LATEST.on(e.Redefined)
def _redefined(_: str, event: e.Redefined) -> str:
    return event.definition


Sheets = dict[str, dict[str, Any]]
SHEETS = t.Projection("custom.sheets", Sheets)


@SHEETS.on(e.Written)
def _written(sheets: Sheets, event: e.Written) -> Sheets:
    return sheets | {event.character: sheets.get(event.character, {}) | event.values}


@SHEETS.on(e.Changed)
def _changed(sheets: Sheets, event: e.Changed) -> Sheets:
    whose, value = event.character or GROUP, event.value
    sheet = sheets.get(whose, {})
    if value is None:
        # A player's own log lacks the value that this changes.
        if not isinstance(sheet.get(event.field), int):
            return sheets
        value = sheet[event.field] + event.change
    return sheets | {whose: sheet | {event.field: value}}


@SHEETS.on(t.CharacterRetired)
def _retired(sheets: Sheets, event: t.CharacterRetired) -> Sheets:
    return t.without(sheets, event.character) if event.character in sheets else sheets


Calls = dict[str, e.Asked]
CALLS = t.Projection("custom.calls", Calls)
"""By check, the rolls that were called for and are not made yet."""


@CALLS.on(e.Asked)
def _asked(calls: Calls, event: e.Asked) -> Calls:
    return calls | {event.check: event}


@CALLS.on(e.Staked, t.CheckWithdrawn)
def _answered(calls: Calls, event: e.Staked | t.CheckWithdrawn) -> Calls:
    return t.without(calls, event.check) if event.check in calls else calls


@frozen
class OpenRoll:
    check: str
    character: str
    roll: str
    answers: dict[str, Any]
    known: dict[str, int]
    """With the moves that were made, and what they added."""
    dice: tuple[Die, ...] = ()
    forced: str | None = None


Rolls = dict[str, OpenRoll]
ROLLS = t.Projection("custom.rolls", Rolls)


@ROLLS.on(e.Staked)
def _staked(rolls: Rolls, event: e.Staked) -> Rolls:
    roll = OpenRoll(event.check, event.character, event.roll, event.answers, event.known)
    return rolls | {event.check: roll} if event.check else rolls


def _resolved(rolls: Rolls, event: e.Rolled | e.RolledOn | e.Resolved) -> Rolls:
    if event.shown is None or event.check not in rolls:
        return rolls
    forced = event.outcome if event.forced else None
    return rolls | {event.check: evolve(rolls[event.check], dice=event.shown, forced=forced)}


ROLLS.on(e.Rolled, e.RolledOn)(_resolved)
ROLLS.on(e.Resolved)(_resolved)


@ROLLS.on(e.Moved)
def _moved(rolls: Rolls, event: e.Moved) -> Rolls:
    roll, key = rolls[event.check], f"move:{event.move}"
    known = {key: roll.known.get(key, 0) + 1, BONUS: roll.known.get(BONUS, 0) + event.add}
    return rolls | {event.check: evolve(roll, known=roll.known | known)}


@ROLLS.on(t.CheckSettled)
def _settled(rolls: Rolls, event: t.CheckSettled) -> Rolls:
    return t.without(rolls, event.check) if event.check in rolls else rolls


Scores = dict[str, int]
SCORES = t.Projection("custom.scores", Scores)
"""What gave each character her place in the order of play."""


@SCORES.on(e.Ranked)
def _ranked(scores: Scores, event: e.Ranked) -> Scores:
    return scores | {event.character: event.score or 0}


@SCORES.on(t.TurnsStopped)
def _stopped(scores: Scores, _: t.TurnsStopped) -> Scores:
    return {} if scores else scores


PROJECTIONS: tuple[t.Projection[Any], ...] = (FIRST, LATEST, SHEETS, CALLS, ROLLS, SCORES)
