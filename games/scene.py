"""What rules read: the campaign as one seat finds it."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ..events.record import Audience
from ..projections.characters import CHARACTERS, Character
from ..projections.projection import Projection
from ..projections.sitting import SITTING
from ..projections.state import State
from ..projections.table import TABLE, Seat
from ..projections.visibility import sees

if TYPE_CHECKING:
    from .contract import Game
    from .rulebook import Rulebook

S = TypeVar("S")


class Scene:
    """The campaign as one seat finds it. `scene[PROJECTION]` is that projection's value."""

    def __init__(self, rulebook: Rulebook, state: State, seat: Seat) -> None:
        self.rulebook = rulebook
        self.seat = seat
        self.steps = state.steps
        self._lasting = state.lasting
        self._play = state.play
        self._known: list[Character] = []
        self._known_in: object = None

    def __getitem__(self, projection: Projection[S]) -> S:
        return cast(S, (self._lasting if projection.lasting else self._play)[projection.name])

    @property
    def game(self) -> Game:
        return self.rulebook.game

    @property
    def is_gm(self) -> bool:
        return self.seat.role == "gm"

    def for_seat(self, seat: Seat) -> Scene:
        """The same moment, as another seat finds it. It is for reading only."""
        other = copy(self)
        other.seat, other._known_in = seat, None
        return other

    def sees(self, audience: Audience) -> bool:
        return sees(self.seat, audience)

    def knows(self, character: str) -> bool:
        return self.sees(self.game.audience(self, character))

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
        # Nearly every form asks, so the answer is kept for as long as the play stands.
        if self._known_in is not self._play:
            everyone = self[CHARACTERS].values()
            self._known = [each for each in everyone if not each.retired and self.knows(each.id)]
            self._known_in = self._play
        return list(self._known)

    def controls(self, character: Character) -> bool:
        """Whether this seat can act for her: its own, or anyone for the GM."""
        return self.is_gm or character.seat == self.seat.id

    def controlled(self) -> Iterator[Character]:
        return filter(self.controls, self.characters())

    def stands_in(self, character: Character) -> bool:
        """Whether acting for the character is an override."""
        return self.is_gm and character.seat not in (None, self.seat.id)
