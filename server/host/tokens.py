"""A seat's further tokens, which a code or a granted claim gives to one more device.

The store keeps only hashes, so it cannot hand out the seat's first token again. A further one is
held under the name `SEAT TIME LINK`, where LINK tells the seat's first token at that time. It is
valid while that token is, so replacing a link or removing a seat revokes them all at once.
"""

from tablee.games import Refusal
from tablee.server.keys import credential_hash
from tablee.server.services import Services
from tablee.server.store import Holder, Store

MOST_TOKENS = 32
"""Further ones, for each seat. Past that, the oldest stops working."""


async def link_of(store: Store, seat: Holder) -> str:
    """What tells the seat's first token from its replacements. Empty for a removed seat."""
    query = "SELECT hash FROM credentials WHERE campaign = ? AND holder = ?"
    rows = await store.select(query, seat.campaign, seat.name)
    return bytes(rows[0][0])[:8].hex() if rows else ""


async def seat_behind(store: Store, holder: Holder) -> Holder:
    """The seat that a token's holder stands for. Refuses a further token that is revoked."""
    name, *rest = holder.name.split(" ")
    seat = Holder(holder.campaign, name)
    if rest and rest[-1] != await link_of(store, seat):
        raise Refusal("bad_token")
    return seat


async def add_token(services: Services, seat: Holder, link: str, token: str) -> None:
    """Make the token open the seat for as long as `link` is hers. It may be added twice."""
    store, hash_ = services.store, credential_hash(token)
    name = f"{seat.name} {services.now():015}{hash_[:4].hex()} {link}"
    # From the seat's own row, so that a campaign which was just deleted gets none.
    await store.write(
        "INSERT INTO credentials SELECT campaign, ?, ? FROM credentials"
        " WHERE campaign = ? AND holder = ? ON CONFLICT DO NOTHING",
        *(name, hash_, seat.campaign, seat.name),
    )
    held = await store.select("SELECT holder FROM credentials WHERE campaign = ?", seat.campaign)
    for old in sorted(each for (each,) in held if each.startswith(f"{seat.name} "))[:-MOST_TOKENS]:
        deletion = "DELETE FROM credentials WHERE campaign = ? AND holder = ?"
        await store.write(deletion, seat.campaign, old)
