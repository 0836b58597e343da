"""What rules are handed: a scene to read, and an act in which to emit events and roll dice."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import frozen

from ..events.base import Event
from ..events.dice import Dice, Sides
from ..events.pieces import pieces_in
from ..events.plain import to_plain
from ..events.record import Audience, Record
from ..events.table import Piece
from ..projections.characters import CHARACTERS, Character
from ..projections.projection import Projection
from ..projections.sitting import SITTING
from ..projections.state import State
from ..projections.table import TABLE, Seat
from ..projections.visibility import sees
from .entered import EnteredDice
from .vault import Entropy as Entropy
from .vault import Vault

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


@frozen
class Draft:
    event: Event
    to: Audience
    override: str | None
    sides: tuple[Sides, ...] | None


class Act(Scene):
    """One command in progress. Reading it shows the events emitted so far; the log has none yet."""

    def __init__(
        self, rulebook: Rulebook, state: State, seat: Seat, dice: Dice, vault: Vault
    ) -> None:
        super().__init__(rulebook, state, seat)
        self.drafts: list[Draft] = []
        self.override: str | None = None
        self.entered = isinstance(dice, EnteredDice)
        self.rolled = False
        """Whether it has used the lane's dice."""
        self.past: tuple[Record, ...] = ()
        self.vault = vault
        self.unshown: tuple[Piece, ...] = ()
        self._dice = dice
        self._unrecorded: list[tuple[Sides, int]] = []
        self._start = state.seq + 1
        self._ids = 0

    @property
    def seq(self) -> int:
        """That of the command's first event."""
        return self._start

    def new_id(self, prefix: str) -> str:
        """A name that the campaign never used, undone commands included."""
        self._ids += 1
        return f"{prefix}{self._start}" + (f"-{self._ids}" if self._ids > 1 else "")

    def roll(self, sides: Sides) -> int:
        """One die. The next event must list, under `dice`, every face rolled since the last."""
        face = self._dice.roll(sides)
        self._unrecorded.append((sides, face))
        self.rolled = not self.entered
        return face

    def emit(self, event: Event, to: Audience = None) -> None:
        rolled, self._unrecorded = self._unrecorded, []
        if tuple(getattr(event, "dice", None) or ()) != tuple(face for _, face in rolled):
            raise RuntimeError(f"`dice` of {event.TYPE} must be the faces rolled just before it")
        if self.unshown and (shown := pieces_in(to_plain(event))):
            if tuple(shown) != self.unshown:
                raise RuntimeError(f"{event.TYPE} must show the pieces drawn just before it")
            self.unshown = ()
        sides = tuple(sides for sides, _ in rolled) or None
        self.drafts.append(Draft(event, to, self.override, sides))
        self._lasting, self._play = self.rulebook.projector.apply(
            self._lasting, self._play, self.steps, event
        )

    def finish(self) -> None:
        if self._unrecorded:
            raise RuntimeError("dice were rolled that no event records")
        if self.unshown:
            raise RuntimeError("pieces were drawn that no event shows")
        if isinstance(self._dice, EnteredDice):
            self._dice.finish()
        if not self.drafts:
            raise RuntimeError("a command must emit an event or be refused")
        audiences = {draft.to for draft in self.drafts if draft.sides}
        if len(audiences) > 1:
            raise RuntimeError(
                "one opening reveals all of a command's dice: give them one audience"
            )
