"""The table as a replay shows it: sections alone, since nothing can be done in the past."""

from typing import Any

from msgspec.msgpack import decode

from tablee.games.contract.packing import pack_value
from tablee.games.contract.rules import Scene
from tablee.games.library import Position
from tablee.projections.state import State
from tablee.projections.visibility import Viewer

from .build import Source, sources
from .tracking import ReadCache, Result, TrackedScene

Sections = dict[str, Any]


class PastViews:
    """One viewer's views of successive states, under one rulebook. Only what changed is remade."""

    def __init__(self, position: Position, viewer: Viewer) -> None:
        self.rulebook = position.rulebook
        self._seat = viewer.seat
        self._cache = _cache_for(position, viewer)
        self._sources = sources(self.rulebook)
        self._parts: dict[int, Result] = {}

    def of(self, state: State) -> Sections:
        changed, view = self._cache.advance(state), Sections()
        for at, source in enumerate(self._sources):
            if at not in self._parts or self._parts[at][0] & changed:
                self._parts[at] = self._cache.result(self._seat, at, _plain, source)
            view |= self._parts[at][1]
        return view


def packed_past_view(position: Position, viewer: Viewer) -> bytes:
    """One view alone, as the wire carries it."""
    scene = TrackedScene(_cache_for(position, viewer), viewer.seat)
    every = sources(position.rulebook)
    return pack_value({name: value for source in every for name, value in source(scene).items()})


def past_view(position: Position, viewer: Viewer) -> Sections:
    view: Sections = decode(packed_past_view(position, viewer))
    return view


def _cache_for(position: Position, viewer: Viewer) -> ReadCache:
    """Audiences are checked against the viewer, who may be looking through another seat."""
    return ReadCache(position.rulebook, position.state, lambda _, to: viewer.sees(to))


def _plain(scene: Scene, source: Source) -> Sections:
    # As `to_plain`, but several times quicker for a long list, such as the characters.
    return {name: decode(pack_value(value)) for name, value in source(scene).items()}
