"""Changes to a player's sheet, in any game that has a `SheetFormat`: she proposes one and the GM
answers, or the GM makes one herself.

A proposal holds what changes, not the whole sheet, so that play can go on while it waits.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

from tablee.events.base import events_in
from tablee.events.play import CharacterChanged, CharacterRetired
from tablee.events.record import GM, Audience
from tablee.events.serialize import to_plain, to_sparse
from tablee.games.contract.commands import GM_ONLY, PLAYERS, Commands
from tablee.games.contract.fields import Field, Text, Values
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.games.features.sheet_files import format_of
from tablee.projections.characters import CHARACTERS, Character
from tablee.projections.projection import Projection, without

from . import events
from .changes import Change, Sheet, applied, changes_between, still_possible
from .events import ProposalClosed, SheetProposed, told
from .texts import TEXTS

_LONGEST_IN_STORY = 300
Waiting = dict[str, SheetProposed]

PROPOSALS = Projection("proposals", Waiting)
"""By character, the one proposal that waits for the GM."""
commands = Commands()


@PROPOSALS.on(SheetProposed)
def _proposed(waiting: Waiting, event: SheetProposed) -> Waiting:
    return waiting | {event.character: event}


@PROPOSALS.on(ProposalClosed, CharacterRetired)
def _closed(waiting: Waiting, event: ProposalClosed | CharacterRetired) -> Waiting:
    return without(waiting, event.character) if event.character in waiting else waiting


@PROPOSALS.on(CharacterChanged)
def _handed_over(waiting: Waiting, event: CharacterChanged) -> Waiting:
    found = waiting.get(event.character)
    return without(waiting, event.character) if found and found.seat != event.seat else waiting


def _checked(scene: Scene, sheet: Sheet) -> dict[str, Any]:
    return Form(format_of(scene).fields).read(sheet)


def sheet_of(scene: Scene, character: str) -> dict[str, Any]:
    """Her sheet as plain data, with a value for every field and column."""
    plain: dict[str, Any] = to_plain(_checked(scene, format_of(scene).read(scene, character)))
    return plain


def changeable(scene: Scene) -> list[Character]:
    """The players' characters whose sheet this seat may change, or propose to."""
    format_ = scene.game.sheet_format_at(scene)
    in_play = format_.in_play(scene) if format_ else ()
    own = (each for each in in_play if each.seat and scene.controls(each))
    return [each for each in own if format_of(scene).has_sheet(scene, each.id)]


def as_proposed(scene: Scene, character: str, *, overwrite: bool = False) -> dict[str, Any]:
    """Her sheet as it would be if what waits for the GM were accepted now. Raises `Refusal`."""
    waiting = scene[PROPOSALS].get(character)
    fields, changes = format_of(scene).fields, waiting.changes if waiting else ()
    changes = tuple(still_possible(fields, changes))
    return applied(fields, sheet_of(scene, character), changes, overwrite=overwrite)


def _edited(scene: Scene, character: str, sheet: Sheet, was: Sheet | None) -> dict[str, Any]:
    """Her sheet with the values of `sheet`, given by someone who saw those of `was`."""
    fields, now = format_of(scene).fields, sheet_of(scene, character)
    seen = {**now, **(was or {})}
    return applied(fields, now, changes_between(fields, seen, {**seen, **sheet}), overwrite=True)


def _tried(act: Act, character: str, sheet: Sheet) -> tuple[tuple[Change, ...], Audience]:
    """What the game would change to give her this sheet, and who may be told. Nothing is kept."""
    trial = copy(act)
    trial.drafts = []
    format_of(act).rewrite(trial, character, _checked(act, sheet))
    before, after = sheet_of(act, character), sheet_of(trial, character)
    is_public = all(each.to is None for each in trial.drafts)
    to = None if is_public else (act[CHARACTERS][character].seat or GM, GM)
    return tuple(changes_between(format_of(act).fields, before, after)), to


def _rewrite(act: Act, character: str, sheet: Sheet) -> bool:
    """Tell what changes, and change it. Returns whether anything did."""
    changes, to = _tried(act, character, sheet)
    for event in told(format_of(act).fields, character, changes, _LONGEST_IN_STORY):
        act.emit(event, to)
    if changes:
        format_of(act).rewrite(act, character, _checked(act, sheet))
    return bool(changes)


def _edit_forms(scene: Scene) -> Iterator[Form]:
    for each in changeable(scene):
        own = format_of(scene).fields
        fields: list[Field] = [Values("sheet", own), Values("was", own, optional=True)]
        if not scene.is_gm:
            fields.append(Text("note", optional=True))
        yield Form(fields, {"character": each.id}, each.name, override=scene.stands_in(each))


@commands.add("propose_change", PLAYERS, "past", _edit_forms)
def propose_change(act: Act, character: str, sheet: Sheet, was: Sheet | None, note: str) -> None:
    changes, _ = _tried(act, character, _edited(act, character, sheet, was))
    if not changes:
        raise Refusal("sheet_unchanged")
    seat = act.seat.id
    act.emit(SheetProposed(act.new_id("q"), character, seat, changes, note), (seat, GM))


@commands.add("change_sheet", GM_ONLY, "past", _edit_forms)
def change_sheet(act: Act, character: str, sheet: Sheet, was: Sheet | None) -> None:
    if not _rewrite(act, character, _edited(act, character, sheet, was)):
        raise Refusal("sheet_unchanged")


def _waiting(scene: Scene) -> list[SheetProposed]:
    return [each for each in scene[PROPOSALS].values() if scene.sees((each.seat, GM))]


def _answer_form(scene: Scene, waiting: SheetProposed, blocked: Refusal | None = None) -> Form:
    aim = {"proposal": waiting.proposal, "character": waiting.character}
    return Form((), aim, scene[CHARACTERS][waiting.character].name, blocked)


def _accept_forms(scene: Scene) -> Iterator[Form]:
    for each in _waiting(scene):
        try:
            _checked(scene, as_proposed(scene, each.character))
        except Refusal as refusal:
            yield _answer_form(scene, each, refusal)
        else:
            yield _answer_form(scene, each)


@commands.add("accept_proposal", GM_ONLY, "own", _accept_forms)
def accept_proposal(act: Act, proposal: str, character: str) -> None:
    sheet = as_proposed(act, character)
    act.emit(ProposalClosed(character, "accepted"))
    _rewrite(act, character, sheet)


def _refuse_forms(scene: Scene) -> Iterator[Form]:
    return (_answer_form(scene, each) for each in _waiting(scene))


@commands.add("withdraw_proposal", PLAYERS, "own", _refuse_forms)
@commands.add("decline_proposal", GM_ONLY, "own", _refuse_forms)
def _refuse(act: Act, proposal: str, character: str) -> None:
    closed = ProposalClosed(character, "declined" if act.is_gm else "withdrawn")
    act.emit(closed, (act[PROPOSALS][character].seat, GM))


def _shown(scene: Scene, waiting: SheetProposed) -> dict[str, Any]:
    """A proposal, with the lines that accepting it now would add to the story."""
    fields, character = format_of(scene).fields, waiting.character
    after = as_proposed(scene, character, overwrite=True)
    changes = changes_between(fields, sheet_of(scene, character), after)
    lines = [{"type": e.TYPE, "data": to_sparse(e)} for e in told(fields, character, changes)]
    return {"id": waiting.proposal, "character": character, "note": waiting.note, "lines": lines}


class Proposals(Feature):
    name = "tablee.proposals"
    events = events_in(events)
    projections = (PROPOSALS,)
    commands = tuple(commands)
    stale_aims = ("proposal",)
    texts = TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        return {"proposals": [_shown(scene, each) for each in _waiting(scene)]}
