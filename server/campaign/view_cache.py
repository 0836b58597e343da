"""What a campaign keeps of its views, and what one connection was last sent of them."""

from array import array
from collections.abc import Callable
from typing import Any

from msgspec import Raw
from msgspec.msgpack import decode
from twisted.logger import Logger

from tablee.games.contract.packing import pack_plain
from tablee.games.engine.rulebook import Rulebook
from tablee.games.views.build import shows_the_same
from tablee.games.views.cache import PackedViews, Sections
from tablee.projections.state import State
from tablee.projections.table import TABLE, Seat
from tablee.server.runtime.reactor import Reactor

QUIET_SECONDS = 120
_NEVER = object()

_log = Logger()


class _Lru:
    """The tables that keep the makings of their views. Any other makes them afresh when it must."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.last_used: dict[ViewCache, float] = {}

    def admit(self, view_cache: "ViewCache", now: float) -> None:
        self.last_used.pop(view_cache, None)
        self.last_used[view_cache] = now
        while True:
            oldest, used = next(iter(self.last_used.items()))
            if len(self.last_used) <= self.most and now - used < QUIET_SECONDS:
                return
            oldest.close()


IN_PLAY = _Lru(512)
LOOKED_AT = _Lru(8)
"""Seats that arrive together share the work, and a crowd of idle tables keeps next to nothing."""


class _SeatView:
    """A seat's view at one moment. Once it rests, it has only a digest of each section."""

    __slots__ = ("_digests", "_names", "sections")

    def __init__(self, sections: Sections) -> None:
        self.sections = sections
        self._names: tuple[str, ...] = ()

    def rest(self) -> None:
        self._names = tuple(self.sections)
        self._digests = array("q", list(map(hash, self.sections.values())))
        self.sections = {}

    def changes_to(self, new: Sections) -> dict[str, Any]:
        """The sections that differ, and None for those that are gone."""
        changed: dict[str, Any]
        old: dict[str, Any] = self.sections
        if self._names:
            old = dict(zip(self._names, self._digests, strict=True))
            changed = {name: Raw(now) for name, now in new.items() if old.get(name) != hash(now)}
        else:
            changed = {name: Raw(now) for name, now in new.items() if old.get(name) != now}
        if old.keys() != new.keys():
            changed |= dict.fromkeys(old.keys() - new.keys())
        return changed


_BLANK = _SeatView({})


class ViewCache:
    def __init__(
        self, reactor: Reactor, rulebook: Rulebook, state: State, invite: Callable[[], str]
    ) -> None:
        self.state = state
        self.generation = object()
        """Another object whenever a view may have changed."""
        self._reactor = reactor
        self._rulebook = rulebook
        self._invite = invite
        self._invite_of: tuple[object, bytes] = None, b""
        self._has_played = False
        self._views: PackedViews | None = None
        self._pictures: dict[tuple[str, str, str], _SeatView] = {}

    def follow(self, rulebook: Rulebook, state: State) -> None:
        before, self.state = self.state, state
        if rulebook is not self._rulebook:
            self._rulebook, self._views = rulebook, None
        elif shows_the_same(before, state):
            return
        self.generation, self._pictures = object(), {}
        self._has_played = state.play is not before.play

    def view(self, seat: Seat, language: str) -> dict[str, Any]:
        sections = self.picture(seat, language, is_first=True).sections
        return {name: decode(packed) for name, packed in sections.items()}

    def picture(self, seat: Seat, language: str, *, is_first: bool) -> _SeatView:
        key = seat.id, seat.role, language
        if picture := self._pictures.get(key):
            return picture
        if not self._pictures:
            self._stay(in_play=self._has_played and not is_first)
        if self._views is None:
            self._views = PackedViews(self._rulebook, self.state)
        sections = self._views.of(seat, language, self.state)
        if seat.role == "gm":
            sections = sections | {"invite": self._packed_invite()}
        picture = self._pictures[key] = _SeatView(sections)
        return picture

    def close(self) -> None:
        """Keep no more than what tells each connection's next view from its last."""
        for picture in self._pictures.values():
            picture.rest()
        self._views, self._pictures = None, {}
        IN_PLAY.last_used.pop(self, None)
        LOOKED_AT.last_used.pop(self, None)

    def _stay(self, *, in_play: bool) -> None:
        if in_play or self in IN_PLAY.last_used:
            LOOKED_AT.last_used.pop(self, None)
            IN_PLAY.admit(self, self._reactor.seconds())
        else:
            LOOKED_AT.admit(self, self._reactor.seconds())

    def _packed_invite(self) -> bytes:
        if self._invite_of[0] is not self.state[TABLE]:
            self._invite_of = self.state[TABLE], pack_plain(self._invite())
        return self._invite_of[1]


class SentView:
    __slots__ = ("_edition", "_is_gm", "_language", "_picture", "_seat", "_undo")

    def __init__(self, seat: Seat, language: str) -> None:
        self._seat = seat
        self._is_gm = seat.role == "gm"
        self._language = language
        self._edition = _NEVER
        self._picture = _BLANK
        self._undo = _NEVER

    def news(self, view_cache: ViewCache) -> bytes | None:
        """The message that brings the connection up to date, which must then be sent."""
        if view_cache.generation is self._edition and not self._is_gm:
            return None
        state, is_first = view_cache.state, self._edition is _NEVER
        changed = (
            {} if view_cache.generation is self._edition else self._changes(view_cache, is_first)
        )
        if self._is_gm:
            undo = state.steps[-1].seqs[-1] if state.steps else None
            if undo != self._undo:
                self._undo, changed["undo"] = undo, {"seq": undo}
        if changed or is_first:
            return pack_plain({"t": "view", "seq": state.seq, "sections": changed})
        return None

    def _changes(self, view_cache: ViewCache, is_first: bool) -> dict[str, Any]:
        self._edition = view_cache.generation
        try:
            picture = view_cache.picture(self._seat, self._language, is_first=is_first)
        except Exception:
            # One game's bug must not keep events from any seat, nor undo from the GM.
            _log.failure("The view of {id} failed", id=view_cache.state[TABLE].campaign)
            return {}
        last, self._picture = self._picture, picture
        return last.changes_to(picture.sections)
