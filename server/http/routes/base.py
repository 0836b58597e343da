"""What every route shares. An error is JSON: `{code, message}`."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from attrs import frozen
from klein import Klein
from twisted.logger import Logger
from twisted.python.failure import Failure
from twisted.web.server import Request
from werkzeug.exceptions import HTTPException

from tablee.events.serialize import pack
from tablee.games import Refusal
from tablee.games.engine.referee import seated
from tablee.projections.table import Seat
from tablee.server.admin.admin import Admin
from tablee.server.admin.gm_links import Gm
from tablee.server.campaign.campaign import Campaign
from tablee.server.host.host import Host
from tablee.server.http.errors import error_body, status_of
from tablee.server.sending.courier import Courier
from tablee.server.services import Unavailable
from tablee.server.store import StoreError, StoreFull, Unreadable
from tablee.server.websocket.inbound import language_of

_log = Logger()


@frozen
class Upload:
    """The limits of a route that takes a large body."""

    largest: int
    for_admin: bool
    """Whether it needs the admin key or a GM link, not a seat's token, before its body is read."""


UPLOADS: dict[bytes, Upload] = {}


class Api:
    app = Klein()

    def __init__(self, host: Host, admin: Admin, courier: Courier) -> None:
        self.courier = courier
        self.host, self.admin = host, admin

    def is_host(self, request: Request) -> bool:
        return self.host.services.keys.is_admin(bearer_of(request))

    def require_admin(self, request: Request) -> None:
        if not self.is_host(request):
            raise Refusal("bad_admin_key")

    async def gm_or_host(self, request: Request, campaign: str | None = None) -> Gm | None:
        """The GM whose link the request has, or None for the admin key. Given a campaign, it must
        be hers: another's is refused as one that does not exist."""
        if self.is_host(request):
            return None
        gms = self.admin.gms
        gm = await gms.holder(bearer_of(request))
        if campaign and campaign not in [each.campaign for each in await gms.campaigns_of(gm)]:
            raise Refusal("unknown_campaign")
        return gm

    @asynccontextmanager
    async def seated(self, request: Request) -> AsyncIterator[tuple[Campaign, Seat]]:
        """The campaign and the seat that the request's token opens."""
        holder = await self.host.seat_of(bearer_of(request))
        async with self.host.using(holder.campaign) as campaign:
            yield campaign, seated(campaign.state, holder.name)

    def origin(self, request: Request) -> str:
        return self.host.services.public_url or f"http://{_header(request, b'host') or 'localhost'}"

    @app.handle_errors(Exception)  # type: ignore[arg-type]
    def refuse(self, request: Request, failure: Failure) -> bytes:
        refusal, status = _refusal_for(failure)
        if request.startedWriting:
            # Abort, since after a clean close a download that broke off would look complete.
            transport: Any = request.transport
            transport.abortConnection()
            return b""
        request.setResponseCode(status or status_of(refusal))
        return as_json(request, error_body(refusal, language_in(request)))


route: Callable[..., Callable[[Callable[..., Any]], Any]] = Api.app.route
"""Declares a route. Its function takes the `Api`, the request, then the parts of the path."""


def _refusal_for(failure: Failure) -> tuple[Refusal, int | None]:
    """The refusal that stands for a route's exception, and the status if the router chose one."""
    match error := failure.value:
        case Refusal():
            return error, None
        case HTTPException():
            return Refusal("no_route"), error.code or 404
        case StoreFull():
            return Refusal("storage_full"), None
        case Unreadable():
            return Refusal("campaign_damaged", cause=str(error)), None
        case Unavailable() | StoreError():
            return Refusal("unavailable"), None
    _log.failure("A request failed", failure)
    return Refusal("server_failed"), None


def _header(request: Request, name: bytes) -> str:
    return (request.getHeader(name) or b"").decode(errors="replace")


def bearer_of(request: Request) -> str:
    scheme, _, credential = _header(request, b"authorization").partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""


def query_of(request: Request, name: str) -> list[str]:
    return [value.decode(errors="replace") for value in (request.args or {}).get(name.encode(), [])]


def language_in(request: Request) -> str:
    return language_of(_header(request, b"accept-language"))


def body_of(request: Request) -> dict[str, Any]:
    assert request.content is not None
    try:
        given = json.load(request.content)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_message", cause=f"JSON: {error}") from error
    if not isinstance(given, dict):
        raise Refusal("bad_message", cause="JSON: an object is expected")
    return given


def as_json(request: Request, value: Any) -> bytes:
    return as_encoded_json(request, json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def as_encoded_json(request: Request, content: bytes) -> bytes:
    return uncached(request, "application/json; charset=utf-8", content)


def as_msgpack(request: Request, value: Any) -> bytes:
    """For an answer that holds records, whose bytes JSON cannot carry."""
    return uncached(request, "application/msgpack", pack(value))


def uncached(request: Request, content_type: str, content: bytes) -> bytes:
    request.setHeader("content-type", content_type)
    request.setHeader("cache-control", "no-store")
    return content


def number_in(request: Request, name: str, default: int) -> int:
    given = query_of(request, name)
    if given and not (given[0].isascii() and given[0].isdigit() and len(given[0]) < 16):
        raise Refusal("bad_message", cause=f"{name}: a whole number")
    return int(given[0]) if given else default
