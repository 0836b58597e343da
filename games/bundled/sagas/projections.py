"""Projections of the cast and the fight. A seat's own log lacks what was hidden from her, so no
fold counts on an earlier event unless all who see this one saw that one."""

from typing import TypeVar

from attrs import Factory, astuple, evolve, frozen

from tablee.games import CharacterRetired, Projection, TurnEnded, TurnStarted, without

from . import events as e
from .model import Condition, Power, Sheet

V = TypeVar("V")


@frozen
class Grid:
    columns: int = 0
    """0 where the table plays without one."""
    rows: int = 0
    squares: dict[str, str] = Factory(dict)


@frozen
class Fight:
    on: bool = False
    initiative: dict[str, int] = Factory(dict)
    bands: tuple[tuple[str, ...], ...] = ()
    """Those whose heroic turn is paid for and has not begun."""
    due: dict[str, int] = Factory(dict)
    """By whoever called it, the round before which a band does not play together."""
    last: str | None = None
    """Who played the last turn, skipped or not."""
    lull: bool = False
    """The creatures' turn has ended and no player has acted since."""

    def is_due(self, band: tuple[str, ...], round_: int) -> bool:
        return self.due.get(band[0], 0) <= round_


Sheets = dict[str, Sheet]
Powers = dict[str, dict[str, Power]]
Conditions = dict[str, Condition]
Hidden = tuple[str, ...]
ByCharacter = dict[str, str]

SHEETS = Projection("sagas.sheets", Sheets)
POWERS = Projection("sagas.powers", Powers)
CONDITIONS = Projection("sagas.conditions", Conditions)
HIDDEN = Projection("sagas.hidden", Hidden)
GRID = Projection("sagas.grid", Grid)
FIGHT = Projection("sagas.fight", Fight)
QUESTIONS = Projection("sagas.questions", ByCharacter)
HELPERS = Projection("sagas.helpers", ByCharacter)


def _forgotten(mapping: dict[str, V], event: CharacterRetired) -> dict[str, V]:
    return without(mapping, event.character)


SHEETS.on(CharacterRetired)(_forgotten)
POWERS.on(CharacterRetired)(_forgotten)
QUESTIONS.on(CharacterRetired)(_forgotten)


@SHEETS.on(e.SheetWritten, e.Shown)
def _sheet_written(sheets: Sheets, event: e.SheetWritten | e.Shown) -> Sheets:
    return sheets | {event.character: event.sheet}


@SHEETS.on(e.HealthChanged)
def _health_changed(sheets: Sheets, event: e.HealthChanged) -> Sheets:
    return sheets | {event.character: evolve(sheets[event.character], hp=event.hp)}


@SHEETS.on(e.InspirationChanged)
def _inspired(sheets: Sheets, event: e.InspirationChanged) -> Sheets:
    sheet = evolve(sheets[event.character], inspiration=event.inspiration)
    return sheets | {event.character: sheet}


@POWERS.on(e.PowerWritten)
def _power_written(powers: Powers, event: e.PowerWritten) -> Powers:
    own = powers.get(event.character, {}) | {event.power.id: event.power}
    return powers | {event.character: own}


@POWERS.on(e.PowerErased)
def _power_erased(powers: Powers, event: e.PowerErased) -> Powers:
    return powers | {event.character: without(powers[event.character], event.power.id)}


@CONDITIONS.on(e.ConditionApplied)
def _applied(conditions: Conditions, event: e.ConditionApplied) -> Conditions:
    return conditions | {event.id: Condition(*astuple(event))}


@CONDITIONS.on(e.ConditionEnded)
def _ended(conditions: Conditions, event: e.ConditionEnded) -> Conditions:
    return without(conditions, event.id)


@CONDITIONS.on(TurnEnded)
def _aged(conditions: Conditions, event: TurnEnded) -> Conditions:
    aged = {
        id_: evolve(each, turns=each.turns - 1)
        for id_, each in conditions.items()
        if each.turns and each.character in event.characters
    }
    return conditions | aged if aged else conditions


@CONDITIONS.on(e.Shown, CharacterRetired)
def _replaced(conditions: Conditions, event: e.Shown | CharacterRetired) -> Conditions:
    others = {id_: each for id_, each in conditions.items() if each.character != event.character}
    own = event.conditions if isinstance(event, e.Shown) else ()
    return others | {each.id: each for each in own}


@HIDDEN.on(e.Concealed)
def _concealed(hidden: Hidden, event: e.Concealed) -> Hidden:
    return (*hidden, event.character)


@HIDDEN.on(e.Shown)
def _shown(hidden: Hidden, event: e.Shown) -> Hidden:
    # A creature retired while hidden stays listed: the table must never learn of it.
    return tuple(each for each in hidden if each != event.character)


@GRID.on(e.GridLaid, e.GridRemoved)
def _laid(_: Grid, event: e.GridLaid | e.GridRemoved) -> Grid:
    return Grid(event.columns, event.rows) if isinstance(event, e.GridLaid) else Grid()


@GRID.on(e.Placed)
def _placed(grid: Grid, event: e.Placed) -> Grid:
    return evolve(grid, squares=grid.squares | {event.character: event.square})


@GRID.on(CharacterRetired)
def _left_grid(grid: Grid, event: CharacterRetired) -> Grid:
    return evolve(grid, squares=without(grid.squares, event.character))


@FIGHT.on(e.FightStarted, e.FightEnded)
def _fight(_: Fight, event: e.FightStarted | e.FightEnded) -> Fight:
    return Fight(on=isinstance(event, e.FightStarted))


@FIGHT.on(e.InitiativeRolled)
def _initiative(fight: Fight, event: e.InitiativeRolled) -> Fight:
    return evolve(fight, initiative=fight.initiative | {event.character: event.total})


@FIGHT.on(e.Concealed, CharacterRetired)
def _left_fight(fight: Fight, event: e.Concealed | CharacterRetired) -> Fight:
    return evolve(fight, initiative=without(fight.initiative, event.character))


@FIGHT.on(e.HeroicTurnCalled)
def _called(fight: Fight, event: e.HeroicTurnCalled) -> Fight:
    bands = (*fight.bands, (event.character, *event.partners))
    return evolve(fight, bands=bands, due=fight.due | {event.character: event.round or 0})


@FIGHT.on(TurnStarted)
def _turn_started(fight: Fight, event: TurnStarted) -> Fight:
    waiting = tuple(
        band
        for band in fight.bands
        if set(band).isdisjoint(event.characters) or not fight.is_due(band, event.round)
    )
    return evolve(fight, bands=waiting, lull=fight.lull and len(event.characters) == 1)


@FIGHT.on(TurnEnded)
def _turn_ended(fight: Fight, event: TurnEnded) -> Fight:
    return evolve(fight, last=event.characters[0], lull=fight.lull and not event.skipped)


@FIGHT.on(e.CreaturesDone)
def _lull_began(fight: Fight, _: e.CreaturesDone) -> Fight:
    return evolve(fight, lull=True)


@FIGHT.on(e.Spent)
def _acted(fight: Fight, event: e.Spent) -> Fight:
    return evolve(fight, lull=False) if fight.lull and not event.reaction else fight


@FIGHT.on(e.Finished, e.EscapeRolled)
def _lull_ended(fight: Fight, _: e.Finished | e.EscapeRolled) -> Fight:
    return evolve(fight, lull=False) if fight.lull else fight


@QUESTIONS.on(e.Analysed)
def _analysed(questions: ByCharacter, event: e.Analysed) -> ByCharacter:
    return questions | {event.character: event.question}


@QUESTIONS.on(e.Answered)
def _answered(questions: ByCharacter, event: e.Answered) -> ByCharacter:
    return without(questions, event.character)


@HELPERS.on(e.Aided)
def _aided(helpers: ByCharacter, event: e.Aided) -> ByCharacter:
    return helpers | {event.ally: event.character}


@HELPERS.on(e.Weighed, CharacterRetired)
def _aid_used(helpers: ByCharacter, event: e.Weighed | CharacterRetired) -> ByCharacter:
    return without(helpers, event.character)


@HELPERS.on(TurnEnded, e.FightEnded)
def _aid_lapsed(helpers: ByCharacter, _: TurnEnded | e.FightEnded) -> ByCharacter:
    return {} if helpers else helpers
