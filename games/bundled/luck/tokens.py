"""The five colours: what each is worth, how many the bag holds, and what it does to a check."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from tablee import games as t

WORTH = {"green": 1, "red": 2, "white": 2, "black": 3, "blue": 5}
COLOURS = tuple(WORTH)
USUAL_BAG = {"green": 50, "red": 25, "white": 25, "black": 10, "blue": 10}
MOST_XP_A_TOKEN = 3

Counts = dict[str, int]
"""A number of tokens for each colour."""

Relation = Literal["own", "other", "gm"]
"""Whose side a token is played on: one's own, someone else's, or a player's by the GM."""

EFFECTS: dict[Relation, dict[str, t.Effect]] = {
    "own": {
        "green": t.Effect.REDRAW_KEEP_BETTER,
        "red": t.Effect.BARE_SUCCESS,
        "blue": t.Effect.RESOUNDING_SUCCESS,
    },
    "other": {"white": t.Effect.REDRAW_KEEP_BETTER, "black": t.Effect.BARE_FAILURE},
    "gm": {
        "green": t.Effect.REDRAW_KEEP_WORSE,
        "red": t.Effect.NO_CRITICAL,
        "white": t.Effect.BARE_FAILURE,
        "blue": t.Effect.CRITICAL_FAILURE,
    },
}


@frozen
class Token:
    colour: str
    piece: t.Piece | None = None
    """Its place in the sealed bag. None for a token that was bought or given."""


def colours_of(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(token.colour for token in tokens)


def pieces_of(tokens: Iterable[Token]) -> tuple[t.Piece, ...]:
    return tuple(token.piece for token in tokens if token.piece)


def tokens_of(colours: Iterable[str], pieces: tuple[t.Piece, ...]) -> tuple[Token, ...]:
    """The inverse of `colours_of` and `pieces_of`, which is how events list tokens."""
    unsealed = Counter(colours) - Counter(piece.value for piece in pieces)
    return (*(Token(piece.value, piece) for piece in pieces), *map(Token, unsealed.elements()))
