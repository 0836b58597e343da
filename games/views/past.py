"""The table as a replay shows it: sections alone, since nothing can be done in the past."""

from typing import Any

from tablee.events.serialize import to_plain
from tablee.games.contract.rules import Scene
from tablee.games.library import Position
from tablee.projections.state import State
from tablee.projections.visibility import Viewer

from .build import Source, sources
from .tracking import ReadCache, Result

Sections = dict[str, Any]


class PastViews:
    """One viewer's views of successive states, under one rulebook. Only what changed is remade."""

    def __init__(self, position: Position, viewer: Viewer) -> None:
        self.rulebook = position.rulebook
        self._seat = viewer.seat
        self._cache = ReadCache(self.rulebook, position.state, lambda _, to: viewer.sees(to))
        self._sources = sources(self.rulebook)
        self._parts: dict[int, Result] = {}

    def of(self, state: State) -> Sections:
        changed, view = self._cache.advance(state), Sections()
        for at, source in enumerate(self._sources):
            if at not in self._parts or self._parts[at][0] & changed:
                self._parts[at] = self._cache.result(self._seat, at, _plain, source)
            view |= self._parts[at][1]
        return view


def past_view(position: Position, viewer: Viewer) -> Sections:
    return PastViews(position, viewer).of(position.state)


def _plain(scene: Scene, source: Source) -> Sections:
    return {name: to_plain(value) for name, value in source(scene).items()}
