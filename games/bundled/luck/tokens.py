"""The five colours: what each is worth, how many the bag holds, and what it does to a check."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from tablee.games import Effect, Piece

WORTH = {"green": 1, "red": 2, "white": 2, "black": 3, "blue": 5}
COLOURS = tuple(WORTH)
USUAL_BAG = {"green": 50, "red": 25, "white": 25, "black": 10, "blue": 10}
MOST_XP_A_TOKEN = 3

Counts = dict[str, int]
"""A number of tokens for each colour."""

Relation = Literal["own", "other", "gm"]
"""Whose side a token is played on: one's own, someone else's, or a player's by the GM."""

EFFECTS: dict[Relation, dict[str, Effect]] = {
    "own": {
        "green": Effect.REDRAW_KEEP_BETTER,
        "red": Effect.BARE_SUCCESS,
        "blue": Effect.RESOUNDING_SUCCESS,
    },
    "other": {"white": Effect.REDRAW_KEEP_BETTER, "black": Effect.BARE_FAILURE},
    "gm": {
        "green": Effect.REDRAW_KEEP_WORSE,
        "red": Effect.NO_CRITICAL,
        "white": Effect.BARE_FAILURE,
        "blue": Effect.CRITICAL_FAILURE,
    },
}


@frozen
class Token:
    colour: str
    piece: Piece | None = None
    """Its place in the sealed bag. None for a token that was bought or given."""


def colours_of(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(token.colour for token in tokens)


def pieces_of(tokens: Iterable[Token]) -> tuple[Piece, ...]:
    return tuple(token.piece for token in tokens if token.piece)


def tokens_of(colours: Iterable[str], pieces: tuple[Piece, ...]) -> tuple[Token, ...]:
    """The inverse of `colours_of` and `pieces_of`, which is how events list tokens."""
    unsealed = Counter(colours) - Counter(piece.value for piece in pieces)
    return (*(Token(piece.value, piece) for piece in pieces), *map(Token, unsealed.elements()))
