"""Portraits of characters, and the company's emblem. A command with no picture removes one."""

from collections.abc import Iterator

from tablee.games.contract.commands import BY_SEQ, GM_AND_PLAYERS, GM_ONLY, Commands
from tablee.games.contract.fields import Choice
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Scene

from .events import EmblemSet, PortraitSet
from .projections import GALLERY
from .storage import PICTURE, Image, log, recalled

commands = Commands()


def seen_by(scene: Scene) -> dict[str, int]:
    portraits = scene[GALLERY].portraits
    return {
        each.id: portraits[each.id].picture
        for each in scene.characters()
        if each.id in portraits and scene.sees(portraits[each.id].audience)
    }


@commands.add(
    "set_emblem", GM_AND_PLAYERS, "past", lambda at: [Form([PICTURE])] if at.game.has_emblem else []
)
def set_emblem(act: Act, picture: Image | None) -> None:
    if not (picture or act[GALLERY].emblem):
        raise Refusal("missing_argument", field=PICTURE.name)
    act.emit(EmblemSet(log(act, picture, None) if picture else None))


def _portrait_forms(scene: Scene) -> Iterator[Form]:
    if own := {each.id: each.name for each in scene.controlled()}:
        yield Form([Choice("character", own), PICTURE])


@commands.add("set_portrait", GM_AND_PLAYERS, "past", _portrait_forms)
def set_portrait(act: Act, character: str, picture: Image | None) -> None:
    to = act.game.audience(act, character)
    if picture:
        act.emit(PortraitSet(character, log(act, picture, to), to), to)
    elif character in seen_by(act):
        act.emit(PortraitSet(character), to)
    else:
        raise Refusal("missing_argument", field=PICTURE.name)


def _unveiling_forms(scene: Scene) -> Iterator[Form]:
    """A form for each character who got her portrait while hidden, and is now known to all."""
    portraits = scene[GALLERY].portraits
    for each in scene.characters():
        portrait = portraits.get(each.id)
        if portrait and portrait.audience and scene.game.audience(scene, each.id) is None:
            yield Form(aim={"character": each.id, "seq": portrait.picture}, subject=each.name)


@commands.add("show_portrait", GM_ONLY, "play", _unveiling_forms, recalls=BY_SEQ)
def show_portrait(act: Act, character: str, seq: int) -> None:
    set_portrait(act, character, recalled(act))
