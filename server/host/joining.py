"""Taking a seat in a way that can be tried again when the answer is lost.

The seat's token is derived from a random key that the client chose, so a retry finds it among the
credentials. Nothing else is kept, and a token that was revoked or reissued is not found again.
"""

from base64 import urlsafe_b64encode

from attrs import evolve

from tablee.events.hashing import tagged_hash
from tablee.events.serialize import pack
from tablee.events.table import Role, SeatJoined
from tablee.games import TABLE, Refusal
from tablee.games.engine.referee import Change
from tablee.server.campaign.campaign import Campaign
from tablee.server.keys import credential_hash

from .host import Credential, Host

SHORTEST_KEY = 22
"""128 bits in base 64, since whoever knows the key and the invite can have the seat."""


class _NameTaken(Exception):
    """A seat of this name was taken since the look-up, perhaps by the first try."""


async def join_once(host: Host, invite: str, name: str, role: Role, key: str) -> Credential:
    if len(key) < SHORTEST_KEY:
        raise Refusal("bad_message", cause=f"key: {SHORTEST_KEY} random characters at least")

    def token_of(seat: str) -> str:
        digest = tagged_hash(b"tablee.join", pack([invite, key, name, role, seat]))
        return urlsafe_b64encode(digest[:24]).decode()

    looked_up: set[str] = set()
    async with host.using(await host.invited_to(invite)) as campaign:

        def take_seat() -> Change:
            if credential_hash(invite) != credential_hash(campaign.invite()):
                raise Refusal("bad_invite")
            if _namesakes(campaign, name) - looked_up:
                raise _NameTaken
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
