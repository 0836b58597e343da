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
)


def sections(scene: t.Scene) -> dict[str, Any]:
    known, grid, fight = scene.characters(), scene[GRID], scene[FIGHT]
    squares = {
        each.id: grid.squares[each.id]
        for each in known
        if each.id in grid.squares and scene.sees(square_audience(scene, each.id))
    }
    is_laid = grid.columns and not t.board(scene, whole=True)
    fighters = [each.id for each in known if fight.on and is_standing(scene, each.id)]
    return {
        "sagas.sheets": {each.id: _sheet(scene, each) for each in known},
        "sagas.profiles": {
            each.id: profile
            for each in known
            if scene.sees(powers_audience(scene, each.id)) and (profile := _profile(scene, each.id))
        },
        "sagas.budgets": {character: _budget(scene, character) for character in fighters},
        "sagas.fight": {
            "on": fight.on,
            "initiative": fight.initiative,
            "owing": [each.id for each in owing_initiative(scene)],
            "bands": fight.bands,
        },
        "sagas.grid": evolve(grid, squares=squares) if is_laid else None,
        "sagas.contest": _latest(scene, scene[CONTEST]),
        "sagas.group": groups.section(scene),
        "sagas.attack": _latest(scene, scene[ATTACK]),
        "sagas.revisions": scene[REVISIONS],
        "sagas.questions": scene[QUESTIONS],
    }


def _sheet(scene: t.Scene, character: t.Character) -> dict[str, Any]:
    id_ = character.id
    powers = scene[POWERS].get(id_, {}) if scene.sees(powers_audience(scene, id_)) else {}
    return {
        "numbers": scene[SHEETS][id_],
        "powers": list(powers.values()),
        "conditions": [_as_known(scene, each) for each in conditions_of(scene, id_)],
        "hidden": not is_shown(scene, id_),
        "aided": id_ in scene[HELPERS],
    }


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
