"""Events of the table itself: seats, lanes, talk, free rolls, undo and sealed piles."""

from typing import Any, Literal

from attrs import frozen

from .base import Event, LastingEvent

Role = Literal["gm", "player", "spectator"]


@frozen
class CampaignCreated(LastingEvent):
    TYPE = "campaign_created"
    campaign: str
    name: str
    game: str
    addons: tuple[str, ...]
    key: bytes


@frozen
class SeatJoined(LastingEvent):
    TYPE = "seat_joined"
    seat: str
    name: str
    role: Role
    bot: bool = False
    """The server plays this seat."""


@frozen
class RoleChanged(LastingEvent):
    TYPE = "role_changed"
    seat: str
    role: Role


@frozen
class AddonAdded(LastingEvent):
    TYPE = "addon_added"
    addon: str


@frozen
class SeatRemoved(LastingEvent):
    TYPE = "seat_removed"
    seat: str


@frozen
class InviteRenewed(LastingEvent):
    TYPE = "invite_renewed"
    generation: int


@frozen
class LinkReissued(LastingEvent):
    TYPE = "link_reissued"
    seat: str


@frozen
class FullArchiveTaken(LastingEvent):
    TYPE = "full_archive_taken"


@frozen
class LaneOpened(LastingEvent):
    TYPE = "lane_opened"
    lane: str
    commitment: bytes
    replaces: str | None = None


@frozen
class Said(LastingEvent):
    TYPE = "said"
    text: str


@frozen
class Rolled(Event):
    TYPE = "rolled"
    expr: str
    mode: str
    total: int
    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    """Positions in `dice` of the faces that did not count."""
    label: str | None = None
    values: dict[str, int] | None = None
    """The sheet's values that the expression named."""


@frozen
class Struck(LastingEvent):
    TYPE = "struck"
    seqs: tuple[int, ...]


@frozen
class Commanded(LastingEvent):
    """Carries a command's arguments, for its sender alone, when its events differ in audience."""

    TYPE = "commanded"


@frozen
class Intended(LastingEvent):
    """The first half of a witnessed roll. Nothing else is logged until the second."""

    TYPE = "intended"
    command: str
    args: dict[str, Any]


@frozen
class IntentDropped(LastingEvent):
    """The rules now refuse the intended command, or failed on it. Its commitment is spent."""

    TYPE = "intent_dropped"


@frozen
class Piece:
    """One position of a sealing, opened."""

    sealing: str
    position: int
    value: str
    salt: bytes


@frozen
class PileSealed(LastingEvent):
    TYPE = "pile_sealed"
    pile: str
    sealing: str
    commitments: tuple[bytes, ...]


@frozen
class PileDrawn(LastingEvent):
    TYPE = "pile_drawn"
    pile: str
    dice: tuple[int, ...]
    positions: tuple[int, ...]


@frozen
class PileOpened(LastingEvent):
    TYPE = "pile_opened"
    sealing: str
    pieces: tuple[Piece, ...]
