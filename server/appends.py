"""What a store must write for a change: its records, and the credentials that it issues."""

from ..events.table import (
    CampaignCreated,
    InviteRenewed,
    LinkReissued,
    SeatJoined,
    SeatRemoved,
)
from ..games.act import Entropy
from ..games.referee import Change, Request
from ..projections.table import TABLE
from .keys import INVITE_HOLDER, Keys, credential_hash, new_token
from .store import Append, Listing


def append_of(
    change: Change, request: Request | None, keys: Keys, entropy: Entropy
) -> tuple[Append, dict[str, str]]:
    """The append and, by seat, the tokens that it makes valid."""
    table, listing = change.state[TABLE], None
    tokens: dict[str, str] = {}
    hashes: dict[str, bytes | None] = {}
    for event in change.events:
        if isinstance(event, SeatJoined | LinkReissued):
            tokens[event.seat] = change.token or new_token(entropy)
            hashes[event.seat] = credential_hash(tokens[event.seat])
        elif isinstance(event, SeatRemoved):
            hashes[event.seat] = None
        elif isinstance(event, CampaignCreated | InviteRenewed):
            invite = keys.invite(table.campaign, table.invite_generation)
            hashes[INVITE_HOLDER] = credential_hash(invite)
        if isinstance(event, CampaignCreated):
            listing = Listing(table.campaign, table.name, table.game, change.records[0].at)
    command = (request.seat, request.id) if request and not change.anonymous else None
    return Append(table.campaign, change.records, change.private, hashes, command, listing), tokens
