"""These fields are a storage format. A picture is the seq of a `picture` event."""

from typing import Any

from attrs import Factory, frozen

from tablee.events.base import Event, LastingEvent


@frozen
class EntryWritten(LastingEvent):
    """One whole version of an entry, for the GMs or for its owner alone."""

    TYPE = "entry_written"
    entry: str
    kind: str
    title: str
    folder: str = ""
    """Names joined by `/`."""
    text: str = ""
    pictures: dict[str, int] = Factory(dict)
    """By the name that the text gives each."""
    play: tuple[dict[str, Any], ...] = ()
    """The commands that it holds ready, each as `{command, args}`."""
    aliases: tuple[str, ...] = ()
    """Other names that a link may give it."""
    owner: str | None = None
    """The seat whose personal note it is."""


@frozen
class EntryMoved(LastingEvent):
    TYPE = "entry_moved"
    entry: str
    folder: str


@frozen
class EntryRemoved(LastingEvent):
    TYPE = "entry_removed"
    entry: str


@frozen
class EntryShown(LastingEvent):
    """The open part of an entry, for some readers. It replaces what they had of that entry."""

    TYPE = "entry_shown"
    entry: str
    kind: str
    title: str
    text: str
    pictures: dict[str, int] = Factory(dict)
    seats: tuple[str, ...] | None = None
    """Besides the GMs; None is the whole table."""
    again: bool = False
    """They had it already, so the story does not tell it."""


@frozen
class EntryHidden(LastingEvent):
    TYPE = "entry_hidden"
    entry: str
    seat: str | None = None
    """The reader who loses it; None is the whole table."""


@frozen
class EntryPlayed(Event):
    TYPE = "entry_played"
    entry: str | None = None


@frozen
class ClockAdded(Event):
    TYPE = "clock_added"
    counter: str
    segments: int
