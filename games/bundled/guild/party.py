"""Helpers about the party: who can play, whose turn it is, and each adventurer's Stress."""

from collections.abc import Iterable
from typing import Any

from tablee import games as t

from .projections import GUILD, PARTY, ROLL, TRIAL, Adventurer

EXHAUSTED = 3


@t.memoized
def adventurers(scene: t.Scene) -> list[t.Character]:
    party = scene[PARTY]
    return [each for each in scene.characters() if each.id in party]


@t.memoized
def controlled(scene: t.Scene) -> list[t.Character]:
    party = scene[PARTY]
    return [each for each in scene.controlled() if each.id in party]


@t.memoized
def standing(scene: t.Scene) -> list[t.Character]:
    """The adventurers who have not sacrificed themselves, whether or not their player is here."""
    party = scene[PARTY]
    return [each for each in scene.characters() if each.id in party and not party[each.id].out]


def fallen_without_successor(scene: t.Scene) -> list[t.Character]:
    """The adventurers who sacrificed themselves, and whose seated player has made no other."""
    playing_seats = {each.seat for each in standing(scene)}
    idle = {seat.id for seat in scene[t.TABLE].seated() if seat.role == "player"} - playing_seats
    return [each for each in adventurers(scene) if each.seat in idle]


def can_play(scene: t.Scene, character: str) -> bool:
    who = scene[t.CHARACTERS][character]
    return not who.retired and not scene[PARTY][character].out and scene.is_present(who.seat)


@t.memoized
def playing(scene: t.Scene) -> list[t.Character]:
    return [each for each in standing(scene) if scene.is_present(each.seat)]


def sheet_of(scene: t.Scene, character: str) -> Adventurer:
    sheet = scene.item(PARTY, character)
    assert sheet is not None
    return sheet


def names(characters: Iterable[t.Character]) -> dict[str, str]:
    return {each.id: each.name for each in characters}


def stress_of(scene: t.Scene, character: str) -> int:
    return scene.item(t.STRESS, character) or 0


@t.memoized
def is_exhausted(scene: t.Scene, character: str) -> bool:
    return stress_of(scene, character) >= EXHAUSTED and not _recovers_on_playing(scene)


def _recovers_on_playing(scene: t.Scene) -> bool:
    """Whether the next move will open an evening, and so clear all Stress before it is made."""
    is_due = scene[t.SITTING].closed and scene.option("guild.fresh_evenings")
    return is_due and scene.version("guild") >= 2


def add_stress(act: t.Act, character: str, amount: int, cause: str) -> None:
    before = stress_of(act, character)
    after = max(0, min(EXHAUSTED, before + amount))
    if after != before:
        act.emit(t.StressChanged(character, after, after - before, cause))


@t.memoized
def up_next(scene: t.Scene) -> list[t.Character]:
    """The adventurers whose turn forms this seat gets: her own, or for the GM the active one."""
    if scene[GUILD].adventure is None:
        return []
    party, active, is_gm = scene[PARTY], scene[t.TURNS].active, scene.is_gm
    return [
        each
        for each in scene.controlled()
        if each.id in party and (each.id in active or not (is_gm or party[each.id].out))
    ]


@t.memoized
def why_not_act(scene: t.Scene, character: str) -> t.Refusal | None:
    if character not in scene[t.TURNS].active:
        return t.Refusal("not_your_turn")
    roll = scene[ROLL]
    if roll.holds_turn and roll.outcome:
        return t.Refusal("already_rolled")
    if scene[TRIAL].status == "out_of_time":
        return t.Refusal("trial_out_of_time")
    return None


def turn_form(
    scene: t.Scene,
    who: t.Character,
    fields: Iterable[t.Field],
    blocked: t.Refusal | None = None,
    **more: Any,
) -> t.Form:
    aim: dict[str, str | int] = {"turn": scene[t.TURNS].turn, "character": who.id}
    blocked = why_not_act(scene, who.id) or blocked
    return t.Form(fields, aim, who.name, blocked, scene.stands_in(who), **more)
