"""Items (gear, consumables, armour and animals), and the commands that use and repair them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import get_args

from attrs import evolve

from tablee import games as t

from .events import Condition, Item, ItemChanged, ItemDiscarded, ItemKind
from .party import adventurers, controlled, sheet_of
from .projections import PARTY

MOST_ITEMS = 6
MOST_USES = 9999
NAME = t.Text("name", 60)
KIND = t.Choice("kind", ("gear", "armour", "animal"), default="gear")
CONDITION = t.Choice("condition", get_args(Condition), default="ready")
_USES = re.compile(
    r"(.+?)(?:\s*\(\s*[x×]\s*([0-9]{1,4})\s*\)|(?:\s+[x×]|(?<![0-9])×)\s*([0-9]{1,4}))", re.I
)

commands = t.Commands()


def new_item(act: t.Act, name: str, kind: ItemKind) -> Item:
    """A name that ends in `(×2)` or `x2` makes a consumable."""
    if counted := _USES.fullmatch(name):
        return Item(act.new_id("i"), counted[1], kind, int(counted[2] or counted[3]))
    return Item(act.new_id("i"), name, kind, None)


def with_ids_of(old: Iterable[Item], new: Iterable[Item]) -> tuple[Item, ...]:
    """An item that keeps its name keeps its id, so that a roll or an open form still finds it."""
    ids = {item.name: item.id for item in old}
    return tuple(evolve(item, id=ids.pop(item.name, item.id)) for item in new)


def label(item: Item) -> str:
    return item.name if item.uses is None else f"{item.name} (×{item.uses})"


def is_in_hand(item: Item) -> bool:
    return item.condition == "ready" and item.kind != "animal"


def carried(scene: t.Scene, character: str, wanted: Callable[[Item], bool]) -> dict[str, str]:
    return {item.id: label(item) for item in sheet_of(scene, character).items if wanted(item)}


def find(scene: t.Scene, item: str) -> tuple[str, Item]:
    """The character who carries an item, and the item."""
    party = scene[PARTY].items()
    return next((who, each) for who, sheet in party for each in sheet.items if each.id == item)


def has_room(scene: t.Scene, character: str) -> bool:
    return len(sheet_of(scene, character).items) < MOST_ITEMS


def set_condition(act: t.Act, item: str, condition: Condition) -> None:
    character, found = find(act, item)
    act.emit(ItemChanged(character, evolve(found, condition=condition), condition))


def spend(act: t.Act, item: str) -> None:
    character, found = find(act, item)
    if found.uses:
        act.emit(ItemChanged(character, evolve(found, uses=found.uses - 1), "used"))


@t.memoized
def _item_form(
    scene: t.Scene, who: t.Character, wanted: Callable[[Item], bool], own: bool
) -> t.Form | None:
    if not (items := carried(scene, who.id, wanted)):
        return None
    override = own and scene.stands_in(who)
    return t.Form([t.Choice("item", items)], {"character": who.id}, who.name, override=override)


def _item_forms(scene: t.Scene, wanted: Callable[[Item], bool], *, own: bool) -> Iterator[t.Form]:
    """With `own`, the command is the player's, and an override when the GM gives it."""
    for each in controlled(scene):
        if form := _item_form(scene, each, wanted, own):
            yield form


_use_forms = partial(_item_forms, wanted=lambda it: it.usable and it.uses is not None, own=True)
_pick_up_forms = partial(_item_forms, wanted=lambda it: it.condition == "dropped", own=True)
_discard_forms = partial(_item_forms, wanted=lambda _: True, own=True)
_treat_forms = partial(_item_forms, wanted=lambda it: it.condition == "wounded", own=False)
_repair_forms = partial(_item_forms, wanted=lambda it: it.condition == "broken", own=False)


@commands.add("guild.use_item", t.GM_AND_PLAYERS, "sheet", _use_forms)
def use_item(act: t.Act, character: str, item: str) -> None:
    spend(act, item)


@commands.add("guild.pick_up", t.GM_AND_PLAYERS, "sheet", _pick_up_forms)
def pick_up(act: t.Act, character: str, item: str) -> None:
    set_condition(act, item, "ready")


@commands.add("guild.discard_item", t.GM_AND_PLAYERS, "sheet", _discard_forms)
def discard_item(act: t.Act, character: str, item: str) -> None:
    act.emit(ItemDiscarded(*find(act, item)))


def _give_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in adventurers(scene):
        blocked = None if has_room(scene, each.id) else t.Refusal("bag_full", most=MOST_ITEMS)
        yield t.Form([NAME, KIND], {"character": each.id}, each.name, blocked)


@commands.add("guild.give_item", t.GM_ONLY, "sheet", _give_forms)
def give_item(act: t.Act, character: str, name: str, kind: ItemKind) -> None:
    act.emit(ItemChanged(character, new_item(act, name, kind), "found"))


@commands.add("guild.treat_animal", t.GM_ONLY, "sheet", _treat_forms)
@commands.add("guild.repair_item", t.GM_ONLY, "sheet", _repair_forms)
def _mend(act: t.Act, character: str, item: str) -> None:
    set_condition(act, item, "ready")
