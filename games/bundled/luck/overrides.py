"""The GM's overrides: giving and removing tokens, recalling all hands, and setting XP."""

from collections.abc import Iterator

from tablee import games as t

from .bag import add_token, discard, discard_hands, fill, hand_of
from .evening import trait_labels
from .events import XpSet
from .projections import LEARNING, TOKENS
from .tokens import COLOURS

MOST_XP = 999

commands = t.Commands()


def _give_forms(scene: t.Scene) -> Iterator[t.Form]:
    seats = {seat.id: seat.name for seat in scene[t.TABLE].seated() if seat.role != "spectator"}
    yield t.Form([t.Choice("recipient", seats), t.Choice("colour", COLOURS)], override=True)


@commands.add("luck.give_token", t.GM_ONLY, "table", _give_forms)
def give_token(act: t.Act, recipient: str, colour: str) -> None:
    add_token(act, recipient, colour)


def _remove_forms(scene: t.Scene) -> Iterator[t.Form]:
    if holders := {seat: scene[t.TABLE].seats[seat].name for seat in scene[TOKENS].sizes}:
        yield t.Form([t.Choice("seat", holders)], override=True, stakes={})


@commands.add("luck.remove_token", t.GM_ONLY, "table", _remove_forms)
def remove_token(act: t.Act, seat: str) -> None:
    """Discard one of a seat's tokens, picked by a die since the GM cannot see the hand."""
    hand = hand_of(act, seat)
    face = act.roll(len(hand))
    discard(act, seat, [hand[face - 1]], (face,))


@commands.add("luck.recall", t.GM_ONLY, "table", t.Form(override=True))
def recall(act: t.Act) -> None:
    discard_hands(act)
    fill(act)


def _xp_forms(scene: t.Scene) -> Iterator[t.Form]:
    learning = scene[LEARNING]
    for each in scene.characters():
        known = (*learning.xp.get(each.id, ()), *learning.used.get(each.id, ()))
        if each.seat and known:
            trained = t.Choice("trained", trait_labels(scene, known), other=True)
            fields = [trained, t.Number("xp", 0, MOST_XP)]
            yield t.Form(fields, {"character": each.id}, each.name, override=True)


@commands.add("luck.set_xp", t.GM_ONLY, "sheet", _xp_forms)
def set_xp(act: t.Act, character: str, trained: str, xp: int) -> None:
    act.emit(XpSet(character, trained, xp), act.game.audience(act, character))
