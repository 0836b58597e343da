"""These fields are a storage format. An event is for the GMs alone unless it says otherwise."""

from attrs import Factory, frozen

from tablee.events.base import Event, LastingEvent

from .model import Change, Map, Token


@frozen
class MapAdded(LastingEvent):
    """A map comes into the binder, and is not opened."""

    TYPE = "map_added"
    map: Map
    tokens: dict[str, Token] = Factory(dict)


@frozen
class MapOpened(LastingEvent):
    """A map comes into the state, where commands can change it."""

    TYPE = "map_opened"
    map: Map
    tokens: dict[str, Token] = Factory(dict)


@frozen
class MapClosed(LastingEvent):
    """A map leaves the state. It is logged whole, to be opened again from here."""

    TYPE = "map_closed"
    map: Map
    tokens: dict[str, Token] = Factory(dict)


@frozen
class MapChanged(LastingEvent):
    TYPE = "map_changed"
    map: str
    change: Change


@frozen
class MapShown(LastingEvent):
    """Public: the map on the table, as far as the players know it, or none."""

    TYPE = "map_shown"
    map: Map | None = None


@frozen
class MapSeen(LastingEvent):
    """Public: a change in what the players know of the map on the table."""

    TYPE = "map_seen"
    change: Change


@frozen
class TokenSet(LastingEvent):
    """For those who see the token."""

    TYPE = "token_set"
    map: str
    id: str
    token: Token


@frozen
class TokenMoved(LastingEvent):
    """For those who see the token, before and after."""

    TYPE = "token_moved"
    map: str
    id: str
    x: int
    y: int


@frozen
class TokenLost(LastingEvent):
    """For those who saw the token. It does not say whether it is gone or only out of sight."""

    TYPE = "token_lost"
    map: str
    id: str


@frozen
class TokenRemoved(LastingEvent):
    TYPE = "token_removed"
    map: str
    id: str


@frozen
class MapEdited(Event):
    """What undo takes back, and redo does again. No projection folds it."""

    TYPE = "map_edited"
    map: str
    change: Change | None = None
    replaced: Change | None = None
    """The walls, marks and settings that the change replaced."""
    tokens: dict[str, Token | None] = Factory(dict)
    tokens_before: dict[str, Token | None] = Factory(dict)


@frozen
class MapSwitched(Event):
    """The same, for a game that puts a map on the table or takes it off."""

    TYPE = "map_switched"
    map: str | None = None
    before: str | None = None
