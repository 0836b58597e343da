"""The HTTP side of the client: making a campaign and taking a seat."""

import json
from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from attrs import Factory, field, frozen
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from twisted.web.client import Agent, FileBodyProducer, ResponseDone
from twisted.web.http import PotentialDataLoss
from twisted.web.http_headers import Headers
from twisted.web.iweb import IResponse

from tablee.clients.shared.wire import Refused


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
    seats: Mapping[str, Seat] = Factory(dict)
    """By id, everyone's new seat at a campaign that was imported or forked."""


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


def _seat(server: str, admission: dict[str, str]) -> Seat:
    return Seat(server, admission["token"], admission["seat"], admission["campaign"])


async def request(method: str, url: str, bearer: str | None, body: Any) -> bytes:
    content = BytesIO()
    await download(method, url, bearer, body, content.write)
    return content.getvalue()


async def download(
    method: str, url: str, bearer: str | None, body: Any, write: Callable[[bytes], object]
) -> None:
    await receive(await send(method, url, bearer, body), write)


async def send(
    method: str, url: str, bearer: str | None, body: Any, accept: str = "*/*"
) -> IResponse:
    """The answer, its body unread, or `Refused`. `body` is JSON, or a file's producer."""
    from twisted.internet import reactor

    headers = Headers({"accept": [accept], "accept-language": ["en"]})
    if bearer:
        headers.addRawHeader("authorization", f"Bearer {bearer}")
    if isinstance(body, dict):
        headers.addRawHeader("content-type", "application/json")
        body = FileBodyProducer(BytesIO(json.dumps(body).encode()))
    response: IResponse = await Agent(reactor).request(method.encode(), url.encode(), headers, body)
    if response.code == 200:
        return response
    content = BytesIO()
    await receive(response, content.write)
    try:
        refusal = json.loads(content.getvalue())
        code, message = refusal["code"], refusal["message"]
    except (ValueError, KeyError, TypeError):
        code, message = "http_error", f"the server answered {response.code}"
    raise Refused(code, message)


class _Receiver(Protocol):
    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self.done: Deferred[None] = Deferred(lambda _: self._stop())

    def dataReceived(self, data: bytes) -> None:
        try:
            self._write(data)
        except Exception:
            self.done.errback()
            self._stop()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if not self.done.called:
            if reason.check(ResponseDone, PotentialDataLoss):
                self.done.callback(None)
            else:
                self.done.errback(Refused("http_error", "the answer was cut short"))

    def _stop(self) -> None:
        self._write = len
        transport: Any = self.transport
        transport.stopProducing()


def receive(response: IResponse, write: Callable[[bytes], object]) -> Deferred[None]:
    receiver = _Receiver(write)
    response.deliverBody(receiver)
    return receiver.done
