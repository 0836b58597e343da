"""Formulas that a seat keeps under a name, for herself alone. They are rolled with `roll`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen

from tablee.events.base import LastingEvent
from tablee.games.contract.commands import GM_AND_PLAYERS, Commands
from tablee.games.contract.fields import Choice, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.language import keyed
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.projection import Projection, without

from .talk import EXPR, MODE, rolls_of

MOST_SAVED = 60


@frozen
class RollSaved(LastingEvent):
    TYPE = "roll_saved"
    seat: str
    name: str
    typed: str
    expr: str
    """What to roll: the formula as typed, with the name as its label where it can take one."""
    mode: str


@frozen
class RollForgotten(LastingEvent):
    TYPE = "roll_forgotten"
    seat: str
    name: str


_Saved = dict[str, dict[str, RollSaved]]
SAVED = Projection("tablee.saved_rolls", _Saved, lasting=True)
"""By seat, then by name."""

commands = Commands()


@SAVED.on(RollSaved)
def _saved(saved: _Saved, event: RollSaved) -> _Saved:
    return saved | {event.seat: saved.get(event.seat, {}) | {event.name: event}}


@SAVED.on(RollForgotten)
def _forgotten(saved: _Saved, event: RollForgotten) -> _Saved:
    return saved | {event.seat: without(saved.get(event.seat, {}), event.name)}


def _own(scene: Scene) -> dict[str, RollSaved]:
    # Read the seat last, so that a table with none shares one result among its seats.
    return scene[SAVED].get(scene.seat.id, {}) if scene[SAVED] else {}


def _labelled(scene: Scene, expr: str, name: str, mode: str) -> str:
    """The formula with this label, unless it has one or would then be read otherwise."""
    plain, labelled = rolls_of(scene, expr, mode), f"{expr} # {name}"
    with suppress(Refusal):
        same = [each.root for each in rolls_of(scene, labelled, mode)] == [x.root for x in plain]
        if same and not any(each.label for each in plain) and len(labelled) <= EXPR.max_length:
            return labelled
    return expr


@commands.add("save_roll", GM_AND_PLAYERS, "own", Form([Text("name", 40), EXPR, MODE]))
def save_roll(act: Act, name: str, expr: str, mode: str) -> None:
    """It replaces any of hers that has this name."""
    if name not in _own(act) and len(_own(act)) >= MOST_SAVED:
        raise Refusal("too_many", most=MOST_SAVED)
    me = act.seat.id
    act.emit(RollSaved(me, name, expr, _labelled(act, expr, name, mode), mode), (me,))


def _forget_forms(scene: Scene) -> Iterator[Form]:
    if own := _own(scene):
        yield Form([Choice("saved", {name: name for name in own})])


@commands.add("forget_roll", GM_AND_PLAYERS, "own", _forget_forms)
def forget_roll(act: Act, saved: str) -> None:
    act.emit(RollForgotten(act.seat.id, saved), (act.seat.id,))


class SavedRolls(Feature):
    name = "tablee.saved_rolls"
    events = (RollSaved, RollForgotten)
    projections: Sequence[Projection[Any]] = (SAVED,)
    commands = tuple(commands)
    texts = keyed(
        command={
            "save_roll": ("Enregistrer un jet", "Save a roll"),
            "forget_roll": ("Oublier un jet", "Forget a roll"),
        },
        field={"saved": ("Jet enregistré", "Saved roll")},
        event={"roll_saved": ("", ""), "roll_forgotten": ("", "")},
    )

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        return {"saved_rolls": list(own.values())} if (own := _own(scene)) else {}
