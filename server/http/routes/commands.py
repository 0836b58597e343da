"""For routes that give a command with a file, which is too large or too raw for the socket."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from twisted.web.server import Request

from tablee.games import Refusal
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign
from tablee.server.http.errors import error_body, status_of
from tablee.server.keys import new_token
from tablee.server.runtime.reactor import shielded
from tablee.server.websocket import inbound

from .base import Api, as_json, language_in

Handler = Callable[..., Awaitable[bytes]]


def at_table(handler: Handler) -> Handler:
    """It takes the request, the campaign and the seat, and refuses in the table's own words."""

    @wraps(handler)
    async def handle(api: Api, request: Request, **parts: Any) -> bytes:
        async with api.seated(request) as (campaign, seat):
            try:
                return await handler(request, campaign, seat, **parts)
            except Refusal as refusal:
                request.setResponseCode(status_of(refusal, at_table=True))
                texts = campaign.rulebook.texts
                return as_json(request, error_body(refusal, language_in(request), texts))

    return handle


async def give(campaign: Campaign, seat: Seat, id_: Any, command: str, args: dict[str, Any]) -> int:
    """The seq of the command's last event. Without an id, a retry runs it again."""
    message = {"id": id_ or new_token(campaign.services.entropy), "command": command, "args": args}
    # A request is cancelled when its client hangs up, but an append that has left still lands.
    return await shielded(campaign.perform(inbound.request(message, seat.id, None)))
