"""Ranges, sight and ways on the map that is on the table.

Whatever a player can learn from (a hero's options, and any rule whose outcome is public) is worked
out on the ground, walls and tokens that the whole table sees. Only a creature's own options, which
the GM alone is given, use the rest.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import evolve, frozen

from tablee import games as t

from .model import Range

Place = tuple[int, int]
_MOVES_AHEAD = 4
"""How many moves ahead a way around walls is looked for."""


def cells_in(scene: t.Scene, band: Range) -> int:
    return int(scene.option(f"sagas.{band}"))


def board_for(scene: t.Scene, character: str) -> t.Board | None:
    """The map as whoever plays her knows it."""
    return t.board(scene, whole=scene[t.CHARACTERS][character].seat is None)


def in_view(board: t.Board) -> dict[str, t.Token]:
    """By character, the tokens that the whole table sees."""
    tokens = board.tokens.values()
    return {each.character: each for each in tokens if each.character and each.to is None}


def _reaches(board: t.Board, one: t.Token, other: t.Token, band: Range, cells: int) -> bool:
    is_near = band == "far" or board.distance(one, other) <= cells
    return is_near and board.is_clear(one, other, sight=band != "contact")


def in_range(scene: t.Scene, board: t.Board, user: str, band: Range) -> Callable[[str], bool]:
    """Whom she can reach. If she has no token, the table judges."""
    own, cells = board.token_of(user), 0 if band == "far" else cells_in(scene, band)
    if own is None:
        return lambda _: True
    is_hero = scene[t.CHARACTERS][user].seat is not None
    tokens = in_view(board) if is_hero else {x.character or "": x for x in board.tokens.values()}
    # To a hero, someone with no token must be like someone under the fog.
    return lambda other: (
        _reaches(board, own, tokens[other], band, cells) if other in tokens else not is_hero
    )


def sees(scene: t.Scene, one: str, other: str) -> bool:
    """Whether the table knows of no fog or wall that keeps the other from her sight."""
    tokens = in_view(board) if (board := t.board(scene, whole=False)) else {}
    if not board or one not in tokens:
        return True
    return other in tokens and board.is_clear(tokens[one], tokens[other], sight=True)


def around(board: t.Board, centre: str, cells: int, among: Iterable[str]) -> list[str]:
    """Those in view who are that near to the centre, with no wall between."""
    tokens = in_view(board)
    return [
        each
        for each in (among if centre in tokens else ())
        if each in tokens and board.distance(tokens[centre], tokens[each]) <= cells
        if board.is_clear(tokens[centre], tokens[each])
    ]


@frozen
class Stride:
    """One move or jump of a token: where it may end."""

    board: t.Board
    token: t.Token
    cells: int
    feared: tuple[t.Token, ...]
    is_straight: bool = False

    def why_not_land(self, place: Place) -> t.Refusal | None:
        board, there = self.board, evolve(self.token, x=place[0], y=place[1])
        for other in board.tokens.values():
            # Compare pixels first, which spares measuring all but the neighbours.
            span = board.grid.size * (other.size + there.size) // 100
            if abs(other.x - there.x) > span or abs(other.y - there.y) > span:
                continue
            takes_room = other.to is None and other.character not in (None, there.character)
            if takes_room and not board.distance(there, other):
                return t.Refusal("square_taken")
        return t.Refusal("too_frightened") if self.nears_fear(place) else None

    def nears_fear(self, place: Place) -> bool:
        there, distance = evolve(self.token, x=place[0], y=place[1]), self.board.distance
        return any(distance(there, each) < distance(self.token, each) for each in self.feared)

    def _is_near(self, place: Place) -> bool:
        return self.board.distance(self.token.point, place) <= self.cells

    def why_not(self, place: Place) -> t.Refusal | None:
        board, token = self.board, self.token
        if place == token.point:
            return t.Refusal("token_there_already")
        if not self._is_near(place):
            return t.Refusal("too_far", most=self.cells)
        if not board.is_clear(token, place):
            way = [] if self.is_straight else board.way(token, place, self.cells)
            is_there = way and board.grid.length(way[-1], place) < 1
            if not (is_there and board.is_clear(way[-1], place)):
                return t.Refusal("way_blocked")
        return self.why_not_land(place)

    def places(self, steps: int | None = None) -> Iterator[Place]:
        """The centres of the cells where it may end, the nearest first."""
        for each in self.board.reachable(self.token, steps or self.cells):
            is_barred = self.is_straight and not self.board.is_clear(self.token, each)
            if self._is_near(each) and not (is_barred or self.why_not_land(each)):
                yield each

    def somewhere(self) -> Place | None:
        return next(self.places(1), None) or next(self.places(), None)

    def towards(self, other: t.Token) -> Place:
        """As far as it gets on the way to another token, or else the nearest place to it."""
        way = self.board.way(self.token, other.point, _MOVES_AHEAD * self.cells)
        on_the_way = next((x for x in way[: self.cells][::-1] if not self.why_not(x)), None)
        return on_the_way or min(self.places(), key=partial(self.board.grid.length, other.point))
