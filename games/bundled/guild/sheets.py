"""Commands that found the guild, write on its sheet, and make adventurers."""

from collections.abc import Iterator
from typing import Any

from tablee import games as t

from . import items as gear
from .abilities import BUILT_IN, ability_named
from .events import EntryErased, EntryWritten, Founded, Item, SheetWritten
from .party import standing
from .projections import GUILD

STARTING_ITEMS = 3
MOST_ENTRIES = 200
CONCEPT = t.Text("concept", 100, max_words=4)
ABILITY = t.Choice("ability", BUILT_IN, other=True)
_NAME = t.Text("name", 60)
_ITEMS = t.Rows("items", (gear.NAME, gear.KIND), STARTING_ITEMS, STARTING_ITEMS)

commands = t.Commands()


def _name_form(scene: t.Scene) -> t.Form:
    guild = scene[GUILD]
    name = t.Text("name", 80, default=guild.name or None, examples=("Les Lanternes",))
    return t.Form([name, t.Text("motto", default=guild.motto or None)])


@commands.add(
    "guild.rename", t.GM_AND_PLAYERS, "sheet", lambda at: [_name_form(at)] if at[GUILD].name else []
)
@commands.add(
    "guild.found", t.GM_AND_PLAYERS, "play", lambda at: [] if at[GUILD].name else [_name_form(at)]
)
def _set_name(act: t.Act, name: str, motto: str) -> None:
    act.emit(Founded(name, motto))


def _entry_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[GUILD].name:
        full = len(scene[GUILD].entries) >= MOST_ENTRIES
        blocked = t.Refusal("too_many", most=MOST_ENTRIES) if full else None
        yield t.Form([t.Text("text", 1000, lines=True)], blocked=blocked)


@commands.add("guild.write_entry", t.GM_AND_PLAYERS, "sheet", _entry_forms)
def write_entry(act: t.Act, text: str) -> None:
    act.emit(EntryWritten(act.new_id("e"), text))


def _erase_forms(scene: t.Scene) -> Iterator[t.Form]:
    if entries := scene[GUILD].entries:
        yield t.Form([t.Choice("entry", {e.id: (e.adventure or e.text)[:60] for e in entries})])


@commands.add("guild.erase_entry", t.GM_ONLY, "sheet", _erase_forms)
def erase_entry(act: t.Act, entry: str) -> None:
    act.emit(EntryErased(entry))


def _adventurer_forms(scene: t.Scene) -> Iterator[t.Form]:
    return t.creation_forms(scene, (_NAME, CONCEPT, ABILITY, _ITEMS), standing(scene))


@commands.add("guild.make_adventurer", t.GM_AND_PLAYERS, "play", _adventurer_forms)
def make_adventurer(
    act: t.Act, seat: str, name: str, concept: str, ability: str, items: tuple[dict[str, Any], ...]
) -> None:
    character = act.new_id("c")
    carried = tuple(gear.new_item(act, row["name"], row["kind"]) for row in items)
    act.emit(t.CharacterAdded(character, name, seat))
    write_new_sheet(act, character, concept, ability, carried)


def write_new_sheet(
    act: t.Act, character: str, concept: str, ability: str, items: tuple[Item, ...]
) -> None:
    act.emit(SheetWritten(character, concept, ability_named(ability), items))
    if act[GUILD].adventure is not None:
        t.join_order(act, character)
