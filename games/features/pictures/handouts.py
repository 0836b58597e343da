"""A title with a text, a picture or both, for the table, for chosen seats, or for nobody yet."""

from collections.abc import Iterator, Sequence
from typing import Any

from tablee.events.record import GM
from tablee.games.contract.commands import BY_SEQ, GM_ONLY, Commands
from tablee.games.contract.fields import Choice, Choices, Field, Flag, Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Scene
from tablee.projections.table import TABLE

from .events import HandoutRemoved, HandoutShown
from .projections import GALLERY, Showing
from .storage import PICTURE, Image, first_seq, log, recalled

MOST_HANDOUTS = 100
LONGEST_TEXT = 4000
Seats = tuple[str, ...] | None

commands = Commands()


def _shown_to(showings: Sequence[Showing]) -> Seats:
    if any(each.seats is None for each in showings):
        return None
    return tuple(seat for each in showings for seat in each.seats or ())


def seen_by(scene: Scene) -> list[dict[str, Any]]:
    """The handouts that a seat has, the latest first.

    The GM is told everyone who has each. Another seat is told only who was shown it with her.
    """
    seen: list[dict[str, Any]] = []
    for id_, handout in scene[GALLERY].handouts.items():
        if hers := [each for each in handout.showings if scene.sees(each.audience)]:
            first, seats = hers[0], _shown_to(hers)
            shown = {"id": id_, "title": handout.title, "seq": first.seq, "picture": first.picture}
            if scene.is_gm or seats:
                shown["to" if scene.is_gm else "seats"] = seats
            seen.append(shown)
    return sorted(seen, key=lambda each: -each["seq"])


def _show(act: Act, id_: str | None, title: str, text: str, image: Image | None, to: Seats) -> None:
    audience = None if to is None else (GM, *to)
    picture = log(act, image, audience) if image else None
    seq = picture + 1 if picture else first_seq(act)
    act.emit(HandoutShown(id_ or f"h{seq}", seq, title, text, picture, to), audience)


def audience_fields(scene: Scene) -> list[Field]:
    guests = {seat.id: seat.name for seat in scene[TABLE].seated() if seat.role != "gm"}
    return [Flag("everyone"), Choices("to", guests)]


def _writing_forms(scene: Scene) -> Iterator[Form]:
    full = len(scene[GALLERY].handouts) >= MOST_HANDOUTS
    words = [Text("title", 80), Text("text", LONGEST_TEXT, lines=True, optional=True)]
    blocked = Refusal("too_many", most=MOST_HANDOUTS) if full else None
    yield Form([*words, PICTURE, *audience_fields(scene)], blocked=blocked)


@commands.add("write_handout", GM_ONLY, "past", _writing_forms)
def write_handout(
    act: Act, title: str, text: str, picture: Image | None, everyone: bool, to: tuple[str, ...]
) -> None:
    if not (text or picture):
        raise Refusal("empty_handout")
    _show(act, None, title, text, picture, None if everyone else to)


def _showing_forms(scene: Scene) -> Iterator[Form]:
    handouts = scene[GALLERY].handouts.items()
    if private := {
        id_: each.title for id_, each in handouts if _shown_to(each.showings) is not None
    }:
        picture = Number("seq", 1, 2**53, optional=True)
        yield Form([Choice("handout", private), picture, *audience_fields(scene)])


@commands.add("show_handout", GM_ONLY, "past", _showing_forms, recalls=BY_SEQ)
def show_handout(
    act: Act, handout: str, seq: int | None, everyone: bool, to: tuple[str, ...]
) -> None:
    """`seq` names its picture, if it has one, so that the bytes are read back from the log."""
    found = act[GALLERY].handouts[handout]
    if seq != found.showings[0].picture:
        raise Refusal("unknown_picture")
    new = tuple(seat for seat in to if seat not in (_shown_to(found.showings) or ()))
    if not (everyone or new):
        raise Refusal("nobody_new")
    image = recalled(act) if seq else None
    _show(act, handout, found.title, found.text, image, None if everyone else new)


def _removing_forms(scene: Scene) -> Iterator[Form]:
    if titles := {id_: each.title for id_, each in scene[GALLERY].handouts.items()}:
        yield Form([Choice("handout", titles)])


@commands.add("remove_handout", GM_ONLY, "own", _removing_forms)
def remove_handout(act: Act, handout: str) -> None:
    # Emit one event for each showing, so that no seat learns of another's.
    for showing in act[GALLERY].handouts[handout].showings:
        act.emit(HandoutRemoved(handout), showing.audience)
