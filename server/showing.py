"""What a campaign keeps of its views, and what one connection was last sent of them."""

from collections.abc import Callable
from typing import Any

from twisted.logger import Logger

from ..events.plain import pack
from ..games.rulebook import Rulebook
from ..games.scene import Scene
from ..games.views import shows_the_same, view
from ..projections.state import State
from ..projections.table import TABLE, Seat
from .reactor import Reactor

_log = Logger()


class Showing:
    def __init__(
        self, reactor: Reactor, rulebook: Rulebook, state: State, invite: Callable[[], str]
    ) -> None:
        self.state = state
        self.edition = object()
        """Another object whenever a view may have changed."""
        self._rulebook = rulebook
        self._invite = invite
        self._views: dict[tuple[str, str], dict[str, Any]] = {}

    def follow(self, rulebook: Rulebook, state: State) -> None:
        if not shows_the_same(self.state, state):
            self.edition, self._views = object(), {}
        self._rulebook, self.state = rulebook, state

    def view(self, seat: Seat, language: str) -> dict[str, Any]:
        if (seat.id, language) not in self._views:
            sections = view(Scene(self._rulebook, self.state, seat), language)
            if seat.role == "gm":
                sections["invite"] = self._invite()
            self._views[seat.id, language] = sections
        return self._views[seat.id, language]

    def close(self) -> None:
        self._views = {}


class Shown:
    __slots__ = ("_edition", "_language", "_seat", "_sections", "_undo")

    def __init__(self, seat: Seat, language: str) -> None:
        self._seat = seat
        self._language = language
        self._edition: object = None
        self._sections: dict[str, Any] = {}
        self._undo: Any = None

    def news(self, showing: Showing) -> bytes | None:
        """The message that brings the connection up to date, which must then be sent."""
        if showing.edition is self._edition and self._seat.role != "gm":
            return None
        state, changed, is_first = showing.state, {}, self._edition is None
        if showing.edition is not self._edition:
            self._edition = showing.edition
            try:
                sections, sent = showing.view(self._seat, self._language), self._sections
                changed = {n: v for n, v in sections.items() if n not in sent or sent[n] != v}
                changed |= dict.fromkeys(sent.keys() - sections.keys())
                pack(changed)
                self._sections = sections
            except Exception:
                # One game's bug must not keep events from any seat, nor undo from the GM.
                _log.failure("The view of {id} failed", id=state[TABLE].campaign)
                changed = {}
        undo = {"seq": state.steps[-1].seqs[-1] if state.steps else None}
        if self._seat.role == "gm" and undo != self._undo:
            changed["undo"] = self._undo = undo
        if changed or is_first:
            return pack({"t": "view", "seq": state.seq, "sections": changed})
        return None
