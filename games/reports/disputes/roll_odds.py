"""The odds that a game offered for a roll, found again in the state just before it.

That state is folded from what the viewer may see and from nothing else. So no game, however it
works out its odds, can give away a secret here: at worst it has none to offer.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import attrs

from tablee.events.serialize import MALFORMED
from tablee.games.contract.fields import Choices
from tablee.games.contract.forms import Form
from tablee.games.contract.odds import Chances
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Command, Scene
from tablee.games.engine.rulebook import Rulebook
from tablee.projections.state import State
from tablee.projections.table import TABLE

from .roll_events import RollEvents

Offered = tuple[str | None, Chances]
"""The character whose chances they are, and the chances."""


def offered_odds(rulebook: Rulebook, before: State, events: RollEvents) -> Offered | None:
    """The odds as the roller saw them or, where a secret kept them from her, as the GM did."""
    seats = before[TABLE].seats.values()
    askers = [seat for seat in seats if seat.id == events.roll.body.get("by")]
    askers += [seat for seat in seats if seat.role == "gm"]
    cause = next((entry.body["cause"] for entry in events.step if "cause" in entry.body), None)
    for seat in askers:
        # Ignore failures: rules are not written for a state that lacks hidden events.
        with suppress(Refusal, AssertionError, StopIteration, *MALFORMED):
            scene = Scene(rulebook, before, seat)
            if cause:
                found = list(_odds_for(scene, [rulebook.commands[cause["command"]]], cause["args"]))
            else:
                told = _told(rulebook, events)
                found = list(_odds_for(scene, rulebook.commands.values(), told, guessed=True))
            if found and all(each == found[0] for each in found):
                return found[0]
    return None


def _told(rulebook: Rulebook, events: RollEvents) -> dict[str, Any]:
    """A command's arguments as its events repeat them, for one whose own are hidden."""
    told: dict[str, Any] = {}
    for entry in (each for each in events.story if each.step == events.start):
        kind: Any = rulebook.codec.types[entry.type]
        told = dict.fromkeys(attrs.fields_dict(kind)) | entry.data | told
    return told


def _odds_for(
    scene: Scene, commands: Iterable[Command], args: Mapping[str, Any], *, guessed: bool = False
) -> Iterator[Offered]:
    for command in (each for each in commands if scene.seat.role in each.roles):
        for form in command.forms(scene):
            if form.odds_for and not guessed and form.fits(args):
                asked = (each for each in form.odds_for(scene, args) if not each.beside)
                yield str(form.aim["character"]), {each.label: each.chance for each in asked}
            rolls = form.odds and form.stakes is not None and not form.blocked
            if not (rolls and form.odds and form.fits(args)):
                continue
            if guessed and not args.keys() >= {*form.aim, *form.odds.by}:
                continue
            values = {name: _value(form, name, args) for name in form.odds.by}
            if all(value in form.odds.by[name] for name, value in values.items()):
                character = form.aim.get("character")
                yield (None if character is None else str(character)), form.odds.chances(**values)


def _value(form: Form, name: str, args: Mapping[str, Any]) -> Any:
    assert form.odds is not None
    field = next(each for each in form.fields if each.name == name)
    value = field.read(args)
    return min(len(value), int(form.odds.by[name][-1])) if isinstance(field, Choices) else value
