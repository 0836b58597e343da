"""The GM's commands for creatures: making a band of them, hiding them and showing them."""

from collections.abc import Iterator
from itertools import count as count_from
from itertools import islice
from typing import Any

from tablee.games import (
    CHARACTERS,
    GM,
    GM_ONLY,
    TURNS,
    Act,
    CharacterAdded,
    Choices,
    Commands,
    Flag,
    Form,
    Number,
    Refusal,
    Scene,
    Text,
    close_all,
    end_turn,
    leave_order,
)

from .characters import conditions_of, creatures, names, shown, standing
from .events import Concealed, SheetWritten, Shown
from .grid import tell_square
from .harm import interrupt
from .projections import ATTACK, CONTEST, FIGHT, HIDDEN, SHEETS
from .sheets import WEAPON_FIELDS, add_power, read_sheet, sheet_fields

MOST_AT_ONCE = 12
MOST_STANDING = 30
"""No band can be made once this many creatures stand, since every view lists them all."""

commands = Commands()


def _band_forms(scene: Scene, *, needed: bool) -> Iterator[Form]:
    alive = [each for each in creatures(scene.characters()) if scene[SHEETS][each.id].hp]
    if needed == (not scene[FIGHT].on and not alive):
        fields = [
            Text("name", 50),
            Number("count", 1, MOST_AT_ONCE, default=1, examples=(1, 2)),
            *sheet_fields(),
            *WEAPON_FIELDS,
            Flag("hidden"),
        ]
        full = len(alive) >= MOST_STANDING
        yield Form(fields, blocked=Refusal("too_many", most=MOST_STANDING) if full else None)


def _numbered(scene: Scene, name: str, count: int, *, hidden: bool) -> list[str]:
    # Shown creatures ignore the numbers of hidden ones: a gap would reveal that they exist.
    taken = {each.name for each in (scene.characters() if hidden else shown(scene))}
    if count == 1 and name not in taken:
        return [name]
    numbered = (f"{name} {number}" for number in count_from(1))
    return list(islice((each for each in numbered if each not in taken), count))


@commands.add("sagas.add_creatures", GM_ONLY, "table", lambda at: _band_forms(at, needed=False))
@commands.add("sagas.make_creatures", GM_ONLY, "play", lambda at: _band_forms(at, needed=True))
def _make(
    act: Act,
    name: str,
    count: int,
    weapon: str,
    damage: str,
    range: str,
    cost: int,
    hidden: bool,
    **numbers: Any,
) -> None:
    to = (GM,) if hidden else None
    for each in _numbered(act, name, count, hidden=hidden):
        character = act.new_id("c")
        act.emit(CharacterAdded(character, each), to)
        if hidden:
            act.emit(Concealed(character), to)
        act.emit(SheetWritten(character, read_sheet(**numbers)), to)
        add_power(act, character, damage, name=weapon, range=range, cost=cost)


def _show_forms(scene: Scene, *, needed: bool) -> Iterator[Form]:
    hidden = names(each for each in scene.characters() if each.id in scene[HIDDEN])
    if hidden and needed == (not scene[FIGHT].on and not creatures(standing(scene))):
        yield Form([Choices("creatures", hidden, least=1, default=list(hidden))])


@commands.add("sagas.show", GM_ONLY, "play", lambda scene: _show_forms(scene, needed=False))
@commands.add("sagas.bring_on", GM_ONLY, "play", lambda scene: _show_forms(scene, needed=True))
def _show(act: Act, creatures: tuple[str, ...]) -> None:
    for character in creatures:
        act.emit(CharacterAdded(character, act[CHARACTERS][character].name))
        act.emit(Shown(character, act[SHEETS][character], tuple(conditions_of(act, character))))
        tell_square(act, character)


def _hide_forms(scene: Scene) -> Iterator[Form]:
    if options := names(creatures(shown(scene))):
        yield Form([Choices("creatures", options, least=1)])


@commands.add("sagas.hide", GM_ONLY, "play", _hide_forms)
def hide(act: Act, creatures: tuple[str, ...]) -> None:
    for character in creatures:
        if character in (*act[CONTEST].characters, *act[ATTACK].characters):
            close_all(act)
        if character in act[TURNS].active:
            end_turn(act, skipped=True)
        interrupt(act, character, "by_gm")
        leave_order(act, character)
        act.emit(Concealed(character))
