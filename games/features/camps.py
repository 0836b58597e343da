"""Whose side each of the GM's characters is on. What follows from that is for a game to say."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args

from attrs import frozen

from tablee.events.base import Event
from tablee.events.play import CharacterRetired
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Choice
from tablee.games.contract.forms import Form
from tablee.games.contract.language import keyed
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.projection import Projection, without

Camp = Literal["enemy", "ally", "bystander"]
CAMP = Choice("camp", get_args(Camp), optional=True)


@frozen
class CampSet(Event):
    TYPE = "camp_set"
    character: str
    camp: Camp


ByCharacter = dict[str, Camp]
CAMPS = Projection("camps", ByCharacter)
"""By character, for those who were given one."""


@CAMPS.on(CampSet)
def _set(camps: ByCharacter, event: CampSet) -> ByCharacter:
    return camps | {event.character: event.camp}


@CAMPS.on(CharacterRetired)
def _retired(camps: ByCharacter, event: CharacterRetired) -> ByCharacter:
    return without(camps, event.character) if event.character in camps else camps


commands = Commands()


def _forms(scene: Scene) -> Iterator[Form]:
    if theirs := {each.id: each.name for each in scene.characters() if not each.seat}:
        yield Form([Choice("character", theirs), Choice("camp", CAMP.options)])


@commands.add("set_camp", GM_ONLY, "sheet", _forms)
def set_camp(act: Act, character: str, camp: Camp) -> None:
    act.emit(CampSet(character, camp), act.game.audience(act, character))


class Camps(Feature):
    name = "tablee.camps"
    events = (CampSet,)
    projections = (CAMPS,)
    commands = tuple(commands)
    texts = keyed(
        command={"set_camp": ("Changer de camp", "Change sides")},
        field={"camp": ("Camp", "Side")},
        event={"camp_set": ("{character:character} : {camp:term}.", "{character:character}: {camp:term}.")},  # noqa: E501
        term={"enemy": ("Ennemi", "Enemy"), "ally": ("Allié", "Ally"), "bystander": ("Neutre", "Bystander")},  # noqa: E501
    )  # fmt: skip

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        known = {each: camp for each, camp in scene[CAMPS].items() if scene.knows(each)}
        return {"camps": known} if known else {}
