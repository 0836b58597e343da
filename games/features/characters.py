"""The commands that add, change and retire characters, in any game."""

from collections.abc import Iterable, Iterator, Sequence

from tablee.events.base import Event
from tablee.events.play import CharacterAdded, CharacterChanged, CharacterRetired
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Choice, Field, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.actions import TURNS
from tablee.projections.characters import CHARACTERS, Character
from tablee.projections.checks import CHECKS
from tablee.projections.table import TABLE

from .camps import CAMP, Camp, set_camp
from .checks import close
from .names import LONGEST_NAME, number_if_taken
from .turns import leave_order, skip

commands = Commands()


def creation_forms(
    scene: Scene, fields: Sequence[Field], in_play: Iterable[Character]
) -> Iterator[Form]:
    """A form for each player with no character in play: her own, or the GM's as an override."""
    has_one = {each.seat for each in in_play}
    for seat in scene[TABLE].seated():
        mine_to_make = scene.is_gm or seat.id == scene.seat.id
        if seat.role == "player" and seat.id not in has_one and mine_to_make:
            subject = seat.name if scene.is_gm else None
            yield Form(fields, {"seat": seat.id}, subject, override=scene.is_gm)


@commands.add("add_npc", GM_ONLY, "table", Form([Text("name", LONGEST_NAME), CAMP]))
def add_npc(act: Act, name: str, camp: Camp | None = None) -> None:
    character = act.new_id("c")
    act.emit(CharacterAdded(character, name))
    if camp:
        set_camp(act, character, camp)


def _change_forms(scene: Scene) -> Iterator[Form]:
    players = {seat.id: seat.name for seat in scene[TABLE].seated() if seat.role == "player"}
    for each in scene.characters():
        name = Text("name", LONGEST_NAME, default=each.name)
        seat = Choice("seat", players, optional=True)
        fields = [name, seat] if each.seat and players else [name]
        yield Form(fields, {"character": each.id}, each.name, override=scene.stands_in(each))


@commands.add("change_character", GM_ONLY, "sheet", _change_forms)
def change_character(act: Act, character: str, name: str, seat: str | None = None) -> None:
    changed = CharacterChanged(character, name, seat or act[CHARACTERS][character].seat)
    act.emit(changed, act.game.audience(act, character))


def _retire_forms(scene: Scene) -> Iterator[Form]:
    for each in scene.characters():
        yield Form(aim={"character": each.id}, subject=each.name, override=scene.stands_in(each))


@commands.add("retire_character", GM_ONLY, "sheet", _retire_forms)
def retire_character(act: Act, character: str) -> None:
    for check in act[CHECKS].values():
        if character in check.characters:
            close(act, check)
    if act[TURNS].active == (character,):
        skip(act)
    leave_order(act, character)
    act.emit(CharacterRetired(character), act.game.audience(act, character))


class Characters(Feature):
    name = "tablee.characters"
    version = 2
    commands = tuple(commands)
    minor = ("change_character", "retire_character")

    def react(self, act: Act, event: Event) -> None:
        if isinstance(event, (CharacterAdded, CharacterChanged)) and act.version(self.name) >= 2:
            number_if_taken(act, event.character)
