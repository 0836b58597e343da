"""The views of `build.py`, packed for the wire, with only what a change touched made again.

A view is in parts: each source of sections, and each command's offers. `tracking.py` tells when a
part is out of date, and which other seats it holds for.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from functools import reduce
from itertools import chain, compress, count, repeat
from operator import and_, ior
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
from .tracking import EVERYTHING, SEAT, Check, ReadCache, Reads, Result, TrackedScene, never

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
        kept = form.kept_offers()
        if (known := kept.get(key)) is None:
            made = offer(rulebook, command, form, language, packed=True)
            known = kept[key] = pack_plain(made), "rank" in made and is_lead(made) and made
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
            view = self._views[seat.id, language] = self._new_view(seat, language)
        if view.changed:
            view.refresh(self._sources, self._sections, check)
        return view.sections

    def _new_view(self, seat: Seat, language: str) -> "_View":
        for each in reversed(self._views.values()):
            if each.seat.role == seat.role and each.language == language:
                return each.copy_for(seat)
        return _View(self._cache, seat, language, len(self._sources))

    def _sections(self, scene: Scene, source: Source, role: str) -> Sections:
        packed, latest = Sections(), self._latest
        for name, value in source(scene).items():
            # Pack only an object that is new: many are a projection's own value, or a memo's.
            known = latest[name]
            if known[0] is not value and (known := latest[name, role])[0] is not value:
                known = latest[name] = latest[name, role] = value, pack_value(value)
            packed[name] = known[1]
        return packed


class _View:
    """One seat's parts: its sources, then its commands. `changed` is what has moved since."""

    def __init__(self, cache: ReadCache, seat: Seat, language: str, sources: int) -> None:
        self.seat = seat
        self.language = language
        self.changed: Reads = EVERYTHING
        self.sections: Sections = {}
        self._cache = cache
        commands = cache.rulebook.commands.values()
        self._commands = [each for each in commands if seat.role in each.roles]
        self._shares: list[Sections] = [{}] * sources
        self._share_reads = [EVERYTHING] * sources
        self._chunks: list[tuple[bytes, ...]] = [()] * len(self._commands)
        self._chunk_reads = [EVERYTHING] * len(self._commands)
        self._leads: dict[int, Sequence[dict[str, Any]]] = {}
        self._offers: PackedOffers | None = None
        """None from when an offer changes until they are all put together again."""
        self._awaited: Result = EVERYTHING, b""

    def copy_for(self, seat: Seat) -> "_View":
        """A view for another seat of the same role, which need only make what read the seat."""
        other = copy(self)
        other.seat, other.changed, other.sections = seat, self.changed | SEAT, {}
        other._shares, other._share_reads = self._shares[:], self._share_reads[:]
        other._chunks, other._chunk_reads = self._chunks[:], self._chunk_reads[:]
        other._leads = self._leads.copy()
        return other

    def refresh(
        self, sources: Sequence[Source], work: Callable[..., Sections], check: Check
    ) -> None:
        """If this is interrupted, or a game fails, the next call makes what is left."""
        seat, result = self.seat, self._cache.result
        for at in self._stale(self._share_reads):
            check()
            self._share_reads[at], self._shares[at] = result(seat, at, work, sources[at], seat.role)
        self._refresh_offers(check)
        if self._offers is None or self._awaited[0] & self.changed:
            self._refresh_awaited()
        if self._offers is None:
            self._offers = PackedOffers(self._chunks)
        last = {"offers": self._offers, "awaited": self._awaited[1]}
        self.sections, self.changed = reduce(ior, [*self._shares, last], Sections()), 0

    def _stale(self, reads: Sequence[Reads]) -> list[int]:
        return list(compress(count(), map(and_, reads, repeat(self.changed))))

    def _refresh_offers(self, check: Check) -> None:
        seat, result, language = self.seat, self._cache.result, self.language
        for at in self._stale(self._chunk_reads):
            command = self._commands[at]
            self._chunk_reads[at], (chunk, leads) = result(
                seat, (command.name, language), _offers, command, language, check
            )
            if chunk != self._chunks[at]:
                self._chunks[at], self._offers = chunk, None
                if leads:
                    self._leads[at] = leads
                else:
                    self._leads.pop(at, None)

    def _refresh_awaited(self) -> None:
        scene = TrackedScene(self._cache, self.seat)
        leads = [each for at in sorted(self._leads) for each in self._leads[at]]
        packed = pack_plain(awaited(scene, leads))
        self._awaited = scene.reads, packed
