"""These fields are a storage format. A `picture` elsewhere is the seq of a `picture` event."""

from attrs import frozen

from tablee.events.base import LastingEvent


@frozen
class PictureLogged(LastingEvent):
    TYPE = "picture"
    seat: str
    """Whose allowance of pictures it uses: nobody's, for one in the GMs' binder."""
    image: bytes
    """WebP."""


@frozen
class EmblemSet(LastingEvent):
    TYPE = "emblem_set"
    picture: int | None = None


@frozen
class PortraitSet(LastingEvent):
    TYPE = "portrait_set"
    character: str
    picture: int | None = None
    audience: tuple[str, ...] | None = None


@frozen
class HandoutShown(LastingEvent):
    """A handout is shown. It is logged whole each time, as its readers may have seen no other."""

    TYPE = "handout_shown"
    handout: str
    seq: int
    """The seq of this event, where a page finds the text."""
    title: str
    text: str
    picture: int | None = None
    seats: tuple[str, ...] | None = None
    """Besides the GM; None is the whole table."""


@frozen
class HandoutRemoved(LastingEvent):
    TYPE = "handout_removed"
    handout: str
