"""A seat's view: named sections of plain data, with offers, so that a client needs no rules."""

from collections.abc import Iterable
from typing import Any

from ..events.plain import to_plain
from ..events.record import Audience
from ..projections.characters import CHARACTERS
from ..projections.checks import CHECKS
from ..projections.sitting import COUNTERS, SITTING, VOTE
from ..projections.state import State
from ..projections.stress import STRESS
from ..projections.table import LANES, TABLE
from ..projections.turns import TURNS
from ..projections.visibility import Viewer
from .common.awaited import awaited
from .common.checks import waiting_for
from .contract import Command
from .forms import Form
from .rulebook import Rulebook, explain
from .scene import Scene

_UNSHOWN = {LANES.name}


def view(scene: Scene, language: str) -> dict[str, Any]:
    sections = sections_of(scene) | {"offers": offers(scene, language)}
    return sections | {"awaited": awaited(scene, sections)}


def past_view(rulebook: Rulebook, state: State, viewer: Viewer) -> dict[str, Any]:
    """The table as a replay shows it: nothing can be done there, so it has no offers."""
    return sections_of(_Watched(rulebook, state, viewer))


class _Watched(Scene):
    def __init__(self, rulebook: Rulebook, state: State, viewer: Viewer) -> None:
        super().__init__(rulebook, state, viewer.seat)
        self._viewer = viewer

    def sees(self, audience: Audience) -> bool:
        return self._viewer.sees(audience)


def sections_of(scene: Scene) -> dict[str, Any]:
    table = scene[TABLE]
    known = {id_: each for id_, each in scene[CHARACTERS].items() if scene.knows(id_)}
    turns = scene[TURNS]
    sections: dict[str, Any] = {
        "table": {
            "campaign": table.campaign,
            "name": table.name,
            "game": table.game,
            "addons": list(table.addons),
            "seats": [to_plain(seat) for seat in table.seats.values()],
        },
        "sitting": to_plain(scene[SITTING])
        | {"options": {name: scene.option(name) for name in scene.rulebook.options}},
        "characters": [
            to_plain(each) | {"stress": scene[STRESS].get(each.id, 0)} for each in known.values()
        ],
        "turns": {"turn": turns.turn, "round": turns.round}
        | {
            part: [character for character in getattr(turns, part) if character in known]
            for part in ("order", "active", "played")
        },
        "checks": [
            {
                "id": check.id,
                "characters": [character for character in check.characters if character in known],
                "open": check.open,
                "waiting": waiting_for(scene, check),
            }
            for check in scene[CHECKS].values()
            if any(character in known for character in check.characters)
        ],
        "vote": to_plain(scene[VOTE]) if scene[VOTE].id else None,
        "counters": [{"id": id_, **to_plain(each)} for id_, each in scene[COUNTERS].items()],
    }
    for rules in scene.rulebook.rules:
        sections |= {name: to_plain(value) for name, value in rules.sections(scene).items()}
    return sections


def shows_the_same(one: State, other: State) -> bool:
    """Whether `view` is sure to give the same for both, as it does across talk and free rolls."""
    return (
        one.play is other.play
        and bool(one.steps) == bool(other.steps)
        and all(one.lasting[name] is other.lasting[name] for name in one.lasting.keys() - _UNSHOWN)
    )


def offers(
    scene: Scene, language: str, commands: Iterable[Command] | None = None
) -> list[dict[str, Any]]:
    """Of these commands, or of all."""
    return [
        _offer(scene, command, form, language)
        for command in (scene.rulebook.commands.values() if commands is None else commands)
        if scene.seat.role in command.roles
        for form in command.forms(scene)
    ]


def _offer(scene: Scene, command: Command, form: Form, language: str) -> dict[str, Any]:
    offer: dict[str, Any] = {
        "command": command.name,
        "place": command.place,
        "args": dict(form.aim),
    }
    if form.subject is not None:
        offer["subject"] = form.subject
    if form.override:
        offer["override"] = True
    if rank := scene.rulebook.ranks.get(command.name):
        offer["rank"] = rank
    if form.blocked:
        message = explain(form.blocked, language, scene.rulebook.texts)
        return offer | {"blocked": {"code": form.blocked.code, "message": message}}
    if form.stakes is not None:
        offer |= {"stakes": to_plain(dict(form.stakes)), "stakes_hash": form.stakes_hash()}
    if form.odds:
        offer["odds"] = form.odds.describe()
    return offer | {"fields": [each.describe() for each in form.inputs()]}
