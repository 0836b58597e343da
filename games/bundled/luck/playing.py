"""Playing a token. Luck says who may play what on whom; the game says what the effect does."""

from collections.abc import Iterator

from tablee.games import (
    CHARACTERS,
    CHECKS,
    GM,
    GM_AND_PLAYERS,
    SITTING,
    TABLE,
    TURNS,
    Act,
    Character,
    Check,
    CheckSettled,
    Commands,
    Effect,
    Event,
    Form,
    Refusal,
    Scene,
    TurnsStopped,
    TurnStarted,
)

from .bag import hand_of
from .events import BanLifted, Banned, Held, Locked, Played, Released
from .projections import BARS, TOKENS
from .tokens import COLOURS, EFFECTS, colours_of

commands = Commands()


def _effects_on(scene: Scene, side: Character) -> dict[str, Effect]:
    if scene.is_gm:
        # The GM is a player too: her own characters get a player's effects.
        return EFFECTS["gm" if scene.stands_in(side) else "own"]
    return EFFECTS["own" if side.seat == scene.seat.id else "other"]


def _shares_scene(scene: Scene, side: Character) -> bool:
    where = scene[SITTING].apart
    return any(where.get(each.id) == where.get(side.id) for each in scene.controlled())


def _why_not(scene: Scene, check: Check, side: Character, colour: str) -> Refusal | None:
    if scene[BARS].banned and not scene.is_gm:
        return Refusal("tokens_banned")
    if check.id in scene[BARS].locked:
        return Refusal("locked_by_blue")
    if colour == "white" and not scene.is_gm and not _shares_scene(scene, side):
        return Refusal("not_in_same_scene")
    effect = _effects_on(scene, side)[colour]
    if _must_wait(scene, check, effect):
        return None
    return scene.game.refuse_effect(scene, check, side.id, effect)


def _must_wait(scene: Scene, check: Check, effect: Effect) -> bool:
    return not check.open and effect not in scene.game.early_effects


def _play_forms(scene: Scene) -> Iterator[Form]:
    held = colours_of(hand_of(scene, scene.seat.id))
    if not held:
        return
    for check in (each for each in scene[CHECKS].values() if scene.game.takes_effects(scene, each)):
        for side in (scene[CHARACTERS][each] for each in check.characters if scene.knows(each)):
            effects = _effects_on(scene, side)
            for colour in (each for each in COLOURS if each in held and each in effects):
                if check.open or colour == "blue":
                    yield Form(
                        aim={"check": check.id, "character": side.id, "colour": colour},
                        subject=side.name,
                        blocked=_why_not(scene, check, side, colour),
                        stakes={"effect": effects[colour].value},
                    )
    if scene.is_gm and "black" in held:
        blocked = Refusal("tokens_banned") if scene[BARS].banned else None
        yield Form(aim={"colour": "black"}, blocked=blocked)


@commands.add("luck.play", GM_AND_PLAYERS, "play", _play_forms)
def play(act: Act, colour: str, check: str | None = None, character: str | None = None) -> None:
    token = next(each for each in hand_of(act, act.seat.id) if each.colour == colour)
    audience = act.game.audience(act, character) if character else None
    named = character if audience is None else None
    act.emit(Played(colour, act.is_gm, act.seat.id, token.piece, check, named))
    if check is None or character is None:
        act.emit(Banned(act[TURNS].round))
        return
    if colour == "blue":
        act.emit(Locked(check))
    effect = _effects_on(act, act[CHARACTERS][character])[colour]
    if _must_wait(act, act[CHECKS][check], effect):
        act.emit(Held(check, character, effect.value), audience)
    else:
        act.game.apply_effect(act, act[CHECKS][check], character, effect)


def release(act: Act, check: str) -> None:
    """Apply any blue token played before this check's dice, unless it would change nothing."""
    for held in act[BARS].held:
        if held.check == check:
            act.emit(Released(check))
            aimed = act[CHECKS][check], held.character, Effect(held.effect)
            if not act.game.refuse_effect(act, *aimed):
                act.game.apply_effect(act, *aimed)


def might_answer(scene: Scene, check: Check) -> Iterator[str]:
    """The seats that hold a token. Colours and points are secret, so they do not count."""
    bars = scene[BARS]
    if check.id in bars.locked or not scene.game.takes_effects(scene, check):
        return
    audiences = [scene.game.audience(scene, character) for character in check.characters]
    for seat in scene[TABLE].seated():
        is_gm = seat.role == "gm"
        sees_it = any(to is None or seat.id in to or (is_gm and GM in to) for to in audiences)
        if sees_it and seat.id in scene[TOKENS].sizes and (is_gm or not bars.banned):
            yield seat.id


def ends_ban(scene: Scene, event: Event) -> bool:
    bars = scene[BARS]
    if not bars.round:
        return isinstance(event, CheckSettled)
    new_round = isinstance(event, TurnStarted) and event.round != bars.round
    return new_round or isinstance(event, TurnsStopped)


def lift_ban(act: Act) -> None:
    if act[BARS].banned:
        act.emit(BanLifted())
