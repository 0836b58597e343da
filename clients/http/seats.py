"""Getting back to a seat: by a one-time code, or by a claim that the GM grants."""

from secrets import token_urlsafe

from attrs import field, frozen

from tablee.clients.shared.wire import Refused

from .api import Api, route
from .campaigns import Seat, api_of, invite_in, seat_in


async def make_code(seat: Seat) -> str:
    """A code that opens this seat once, within ten minutes. It carries no signing key."""
    return str((await api_of(seat).json("POST", route("codes"), {}))["code"])


async def use_code(server: str, code: str) -> Seat:
    return seat_in(await Api(server).json("POST", route("codes", "use"), {"code": code}), server)


@frozen
class Claim:
    number: int
    """The argument `claim` of the GM's `grant_claim` and `decline_claim`."""
    _server: str
    _asked: dict[str, str] = field(repr=False)

    async def seat(self) -> Seat | None:
        """The seat, or None while the GM has not answered. Raises `Refused` if she declines."""
        body = {**self._asked, "again": True}
        answer = await Api(self._server).json("POST", route("claims"), body)
        if answer["state"] == "declined":
            raise Refused("claim_declined", "The GM has declined this request.")
        return seat_in(answer, self._server) if answer["token"] else None


async def claim_seat(invite_url: str, seat: str) -> Claim:
    """Ask the GM for the seat that has this id."""
    server, invite = invite_in(invite_url)
    asked = {"invite": invite, "seat": seat, "key": token_urlsafe(24)}
    return Claim((await Api(server).json("POST", route("claims"), asked))["claim"], server, asked)
