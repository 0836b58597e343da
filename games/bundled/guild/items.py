"""What an adventurer carries: gear, consumables, armour and animals."""

import re
from collections.abc import Callable, Iterator

from attrs import evolve

from tablee.games import GM_AND_PLAYERS, GM_ONLY, Act, Choice, Commands, Form, Refusal, Scene, Text

from .events import Condition, Item, ItemChanged, ItemDiscarded, ItemKind
from .party import adventurers, controlled
from .projections import PARTY

MOST_ITEMS = 6
MOST_USES = 9999
NAME = Text("name", 60)
KIND = Choice("kind", ("gear", "armour", "animal"), default="gear")
_USES = re.compile(
    r"(.+?)(?:\s*\(\s*[x×]\s*([0-9]{1,4})\s*\)|(?:\s+[x×]|(?<![0-9])×)\s*([0-9]{1,4}))", re.I
)

commands = Commands()


def new_item(act: Act, name: str, kind: ItemKind) -> Item:
    """A name that ends in `(×2)` or `x2` makes a consumable."""
    if counted := _USES.fullmatch(name):
        return Item(act.new_id("i"), counted[1], kind, int(counted[2] or counted[3]))
    return Item(act.new_id("i"), name, kind, None)


def label(item: Item) -> str:
    return item.name if item.uses is None else f"{item.name} (×{item.uses})"


def carried(scene: Scene, character: str, wanted: Callable[[Item], bool]) -> dict[str, str]:
    return {item.id: label(item) for item in scene[PARTY][character].items if wanted(item)}


def find(scene: Scene, item: str) -> tuple[str, Item]:
    """An item and who carries it."""
    party = scene[PARTY].items()
    return next((who, each) for who, sheet in party for each in sheet.items if each.id == item)


def has_room(scene: Scene, character: str) -> bool:
    return len(scene[PARTY][character].items) < MOST_ITEMS


def set_condition(act: Act, item: str, condition: Condition) -> None:
    character, found = find(act, item)
    act.emit(ItemChanged(character, evolve(found, condition=condition), condition))


def spend(act: Act, item: str) -> None:
    character, found = find(act, item)
    if found.uses:
        act.emit(ItemChanged(character, evolve(found, uses=found.uses - 1), "used"))


def _forms_for(wanted: Callable[[Item], bool]) -> Callable[[Scene], Iterator[Form]]:
    def forms(scene: Scene) -> Iterator[Form]:
        for each in controlled(scene):
            if items := carried(scene, each.id, wanted):
                aim = {"character": each.id}
                yield Form([Choice("item", items)], aim, each.name, override=scene.stands_in(each))

    return forms


@commands.add(
    "guild.use_item",
    GM_AND_PLAYERS,
    "sheet",
    _forms_for(lambda item: item.usable and item.uses is not None),
)
def use_item(act: Act, character: str, item: str) -> None:
    spend(act, item)


@commands.add(
    "guild.pick_up", GM_AND_PLAYERS, "sheet", _forms_for(lambda item: item.condition == "dropped")
)
def pick_up(act: Act, character: str, item: str) -> None:
    set_condition(act, item, "ready")


@commands.add("guild.discard_item", GM_AND_PLAYERS, "sheet", _forms_for(lambda _: True))
def discard_item(act: Act, character: str, item: str) -> None:
    act.emit(ItemDiscarded(*find(act, item)))


def _give_forms(scene: Scene) -> Iterator[Form]:
    for each in adventurers(scene):
        blocked = None if has_room(scene, each.id) else Refusal("bag_full", most=MOST_ITEMS)
        yield Form([NAME, KIND], {"character": each.id}, each.name, blocked)


@commands.add("guild.give_item", GM_ONLY, "sheet", _give_forms)
def give_item(act: Act, character: str, name: str, kind: ItemKind) -> None:
    act.emit(ItemChanged(character, new_item(act, name, kind), "found"))


def _mend_forms(scene: Scene, condition: Condition) -> Iterator[Form]:
    for each in adventurers(scene):
        if items := carried(scene, each.id, lambda item: item.condition == condition):
            yield Form([Choice("item", items)], {"character": each.id}, each.name)


@commands.add("guild.treat_animal", GM_ONLY, "sheet", lambda scene: _mend_forms(scene, "wounded"))
@commands.add("guild.repair_item", GM_ONLY, "sheet", lambda scene: _mend_forms(scene, "broken"))
def _mend(act: Act, character: str, item: str) -> None:
    set_condition(act, item, "ready")
