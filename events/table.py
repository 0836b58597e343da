"""Events of the table itself: seats, lanes, talk, free rolls, undo and sealed piles."""

from typing import Any, Literal

from attrs import frozen

from .base import Event, LastingEvent

Role = Literal["gm", "player", "spectator"]
Reason = Literal["import", "fork", "restore"]


@frozen
class CampaignCreated(LastingEvent):
    TYPE = "campaign_created"
    campaign: str
    name: str
    game: str
    addons: tuple[str, ...]
    key: bytes


@frozen
class EpochStarted(LastingEvent):
    """The log continues in a copy. Every lane, sealing and intent before this event is void."""

    TYPE = "epoch_started"
    reason: Reason
    campaign: str
    name: str
    key: bytes
    previous_campaign: str
    previous_key: bytes
    previous_head: bytes
    signature: bytes | None = None
    """The previous key's signature of that head. None if this server did not hold that key."""
    rules: dict[str, int] | None = None
    """The versions that decided the events after it, as in a `Cause`. None is the oldest."""
    links: bytes | None = None
    """With no `signature`: the chain from that head to a later one, which that key did sign."""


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
class TableArchiveTaken(LastingEvent):
    TYPE = "table_archive_taken"


@frozen
class Forked(LastingEvent):
    """The holder of the campaign's GM link has copied it, with all its secrets."""

    TYPE = "forked"


@frozen
class LaneOpened(LastingEvent):
    TYPE = "lane_opened"
    lane: str
    commitment: bytes
    replaces: str | None = None


@frozen
class Enrolled(LastingEvent):
    """An entry of the roster: a key that signs for a seat or, with none, that seat's new role."""

    TYPE = "enrolled"
    seq: int
    """Its own, so that a device can be handed the roster apart from the log."""
    seat: str
    role: Role
    key: bytes | None = None
    voucher: bytes | None = None
    """Another key of the seat, whose `signature` says that this one is hers too."""
    signature: bytes | None = None


@frozen
class Said(LastingEvent):
    TYPE = "said"
    text: str
    voice: str | None = None
    """The character who speaks, or "narrator". None is the sender, out of character."""
    name: str | None = None
    """That character's name at the time."""
    reply: int | None = None
    """The seq of the message that it answers, which all of its readers may read."""
    picture: int | None = None
    """The seq of a `picture` event."""


@frozen
class MessageEdited(LastingEvent):
    TYPE = "message_edited"
    seq: int
    text: str


@frozen
class MessageRetracted(LastingEvent):
    TYPE = "message_retracted"
    seq: int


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
    notation: int | None = None
    """The version of the dice notation that read `expr`. None is 1."""
    typed: str | None = None
    """This roll's formula as typed, where `expr` had to differ for devices to accept it."""
    verdict: str | None = None
    """`success` or `failure`, for a comparison or against a difficulty."""
    compared: int | None = None
    """The number that got the verdict. The `total` of a comparison is only 1 or 0."""


@frozen
class Revealed(LastingEvent):
    """A hidden roll's stored bytes, for all to check against its placeholder."""

    TYPE = "revealed"
    seq: int
    salt: bytes
    body: bytes
    mark: bytes


@frozen
class Struck(LastingEvent):
    TYPE = "struck"
    seqs: tuple[int, ...]


@frozen
class Restored(LastingEvent):
    """Takes back the latest `Struck` still standing: its events count again."""

    TYPE = "restored"
    seqs: tuple[int, ...]


@frozen
class Commanded(LastingEvent):
    """Carries a command's arguments, for its sender alone, when its events differ in audience."""

    TYPE = "commanded"


@frozen
class Intended(LastingEvent):
    """The announcement of a witnessed roll. Nothing else is logged until the roll is made."""

    TYPE = "intended"
    command: str
    args: dict[str, Any]


@frozen
class IntentDropped(LastingEvent):
    """The announced roll is cancelled: the rules refused it or failed. Its commitment is spent."""

    TYPE = "intent_dropped"


@frozen
class Piece:
    """One card or token of a sealed pile, with the salt that opens its commitment."""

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
    among: dict[str, int]
    """How many of each value it holds, plus those still hidden in hands from earlier sealings."""


@frozen
class PileDrawn(LastingEvent):
    TYPE = "pile_drawn"
    pile: str
    sealing: str
    dice: tuple[int, ...]
    positions: tuple[int, ...]


@frozen
class PileOpened(LastingEvent):
    TYPE = "pile_opened"
    sealing: str
    pieces: tuple[Piece, ...]
