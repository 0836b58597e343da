"""Finding a map as a viewer may know it, whether it is open or waits in the log."""

from bisect import bisect_right

from attrs import evolve, frozen

from tablee.events.record import GM
from tablee.games import LogEntry, Scene, Token
from tablee.games.features.maps.board import own_grid
from tablee.games.features.maps.changes import preview, shown_id
from tablee.games.features.maps.model import Map
from tablee.games.features.maps.projections import OPEN_MAPS, SHELF, TABLETOP, TOKENS, whole_map
from tablee.games.features.maps.region import Region
from tablee.games.features.maps.tokens import match_characters
from tablee.projections.state import State
from tablee.projections.visibility import Viewer

from .stored import StoredLog


@frozen
class Found:
    map: Map
    """What the viewer knows, but for `picture`, which is not to be sent."""
    tokens: dict[str, Token]
    lifted: Region | None
    """The part of the picture that she may see; None for all of it."""


def find_own_grid(scene: Scene, viewer: Viewer) -> Found | None:
    """The game's own grid, as the blank map that it is shown as."""
    if not (laid := own_grid(scene)):
        return None
    return Found(laid[0], {key: x for key, x in laid[1].items() if viewer.sees(x.to)}, None)


def find_preview(scene: Scene, id_: str) -> Found | None:
    """For a GM: an open map that is not on the table, as the table would see it."""
    if not scene.is_gm or id_ == shown_id(scene) or not (whole := scene[OPEN_MAPS].get(id_)):
        return None
    known, tokens = preview(scene, whole, scene[TOKENS][id_] | match_characters(scene, id_))
    return Found(evolve(known, picture=whole.picture), tokens, known.lifted)


async def find_map(log: StoredLog, state: State, viewer: Viewer, id_: str) -> Found | None:
    """`state` is that of the moment asked for, which is not after the end of the log."""
    whole, tokens = state[OPEN_MAPS].get(id_), state[TOKENS].get(id_, {})
    if not viewer.sees((GM,)):
        known = state[TABLETOP].map
        if not (whole and known and known.id == id_):
            return None
        seen = {key: each for key, each in tokens.items() if viewer.sees(each.to)}
        return Found(evolve(known, picture=whole.picture), seen, known.lifted)
    if whole:
        return Found(whole, tokens, None)
    seqs = (await log.latest(SHELF)).saved.get(id_, [])
    if not (count := bisect_right(seqs, state.seq)):
        return None
    saved = whole_map(LogEntry.of((await log.read(seqs[count - 1] - 1, 1))[0]))
    return Found(saved.map, saved.tokens, None) if saved else None
