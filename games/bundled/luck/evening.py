"""The end of an evening: tokens are carried over, or discarded and turned into XP."""

from collections.abc import Iterator

from tablee import games as t

from .bag import discard_hands, reseal
from .events import CarrySet, WoundUp, XpEarned, XpPlaced
from .playing import lift_ban
from .projections import DEAL, LEARNING, TOKENS
from .tokens import MOST_XP_A_TOKEN, WORTH

CARRIES = ("not_carried", "carried_by_gm", "scene_held_over")

commands = t.Commands()


def _carry_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[t.SITTING].running:
        yield t.Form([t.Choice("carry", CARRIES, default=scene[DEAL].carry)])


@commands.add("luck.carry_over", t.GM_ONLY, "table", _carry_forms)
def carry_over(act: t.Act, carry: str) -> None:
    act.emit(CarrySet(carry))


def wind_up(act: t.Act) -> None:
    """End the evening: unless tokens are carried over, discard them and award their XP."""
    kept, hands = act[DEAL].carry != "not_carried", act[TOKENS].hands
    act.emit(WoundUp(kept))
    if kept:
        return
    lift_ban(act)
    discard_hands(act)
    for seat, hand in hands.items():
        used = act[LEARNING].used.items()
        traits = {each: names for each, names in used if act[t.CHARACTERS][each].seat == seat}
        if traits:
            xp = sum(min(WORTH[token.colour], MOST_XP_A_TOKEN) for token in hand)
            act.emit(XpEarned(seat, xp, traits), (seat, t.GM))
    # Reseal, so that the evening's sealing can be opened and counted.
    reseal(act)


def trait_labels(scene: t.Scene, traits: tuple[str, ...]) -> dict[str, str | None]:
    """The traits as options. One that the game has a text for is translated; others are not."""
    return {each: None if scene.has_text(f"term.{each}") else each for each in traits}


def _learn_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in scene.controlled():
        lesson = scene[LEARNING].lessons.get(each.seat or "")
        if lesson and (traits := lesson.traits.get(each.id)):
            trained = t.Choice("trained", trait_labels(scene, traits), default=traits[0])
            fields = [trained, t.Number("xp", 1, lesson.xp, default=lesson.xp)]
            yield t.Form(fields, {"character": each.id}, each.name, override=scene.stands_in(each))


@commands.add("luck.learn", t.GM_AND_PLAYERS, "play", _learn_forms)
def learn(act: t.Act, character: str, trained: str, xp: int) -> None:
    seat = act[t.CHARACTERS][character].seat
    assert seat is not None
    act.emit(XpPlaced(seat, character, trained, xp), act.game.audience(act, character))
