"""Luck's sections of a seat's view. The bag's colours are left out: they would reveal hands."""

from typing import Any, TypeVar

from attrs import evolve

from tablee import games as t

from .projections import BARS, DEAL, FAVOURS, LEARNING, LEVELS, POINTS, TOKENS
from .tokens import COLOURS, WORTH, colours_of

V = TypeVar("V")


def sections(scene: t.Scene) -> dict[str, Any]:
    tokens, learning, me = scene[TOKENS], scene[LEARNING], scene.seat.id
    hands = {
        seat: sorted(colours_of(hand), key=COLOURS.index)
        for seat, hand in tokens.hands.items()
        if seat == me or scene.option("luck.open_hands")
    }
    return {
        "luck": {
            "bag": tokens.in_bag if tokens.first else None,
            "discard": tokens.discard,
            "added": tokens.added,
            "sizes": tokens.sizes,
            "hands": hands,
            "points": scene[POINTS].get(me, 0),
            "worth": WORTH,
        },
        "luck.deal": scene[DEAL],
        "luck.favours": scene[FAVOURS],
        # A blue that waits for its dice may be aimed at a hidden character.
        "luck.bars": evolve(scene[BARS], held=()),
        "luck.levels": _of_known(scene, scene[LEVELS]),
        "luck.xp": _of_known(scene, learning.xp),
        "luck.xp_to_place": {
            seat: lesson.xp
            for seat, lesson in learning.lessons.items()
            if scene.is_gm or seat == me
        },
    }


def _of_known(scene: t.Scene, by_character: dict[str, V]) -> dict[str, V]:
    return {character: each for character, each in by_character.items() if scene.knows(character)}
