"""The asker's side of a claim to a seat. `games/features/seat_claims.py` has the GM's."""

from tablee.events.hashing import tagged_hash
from tablee.games import Refusal
from tablee.games.engine.referee import Change, seated
from tablee.games.features.seat_claims import CLAIMS, MOST_CLAIMS, Claim, SeatClaimed, waiting
from tablee.server.store import Holder

from .host import Host
from .joining import check_invite, check_key, derived_token
from .tokens import add_token, link_of


async def claim_seat(
    host: Host, invite: str, holder: Holder, key: str, *, is_new: bool
) -> tuple[Claim, str | None]:
    """The claim made with this key, and its token once granted. `is_new` makes it if need be."""
    check_key(key)
    seat, lock = holder.name, tagged_hash(b"tablee.claim", key.encode())
    # Read the link before the claim: a link that is replaced in between takes the claim with it.
    link = await link_of(host.services.store, holder)
    async with host.using(holder.campaign) as campaign:

        def made() -> Claim | None:
            claims = campaign.state[CLAIMS]
            return next((c for c in claims if (c.seat, c.lock) == (seat, lock)), None)

        def make() -> Change | None:
            state = campaign.state
            check_invite(campaign, invite)
            if seated(state, seat, "unknown_seat").bot:
                raise Refusal("unknown_seat")
            if made() or not is_new:
                return None
            if sum(each.seat == seat for each in waiting(state[CLAIMS])) >= MOST_CLAIMS:
                raise Refusal("too_many_claims")
            return campaign.referee.note(state, None, SeatClaimed(state.seq + 1, seat, lock))

        await campaign.change(make)
        claim = made()
    if claim is None:
        raise Refusal("unknown_claim")
    if claim.state != "granted":
        return claim, None
    token = derived_token(b"tablee.claim.token", holder.campaign, seat, link, key)
    await add_token(host.services, holder, link, token)
    return claim, token
