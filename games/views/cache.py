"""The views of `build.py`, packed for the wire, with only what a change touched made again.

A view is in parts: each source of sections, and each command's offers. `tracking.py` tells when a
part is out of date, and which other seats it holds for.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import chain
from operator import ior
from typing import Any

from tablee.games.contract.forms import Form
from tablee.games.contract.packing import pack_plain, pack_value
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Command, Scene
from tablee.games.engine.rulebook import Rulebook
from tablee.projections.state import State
from tablee.projections.table import Seat

from .awaited import awaited, is_lead
from .build import Source, offer, sources
from .tracking import EVERYTHING, Check, ReadCache, Reads, TrackedScene, never

Sections = dict[str, "bytes | PackedOffers"]
"""A view's packed sections, by name. It is never changed once it is handed out."""

MOST_OFFER_BYTES = 2**20
"""Where one command's offers are cut short, since some grow with the square of the cast."""

_Offers = tuple[tuple[bytes, ...], Sequence[dict[str, Any]]]
"""One command's offers: each one packed, and those that play may wait for."""
_NONE: _Offers = (), ()
_LIST = b"\xdd"
"""In msgpack, a list whose length follows in four bytes."""


class PackedOffers(tuple[tuple[bytes, ...], ...]):
    """The section `offers`, command by command, so that changes are found without unpacking it."""

    __slots__ = ()


def whole(section: "bytes | PackedOffers") -> bytes:
    if isinstance(section, bytes):
        return section
    each_one = list(chain.from_iterable(section))
    return b"".join([_LIST, len(each_one).to_bytes(4), *each_one])


def _offers(scene: Scene, command: Command, language: str, check: Check) -> _Offers:
    rulebook, chunks, leads, size = scene.rulebook, [], [], 0
    key = rulebook, command.name, language
    for form in command.forms(scene):
        check()
        if is_last := size > MOST_OFFER_BYTES:
            form = Form(blocked=Refusal("too_many_offers"))
        if (known := form._offered.get(key)) is None:
            made = offer(rulebook, command, form, language, packed=True)
            known = form._offered[key] = pack_plain(made), "rank" in made and is_lead(made) and made
        if known[1]:
            leads.append(known[1])
        chunks.append(known[0])
        size += len(chunks[-1])
        if is_last:
            break
    return (tuple(chunks), leads) if chunks else _NONE


class PackedViews:
    """The packed views of one table, for as long as its rulebook stays the same."""

    def __init__(self, rulebook: Rulebook, state: State) -> None:
        self._cache = ReadCache(rulebook, state)
        self._sources = sources(rulebook)
        self._views: dict[tuple[str, str], _View] = {}
        self._latest: dict[object, tuple[Any, bytes]] = defaultdict(lambda: (object(), b""))

    def of(self, seat: Seat, language: str, state: State, check: Check = never) -> Sections:
        if state is not self._cache.state:
            changed = self._cache.advance(state, check)
            for each in self._views.values():
                each.changed |= changed
        view = self._views.get((seat.id, language))
        if view is None or (view.seat is not seat and view.seat != seat):
            view = _View(self._cache, seat, language, len(self._sources))
            self._views[seat.id, language] = view
        if view.changed:
            view.refresh(self._sources, self._sections, check)
        return view.sections

    def _sections(self, scene: Scene, source: Source, role: str) -> Sections:
        packed, latest = Sections(), self._latest
        for name, value in source(scene).items():
            # Pack only an object that is new: many are a projection's own value, or a memo's.
            known = latest[name]
            if known[0] is not value and (known := latest[name, role])[0] is not value:
                known = latest[name] = latest[name, role] = value, pack_value(value)
            packed[name] = known[1]
        return packed


class _Readers:
    """What each of a view's parts read. Many read the same, and are looked at as one."""

    def __init__(self, count: int) -> None:
        self.reads = [EVERYTHING] * count
        self._parts = {EVERYTHING: set(range(count))}

    def of(self, changed: Reads) -> list[int]:
        return [at for reads, parts in self._parts.items() if reads & changed for at in parts]

    def note(self, at: int, reads: Reads) -> None:
        before, self.reads[at] = self.reads[at], reads
        self._parts[before].remove(at)
        if not self._parts[before]:
            del self._parts[before]
        self._parts.setdefault(reads, set()).add(at)


class _View:
    """One seat's parts: its sources, then its commands. `changed` is what has moved since."""

    def __init__(self, cache: ReadCache, seat: Seat, language: str, sources: int) -> None:
        self.seat = seat
        self.changed: Reads = EVERYTHING
        self.sections: Sections = {}
        self._cache = cache
        self._language = language
        self._shares: list[Sections] = [{}] * sources
        commands = cache.rulebook.commands.values()
        self._commands = [each for each in commands if seat.role in each.roles]
        self._readers = _Readers(sources + len(self._commands))
        self._chunks: list[tuple[bytes, ...]] = [()] * len(self._commands)
        self._leads: dict[int, Sequence[dict[str, Any]]] = {}
        self._last: Sections = {}
        self._awaited_read = EVERYTHING
        """It is `EVERYTHING` from when an offer changes until they are all put together again."""

    def refresh(
        self, sources: Sequence[Source], work: Callable[..., Sections], check: Check
    ) -> None:
        """If this is interrupted, or a game fails, the next call makes what is left."""
        seat, result, language, first = self.seat, self._cache.result, self._language, len(sources)
        read_before = self._readers.reads
        for at in self._readers.of(self.changed):
            if at < first:
                check()
                reads, self._shares[at] = result(seat, at, work, sources[at], seat.role)
            else:
                command = self._commands[index := at - first]
                key = command.name, language
                reads, (chunk, leads) = result(seat, key, _offers, command, language, check)
                if chunk != self._chunks[index]:
                    self._chunks[index], self._awaited_read = chunk, EVERYTHING
                    if leads:
                        self._leads[index] = leads
                    else:
                        self._leads.pop(index, None)
            if reads != read_before[at]:
                self._readers.note(at, reads)
        if self._awaited_read == EVERYTHING:
            self._last["offers"] = PackedOffers(self._chunks)
        if self._awaited_read & self.changed:
            scene = TrackedScene(self._cache, seat)
            leads = [each for at in sorted(self._leads) for each in self._leads[at]]
            self._last["awaited"] = pack_plain(awaited(scene, leads))
            self._awaited_read = scene.reads
        self.sections, self.changed = reduce(ior, [*self._shares, self._last], Sections()), 0
