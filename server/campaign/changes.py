"""Finds what changed between two packed values. docs/program/protocol.md has the format.

Values are compared as bytes, and opened one level at a time, only where they differ.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate, compress, count, filterfalse
from operator import ne
from typing import Any, cast

from msgspec import Raw, ValidationError
from msgspec.msgpack import Decoder, encode

from tablee.games.views.cache import PackedOffers
from tablee.games.views.tracking import Check

SMALL = 20
"""A value of fewer bytes is sent whole: a change would save too little to be worth finding."""
LARGE = 200
"""An item that takes more bytes is compared with the one before, which may have its options."""
_PREVIOUS = -1
_open = Decoder(list[Raw] | dict[str, Raw]).decode


class _Steps:
    """The change of a list, as it is written."""

    __slots__ = ("_copied_until", "pairs")

    def __init__(self) -> None:
        self.pairs: list[Any] = []
        self._copied_until = -1

    def copy(self, start: int, stop: int) -> None:
        if start == stop:
            return
        if start == self._copied_until:
            self.pairs[-1] += stop - start
        else:
            self.pairs += start, stop - start
        self._copied_until = stop

    def add(self, at: int | None, step: Raw) -> None:
        self.pairs += at, step
        self._copied_until = -1


def differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The keys of `new` whose values are not those of `old`."""
    return list(compress(new, map(ne, new.values(), map(old.get, new))))


class Changes:
    """Remembers its answers, since the seats of a table mostly see the same things change."""

    __slots__ = ("_known",)

    def __init__(self) -> None:
        self._known: dict[tuple[int, int], Raw | None] = {}

    def of_section(
        self, old: bytes | PackedOffers | None, new: bytes | PackedOffers, check: Check
    ) -> Raw | None:
        """The change that makes `new` of `old`, or None if `new` is better sent whole."""
        if isinstance(new, PackedOffers):
            return self._of_offers(old, new, check)
        return self._between(old, new, check) if isinstance(old, bytes) else None

    def _of_offers(self, old: object, after: PackedOffers, check: Check) -> Raw | None:
        """Only the commands whose offers differ are looked at, and most do not."""
        is_alike = isinstance(old, PackedOffers) and len(old) == len(after)
        before = cast(PackedOffers, old) if is_alike else [()] * len(after)
        starts, steps, done = [0, *accumulate(map(len, before))], _Steps(), 0
        for at in compress(count(), map(ne, before, after)):
            steps.copy(done, starts[at])
            self._add_items(steps, before[at], after[at], starts[at], check)
            done = starts[at + 1]
        steps.copy(done, starts[-1])
        return Raw(encode(steps.pairs)) if steps.pairs else None

    def _between(self, old: bytes, new: bytes, check: Check) -> Raw | None:
        if len(new) < SMALL:
            return None
        # By digest, so as not to keep the old views alive.
        if (key := (hash(old), hash(new))) in self._known:
            return self._known[key]
        check()
        packed = encode(change) if (change := self._find(old, new, check)) else new
        found = self._known[key] = Raw(packed) if len(packed) < len(new) else None
        return found

    def _find(self, old: bytes, new: bytes, check: Check) -> Any:
        try:
            before, after = _open(old), _open(new)
        except ValidationError:
            # A text, or a map whose keys are not texts.
            return None
        if isinstance(before, list) and isinstance(after, list):
            steps = _Steps()
            self._add_items(steps, list(map(bytes, before)), list(map(bytes, after)), 0, check)
            return steps.pairs
        if isinstance(before, dict) and isinstance(after, dict):
            return self._of_map(before, after, check)
        return None

    def _of_map(self, old: dict[str, Raw], new: dict[str, Raw], check: Check) -> Any:
        change: dict[str, Any] = {}
        if list(new) != list(old):
            # A client keeps its keys in their order, which may be that of the display.
            kept = list(filter(new.__contains__, old))
            if kept != list(filter(old.__contains__, new)):
                return None
            change = dict.fromkeys(filterfalse(new.__contains__, old), ())
            following = iter(kept)
            next_kept = next(following, None)
            for name, value in new.items():
                if name == next_kept:
                    next_kept = next(following, None)
                else:
                    change[name] = (value,) if next_kept is None else (value, next_kept, None)
        for name in filter(old.__contains__, differing(old, new)):
            value = new[name]
            inner = len(value) >= SMALL and self._between(bytes(old[name]), bytes(value), check)
            change[name] = inner or (value,)
        return change

    def _add_items(
        self, steps: _Steps, old: Sequence[bytes], new: Sequence[bytes], start: int, check: Check
    ) -> None:
        """Write `new`, given `old`, which is at `start` in the list that the client has."""
        if not new:
            return
        if len(new) == 1 and len(old) <= 1 and new[0] not in old:
            change = self._between(old[0], new[0], check) if old else None
            steps.add(start if change else None, change or Raw(new[0]))
            return
        places, kept = dict(zip(reversed(old), count(start + len(old) - 1, -1))), set(new)
        # Each item that is new is taken for a change of the next one that is gone.
        gone = filterfalse(kept.__contains__, old)
        first = until = 0
        for number, item in enumerate(new):
            # Go on with the run of copies if possible: an item may be in several places.
            if until < len(old) and item == old[until]:
                until += 1
                continue
            steps.copy(start + first, start + until)
            if (at := places.get(item)) is not None:
                first, until = at - start, at - start + 1
                continue
            first = until
            step = Raw(item)
            if (was := next(gone, None)) and (change := self._between(was, item, check)):
                at, step = places[was], change
            if len(step) > LARGE and number:
                change = self._between(new[number - 1], item, check)
                if change and len(change) < len(step):
                    at, step = _PREVIOUS, change
            steps.add(at, step)
        steps.copy(start + first, start + until)
