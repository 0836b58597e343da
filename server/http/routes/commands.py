"""Helpers for routes that run a command with a file, which cannot go over the socket."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

from twisted.web.server import Request

from tablee.games import Refusal
from tablee.games.engine import referee
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign
from tablee.server.http.errors import error_body, status_of
from tablee.server.http.texts import TEXTS
from tablee.server.keys import new_token
from tablee.server.runtime.reactor import shielded
from tablee.server.websocket import inbound

from .base import Api, as_json, language_in

Handler = Callable[..., Coroutine[Any, Any, bytes]]


def at_table(handler: Handler) -> Handler:
    """Call `handler` with the request, campaign and seat. Its refusals use the table's texts."""

    @wraps(handler)
    async def handle(api: Api, request: Request, **parts: Any) -> bytes:
        async with api.seated(request) as (campaign, seat):
            try:
                return await handler(request, campaign, seat, **parts)
            except Refusal as refusal:
                request.setResponseCode(status_of(refusal, at_table=True))
                texts = {**TEXTS, **campaign.rulebook.texts}
                return as_json(request, error_body(refusal, language_in(request), texts))

    return handle


def request_of(
    campaign: Campaign, seat: Seat, id_: Any, command: str, args: dict[str, Any]
) -> referee.Request:
    """Without an id, a retry runs the command again."""
    message = {"id": id_ or new_token(campaign.services.entropy), "command": command, "args": args}
    return inbound.request(message, seat.id, None)


async def perform(
    campaign: Campaign, seat: Seat, id_: Any, command: str, args: dict[str, Any]
) -> int:
    """Run a command, and return the seq of its last event."""
    return await shielded(campaign.perform(request_of(campaign, seat, id_, command, args)))
