"""Taking a seat in a way that can be tried again when the answer is lost.

The seat's token is derived from a random key that the client chose, so a retry finds it among the
credentials. Nothing else is kept, and a token that was revoked or reissued is not found again.
"""

from base64 import urlsafe_b64encode

from attrs import evolve

from tablee.events.hashing import tagged_hash
from tablee.events.serialize import pack
from tablee.events.table import Role, SeatJoined
from tablee.games import TABLE, Refusal, Seat
from tablee.games.contract.names import likeness
from tablee.games.engine.referee import Change
from tablee.server.campaign.campaign import Campaign
from tablee.server.keys import credential_hash

from .host import Credential, Host

SHORTEST_KEY = 22
"""128 bits in base 64, since whoever knows the key and the invite can have the seat."""


class _NameTaken(Exception):
    """A seat of this name was taken since the look-up, perhaps by the first try."""


class HasNamesake(Exception):
    """The newcomer may be someone who has a seat already."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat


def check_key(key: str) -> None:
    if len(key) < SHORTEST_KEY:
        raise Refusal("bad_message", cause=f"key: {SHORTEST_KEY} random characters at least")


def check_invite(campaign: Campaign, invite: str) -> None:
    if credential_hash(invite) != credential_hash(campaign.invite()):
        raise Refusal("bad_invite")


def derived_token(tag: bytes, *parts: str) -> str:
    return urlsafe_b64encode(tagged_hash(tag, pack(list(parts)))[:24]).decode()


async def join_once(
    host: Host, invite: str, name: str, role: Role, key: str, *, if_new: bool = False
) -> Credential:
    """`if_new` raises `HasNamesake` where a person's seat has this name, accents aside."""
    check_key(key)

    def token_of(seat: str) -> str:
        return derived_token(b"tablee.join", invite, key, name, role, seat)

    looked_up: set[str] = set()
    async with host.using(await host.invited_to(invite)) as campaign:

        def take_seat() -> Change:
            check_invite(campaign, invite)
            if _namesakes(campaign, name) - looked_up:
                raise _NameTaken
            for each in campaign.state[TABLE].seated() if if_new else ():
                if not each.bot and _letters(each.name) == _letters(name):
                    raise HasNamesake(each)
            change = campaign.referee.join(campaign.state, name, role)
            seat = next(each.seat for each in change.events if isinstance(each, SeatJoined))
            return evolve(change, token=token_of(seat))

        while True:
            for seat in _namesakes(campaign, name) - looked_up:
                if await host.services.store.holder(credential_hash(token_of(seat))):
                    return Credential(campaign.id, seat, token_of(seat))
                looked_up.add(seat)
            try:
                tokens = await campaign.change(take_seat)
            except _NameTaken:
                continue
            return Credential(campaign.id, *next(iter(tokens.items())))


def _namesakes(campaign: Campaign, name: str) -> set[str]:
    """The seats that may have joined under this name. A repeated name gets a number after it."""
    return {seat.id for seat in campaign.state[TABLE].seated() if seat.name.startswith(name)}


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, likeness(name))) or name
