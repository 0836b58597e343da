"""Autobahn's side of a session: the handshake, its limits, and pressure in both directions."""

from typing import Any

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.types import ConnectionDeny, ConnectionRequest
from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IPushProducer
from zope.interface import implementer

from ..clients.wire import LARGEST_MESSAGE, SUBPROTOCOL
from ..games import Refusal
from .host import Host
from .messages import language_of
from .session import Session

_COME_BACK, _REFUSED = 4000, 4001
_MOST_FRAMES = 256


@implementer(IPushProducer)
class _Socket(WebSocketServerProtocol):
    # Autobahn reads this from the class, before it copies the factory's options.
    tcpNoDelay = True
    factory: "SocketFactory"
    transport: Any
    _session: Session | None = None

    def onConnect(self, request: ConnectionRequest) -> str:
        if SUBPROTOCOL not in request.protocols:
            raise ConnectionDeny(400, f"this server speaks the subprotocol {SUBPROTOCOL}")
        self._language = language_of(request.headers.get("accept-language"))
        return SUBPROTOCOL

    def onOpen(self) -> None:
        # The HTTP channel that handed us the transport is still its producer.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        self._session = Session(self.factory.game_host, self, self._language)
        self.factory.sockets.add(self)

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        # Empty frames escape the limit on size.
        if len(self.message_data) > _MOST_FRAMES:
            self.dropConnection(abort=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._session and isBinary:
            self._session.receive(payload)
        elif self._session:
            self._session.dismiss(Refusal("bad_message", cause="messages are binary"))

    def onClose(self, was_clean: bool, code: int | None, reason: str | None) -> None:
        if self._session:
            self._session.end()
        self.factory.forget(self)

    def send(self, message: bytes) -> None:
        if self.state == self.STATE_OPEN:
            # Unlike sendMessage, this is not held to the limit that is meant for clients.
            self.sendPreparedMessage(self.factory.prepareMessage(message, isBinary=True))

    def hang_up(self, *, come_back: bool) -> None:
        if self.state == self.STATE_OPEN:
            self.listen(True)
            self.sendClose(_COME_BACK if come_back else _REFUSED)

    def listen(self, listening: bool) -> None:
        if self.state == self.STATE_OPEN:
            (self.transport.resumeProducing if listening else self.transport.pauseProducing)()

    def pauseProducing(self) -> None:
        if self._session and self._session.feed:
            self._session.feed.pause()

    def resumeProducing(self) -> None:
        if self._session and self._session.feed:
            self._session.feed.resume()

    def stopProducing(self) -> None:
        self.pauseProducing()


class SocketFactory(WebSocketServerFactory):
    protocol: Any = _Socket

    def __init__(self, host: Host, reactor: Any) -> None:
        super().__init__(reactor=reactor, server=None)
        self.game_host = host
        self.sockets: set[_Socket] = set()
        self._emptied: Deferred[None] | None = None
        # Any origin may connect: a token in the hello, not a cookie, is what opens a seat.
        self.setProtocolOptions(
            allowNullOrigin=True,
            webStatus=False,
            maxMessagePayloadSize=LARGEST_MESSAGE,
            failByDrop=False,
            closeHandshakeTimeout=2,
            autoPingInterval=25,
            autoPingTimeout=25,
        )

    def forget(self, socket: _Socket) -> None:
        self.sockets.discard(socket)
        if self._emptied and not self.sockets:
            emptied, self._emptied = self._emptied, None
            emptied.callback(None)

    def close_all(self) -> Deferred[None]:
        """Autobahn drops, within a second or two, those that do not answer."""
        if not self.sockets:
            return succeed(None)
        emptied = self._emptied = Deferred()
        for socket in list(self.sockets):
            socket.hang_up(come_back=True)
        return emptied
