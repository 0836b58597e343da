"""The GM's commands for creatures: making a band of them, hiding them and showing them."""

from collections.abc import Iterator
from itertools import count as count_from
from itertools import islice
from typing import Any

from tablee import games as t

from .characters import conditions_of, creatures, in_camp, names, shown, standing
from .events import Concealed, SheetWritten, Shown
from .grid import tell_square
from .harm import apply, interrupt
from .model import Condition
from .projections import ATTACK, CONTEST, FIGHT, HIDDEN, SHEETS
from .sheets import WEAPON_FIELDS, add_power, read_sheet, sheet_fields, untold

MOST_AT_ONCE = 12
MOST_STANDING = 30
"""No band can be made once this many creatures stand, since every view lists them all."""

_UNSEEN = t.Flag("unseen", examples=(False,))
"""Bots leave it off, since a fight with a foe whom nobody can target would never end."""
_BAND = (
    t.Text("name", 50),
    t.Number("count", 1, MOST_AT_ONCE, default=1, examples=(1, 2)),
    *sheet_fields(),
    *WEAPON_FIELDS,
    t.Flag("hidden"),
    t.Choice("camp", ("enemy", "ally", "bystander"), default="enemy"),
)

commands = t.Commands()


def band_forms(scene: t.Scene, *, needed: bool) -> Iterator[t.Form]:
    alive = [each for each in creatures(scene.characters()) if scene[SHEETS][each.id].hp]
    if needed == (not scene[FIGHT].on and not in_camp(scene, "enemy", alive)):
        full = len(alive) >= MOST_STANDING
        yield t.Form(_BAND, blocked=t.Refusal("too_many", most=MOST_STANDING) if full else None)


def _numbered(scene: t.Scene, name: str, count: int, *, hidden: bool) -> list[str]:
    # Shown creatures ignore the numbers of hidden ones: a gap would reveal that they exist.
    taken = {each.name for each in (scene.characters() if hidden else shown(scene))}
    if count == 1 and name not in taken:
        return [name]
    numbered = (f"{name} {number}" for number in count_from(1))
    return list(islice((each for each in numbered if each not in taken), count))


@commands.add("sagas.add_creatures", t.GM_ONLY, "table", lambda at: band_forms(at, needed=False))
@commands.add("sagas.make_creatures", t.GM_ONLY, "play", lambda at: band_forms(at, needed=True))
def _make(
    act: t.Act,
    name: str,
    count: int,
    weapon: str,
    damage: str,
    range: str,
    cost: int,
    hidden: bool,
    camp: Any = "enemy",
    **numbers: Any,
) -> None:
    to = (t.GM,) if hidden else None
    for each in _numbered(act, name, count, hidden=hidden):
        character = act.new_id("c")
        act.emit(t.CharacterAdded(character, each), to)
        if hidden:
            act.emit(Concealed(character), to)
        if camp != "enemy":
            act.emit(t.CampSet(character, camp), to)
        act.emit(SheetWritten(character, read_sheet(act, **numbers), untold(act)), to)
        add_power(act, character, damage, untold=untold(act), name=weapon, range=range, cost=cost)


class _NoneTicked(t.Choices):
    """Choices whose default serves only a program that leaves them out: no offer shows it."""

    def describe(self) -> dict[str, Any]:
        return t.without(super().describe(), "default")


def _show_forms(scene: t.Scene, *, needed: bool) -> Iterator[t.Form]:
    hidden = names(each for each in scene.characters() if each.id in scene[HIDDEN])
    if hidden and needed == (not scene[FIGHT].on and not in_camp(scene, "enemy", standing(scene))):
        yield t.Form([_NoneTicked("creatures", hidden, least=1, default=list(hidden)), _UNSEEN])


@commands.add("sagas.show", t.GM_ONLY, "play", lambda scene: _show_forms(scene, needed=False))
@commands.add("sagas.bring_on", t.GM_ONLY, "play", lambda scene: _show_forms(scene, needed=True))
def _show(act: t.Act, creatures: tuple[str, ...], unseen: bool) -> None:
    """With `unseen` they come on Invisible: they take their turns, and their place stays secret."""
    for character in creatures:
        act.emit(t.CharacterAdded(character, act[t.CHARACTERS][character].name))
        act.emit(Shown(character, act[SHEETS][character], tuple(conditions_of(act, character))))
        if camp := act[t.CAMPS].get(character):
            act.emit(t.CampSet(character, camp))
        if unseen:
            apply(act, Condition(act.new_id("x"), character, "invisible"))
        tell_square(act, character)


def _hide_forms(scene: t.Scene) -> Iterator[t.Form]:
    if options := names(creatures(shown(scene))):
        yield t.Form([t.Choices("creatures", options, least=1)])


@commands.add("sagas.hide", t.GM_ONLY, "play", _hide_forms)
def hide(act: t.Act, creatures: tuple[str, ...]) -> None:
    for character in creatures:
        if character in (*act[CONTEST].characters, *act[ATTACK].characters):
            t.close_all(act)
        if character in act[t.TURNS].active:
            t.end_turn(act, skipped=True)
        interrupt(act, character, "by_gm")
        t.leave_order(act, character)
        act.emit(Concealed(character))
