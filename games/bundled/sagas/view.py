"""The sections of a seat's view in SAGAS, each filtered as the events behind it are."""

from typing import Any

from attrs import asdict, evolve

from tablee import games as t

from . import groups
from .action_economy import actions_left, allowance, budget_of, reactions_left
from .characters import conditions_of, is_shown, is_standing, powers_audience, square_audience
from .fights import owing_initiative
from .model import Condition, Profile
from .projections import (
    ATTACK,
    BIOGRAPHIES,
    CONTEST,
    EXTRAS,
    FIGHT,
    GRID,
    HELPERS,
    POWERS,
    PROFILES,
    QUESTIONS,
    REVISIONS,
    SHEETS,
    Attack,
    Contest,
    Grid,
)


def sections(scene: t.Scene) -> dict[str, Any]:
    return {
        "sagas.sheets": _sheets(scene),
        "sagas.profiles": _profiles(scene),
        "sagas.budgets": _budgets(scene),
        "sagas.fight": _fight(scene),
        "sagas.grid": _grid(scene),
        "sagas.contest": _latest(scene, scene[CONTEST]),
        "sagas.group": groups.section(scene),
        "sagas.attack": _latest(scene, scene[ATTACK]),
        "sagas.revisions": scene[REVISIONS],
        "sagas.questions": scene[QUESTIONS],
    }


@t.memoized
def _sheets(scene: t.Scene) -> dict[str, Any]:
    return {each.id: _sheet(scene, each.id) for each in scene.characters()}


@t.memoized
def _sheet(scene: t.Scene, id_: str) -> dict[str, Any]:
    powers = scene.item(POWERS, id_) if scene.sees(powers_audience(scene, id_)) else None
    return {
        "numbers": scene.item(SHEETS, id_),
        "powers": list((powers or {}).values()),
        "conditions": [_as_known(scene, each) for each in conditions_of(scene, id_)],
        "hidden": not is_shown(scene, id_),
        "aided": scene.item(HELPERS, id_) is not None,
    }


@t.memoized
def _profiles(scene: t.Scene) -> dict[str, Any]:
    return {
        each.id: profile
        for each in scene.characters()
        if scene.sees(powers_audience(scene, each.id)) and (profile := _profile(scene, each.id))
    }


@t.memoized
def _budgets(scene: t.Scene) -> dict[str, Any]:
    known = scene.characters() if scene[FIGHT].on else ()
    return {each.id: _budget(scene, each.id) for each in known if is_standing(scene, each.id)}


@t.memoized
def _fight(scene: t.Scene) -> dict[str, Any]:
    fight, owing = scene[FIGHT], [each.id for each in owing_initiative(scene)]
    return {"on": fight.on, "initiative": fight.initiative, "owing": owing, "bands": fight.bands}


def _grid(scene: t.Scene) -> Grid | None:
    grid = scene[GRID]
    if not grid.columns or t.board(scene, whole=True):
        return None
    squares = {
        each.id: grid.squares[each.id]
        for each in scene.characters()
        if each.id in grid.squares and scene.sees(square_audience(scene, each.id))
    }
    return evolve(grid, squares=squares)


def _profile(scene: t.Scene, character: str) -> dict[str, Any]:
    """What seldom changes on a sheet, and so is seldom sent. A long text is given by its length."""
    profile, biography = scene[PROFILES].get(character), scene[BIOGRAPHIES].get(character, "")
    extras = {
        power: asdict(each) | {"description": len(each.description)}
        for power, each in scene[EXTRAS].get(character, {}).items()
    }
    if not (profile or biography or extras):
        return {}
    return asdict(profile or Profile()) | {"biography": len(biography), "powers": extras}


def _as_known(scene: t.Scene, condition: Condition) -> Condition:
    known = condition.source is None or scene.knows(condition.source)
    return condition if known else evolve(condition, source=None)


@t.memoized
def _budget(scene: t.Scene, character: str) -> dict[str, Any]:
    budget, left = budget_of(scene, character), actions_left(scene, character)
    return {
        "actions": left,
        "allowance": max(left, allowance(scene, character, budget) + budget.adjustment),
        "reactions": reactions_left(scene, character),
        "waited": budget.waited,
        "finished": budget.finished,
        "preparing": budget.preparing,
    }


def _latest(scene: t.Scene, check: Contest | Attack) -> Contest | Attack | None:
    holder = check.hold and check.hold.source if isinstance(check, Contest) else None
    involved = (*check.characters, holder) if holder else check.characters
    return check if check.check and all(map(scene.knows, involved)) else None
