"""One command in progress: a scene in which rules emit events and roll dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from ..events.base import Event
from ..events.dice import Dice, Sides
from ..events.pieces import pieces_in
from ..events.plain import to_plain
from ..events.record import Audience, Record
from ..events.table import Piece
from ..projections.state import State
from ..projections.table import Seat
from .entered import EnteredDice
from .scene import Scene
from .vault import Vault

if TYPE_CHECKING:
    from .rulebook import Rulebook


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
