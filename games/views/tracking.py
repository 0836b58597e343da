"""A scene that notes what is read of it, so that a result can be kept until one of those changes.

Rules are pure, and reach the campaign only through their scene. So a second run that is given the
same answers gives the same result, at a later moment or for another seat.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from itertools import compress
from operator import is_, is_not
from typing import Any, TypeVar

import attrs

from tablee.events.record import GM, Audience
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Scene
from tablee.games.engine.rulebook import Rulebook
from tablee.projections.projection import Projection
from tablee.projections.state import State, Step, StruckStep
from tablee.projections.table import Seat
from tablee.projections.visibility import sees

S = TypeVar("S")

Reads = int
"""A set of things read, one bit each: these four, the projections, then items and memos."""
SEAT, ROLE, STEPS, STRUCK = 1, 2, 4, 8
EVERYTHING = -1
_GM_ALONE = (GM,)

_WHOSE = SEAT | ROLE
_ABSENT = object()
_MOST_CHECKS = 30
"""How often a memo is found unchanged before it is dropped, in case nothing needs it any more."""

Result = tuple[Reads, Any]
Check = Callable[[], None]
"""Called between small pieces of a view. It may raise, to have the view made later."""


def never() -> None:
    """The `Check` that lets a view take as long as it needs."""


class _Memo:
    """What `Scene.memo` gave. A part that uses it reads `bit`, and not all that it read."""

    __slots__ = ("bit", "checks", "reads", "seat", "value")

    def __init__(self, seat: Seat, reads: Reads, value: Any) -> None:
        self.seat, self.reads, self.value = seat, reads, value
        self.bit = self.checks = 0


_Memos = dict[tuple[Any, ...], _Memo]


class ReadCache:
    """The latest state of a campaign, and the results that hold there."""

    def __init__(
        self, rulebook: Rulebook, state: State, sees: Callable[[Seat, Audience], bool] = sees
    ) -> None:
        self.rulebook = rulebook
        self.sees = sees
        self.state = state
        self.values = state.lasting | state.play
        self.bits = {name: STRUCK << at for at, name in enumerate(self.values, 1)}
        self._bits_in_use = (STRUCK << len(self.bits) + 1) - 1
        self._shared: dict[Hashable, Result] = {}
        self.items: dict[str, dict[Hashable, Reads]] = {name: {} for name in self.values}
        """By projection, the bit of each item that was read alone."""
        self.memos: dict[str | int | None, _Memos] = defaultdict(dict)
        """For everyone, by role, and by the `id` of a seat, which its memos keep alive."""

    def advance(self, state: State, check: Check = never) -> Reads:
        """Move on to another state under the same rules, and tell what has changed."""
        before, changed = self.values, 0 if state.steps is self.state.steps else STEPS
        if state.struck is not self.state.struck:
            changed |= STRUCK
        self.state, self.values = state, state.lasting | state.play
        for name in compress(before, map(is_not, before.values(), map(self.values.get, before))):
            changed |= self.bits[name] | self._items_changed(name, before[name], self.values[name])
        # Each view holds the results that still stand, so only new ones need sharing.
        self._shared.clear()
        return changed | self._renew_memos(changed, check)

    def result(self, seat: Seat, key: Hashable, work: Callable[..., Any], *args: Any) -> Result:
        """The result of `work(scene, *args)` with what it read, cached unless it read the seat."""
        if found := self._shared.get(key) or self._shared.get((key, seat.role)):
            return found
        # Use a new scene each time, or a game that caches by scene would hide its later reads.
        scene = TrackedScene(self, seat)
        value = work(scene, *args)
        found = scene.reads, value
        if not scene.reads & SEAT:
            self._shared[(key, seat.role) if scene.reads & ROLE else key] = found
        return found

    def make_memo(self, seat: Seat, key: tuple[Any, ...]) -> _Memo:
        """Run the function that a key names, with its arguments."""
        scene = TrackedScene(self, seat, is_part=False)
        value = key[0](scene, *key[1:])
        if isinstance(value, Form) and value.odds and not value.blocked:
            # They may read the scene, which must happen before its reads are taken.
            value.odds.packed()
        reads = scene.close()
        whose = id(seat) if reads & SEAT else seat.role if reads & ROLE else None
        found = self.memos[whose][key] = _Memo(seat, reads, value)
        return found

    def free_bit(self) -> Reads:
        bit = ~self._bits_in_use & (self._bits_in_use + 1)
        self._bits_in_use |= bit
        return bit

    def _items_changed(self, name: str, old: Any, new: Any) -> Reads:
        bits = self.items[name]
        keys = [key for key in bits if old.get(key, _ABSENT) is not new.get(key, _ABSENT)]
        changed = sum(map(bits.pop, keys))
        self._bits_in_use ^= changed
        return changed

    def _renew_memos(self, changed: Reads, check: Check) -> Reads:
        """Run again the memos that parts rest on. Returns the bits of those that differ."""
        stale = [
            (kept, key, kept.pop(key))
            for kept in self.memos.values()
            for key in [key for key, memo in kept.items() if memo.reads & changed]
        ]
        differing = 0
        for kept, key, old in stale:
            differing |= old.bit
            # Maps and forms are mostly large and changed, so they are made again only on demand.
            if old.bit and old.checks < _MOST_CHECKS and not isinstance(old.value, (dict, Form)):
                try:
                    check()
                    new = kept.get(key) or self.make_memo(old.seat, key)
                    is_same = new.value == old.value and _shows_the_same(new.value, old.value)
                except Exception:
                    # Its arguments may name what is gone. A part that still needs it will fail.
                    continue
                if is_same and not (new.reads ^ old.reads) & _WHOSE:
                    new.bit, new.checks = old.bit, old.checks + 1
                    differing ^= old.bit
        self._bits_in_use ^= differing
        return differing


def _shows_the_same(one: Any, other: Any) -> bool:
    """For equal values, which may yet differ in the order of a map, or as True does from 1."""
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, (list, tuple)):
        return all(map(is_, one, other)) or all(map(_shows_the_same, one, other))
    if isinstance(one, dict):
        return list(one) == list(other) and all(map(_shows_the_same, one.values(), other.values()))
    names = _compared_fields(one.__class__)
    return all(_shows_the_same(getattr(one, name), getattr(other, name)) for name in names)


@cache
def _compared_fields(kind: type) -> list[str]:
    return [each.name for each in attrs.fields(kind) if each.eq] if attrs.has(kind) else []


class TrackedScene(Scene):
    """A scene that records its reads. It lacks a plain scene's attributes, so none is missed."""

    __slots__ = ("_bits", "_cache", "_is_part", "_seat", "_values", "reads")

    def __init__(self, cache: ReadCache, seat: Seat, is_part: bool = True) -> None:
        self.rulebook = cache.rulebook
        self._is_part = is_part
        self.reads: Reads = 0
        self._cache = cache
        self._seat = seat
        self._values = cache.values
        self._bits = cache.bits

    def __getitem__(self, projection: Projection[S]) -> S:
        name = projection.name
        self.reads |= self._bits[name]
        return self._values[name]  # type: ignore[no-any-return]

    def item(self, projection: Projection[dict[str, S]], key: str) -> S | None:
        bits = self._cache.items[projection.name]
        self.reads |= bits.get(key) or bits.setdefault(key, self._cache.free_bit())
        return self._values[projection.name].get(key)  # type: ignore[no-any-return]

    @property
    def seat(self) -> Seat:  # type: ignore[override]
        self.reads |= SEAT
        return self._seat

    @property
    def steps(self) -> tuple[Step, ...]:  # type: ignore[override]
        self.reads |= STEPS
        return self._cache.state.steps

    @property
    def struck_steps(self) -> tuple[StruckStep, ...]:  # type: ignore[override]
        self.reads |= STRUCK
        return self._cache.state.struck

    @property
    def is_gm(self) -> bool:
        self.reads |= ROLE
        return self._seat.role == "gm"

    def sees(self, audience: Audience) -> bool:
        if audience is None:
            return True
        self.reads |= ROLE if audience == _GM_ALONE else SEAT
        return self._cache.sees(self._seat, audience)

    def for_seat(self, seat: Seat) -> Scene:
        self.reads = EVERYTHING
        return Scene(self.rulebook, self._cache.state, seat)

    def __copy__(self) -> Scene:
        return self.for_seat(self._seat)

    def memo(self, work: Callable[..., S], *args: Hashable) -> S:
        key, seat, kept = (work, *args), self._seat, self._cache.memos
        memo = kept[None].get(key) or kept[seat.role].get(key) or kept[id(seat)].get(key)
        if memo is None:
            try:
                memo = self._cache.make_memo(seat, key)
            except Exception:
                self.reads = EVERYTHING
                raise
        if self._is_part:
            if not memo.bit:
                memo.bit = self._cache.free_bit()
            self.reads |= memo.bit | memo.reads & _WHOSE
        else:
            self.reads |= memo.reads
        return memo.value  # type: ignore[no-any-return]

    def close(self) -> Reads:
        """What was read. A later read would go unnoticed, so it now fails."""
        reads = self.reads
        del self.reads
        return reads
