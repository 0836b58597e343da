"""Autobahn's side of a session: the handshake, its limits, and pressure in both directions."""

from typing import Any

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.types import ConnectionDeny, ConnectionRequest
from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IPushProducer
from twisted.python.failure import Failure
from zope.interface import implementer

from tablee.clients.shared.wire import LARGEST_MESSAGE, SUBPROTOCOL
from tablee.games import Refusal
from tablee.server.host.host import Host
from tablee.server.limits.admission import Admission, StallWatch
from tablee.server.limits.rates import Access

from . import fast_path
from .inbound import language_of
from .session import Session

_COME_BACK, _REFUSED = 4000, 4001
_MOST_FRAMES = 256
_OPEN = WebSocketServerProtocol.STATE_OPEN
_HEADERS = fast_path.Headers()


@implementer(IPushProducer)
class _Socket(WebSocketServerProtocol):
    # Autobahn reads this from the class, before it copies the factory's options.
    tcpNoDelay = True
    factory: "SocketFactory"
    transport: Any
    _session: Session | None = None
    _stall: StallWatch | None = None
    dataReceived = fast_path.quiet_receiver()
    onMessageEnd = fast_path.quiet_message_end()

    def onConnect(self, request: ConnectionRequest) -> str:
        if SUBPROTOCOL not in request.protocols:
            raise ConnectionDeny(400, f"this server speaks the subprotocol {SUBPROTOCOL}")
        self._language = language_of(request.headers.get("accept-language"))
        peer, forwarded = self.transport.getPeer().host, request.headers.get("x-forwarded-for", "")
        self._address = self.factory.admission.client(peer, forwarded)
        return SUBPROTOCOL

    def onOpen(self) -> None:
        # The HTTP channel that handed us the transport is still its producer.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        factory = self.factory
        fast_path.forget_handshake(self)
        self._is_direct = fast_path.can_write_directly(self.transport)
        self._stall = StallWatch(factory.admission, self.transport)
        self._session = Session(
            factory.game_host, factory.admission, self, self._address, self._language
        )
        factory.sockets.add(self)
        if factory.winding_down:
            self._session.dismiss(None)

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        # Empty frames escape the limit on size.
        if len(self.message_data) > _MOST_FRAMES:
            self._cut("frames")
        elif self.message_data:
            self._count_spare_frame()

    def onPing(self, payload: bytes) -> None:
        self._count_spare_frame()
        # Pongs would pile up for a client that sends and does not read.
        if not self.transport.producerPaused:
            super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        self._count_spare_frame()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._session and isBinary:
            self._session.receive(payload)
        elif self._session:
            self._session.dismiss(Refusal("bad_message", cause="messages are binary"))

    def onClose(self, was_clean: bool, code: int | None, reason: str | None) -> None:
        if self._session:
            self._session.end()
        self.factory.forget(self)

    def connectionLost(self, reason: Failure) -> None:  # type: ignore[override]
        if self._stall:
            self._stall.stop()
        self.factory.admission.disconnected(self.transport)
        super().connectionLost(reason)

    def send(self, message: bytes) -> None:
        """What one turn of the reactor has for a client leaves in one write, at its end."""
        if self.state != _OPEN:
            return
        if self._is_direct:
            outbox, transport = self.factory.outbox, self.transport
            if not outbox:
                self.factory.reactor.callLater(0, self.factory.flush)
            outbox[transport] = outbox.get(transport, b"") + _HEADERS[len(message)] + message
        else:
            # Unlike sendMessage, this is not held to the limit that is meant for clients.
            self.sendPreparedMessage(self.factory.prepareMessage(message, isBinary=True))

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Autobahn's own frames, such as a close, come after what has been sent so far."""
        if unsent := self.factory.outbox.pop(self.transport, None):
            self.transport.write(unsent)
        super().sendData(data, sync, chopsize)

    def hang_up(self, *, come_back: bool) -> None:
        if self.state == _OPEN:
            self.listen(True)
            self.sendClose(_COME_BACK if come_back else _REFUSED)

    def listen(self, listening: bool) -> None:
        if self.state == _OPEN:
            (self.transport.resumeProducing if listening else self.transport.pauseProducing)()

    def pauseProducing(self) -> None:
        if self._stall:
            self._stall.start(self._address)
        if self._session and self._session.feed:
            self._session.feed.pause()

    def resumeProducing(self) -> None:
        if self._stall:
            self._stall.stop()
        if self._session and self._session.feed:
            self._session.feed.resume()

    def stopProducing(self) -> None:
        self.pauseProducing()

    def _count_spare_frame(self) -> None:
        if self.factory.admission.spare_frames.spend(self.transport.sessionno):
            self._cut("frames")

    def _cut(self, limit: str) -> None:
        self.factory.admission.met(limit, self._address)
        self.dropConnection(abort=True)


class SocketFactory(WebSocketServerFactory):
    protocol: Any = _Socket

    def __init__(self, host: Host, reactor: Any, access: Access | None = None) -> None:
        super().__init__(reactor=reactor, server=None)
        self.game_host = host
        self.admission = Admission(reactor, access or Access())
        self.sockets: set[_Socket] = set()
        self.winding_down = False
        self.admission.metrics.sockets.set_function(lambda: len(self.sockets))
        self.admission.metrics.campaigns.set_function(lambda: len(host.loaded()))
        self._emptied: Deferred[None] | None = None
        self.outbox: dict[Any, bytes] = {}
        # Origins have been checked by now, with the request's other headers.
        self.setProtocolOptions(
            allowNullOrigin=True,
            webStatus=False,
            maxMessagePayloadSize=LARGEST_MESSAGE,
            failByDrop=False,
            closeHandshakeTimeout=2,
            autoPingInterval=25,
            autoPingTimeout=25,
        )
        self.protocol = fast_path.with_options_of(self, _Socket)

    def flush(self) -> None:
        outbox, self.outbox = self.outbox, {}
        fast_path.write_directly(outbox)

    def forget(self, socket: _Socket) -> None:
        self.sockets.discard(socket)
        if self._emptied and not self.sockets:
            emptied, self._emptied = self._emptied, None
            emptied.callback(None)

    def wind_down(self) -> None:
        self.winding_down = True
        for socket in self.sockets:
            if socket._session:
                socket._session.wind_down()

    def owe_answers(self) -> bool:
        return any(each._session and each._session.owes_answers for each in self.sockets)

    def close_all(self) -> Deferred[None]:
        """Autobahn drops, within a second or two, those that do not answer."""
        if not self.sockets:
            return succeed(None)
        emptied = self._emptied = Deferred()
        for socket in list(self.sockets):
            socket.hang_up(come_back=True)
        return emptied
