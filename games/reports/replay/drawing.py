"""The views of `past_view`, one after another, with only what a command touched drawn again.

A campaign's cast grows with its length, and most commands leave the cast alone.
"""

from typing import Any, TypeVar

from tablee.events.record import Audience
from tablee.events.serialize import to_plain
from tablee.games.contract.scene import Scene
from tablee.games.engine.rulebook import Rulebook
from tablee.games.views.build import sources
from tablee.projections.projection import Projection
from tablee.projections.state import State
from tablee.projections.visibility import Viewer

S = TypeVar("S")
Sections = dict[str, Any]


class _Noting(Scene):
    def __init__(self, rulebook: Rulebook, state: State, viewer: Viewer) -> None:
        super().__init__(rulebook, state, viewer.seat)
        self.read: dict[str, Any] = {}
        self._viewer = viewer

    def __getitem__(self, projection: Projection[S]) -> S:
        self.read[projection.name] = value = super().__getitem__(projection)
        return value

    def sees(self, audience: Audience) -> bool:
        return self._viewer.sees(audience)


class Drawing:
    """For one viewer, under rules that stay the same."""

    def __init__(self, rulebook: Rulebook, viewer: Viewer) -> None:
        self.rulebook = rulebook
        self._viewer = viewer
        self._sources = sources(rulebook)
        self._drawn: dict[int, tuple[dict[str, Any], Sections]] = {}
        """By source, the projections that it read and the sections that it gave."""

    def of(self, state: State) -> Sections:
        now, view = state.lasting | state.play, Sections()
        for at, source in enumerate(self._sources):
            drawn = self._drawn.get(at)
            if drawn is None or any(now[name] is not was for name, was in drawn[0].items()):
                scene = _Noting(self.rulebook, state, self._viewer)
                sections = {name: to_plain(value) for name, value in source(scene).items()}
                drawn = self._drawn[at] = scene.read, sections
            view |= drawn[1]
        return view
