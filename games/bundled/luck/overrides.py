"""The GM's overrides: giving and removing tokens, recalling all hands, and setting XP."""

from collections.abc import Iterator

from tablee.games import GM_ONLY, TABLE, Act, Choice, Commands, Form, Number, Scene

from .bag import add_token, discard, discard_hands, fill, hand_of
from .evening import trait_labels
from .events import XpSet
from .projections import LEARNING, TOKENS
from .tokens import COLOURS

MOST_XP = 999

commands = Commands()


def _give_forms(scene: Scene) -> Iterator[Form]:
    seats = {seat.id: seat.name for seat in scene[TABLE].seated() if seat.role != "spectator"}
    yield Form([Choice("recipient", seats), Choice("colour", COLOURS)], override=True)


@commands.add("luck.give_token", GM_ONLY, "table", _give_forms)
def give_token(act: Act, recipient: str, colour: str) -> None:
    add_token(act, recipient, colour)


def _remove_forms(scene: Scene) -> Iterator[Form]:
    if holders := {seat: scene[TABLE].seats[seat].name for seat in scene[TOKENS].sizes}:
        yield Form([Choice("seat", holders)], override=True, stakes={})


@commands.add("luck.remove_token", GM_ONLY, "table", _remove_forms)
def remove_token(act: Act, seat: str) -> None:
    """Discard one of a seat's tokens, picked by a die since the GM cannot see the hand."""
    hand = hand_of(act, seat)
    face = act.roll(len(hand))
    discard(act, seat, [hand[face - 1]], (face,))


@commands.add("luck.recall", GM_ONLY, "table", Form(override=True))
def recall(act: Act) -> None:
    discard_hands(act)
    fill(act)


def _xp_forms(scene: Scene) -> Iterator[Form]:
    learning = scene[LEARNING]
    for each in scene.characters():
        known = (*learning.xp.get(each.id, ()), *learning.used.get(each.id, ()))
        if each.seat and known:
            trained = Choice("trained", trait_labels(scene, known), other=True)
            fields = [trained, Number("xp", 0, MOST_XP)]
            yield Form(fields, {"character": each.id}, each.name, override=True)


@commands.add("luck.set_xp", GM_ONLY, "sheet", _xp_forms)
def set_xp(act: Act, character: str, trained: str, xp: int) -> None:
    act.emit(XpSet(character, trained, xp), act.game.audience(act, character))
