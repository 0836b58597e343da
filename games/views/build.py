"""A seat's view: named sections of plain data, with offers, so that a client needs no rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import is_
from typing import Any

from attrs import evolve
from msgspec import Raw

from tablee.events.serialize import to_plain
from tablee.games.contract.forms import Caution, Form, choose, hash_stakes
from tablee.games.contract.odds import Chance
from tablee.games.contract.packing import pack_value
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Command, Scene, TableRules
from tablee.games.engine.rulebook import explain, worded
from tablee.games.features.checks import known_among, shown_checks
from tablee.projections.actions import TURNS
from tablee.projections.characters import CHARACTERS
from tablee.projections.evening import COUNTERS, SITTING, VOTE
from tablee.projections.projection import without
from tablee.projections.state import State
from tablee.projections.stress import STRESS
from tablee.projections.table import LANES, TABLE

from .awaited import awaited, is_lead

Source = Callable[[Scene], Mapping[str, Any]]
"""Gives sections by name, as plain data or attrs values."""
_PARTS_OF_TURNS = ("order", "active", "played")


def view(scene: Scene, language: str) -> dict[str, Any]:
    sections, offered = sections_of(scene), offers(scene, language)
    reasons = awaited(scene, filter(is_lead, offered))
    return sections | {"offers": offered, "awaited": reasons}


def sections_of(scene: Scene) -> dict[str, Any]:
    return {
        name: to_plain(value)
        for source in sources(scene.rulebook)
        for name, value in source(scene).items()
    }


def sources(rulebook: TableRules) -> list[Source]:
    shared = [_table, _sitting, _characters, _turns, _checks, _vote, _counters]
    return [*shared, *(rules.sections for rules in rulebook.showing)]


def _table(scene: Scene) -> dict[str, Any]:
    table = scene[TABLE]
    named = {"campaign": table.campaign, "name": table.name, "game": table.game}
    return {"table": named | {"addons": table.addons, "seats": list(table.seats.values())}}


def _sitting(scene: Scene) -> dict[str, Any]:
    options = {name: scene.option(name) for name in scene.rulebook.options}
    return {"sitting": to_plain(scene[SITTING]) | {"options": options}}


def _characters(scene: Scene) -> dict[str, Any]:
    stress = scene[STRESS]
    characters = [
        {
            "id": id_,
            "name": each.name,
            "seat": each.seat,
            "retired": each.retired,
            "stress": stress.get(id_, 0),
        }
        for id_, each in scene[CHARACTERS].items()
        if scene.knows(id_)
    ]
    return {"characters": characters}


def _turns(scene: Scene) -> dict[str, Any]:
    turns = scene[TURNS]
    parts = {part: known_among(scene, getattr(turns, part)) for part in _PARTS_OF_TURNS}
    return {"turns": {"turn": turns.turn, "round": turns.round, **parts}}


def _checks(scene: Scene) -> dict[str, Any]:
    return {"checks": shown_checks(scene)}


def _vote(scene: Scene) -> dict[str, Any]:
    return {"vote": scene[VOTE] if scene[VOTE].id else None}


def _counters(scene: Scene) -> dict[str, Any]:
    return {"counters": [{"id": id_, **to_plain(each)} for id_, each in scene[COUNTERS].items()]}


def shows_the_same(one: State, other: State) -> bool:
    """Whether `view` is sure to give the same for both, as it does across talk and free rolls."""
    if one.play is not other.play or bool(one.steps) != bool(other.steps):
        return False
    if one.struck is not other.struck:
        return False
    but_for_lanes = one.lasting | {LANES.name: other.lasting[LANES.name]}
    return all(map(is_, but_for_lanes.values(), other.lasting.values()))


def offers(
    scene: Scene, language: str, commands: Iterable[Command] | None = None
) -> list[dict[str, Any]]:
    """The offers of these commands, or of all."""
    return [
        offer(scene.rulebook, command, form, language)
        for command in (scene.rulebook.commands.values() if commands is None else commands)
        if scene.seat.role in command.roles
        for form in command.forms(scene)
    ]


def offer(
    rulebook: TableRules, command: Command, form: Form, language: str, *, packed: bool = False
) -> dict[str, Any]:
    """The offer for a form. With `packed`, it is fit only for `pack_plain`."""
    made: dict[str, Any] = {"command": command.name, "place": command.place, "args": dict(form.aim)}
    if form.subject is not None:
        made["subject"] = form.subject
    if form.override:
        made["override"] = True
    if rank := rulebook.ranks.get(command.name):
        made["rank"] = rank
    if form.blocked:
        made["blocked"] = {
            "code": form.blocked.code,
            "message": _why(rulebook, form.blocked, language),
        }
        return made
    if form.stakes is not None:
        stakes = pack_value(form.stakes)
        made["stakes"] = Raw(stakes) if packed else to_plain(dict(form.stakes))
        made["stakes_hash"] = hash_stakes(form.aim, stakes)
    if form.odds:
        made["odds"] = form.odds.packed() if packed else form.odds.describe()
    if form.odds_for:
        made["odds_on_request"] = True
    if form.cautions:
        made["cautions"] = [_caution(rulebook, each, language) for each in form.cautions]
    fields = form.inputs()
    made["fields"] = [each.kept_description() if packed else each.describe() for each in fields]
    return made


def _caution(rulebook: TableRules, caution: Caution, language: str) -> dict[str, Any]:
    return {
        "code": caution.code,
        "message": worded("caution", caution, language, rulebook.texts),
        "when": {name: list(values) for name, values in caution.when.items()},
    }


def _why(rulebook: TableRules, refusal: Refusal, language: str) -> str:
    if refusal.details:
        return explain(refusal, language, rulebook.texts)
    return _wording(rulebook, refusal.code, language)


@lru_cache(maxsize=512)
def _wording(rulebook: TableRules, code: str, language: str) -> str:
    return explain(Refusal(code), language, rulebook.texts)


def odds_asked(scene: Scene, name: str, given: Mapping[str, Any]) -> Sequence[Chance]:
    """The odds of an offer that has them on request, filled in with these arguments."""
    command = scene.rulebook.commands.get(name)
    if command is None or scene.seat.role not in command.roles:
        raise Refusal("not_offered")
    form = choose(command.forms(scene), given)
    if form.odds_for is None:
        raise Refusal("not_offered")
    return form.odds_for(scene, evolve(form, override=False).read(without(dict(given), "reason")))
