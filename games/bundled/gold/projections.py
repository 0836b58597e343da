"""The gold game's state and its folds: sheets, the scene's dangers, and the current rolls."""

from typing import Any

from attrs import Factory, evolve, frozen

from tablee import games as t

from . import events
from .events import Danger, Keep
from .pools import OUTCOMES, Outcome, Pool, Result, Shift

USUAL_DANGERS = (Danger("wound"), Danger("death"), Danger("death"))
_SIGNS = {outcome: sign for sign, outcome in OUTCOMES.items()}


@frozen
class Mark:
    """A lasting note on a sheet: a harm, or a `loss` tied to a motivation."""

    id: str
    kind: str
    words: str
    motivation: str | None = None


@frozen
class Sheet:
    scores: dict[str, int] = Factory(dict)
    motivations: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()

    @property
    def dead(self) -> bool:
        return bool(self.marks) and any(mark.kind == "death" for mark in self.marks)


@frozen
class Ladder:
    dangers: tuple[Danger, ...] = USUAL_DANGERS
    """What a failure risks with one motivation invoked, with two and with three."""
    wording: int = 0
    """A revision number, so that a command can name the dangers that its sender saw."""


@frozen
class Throw:
    dice: Pool
    keep: Keep | None = None
    """For a reroll: whether the better or the worse of it and the kept dice counts."""


@frozen
class Offering:
    motivation: str
    loss: str


@frozen
class Side:
    character: str
    characteristic: str
    score: int | None = None
    """None until she has declared her motivations."""
    motivations: tuple[str, ...] = ()
    dangers: tuple[Danger, ...] = ()
    throws: tuple[Throw, ...] = ()
    dice: Pool = ()
    """The throw that counts."""
    offering: Offering | None = None
    """A sacrifice promised while the check is open."""
    peril: Danger | None = None
    """The danger from a settled failure, until the GM resolves it or the player sacrifices."""
    resolved: bool = False
    """The danger ended in harm, sacrifice or mercy. No correction of the roll undoes that."""


@frozen
class Roll:
    check: str
    about: str
    sides: tuple[Side, ...]
    difficulty: int | None = None
    """None in an opposition."""
    break_ties: bool = False
    shifts: tuple[Shift, ...] = ()
    margin: int = 0
    outcome: Outcome | None = None
    """The first side's, as `margin` is. None before the dice."""
    settled: bool = False
    past: bool = False
    """One of its characters has begun another roll or left. It stays while a side has a peril."""

    def index(self, character: str) -> int:
        return [side.character for side in self.sides].index(character)

    def side(self, character: str) -> Side:
        return self.sides[self.index(character)]

    def result(self, character: str) -> Result:
        assert self.outcome is not None
        return Result(self.margin, _SIGNS[self.outcome]).seen_from(self.index(character))

    def with_side(self, character: str, **changes: Any) -> "Roll":
        changed = evolve(self.side(character), **changes)
        sides = tuple(changed if each.character == character else each for each in self.sides)
        return evolve(self, sides=sides)


Sheets = dict[str, Sheet]
Rolls = dict[str, Roll]

SHEETS = t.Projection("gold.sheets", Sheets)
LADDER = t.Projection("gold.ladder", Ladder)
ROLLS = t.Projection("gold.rolls", Rolls)


@SHEETS.on(events.SheetWritten)
def _written(sheets: Sheets, event: events.SheetWritten) -> Sheets:
    marks = sheets.get(event.character, Sheet()).marks
    return sheets | {event.character: Sheet(event.scores, event.motivations, marks)}


def _marked(sheets: Sheets, character: str, mark: Mark) -> Sheets:
    sheet = sheets[character]
    return sheets | {character: evolve(sheet, marks=(*sheet.marks, mark))}


@SHEETS.on(events.Harmed)
def _harmed(sheets: Sheets, event: events.Harmed) -> Sheets:
    return _marked(sheets, event.character, Mark(event.mark, event.harm, event.words))


@SHEETS.on(events.Sacrificed)
def _lost(sheets: Sheets, event: events.Sacrificed) -> Sheets:
    return _marked(sheets, event.character, Mark(event.mark, "loss", event.loss, event.motivation))


@SHEETS.on(events.MarkCarried)
def _carried(sheets: Sheets, event: events.MarkCarried) -> Sheets:
    mark = Mark(event.mark, event.kind, event.words, event.motivation)
    return _marked(sheets, event.character, mark)


@SHEETS.on(events.MarkErased)
def _erased(sheets: Sheets, event: events.MarkErased) -> Sheets:
    sheet = sheets[event.character]
    marks = tuple(mark for mark in sheet.marks if mark.id != event.mark)
    return sheets | {event.character: evolve(sheet, marks=marks)}


@SHEETS.on(t.CharacterRetired)
def _put_away(sheets: Sheets, event: t.CharacterRetired) -> Sheets:
    return {character: sheet for character, sheet in sheets.items() if character != event.character}


@LADDER.on(events.DangersWorded)
def _worded(ladder: Ladder, event: events.DangersWorded) -> Ladder:
    return Ladder(event.dangers, ladder.wording + 1)


def _put(rolls: Rolls, roll: Roll) -> Rolls:
    if roll.past and not any(side.peril for side in roll.sides):
        return {check: each for check, each in rolls.items() if check != roll.check}
    return rolls | {roll.check: roll}


def rolls_of(rolls: Rolls, character: str) -> list[Roll]:
    return [roll for roll in rolls.values() for side in roll.sides if side.character == character]


@ROLLS.on(t.CheckAsked)
def _moved_on(rolls: Rolls, event: t.CheckAsked) -> Rolls:
    for character in event.characters:
        for roll in rolls_of(rolls, character):
            rolls = _put(rolls, evolve(roll, past=True))
    return rolls


@ROLLS.on(t.CharacterRetired)
def _left(rolls: Rolls, event: t.CharacterRetired) -> Rolls:
    for roll in rolls_of(rolls, event.character):
        rolls = _put(rolls, evolve(roll.with_side(event.character, peril=None), past=True))
    return rolls


@ROLLS.on(t.CheckWithdrawn)
def _withdrawn(rolls: Rolls, event: t.CheckWithdrawn) -> Rolls:
    return _put(rolls, evolve(rolls[event.check], past=True))


@ROLLS.on(t.CheckSettled)
def _closed(rolls: Rolls, event: t.CheckSettled) -> Rolls:
    return _put(rolls, evolve(rolls[event.check], settled=True))


@ROLLS.on(events.Asked)
def _asked(rolls: Rolls, event: events.Asked) -> Rolls:
    side = Side(event.character, event.characteristic)
    return _put(rolls, Roll(event.check, event.about, (side,), event.difficulty))


@ROLLS.on(events.Opposed)
def _opposed(rolls: Rolls, event: events.Opposed) -> Rolls:
    sides = Side(event.character, event.characteristic), Side(event.opponent, event.opposing)
    return _put(rolls, Roll(event.check, event.about, sides, break_ties=event.break_ties))


@ROLLS.on(events.Staked)
def _staked(rolls: Rolls, event: events.Staked) -> Rolls:
    roll = rolls[event.check].with_side(
        event.character, score=event.score, motivations=event.motivations, dangers=event.dangers
    )
    return _put(rolls, roll)


@ROLLS.on(events.Rolled, events.SideRolled)
def _thrown(rolls: Rolls, event: events.Rolled | events.SideRolled) -> Rolls:
    throws = (Throw(event.dice),)
    roll = rolls[event.check].with_side(event.character, throws=throws, dice=event.dice)
    if isinstance(event, events.Rolled):
        roll = evolve(roll, margin=event.margin, outcome=event.outcome)
    return _put(rolls, roll)


@ROLLS.on(events.Judged)
def _judged(rolls: Rolls, event: events.Judged) -> Rolls:
    return _put(rolls, evolve(rolls[event.check], margin=event.margin, outcome=event.outcome))


def throws_without(side: Side, motivation: str) -> tuple[Throw, ...]:
    at = (side.score or 0) + side.motivations.index(motivation)
    return tuple(evolve(each, dice=each.dice[:at] + each.dice[at + 1 :]) for each in side.throws)


@ROLLS.on(events.MotivationStruck)
def _struck(rolls: Rolls, event: events.MotivationStruck) -> Rolls:
    side = rolls[event.check].side(event.character)
    lapses = side.offering and side.offering.motivation == event.motivation
    roll = rolls[event.check].with_side(
        event.character,
        motivations=tuple(each for each in side.motivations if each != event.motivation),
        dangers=side.dangers[:-1],
        throws=throws_without(side, event.motivation),
        dice=event.kept,
        offering=None if lapses else side.offering,
    )
    return _put(rolls, roll)


@ROLLS.on(events.Rerolled)
def _rerolled(rolls: Rolls, event: events.Rerolled) -> Rolls:
    roll = rolls[event.check]
    throws = (*roll.side(event.character).throws, Throw(event.dice, event.keep))
    return _put(rolls, roll.with_side(event.character, throws=throws, dice=event.kept))


@ROLLS.on(events.Shifted)
def _shifted(rolls: Rolls, event: events.Shifted) -> Rolls:
    roll = rolls[event.check]
    shift = Shift(roll.index(event.character), event.effect, event.margin or 0)
    return _put(rolls, evolve(roll, shifts=(*roll.shifts, shift)))


@ROLLS.on(events.DifficultySet)
def _difficulty_set(rolls: Rolls, event: events.DifficultySet) -> Rolls:
    return _put(rolls, evolve(rolls[event.check], difficulty=event.difficulty))


@ROLLS.on(events.SacrificeOffered)
def _offered(rolls: Rolls, event: events.SacrificeOffered) -> Rolls:
    offering = Offering(event.motivation, event.loss)
    return _put(rolls, rolls[event.check].with_side(event.character, offering=offering))


@ROLLS.on(events.Settled)
def _settled(rolls: Rolls, event: events.Settled) -> Rolls:
    peril = Danger(event.harm, event.words or "") if event.harm else None
    return _put(rolls, rolls[event.check].with_side(event.character, peril=peril, offering=None))


def _resolved(rolls: Rolls, event: events.Sacrificed | events.Spared | events.Harmed) -> Rolls:
    if not event.check:
        return rolls
    return _put(rolls, rolls[event.check].with_side(event.character, peril=None, resolved=True))


ROLLS.on(events.Sacrificed, events.Spared)(_resolved)
ROLLS.on(events.Harmed)(_resolved)
