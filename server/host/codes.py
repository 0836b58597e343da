"""Short one-time codes, which carry a seat to another device. All nodes share them."""

from tablee.games import Refusal
from tablee.games.contract.names import seen
from tablee.server.keys import credential_hash, new_token
from tablee.server.store import Holder

from .host import Credential, Host
from .tokens import add_token, link_of

LIFETIME = 600
"""In seconds."""
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32. It has no letter that passes for a digit, so those can be read as one."""
_MISREAD = str.maketrans("OIL", "011")
_LENGTH = 8


async def make_code(host: Host, token: str) -> str:
    """A code for this token's seat, in place of her last one."""
    services, seat = host.services, await host.seat_of(token)
    link = await link_of(services.store, seat)
    # Check the token again: the link that was just read may be its replacement.
    await host.seat_of(token)
    code = "".join(_ALPHABET[byte % 32] for byte in services.entropy(_LENGTH))
    await services.store.write(
        "INSERT INTO codes VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT (campaign, seat) DO UPDATE SET"
        " hash = excluded.hash, link = excluded.link, expires = excluded.expires, taker = NULL",
        *(seat.campaign, seat.name, credential_hash(code), link, services.now() + LIFETIME * 1000),
    )
    return f"{code[:4]}-{code[4:]}"


async def use_code(host: Host, typed: str) -> Credential:
    """A new token for the code's seat. Case, spaces and punctuation do not matter."""
    services, store = host.services, host.services.store
    code = credential_hash("".join(filter(str.isalnum, seen(typed))).upper().translate(_MISREAD))
    token = new_token(services.entropy)
    taker = credential_hash(token)
    # Of two devices that race, one write finds the code untaken.
    taking = "UPDATE codes SET taker = ? WHERE hash = ? AND taker IS NULL AND expires > ?"
    await store.write(taking, taker, code, services.now())
    taken = "SELECT campaign, seat, link FROM codes WHERE hash = ? AND taker = ?"
    for campaign, name, link in await store.select(taken, code, taker):
        if link == await link_of(store, seat := Holder(campaign, name)):
            await add_token(services, seat, link, token)
            return Credential(campaign, name, token)
    raise Refusal("bad_code")
