"""Playing a token. Luck says who may play what on whom; the game says what the effect does."""

from collections.abc import Iterator

from tablee import games as t

from . import ban, refunds
from .bag import hand_of
from .events import Held, Locked, Played, Released
from .projections import BARS, TOKENS
from .tokens import COLOURS, EFFECTS, colours_of

commands = t.Commands()


def _effects_on(scene: t.Scene, side: t.Character) -> dict[str, t.Effect]:
    if scene.is_gm:
        # The GM is a player too: her own characters get a player's effects.
        return EFFECTS["gm" if scene.stands_in(side) else "own"]
    return EFFECTS["own" if side.seat == scene.seat.id else "other"]


def _shares_scene(scene: t.Scene, side: t.Character) -> bool:
    where = scene[t.SITTING].apart
    return any(where.get(each.id) == where.get(side.id) for each in scene.controlled())


def _why_not(scene: t.Scene, check: str, side: t.Character, colour: str) -> t.Refusal | None:
    if ban.covers(scene, check) and not scene.is_gm:
        return t.Refusal("tokens_banned")
    if check in scene[BARS].locked:
        return t.Refusal("locked_by_blue")
    if colour == "white" and not scene.is_gm and not _shares_scene(scene, side):
        return t.Refusal("not_in_same_scene")
    return _why_in_vain(scene, check, side.id, _effects_on(scene, side)[colour])


@t.memoized
def _why_in_vain(scene: t.Scene, id_: str, character: str, effect: t.Effect) -> t.Refusal | None:
    check = scene[t.CHECKS][id_]
    if _must_wait(scene, check, effect):
        return None
    return scene.game.refuse_effect(scene, check, character, effect)


def _must_wait(scene: t.Scene, check: t.Check, effect: t.Effect) -> bool:
    return not check.open and effect not in scene.game.early_effects


@t.memoized
def _sides(scene: t.Scene) -> list[tuple[str, t.Character, bool]]:
    """Where a token could go: a check, one of its sides, and whether its dice are known."""
    return [
        (check.id, scene[t.CHARACTERS][each], check.open)
        for check in scene[t.CHECKS].values()
        if scene.game.takes_effects(scene, check)
        for each in check.characters
        if scene.knows(each)
    ]


def _play_forms(scene: t.Scene) -> Iterator[t.Form]:
    in_hand = colours_of(hand_of(scene, scene.seat.id))
    held = [each for each in COLOURS if each in in_hand]
    for id_, side, is_open in _sides(scene) if held else ():
        effects = _effects_on(scene, side)
        for colour in held:
            if colour in effects and (is_open or colour == "blue"):
                yield t.Form(
                    aim={"check": id_, "character": side.id, "colour": colour},
                    subject=side.name,
                    blocked=_why_not(scene, id_, side, colour),
                    stakes={"effect": effects[colour].value},
                )
    if scene.is_gm and "black" in held:
        yield t.Form(aim={"colour": "black"}, blocked=ban.why_not_ban(scene))


@commands.add("luck.play", t.GM_AND_PLAYERS, "play", _play_forms)
def play(act: t.Act, colour: str, check: str | None = None, character: str | None = None) -> None:
    token = next(each for each in hand_of(act, act.seat.id) if each.colour == colour)
    audience = act.game.audience(act, character) if character else None
    named = character if audience is None else None
    act.emit(Played(colour, act.is_gm, act.seat.id, token.piece, check, named))
    if check is None or character is None:
        ban.begin(act)
        return
    if colour == "blue":
        act.emit(Locked(check))
    effect = _effects_on(act, act[t.CHARACTERS][character])[colour]
    if _must_wait(act, act[t.CHECKS][check], effect):
        act.emit(Held(check, character, effect.value), audience)
    else:
        act.game.apply_effect(act, act[t.CHECKS][check], character, effect)


def release(act: t.Act, check: str) -> None:
    """Apply any blue token played before this check's dice, unless it would change nothing."""
    for held in act[BARS].held:
        if held.check == check:
            act.emit(Released(check))
            aimed = act[t.CHECKS][check], held.character, t.Effect(held.effect)
            if not act.game.refuse_effect(act, *aimed):
                act.game.apply_effect(act, *aimed)
            elif not act.game.takes_effects(act, act[t.CHECKS][check]):
                refunds.after_no_dice(act, check)


def might_answer(scene: t.Scene, check: t.Check) -> Iterator[str]:
    """The seats that hold a token. Colours and points are secret, so they do not count."""
    if check.id in scene[BARS].locked or not scene.game.takes_effects(scene, check):
        return
    banned = ban.covers(scene, check.id)
    audiences = [scene.game.audience(scene, character) for character in check.characters]
    for seat in scene[t.TABLE].seated():
        is_gm = seat.role == "gm"
        sees_it = any(to is None or seat.id in to or (is_gm and t.GM in to) for to in audiences)
        if sees_it and seat.id in scene[TOKENS].sizes and (is_gm or not banned):
            yield seat.id
