"""The HTTP side of the client: making a campaign, taking a seat, fetching an archive."""

import json
import warnings
from io import BytesIO
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from attrs import field, frozen
from twisted.web.client import Agent, FileBodyProducer, readBody
from twisted.web.http_headers import Headers

from .wire import Refused


@frozen
class Seat:
    """All that it takes to come back to a table. Keep it: joining again makes another seat."""

    server: str
    token: str = field(repr=False)
    id: str = ""
    campaign: str = ""


@frozen
class Invitation:
    gm: Seat
    url: str = field(repr=False)


async def create_campaign(
    server: str, admin_key: str, name: str, game: str, *, luck: bool = False
) -> Invitation:
    server = server.rstrip("/")
    body = {"name": name, "game": game, "luck": luck}
    made = json.loads(await request("POST", f"{server}/api/campaigns", admin_key, body))
    return Invitation(_seat(server, made), made["invite_url"])


async def join(invite_url: str, name: str, *, spectator: bool = False) -> Seat:
    parts = urlsplit(invite_url.strip())
    invite = parse_qs(parts.fragment).get("invite")
    if not invite:
        raise ValueError("an invite link ends in #invite=…; in a shell, put it in quotes")
    server = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    body = {"invite": invite[0], "name": name, "role": "spectator" if spectator else "player"}
    return _seat(server, json.loads(await request("POST", f"{server}/api/join", None, body)))


async def reissue_link(gm: Seat, seat: str) -> Seat:
    """A new token for a seat. The old one stops working at once."""
    url = f"{gm.server}/api/seats/{quote(seat, safe='')}/link"
    token = json.loads(await request("POST", url, gm.token, {}))["token"]
    return Seat(gm.server, token, seat, gm.campaign)


async def export_archive(seat: Seat, *, full: bool = False) -> bytes:
    """The log as the seat may see it. The GM may ask for it `full`; the table is then told."""
    if full:
        return await request("POST", f"{seat.server}/api/export/full", seat.token, {})
    return await request("GET", f"{seat.server}/api/export", seat.token, None)


def _seat(server: str, admission: dict[str, str]) -> Seat:
    return Seat(server, admission["token"], admission["seat"], admission["campaign"])


async def request(method: str, url: str, bearer: str | None, body: Any) -> bytes:
    from twisted.internet import reactor

    headers = Headers({"content-type": ["application/json"], "accept-language": ["en"]})
    if bearer:
        headers.addRawHeader("authorization", f"Bearer {bearer}")
    producer = None if body is None else FileBodyProducer(BytesIO(json.dumps(body).encode()))
    response = await Agent(reactor).request(method.encode(), url.encode(), headers, producer)
    # readBody warns about its own transport whenever the whole answer has already arrived.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        reading = readBody(response)
    content: bytes = await reading
    if response.code == 200:
        return content
    try:
        refusal = json.loads(content)
        code, message = refusal["code"], refusal["message"]
    except (ValueError, KeyError, TypeError):
        code, message = "http_error", f"the server answered {response.code}"
    raise Refused(code, message)
