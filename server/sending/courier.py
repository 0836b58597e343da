"""One POST to a destination: through the guard, with no redirect, bounded in time and size."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import Any

from attrs import Factory, field, frozen
from OpenSSL import SSL
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint, wrapClientTLS
from twisted.internet.error import ConnectError
from twisted.internet.ssl import optionsForClientTLS
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.web.client import Agent, FileBodyProducer
from twisted.web.http_headers import Headers

from tablee import __version__
from tablee.clients.http.api import receive
from tablee.clients.shared.authorities import trust_root
from tablee.games import Refusal

from .guard import Guard, Url

TIMEOUT = 15.0
_CONNECT_SECONDS = 5
_MOST_BYTES = 64 * 1024

Connector = Callable[[str, int], Any]
"""Gives the endpoint of an IP address and a port."""


@frozen
class Post:
    url: Url
    body: bytes = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)


@frozen
class Answer:
    status: int = 0
    headers: dict[str, str] = Factory(dict)
    """By lower-case name."""
    body: bytes = b""
    failure: str = ""
    """Why there is no status: `not_public`, `unreachable`, `certificate` or `timeout`."""

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    def json(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(found := json.loads(self.body), dict):
                return found
        return {}


class Courier:
    def __init__(self, reactor: Any, guard: Guard) -> None:
        self.guard = guard
        self.connector: Connector = lambda address, port: TCP4ClientEndpoint(
            reactor, address, port, _CONNECT_SECONDS
        )
        self._reactor = reactor

    async def check(self, url: Url) -> None:
        """Refuse an address that would not be called. A name that is unknown may resolve later."""
        with suppress(OSError, CancelledError):
            await self._in_time(self.guard.addresses_of(url), _CONNECT_SECONDS)

    async def post(self, post: Post) -> Answer:
        """Never raises, and never quotes an error, whose words may hold the address."""
        call = _Call(self._reactor, self.connector, post)
        try:
            await self._in_time(call.make(self.guard), TIMEOUT)
        except Exception as error:
            return call.answer or Answer(failure=_cause_of(error))
        finally:
            call.hang_up()
        assert call.answer
        return call.answer

    async def _in_time(self, work: Any, seconds: float) -> None:
        started: Deferred[None] = Deferred.fromCoroutine(work)
        timer = self._reactor.callLater(seconds, started.cancel)
        try:
            await started
        finally:
            if timer.active():
                timer.cancel()


def _cause_of(error: Exception) -> str:
    if isinstance(error, Refusal):
        return "not_public"
    errors = [error, *(each.value for each in getattr(error, "reasons", ()))]
    if any(isinstance(each, CancelledError) for each in errors):
        return "timeout"
    is_tls = any(
        isinstance(each, SSL.Error) or "Verification" in type(each).__name__ for each in errors
    )
    return "certificate" if is_tls else "unreachable"


@lru_cache(maxsize=256)
def _tls(host: str) -> Any:
    return optionsForClientTLS(host, trust_root())


class _Bounded(ProtocolWrapper):
    """Hangs up on an answer that goes on and on, in its headers or its body."""

    received = 0

    def dataReceived(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > _MOST_BYTES + len(data):
            transport: Any = self.transport
            transport.abortConnection()
        else:
            super().dataReceived(data)


class _Call:
    """One request. To its `Agent` it is the endpoint too, so that no name is resolved again."""

    def __init__(self, reactor: Any, connector: Connector, post: Post) -> None:
        self.answer: Answer | None = None
        self._reactor, self._connector, self._post = reactor, connector, post
        self._addresses: list[str] = []
        self._connection: Any = None

    async def make(self, guard: Guard) -> None:
        post = self._post
        self._addresses = await guard.addresses_of(post.url)
        named = {"user-agent": f"Tablee/{__version__}", **post.headers}
        headers = Headers({name: [value] for name, value in named.items()})
        agent = Agent.usingEndpointFactory(self._reactor, self)
        body = FileBodyProducer(BytesIO(post.body))
        response = await agent.request(b"POST", post.url.whole.encode(), headers, body)
        given = response.headers.getAllRawHeaders()
        heard = {name.decode().lower(): values[0].decode("latin-1") for name, values in given}
        # The status stands even if the rest never comes.
        self.answer, content = Answer(response.code, heard), BytesIO()
        await receive(response, content.write)
        self.answer = Answer(response.code, heard, content.getvalue())

    def hang_up(self) -> None:
        if self._connection:
            self._connection.transport.abortConnection()

    def endpointForURI(self, _: object) -> "_Call":  # noqa: N802
        return self

    def connect(self, factory: Any) -> Deferred[Any]:
        return Deferred.fromCoroutine(self._connect(factory))

    async def _connect(self, factory: Any) -> Any:
        url, bounded = self._post.url, WrappingFactory(factory)
        bounded.protocol = _Bounded
        for address in self._addresses:
            endpoint = self._connector(address, url.port)
            if url.scheme == "https":
                endpoint = wrapClientTLS(_tls(url.host), endpoint)
            with suppress(ConnectError):
                self._connection = await endpoint.connect(bounded)
                return self._connection.wrappedProtocol
        raise ConnectError
