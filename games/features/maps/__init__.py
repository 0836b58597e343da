"""Maps: a picture or a blank sheet, with a grid, fog, walls, tokens, drawings and pins.

State holds the map on the table and the two that the GMs last worked on. The others wait in the
log. A view holds the tokens and a revision; the rest is fetched when that changes.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tablee.events.base import Event, events_in
from tablee.events.play import CharacterAdded, CharacterChanged, CharacterRetired
from tablee.events.table import Restored, Struck
from tablee.games.contract.memos import memoized
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.projection import Projection

from . import editing, events, shelf, tokens
from .board import own_grid
from .changes import settle_tokens, take_back
from .model import Map
from .projections import OPEN_MAPS, SHELF, TABLETOP, TOKENS
from .texts import TEXTS

_FOLLOWED = frozenset((CharacterAdded, CharacterChanged, CharacterRetired))


def heading(map_: Map) -> dict[str, Any]:
    names = "id", "width", "height", "grid", "blank", "sight", "revision"
    return {name: getattr(map_, name) for name in names}


@memoized
def _headings(scene: Scene) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if shown := scene[TABLETOP].map:
        found["map"] = heading(shown)
    if scene[OPEN_MAPS] and scene.is_gm:
        found["maps"] = {id_: heading(each) for id_, each in scene[OPEN_MAPS].items()}
    return found


class Maps(Feature):
    name = "tablee.maps"
    events = events_in(events)
    projections: Sequence[Projection[Any]] = (OPEN_MAPS, TABLETOP, TOKENS)
    read_models = (SHELF,)
    commands = (*shelf.commands, *tokens.commands, *editing.commands)
    texts = TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        found = dict(_headings(scene))
        if laid := own_grid(scene):
            found["map"] = heading(laid[0])
            found |= {"token." + id_: each for id_, each in laid[1].items() if scene.sees(each.to)}
        for map_, its in scene[TOKENS].items():
            if "map" in found and map_ == found["map"]["id"]:
                # Each token on the table is a section, so that a move sends no other.
                for id_, each in its.items():
                    if each.to is None or scene.sees(each.to):
                        found["token." + id_] = each
            elif scene.is_gm:
                found["tokens." + map_] = its
        return found

    def react(self, act: Act, event: Event) -> None:
        if type(event) in _FOLLOWED:
            tokens.follow_character(act, event.character)  # type: ignore[attr-defined]
        elif type(event) in (Struck, Restored) and act[OPEN_MAPS]:
            again = isinstance(event, Restored)
            for each in act.redone if again else reversed(act.undone):
                take_back(act, each, again=again)
            settle_tokens(act)

    def conclude(self, act: Act) -> None:
        if act[TABLETOP].map:
            settle_tokens(act)
