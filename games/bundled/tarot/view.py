"""The tarot game's sections of a seat's view. They hide other hands and secret difficulties."""

from typing import Any

from tablee import games as t

from .attempts import seen_difficulty
from .courts import cards_of
from .projections import ATTEMPTS, DECK, SHEETS, TWISTS, Attempt


def sections(scene: t.Scene) -> dict[str, Any]:
    deck = scene[DECK]
    shown = deck.sizes if scene.option("tarot.open_hands") else deck.sizes.keys() & {scene.seat.id}
    return {
        "tarot.sheets": scene[SHEETS],
        "tarot.deck": {
            "size": deck.size,
            "discard": deck.discard,
            "sizes": deck.sizes,
            "hands": {seat: cards_of(scene, seat) for seat in shown},
            "loans": deck.loans,
        },
        "tarot.attempts": _attempts(scene),
        "tarot.twists": scene[TWISTS].waiting,
    }


@t.memoized
def _attempts(scene: t.Scene) -> list[dict[str, Any]]:
    return [_attempt(scene, each) for each in scene[ATTEMPTS].values()]


def _attempt(scene: t.Scene, attempt: Attempt) -> dict[str, Any]:
    difficulty, result = seen_difficulty(scene, attempt), attempt.result
    shown: dict[str, Any] = {
        "check": attempt.check,
        "character": attempt.character,
        "about": attempt.about,
        "attribute": attempt.attribute,
        "skill": attempt.skill,
        "modifier": attempt.modifier,
        "bonus": attempt.bonus,
        "secret": attempt.secret,
        "difficulty": difficulty,
        "result": result,
        "outcome": attempt.settled or (result.imposed if result else attempt.fate),
        "settled": attempt.settled is not None,
    }
    if result:
        shown["total"] = result.points + attempt.bonus
    if result and difficulty is not None:
        shown["outcome"] = result.outcome(attempt.needed)
        shown["margin"] = result.margin(attempt.needed)
    return shown
