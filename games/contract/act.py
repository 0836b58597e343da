"""One command in progress: a scene in which rules emit events and roll dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablee.events.base import Event
from tablee.events.codec import Body
from tablee.events.dice import Dice, Sides
from tablee.events.pieces import pieces_in
from tablee.events.record import Audience, Record
from tablee.events.serialize import to_plain
from tablee.events.table import Piece
from tablee.projections.state import State
from tablee.projections.table import Seat

from .physical_dice import EnteredDice
from .scene import Scene
from .vault import Vault

if TYPE_CHECKING:
    from tablee.games.engine.rulebook import Rulebook


class Act(Scene):
    """One command in progress. Reading it shows the events emitted so far; the log has none yet.

    Games are promised `emit`, `roll`, `new_id` and `undone`, beside what a `Scene` has. Its other
    members are the referee's, and may change.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        state: State,
        seat: Seat,
        dice: Dice,
        vault: Vault,
        past: tuple[Record, ...] = (),
    ) -> None:
        super().__init__(rulebook, state, seat)
        self.drafts: list[Body] = []
        self.override: str | None = None
        self.entered = isinstance(dice, EnteredDice)
        self.rolled = False
        """Whether it has used the lane's dice."""
        self.past = past
        self.vault = vault
        self.unshown: tuple[Piece, ...] = ()
        self._dice = dice
        self._sides: list[Sides] = []
        self._faces: list[int] = []
        self._start = state.seq + 1
        self._ids = 0

    @property
    def seq(self) -> int:
        """That of the command's first event."""
        return self._start

    @property
    def undone(self) -> tuple[Event, ...]:
        """In `react` to a `Struck`: the events that it strikes."""
        return self.steps[-1].events

    def new_id(self, prefix: str) -> str:
        """A name that the campaign never used, undone commands included."""
        self._ids += 1
        return f"{prefix}{self._start}" + (f"-{self._ids}" if self._ids > 1 else "")

    def roll(self, sides: Sides) -> int:
        """One die. The next event must list, under `dice`, every face rolled since the last."""
        face = self._dice.roll(sides)
        self._sides.append(sides)
        self._faces.append(face)
        self.rolled = not self.entered
        return face

    def emit(self, event: Event, to: Audience = None) -> None:
        sides, faces, self._sides, self._faces = tuple(self._sides) or None, self._faces, [], []
        if list(getattr(event, "dice", None) or ()) != faces:
            raise RuntimeError(f"`dice` of {event.TYPE} must be the faces rolled just before it")
        if self.unshown and (shown := pieces_in(to_plain(event))):
            if tuple(shown) != self.unshown:
                raise RuntimeError(f"{event.TYPE} must show the pieces drawn just before it")
            self.unshown = ()
        entered = self.entered and sides is not None
        self.drafts.append(
            Body(event, self.seat.id, to, None, self.override, None, sides, None, entered)
        )
        self._lasting, self._play = self.rulebook.projector.apply(
            self._lasting, self._play, self.steps, event
        )

    def finish(self) -> None:
        if self._faces:
            raise RuntimeError("dice were rolled that no event records")
        if self.unshown:
            raise RuntimeError("pieces were drawn that no event shows")
        if isinstance(self._dice, EnteredDice):
            self._dice.finish()
        if not self.drafts:
            raise RuntimeError("a command must emit an event or be refused")
        if len(self.drafts) > 1 and len({draft.to for draft in self.drafts if draft.sides}) > 1:
            raise RuntimeError(
                "one opening reveals all of a command's dice: give them one audience"
            )
