"""What rules read: the campaign as one seat finds it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from copy import copy
from typing import TYPE_CHECKING, Any, TypeVar

from tablee.events.record import Audience
from tablee.projections.characters import CHARACTERS, Character
from tablee.projections.evening import SITTING
from tablee.projections.projection import Projection
from tablee.projections.state import State
from tablee.projections.table import TABLE, Seat
from tablee.projections.visibility import sees

if TYPE_CHECKING:
    from tablee.games.engine.rulebook import Rulebook

    from .rules import Game

S = TypeVar("S")


class Scene:
    """The campaign as one seat finds it. `scene[PROJECTION]` is that projection's value.

    `rulebook`, `steps`, `for_seat` and `kept` are the referee's: they are not promised to games,
    and may change.
    """

    def __init__(self, rulebook: Rulebook, state: State, seat: Seat) -> None:
        self.rulebook = rulebook
        self.seat = seat
        self.steps = state.steps
        self._lasting = state.lasting
        self._play = state.play

    def __getitem__(self, projection: Projection[S]) -> S:
        value: S = (self._lasting if projection.lasting else self._play)[projection.name]
        return value

    @property
    def game(self) -> Game:
        return self.rulebook.game

    @property
    def is_gm(self) -> bool:
        return self.seat.role == "gm"

    def for_seat(self, seat: Seat) -> Scene:
        """The same moment, as another seat finds it. It is for reading only."""
        other = copy(self)
        other.seat = seat
        return other

    def kept(self, work: Callable[..., S], *args: Hashable) -> S:
        """`work(scene, *args)`, for what many ask. The answer may be shared: leave it as it is."""
        return work(self, *args)

    def has_text(self, key: str) -> bool:
        return key in self.rulebook.texts

    def sees(self, audience: Audience) -> bool:
        return sees(self.seat, audience)

    def knows(self, character: str) -> bool:
        audience = self.rulebook.game.audience(self, character)
        return audience is None or self.sees(audience)

    def option(self, name: str) -> Any:
        return self[SITTING].options.get(name, self.rulebook.options[name].default)

    def is_present(self, seat: str | None) -> bool:
        """By the log, not by the socket: a dropped connection moves nobody's turn."""
        if seat is None:
            return True
        found = self[TABLE].seats[seat]
        return not found.removed and found.role != "spectator" and seat not in self[SITTING].away

    def players(self) -> list[Seat]:
        seats = self[TABLE].seats.values()
        return [seat for seat in seats if seat.role == "player" and self.is_present(seat.id)]

    def characters(self) -> list[Character]:
        """Those in play that this seat may know of."""
        return list(self.kept(_in_play))

    def controls(self, character: Character) -> bool:
        """Whether this seat can act for her: its own, or anyone for the GM."""
        return self.is_gm or character.seat == self.seat.id

    def controlled(self) -> Iterator[Character]:
        if self.is_gm:
            return iter(self.kept(_in_play))
        return iter(self.kept(_in_play_by_seat).get(self.seat.id, ()))

    def stands_in(self, character: Character) -> bool:
        """Whether acting for the character is an override."""
        return self.is_gm and character.seat not in (None, self.seat.id)


def _in_play(scene: Scene) -> list[Character]:
    everyone = scene[CHARACTERS].values()
    return [each for each in everyone if not each.retired and scene.knows(each.id)]


def _in_play_by_seat(scene: Scene) -> dict[str | None, list[Character]]:
    by_seat: dict[str | None, list[Character]] = {}
    for each in scene.kept(_in_play):
        by_seat.setdefault(each.seat, []).append(each)
    return by_seat
