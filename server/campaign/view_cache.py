"""A campaign's cache of packed views, and the record of what each connection was last sent."""

from array import array
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from msgspec import Raw
from msgspec.msgpack import decode
from twisted.logger import Logger

from tablee.games.contract.packing import pack_plain
from tablee.games.engine.rulebook import Rulebook
from tablee.games.views.build import shows_the_same
from tablee.games.views.cache import PackedViews, Sections, whole
from tablee.games.views.tracking import Check, never
from tablee.projections.state import State
from tablee.projections.table import TABLE, Seat
from tablee.server.runtime.reactor import Reactor

from .changes import Changes, differing
from .workload import OutOfTime, Workload

QUIET_SECONDS = 120
_NEVER = object()
_TAGS = 2**30
"""Few enough that JavaScript sends a tag back as an integer."""

_log = Logger()


class _Lru:
    """The view caches used most recently. Older ones are closed, and rebuilt on demand."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.last_used: dict[ViewCache, float] = {}

    def touch(self, view_cache: "ViewCache", now: float) -> None:
        self.last_used.pop(view_cache, None)
        self.last_used[view_cache] = now
        while True:
            oldest, used = next(iter(self.last_used.items()))
            if len(self.last_used) <= self.most and now - used < QUIET_SECONDS:
                return
            oldest.close()


IN_PLAY = _Lru(512)
LOOKED_AT = _Lru(8)
"""Idle tables. A few are kept, so that seats that arrive together share the work."""


class _SeatView:
    """A seat's view at one moment. After `compact`, it has only a digest of each section."""

    __slots__ = ("_digests", "_names", "sections")

    def __init__(self, sections: Sections) -> None:
        self.sections = sections
        self._names: tuple[str, ...] = ()

    def compact(self) -> None:
        self._names = tuple(self.sections)
        self._digests = array("q", list(map(hash, self.sections.values())))
        self.sections = {}

    def changes_to(
        self, new: Sections, finder: Changes | None, check: Check
    ) -> tuple[dict[str, Any], dict[str, Raw]]:
        """The sections that differ, with None for those that are gone; and apart from them, those
        that `finder` makes shorter as changes."""
        old: dict[str, Any] = self.sections
        if self._names:
            old = dict(zip(self._names, self._digests, strict=True))
            names = differing(old, dict(zip(new, map(hash, new.values()), strict=True)))
        else:
            names = differing(old, new)
        sections: dict[str, Any] = {}
        changes = {}
        for name in names:
            if finder and (change := finder.of_section(self.sections.get(name), new[name], check)):
                changes[name] = change
            else:
                sections[name] = Raw(whole(new[name]))
        if len(old) != len(new) or not all(map(old.__contains__, names)):
            sections |= dict.fromkeys(old.keys() - new.keys())
        return sections, changes


_BLANK = _SeatView({})


class ViewCache:
    def __init__(
        self,
        reactor: Reactor,
        workload: Workload,
        rulebook: Rulebook,
        state: State,
        invite: Callable[[], str],
    ) -> None:
        self.state = state
        self.generation = object()
        """Replaced when any view may have changed; connections compare it to skip work."""
        self.workload = workload
        self.changes = Changes()
        self._reactor = reactor
        self._rulebook = rulebook
        self._invite = invite
        self._invite_of: tuple[object, bytes] = None, b""
        self._has_played = False
        self._views: PackedViews | None = None
        self._seat_views: dict[tuple[str, str, str], _SeatView] = {}

    def follow(self, rulebook: Rulebook, state: State) -> None:
        before, self.state = self.state, state
        if rulebook is not self._rulebook:
            self._rulebook, self._views = rulebook, None
        elif shows_the_same(before, state):
            return
        self.generation, self._seat_views = object(), {}
        self.changes = Changes()
        self._has_played = state.play is not before.play

    async def view(self, seat: Seat, language: str, *names: str) -> dict[str, Any]:
        """Some sections of a seat's view as it is now, unpacked."""
        make = self.maker(seat, language, is_first=True)

        def unpacked() -> dict[str, Any]:
            sections = make(never).sections
            return {name: decode(whole(sections[name])) for name in names}

        return await self.workload.in_thread(unpacked)

    def maker(self, seat: Seat, language: str, *, is_first: bool) -> Callable[[Check], _SeatView]:
        """A function that gives the seat's view as it is now. The workload must call it, so that
        only one runs at a time."""
        if not self._seat_views:
            self._touch(in_play=self._has_played and not is_first)
        if self._views is None:
            self._views = PackedViews(self._rulebook, self.state)
        views, state, made = self._views, self.state, self._seat_views
        key = seat.id, seat.role, language
        own: Sections | None = {"invite": self._packed_invite()} if seat.role == "gm" else None

        def make(check: Check) -> _SeatView:
            if key not in made:
                sections = views.of(seat, language, state, check)
                made[key] = _SeatView(sections | own if own else sections)
            return made[key]

        return make

    def close(self) -> None:
        """Free the cached views, but for the digests that connections need to find changes."""
        # A thread may be using them, or be about to.
        for seat_view in () if self.workload.is_busy else self._seat_views.values():
            seat_view.compact()
        self._views, self._seat_views, self.changes = None, {}, Changes()
        IN_PLAY.last_used.pop(self, None)
        LOOKED_AT.last_used.pop(self, None)

    def _touch(self, *, in_play: bool) -> None:
        if in_play or self in IN_PLAY.last_used:
            LOOKED_AT.last_used.pop(self, None)
            IN_PLAY.touch(self, self._reactor.seconds())
        else:
            LOOKED_AT.touch(self, self._reactor.seconds())

    def _packed_invite(self) -> bytes:
        if self._invite_of[0] is not self.state[TABLE]:
            self._invite_of = self.state[TABLE], pack_plain(self._invite())
        return self._invite_of[1]


class SentView:
    """The view that one connection was last sent."""

    __slots__ = (
        "_generation",
        "_is_gm",
        "_is_kept",
        "_language",
        "_redo",
        "_sent",
        "_seat",
        "_tag",
        "_undo",
        "wants_changes",
    )

    def __init__(self, seat: Seat, language: str, random: bytes = b"") -> None:
        self.wants_changes = False
        self._seat = seat
        self._is_gm = seat.role == "gm"
        self._language = language
        self._generation = _NEVER
        self._sent = _BLANK
        self._undo = self._redo = _NEVER
        self._is_kept = False
        self._tag = int.from_bytes(random) % _TAGS
        """Names the last message, for a client that comes back holding what it led to."""

    def continued(self, tag: int, new: "SentView") -> "SentView":
        """What a new connection starts from: a copy of this, if its tag shows that it holds it."""
        if tag != self._tag or (new._seat.role, new._language) != (self._seat.role, self._language):
            return new
        kept = copy(self)
        kept._seat, kept._tag, kept._is_kept = new._seat, new._tag, True
        return kept

    def update(self, cache: ViewCache) -> bytes | None:
        """The message that brings the connection up to date, if any. The caller must send it, or
        on `OutOfTime` turn to `update_in_thread`."""
        if cache.generation is not self._generation:
            return cache.workload.on_reactor(self._updater(cache))
        if self._is_gm or self._is_kept:
            return self._message(cache.state, {}, {}, is_first=False)
        return None

    async def update_in_thread(self, cache: ViewCache) -> bytes | None:
        """The same, for the state at the time of the call."""
        return await cache.workload.in_thread(partial(self._updater(cache), never))

    def _updater(self, cache: ViewCache) -> Callable[[Check], bytes | None]:
        state, generation, is_first = cache.state, cache.generation, self._generation is _NEVER
        make = cache.maker(self._seat, self._language, is_first=is_first)
        finder = cache.changes if self.wants_changes else None

        def update(check: Check) -> bytes | None:
            if self._sent is _BLANK:
                # Even after some that failed, the first real view is whole, with `undo`.
                self._undo = _NEVER
            try:
                now = make(check)
                changed, within = self._sent.changes_to(now.sections, finder, check)
                # Last, since the next change must apply to what the client really has.
                self._sent = now
            except OutOfTime:
                raise
            except Exception:
                # Send no changes: a bug in a game's view must not hold back events, or undo.
                _log.failure("The view of {id} failed", id=state[TABLE].campaign)
                changed, within = {}, {}
            self._generation = generation
            return self._message(state, changed, within, is_first=is_first)

        return update

    def _message(
        self, state: State, changed: dict[str, Any], within: dict[str, Raw], *, is_first: bool
    ) -> bytes | None:
        if self._is_gm:
            # Seqs alone: the events themselves keep their audiences.
            undo = state.steps[-1].seqs if state.steps else ()
            redo = state.struck[-1].seqs if state.struck else ()
            if undo != self._undo:
                changed["undo"] = {"seq": undo[-1] if undo else None}
            if undo != self._undo or redo != self._redo:
                changed["strikes"] = {"undo": undo, "redo": redo}
            self._undo, self._redo = undo, redo
        if not (changed or within or is_first or self._is_kept):
            return None
        message = {"t": "view", "seq": state.seq, "sections": changed}
        if self.wants_changes:
            message["tag"] = self._tag = self._tag + 1
        if self._is_kept:
            message["kept"], self._is_kept = True, False
        return pack_plain(message | {"changes": within} if within else message)
