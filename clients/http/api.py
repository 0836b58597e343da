"""Requests to a server's HTTP routes. Any answer but 200 or 204 raises `Refused`."""

import json
from collections.abc import Callable
from io import BytesIO
from typing import Any
from urllib.parse import quote, urlencode

from attrs import field, frozen
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from twisted.web.client import Agent, BrowserLikePolicyForHTTPS, FileBodyProducer, ResponseDone
from twisted.web.http import PotentialDataLoss
from twisted.web.http_headers import Headers
from twisted.web.iweb import IResponse

from tablee.clients.shared.authorities import trust_root
from tablee.clients.shared.wire import Refused


def route(*parts: object, **query: object) -> str:
    """The path `/api/<parts>?<query>`, escaped. Parameters that are None are left out."""
    path = "/api/" + "/".join(quote(str(part), safe="") for part in parts)
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path


@frozen
class Api:
    """A server's address, and the token or admin key to send to it."""

    server: str
    bearer: str | None = field(default=None, repr=False)
    campaign: str = ""
    """For a balancer to choose a server by."""

    async def send(
        self, method: str, path: str, body: Any = None, accept: str = "*/*"
    ) -> IResponse:
        """The response, with its body unread. `body` is a dict for JSON, or a file's producer."""
        from twisted.internet import reactor

        url = self.server.rstrip("/") + path
        headers = Headers({"accept": [accept], "accept-language": ["en"]})
        if self.bearer:
            headers.addRawHeader("authorization", f"Bearer {self.bearer}")
        if self.campaign:
            headers.addRawHeader("tablee-campaign", quote(self.campaign, safe=""))
        if isinstance(body, dict):
            headers.addRawHeader("content-type", "application/json")
            body = FileBodyProducer(BytesIO(json.dumps(body).encode()))
        agent = Agent(reactor, BrowserLikePolicyForHTTPS(trust_root()))
        answer: IResponse = await agent.request(method.encode(), url.encode(), headers, body)
        if answer.code in (200, 204):
            return answer
        content = await _content_of(answer)
        try:
            refusal = json.loads(content)
            code, message = refusal["code"], refusal["message"]
        except (ValueError, KeyError, TypeError):
            code, message = "http_error", f"the server answered {answer.code}"
        raise Refused(code, message)

    async def get(self, path: str) -> bytes:
        return await _content_of(await self.send("GET", path))

    async def json(self, method: str, path: str, body: Any = None) -> dict[str, Any]:
        answer: dict[str, Any] = json.loads(await _content_of(await self.send(method, path, body)))
        return answer


async def _content_of(response: IResponse) -> bytes:
    content = BytesIO()
    await receive(response, content.write)
    return content.getvalue()


class _Receiver(Protocol):
    """Passes a response's body to `write`, and stops the download if that fails."""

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
