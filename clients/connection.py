"""The client's WebSocket to one server. It reconnects, with backoff, until it is stopped."""

from collections.abc import Callable
from random import uniform
from typing import Any, cast
from urllib.parse import urlencode, urlsplit

from autobahn.twisted.websocket import WebSocketClientFactory, WebSocketClientProtocol
from twisted.application.internet import ClientService, backoffPolicy
from twisted.internet.defer import Deferred, succeed
from twisted.internet.endpoints import HostnameEndpoint, wrapClientTLS
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.ssl import optionsForClientTLS

from tablee.events.serialize import pack, unpack

from .shared.authorities import trust_root
from .shared.wire import SUBPROTOCOL

_MISSED_PULSES = 3
_SMALL_MESSAGE = 4096
"""A larger one may take longer to arrive than pulses take to be missed."""


class _Socket(WebSocketClientProtocol):
    """One connection. If the server promised pulses and goes silent, it is dropped."""

    tcpNoDelay = True
    _watchdog: IDelayedCall | None = None
    _idle_pulse = 0.0
    _awaited: object = None
    """The id of the request that has yet to be answered. A client makes one at a time."""

    def connectionMade(self) -> None:
        super().connectionMade()
        self._expect()

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        self._expect()

    def ask(self, message: dict[str, Any]) -> None:
        self.sendMessage(payload := pack(message), isBinary=True)
        if "id" in message and len(payload) < _SMALL_MESSAGE and self._awaited is None:
            self._awaited = message["id"]
            self._expect()

    def _expect(self) -> None:
        self._watch(self.factory.connection.timeout + (0 if self._awaited else self._idle_pulse))

    def connectionLost(self, reason: Any = None) -> None:
        self._watch(0)
        super().connectionLost(reason)

    def _watch(self, seconds: float) -> None:
        """Restart the timer that drops a silent connection. 0 only stops it."""
        if self._watchdog and self._watchdog.active():
            self._watchdog.cancel()
        if seconds:
            self._watchdog = self.factory.reactor.callLater(seconds, self.dropConnection, True)

    def onOpen(self) -> None:
        self.factory.connection.opened(self)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        message = unpack(payload)
        if message.get("t") == "welcome":
            self.factory.connection.timeout = _MISSED_PULSES * message.get("pulse", 0)
            self._idle_pulse = message.get("idle_pulse", 0)
            # A seat that came from a link only learns its campaign now.
            self.factory.connection.name(message.get("campaign"))
        elif message.get("id") == self._awaited:
            self._awaited = None
        self.factory.connection.on_message(message)

    def onClose(self, was_clean: bool, code: int | None, reason: str | None) -> None:
        self.factory.connection.closed()


class Connection:
    def __init__(
        self,
        server: str,
        campaign: str,
        on_open: Callable[[], None],
        on_message: Callable[[dict[str, Any]], None],
        on_close: Callable[[], None],
    ) -> None:
        from twisted.internet import reactor

        self._on_open, self.on_message, self._on_close = on_open, on_message, on_close
        self._socket: _Socket | None = None
        self.timeout = 0.0
        self._is_stopped = False
        parts = urlsplit(server)
        secure, name = parts.scheme == "https", parts.hostname or ""
        self._url = f"{'wss' if secure else 'ws'}://{parts.netloc}{parts.path}/ws"
        self._factory = factory = cast(Any, WebSocketClientFactory(reactor=reactor))
        self.name(campaign)
        factory.protocol, factory.connection = _Socket, self
        factory.setProtocolOptions(autoPingInterval=20, autoPingTimeout=20)
        endpoint: Any = HostnameEndpoint(reactor, name, parts.port or (443 if secure else 80))
        if secure:
            endpoint = wrapClientTLS(optionsForClientTLS(name, trust_root()), endpoint)
        # The default jitter is a whole second, which a player would feel.
        delay = backoffPolicy(0.05, 3.0, jitter=lambda: 0.0)
        self._service = ClientService(endpoint, factory, lambda tries: delay(tries) * uniform(1, 2))

    def name(self, campaign: str | None) -> None:
        """Put the campaign in the next socket's address, for a balancer to choose a server by."""
        query = f"?{urlencode({'campaign': campaign})}" if campaign else ""
        self._factory.setSessionParameters(self._url + query, protocols=[SUBPROTOCOL])

    def start(self) -> None:
        self._service.startService()

    def stop(self) -> Deferred[None]:
        # Stop only once: a caller resumes inside the service's own stop, which is not reentrant.
        if self._is_stopped:
            return succeed(None)
        stopped: Deferred[None] = self._service.stopService()
        return stopped.addCallback(lambda _: setattr(self, "_is_stopped", True))

    def send(self, message: dict[str, Any]) -> None:
        """Send, or drop if the socket is down: the client resends what matters on reconnecting."""
        if self._socket and self._socket.state == self._socket.STATE_OPEN:
            self._socket.ask(message)

    def opened(self, socket: _Socket) -> None:
        self._socket = socket
        self._on_open()

    def closed(self) -> None:
        self._socket = None
        self._on_close()
