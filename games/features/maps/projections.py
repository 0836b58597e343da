"""The few maps that are open, with their tokens, and the read model of all the others.

A seat's own log has none of the GMs' events, and folds to the same `TABLETOP` and the same tokens
in her sight.
"""

from attrs import Factory, define, evolve, frozen

from tablee.events.record import GM
from tablee.games.contract.read_model import LogEntry, ReadModel
from tablee.projections.projection import Projection, without

from . import events as e
from .model import Map, Token

Tokens = dict[str, dict[str, Token]]


@frozen
class Tabletop:
    map: Map | None = None
    """As far as the players know it."""
    revision: int = 0
    """That of the latest map on the table, so that no two states of the table share one."""


OPEN_MAPS = Projection("open_maps", dict[str, Map], lasting=True)
"""By id, the one that was changed last at the end."""
TABLETOP = Projection("tabletop", Tabletop, lasting=True)
TOKENS = Projection("map_tokens", Tokens, lasting=True)
"""By map, then by id."""


@OPEN_MAPS.on(e.MapOpened)
def _opened(maps: dict[str, Map], event: e.MapOpened) -> dict[str, Map]:
    return maps | {event.map.id: event.map}


@OPEN_MAPS.on(e.MapClosed)
def _closed(maps: dict[str, Map], event: e.MapClosed) -> dict[str, Map]:
    return without(maps, event.map.id)


@OPEN_MAPS.on(e.MapChanged)
def _changed(maps: dict[str, Map], event: e.MapChanged) -> dict[str, Map]:
    if event.map not in maps:
        return maps
    return without(maps, event.map) | {event.map: maps[event.map].changed(event.change)}


@TABLETOP.on(e.MapShown)
def _shown(table: Tabletop, event: e.MapShown) -> Tabletop:
    revision = table.revision + 1
    return Tabletop(event.map and evolve(event.map, revision=revision), revision)


@TABLETOP.on(e.MapSeen)
def _seen(table: Tabletop, event: e.MapSeen) -> Tabletop:
    return Tabletop(table.map and table.map.changed(event.change), table.revision + 1)


@TOKENS.on(e.MapOpened)
def _brought(tokens: Tokens, event: e.MapOpened) -> Tokens:
    return tokens | {event.map.id: event.tokens}


@TOKENS.on(e.MapClosed)
def _put_away(tokens: Tokens, event: e.MapClosed) -> Tokens:
    return without(tokens, event.map.id)


@TOKENS.on(e.MapShown)
def _all_lost(tokens: Tokens, _: e.MapShown) -> Tokens:
    return {
        map_: {id_: evolve(each, to=(GM,)) for id_, each in its.items()}
        for map_, its in tokens.items()
    }


def _with(tokens: Tokens, map_: str, id_: str, token: Token) -> Tokens:
    return tokens | {map_: tokens.get(map_, {}) | {id_: token}}


@TOKENS.on(e.TokenSet)
def _set(tokens: Tokens, event: e.TokenSet) -> Tokens:
    return _with(tokens, event.map, event.id, event.token)


@TOKENS.on(e.TokenMoved, e.TokenLost)
def _moved_or_lost(tokens: Tokens, event: e.TokenMoved | e.TokenLost) -> Tokens:
    # A seat that became a GM has the moves of tokens whose placing she never saw.
    if not (token := tokens.get(event.map, {}).get(event.id)):
        return tokens
    if isinstance(event, e.TokenLost):
        return _with(tokens, event.map, event.id, evolve(token, to=(GM,)))
    return _with(tokens, event.map, event.id, evolve(token, x=event.x, y=event.y))


@TOKENS.on(e.TokenRemoved)
def _removed(tokens: Tokens, event: e.TokenRemoved) -> Tokens:
    return tokens | {event.map: without(tokens.get(event.map, {}), event.id)}


_WHOLE = {each.TYPE: each for each in (e.MapAdded, e.MapOpened, e.MapClosed)}


def whole_map(logged: LogEntry) -> e.MapAdded | e.MapOpened | e.MapClosed | None:
    """The event, if it is one of those that hold a whole map."""
    return logged.event(_WHOLE[logged.type]) if logged.type in _WHOLE else None  # type: ignore[return-value]


@define
class Shelf:
    saved: dict[str, list[int]] = Factory(dict)
    """By map, the seqs of the events that hold it whole."""
    pictures: dict[str, str] = Factory(dict)
    """By map, its blob."""

    def add(self, logged: LogEntry) -> None:
        if logged.type in _WHOLE:
            map_ = logged.body["data"]["map"]
            self.saved.setdefault(map_["id"], []).append(logged.seq)
            if map_.get("picture"):
                self.pictures[map_["id"]] = map_["picture"]


SHELF = ReadModel("tablee.maps", Shelf, Shelf.add)
