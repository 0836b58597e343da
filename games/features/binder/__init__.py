"""The binder: what the GMs prepare in secret, and each seat's own notes.

Each version of an entry is a lasting event for those who may write it. Showing one logs its open
part for its readers, so the one visibility filter covers it. State and views hold nothing of it:
a read model (`index.py`) says where each text lies in the log.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tablee.events.base import events_in
from tablee.games.contract.rules import Feature, Preparable, Scene
from tablee.projections.projection import Projection

from . import clocks, playing, writing
from . import events as e
from .index import INDEX
from .texts import TEXTS


class Binder(Feature):
    name = "tablee.binder"
    events = events_in(e)
    projections: Sequence[Projection[Any]] = (clocks.SEGMENTS,)
    read_models = (INDEX,)
    commands = (*writing.commands, *playing.commands, *clocks.commands)
    preparable = (
        Preparable("set_scene", ("scene", "place")),
        Preparable("add_npc", ("character", "encounter")),
        Preparable("add_counter"),
        Preparable("add_clock", ("clock",), give=clocks.unless_on_table),
    )
    recap_events = (e.EntryShown,)
    texts = TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        return {"segments": segments} if (segments := scene[clocks.SEGMENTS]) else {}
