"""The X card, and what lets a table play by post: standing answers and deadlines."""

from collections.abc import Mapping, Sequence
from typing import Any

from ....events.base import Event, events_in
from ....events.play import CheckOpened
from ....events.table import Struck
from ....projections.projection import Projection
from ...act import Act
from ...contract import Rules
from ...scene import Scene
from . import clocks, pause, standing
from .texts import TEXTS


class Comfort(Rules):
    name = "comfort"
    events = (*events_in(pause), *events_in(standing), *events_in(clocks))
    projections: Sequence[Projection[Any]] = (pause.PAUSE, standing.STANDING, clocks.CLOCKS)
    commands = (*pause.commands, *standing.commands, *clocks.commands)
    options = clocks.OPTIONS
    texts = TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        return {
            "pause": scene[pause.PAUSE],
            "standing": scene[standing.STANDING],
            "clocks": clocks.shown(scene),
        }

    def react(self, act: Act, event: Event) -> None:
        if isinstance(event, CheckOpened):
            standing.answer(act, event.check)
        elif isinstance(event, Struck | pause.Paused | pause.Resumed):
            clocks.wind(act)

    def advance(self, act: Act) -> None:
        if not standing.pass_for_the_unawaited(act):
            clocks.wind(act)


RULES = Comfort()
