"""The WebSocket under a session: its handshake, its frames, their limits and backpressure."""

from functools import lru_cache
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
from tablee.server.limits.stalls import StallWatch
from tablee.server.limits.turns import SLICE

from . import fast_path
from .inbound import language_of
from .session import Session

_RECONNECT, _REFUSED = 4000, 4001
_MOST_FRAMES = 256
_CONNECTING, _OPEN = WebSocketServerProtocol.STATE_CONNECTING, WebSocketServerProtocol.STATE_OPEN


@lru_cache(4096)
def frame_header(length: int) -> bytes:
    """The header of a server's binary message in one frame (RFC 6455, section 5.2)."""
    if length < 126:
        return bytes((0x82, length))
    return b"\x82\x7e" + length.to_bytes(2) if length < 2**16 else b"\x82\x7f" + length.to_bytes(8)


@implementer(IPushProducer)
class _Socket(WebSocketServerProtocol):
    # Autobahn reads this from the class, before it copies the factory's options.
    tcpNoDelay = True
    factory: "SocketFactory"
    transport: Any
    _session: Session | None = None
    _stall: StallWatch | None = None
    _frames: tuple[bytes, ...] = ()
    _unparsed = b""
    _is_wanted = _is_reading = True
    """Whether the session takes more messages, and whether the transport is being read."""
    _parse = fast_path.quiet_receiver()

    def dataReceived(self, data: bytes) -> None:
        if self._session is None:
            self._parse(data)
            return
        self._unparsed += data
        if not self.factory.admission.turns.take(self._session.sender, self._parse_some):
            self._follow_reading()

    def onConnect(self, request: ConnectionRequest) -> str:
        if SUBPROTOCOL not in request.protocols:
            raise ConnectionDeny(400, f"this server speaks the subprotocol {SUBPROTOCOL}")
        self._language = language_of(request.headers.get("accept-language"))
        admission = self.factory.admission
        forwarded = request.headers.get(admission.access.client_header, "")
        self._address = admission.client(self.transport.getPeer().host, forwarded)
        return SUBPROTOCOL

    def onOpen(self) -> None:
        # The HTTP channel that handed us the transport is still its producer.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        factory = self.factory
        fast_path.forget_handshake(self)
        self._stall = StallWatch(factory.admission, self.transport)
        self._session = Session(
            factory.game_host, factory.admission, self, self._address, self._language
        )
        factory.sockets.add(self)
        if factory.winding_down:
            self._session.dismiss(None)

    def onMessageFrame(self, payload: Any) -> None:
        # Frames are counted, since empty ones escape Autobahn's limit on size.
        if len(self._frames) > _MOST_FRAMES:
            self._drop_for_frames()
        elif self._frames:
            self._count_spare_frame()
        self._frames += (b"".join(payload),)

    def onMessageEnd(self) -> None:
        frames, self._frames = self._frames, ()
        if self._session is None or self.state != _OPEN:
            return
        if self.message_is_binary:
            self._session.receive(b"".join(frames))
        else:
            self._session.dismiss(Refusal("bad_message", cause="messages are binary"))

    def onPing(self, payload: bytes) -> None:
        self._count_spare_frame()
        # Do not answer a client that is not reading: the pongs would pile up here.
        if not self.transport.producerPaused:
            super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        self._count_spare_frame()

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
        """Queue a message. All that one turn of the reactor queues leaves in one write."""
        if self.state == _OPEN:
            outbox, transport = self.factory.outbox, self.transport
            if not outbox:
                self.factory.reactor.callLater(0, self.factory.flush)
            outbox[transport] = outbox.get(transport, b"") + frame_header(len(message)) + message

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write one of Autobahn's own frames, such as a close, after the messages queued so far."""
        if self.state == _CONNECTING:
            fast_path.write_directly({self.transport: data})
            return
        if unsent := self.factory.outbox.pop(self.transport, None):
            self.transport.write(unsent)
        super().sendData(data, sync, chopsize)

    def disconnect(self, *, reconnect: bool) -> None:
        if self.state == _OPEN:
            self.set_reading(True)
            self.sendClose(_RECONNECT if reconnect else _REFUSED)

    def set_reading(self, reading: bool) -> None:
        self._is_wanted = reading
        if reading and self._unparsed and self._session:
            self.factory.admission.turns.later(self._session.sender, self._parse_some)
        self._follow_reading()

    def pauseProducing(self) -> None:
        if self._stall:
            self._stall.start(self._address)
        self.stopProducing()

    def resumeProducing(self) -> None:
        if self._stall:
            self._stall.stop()
        if self._session and self._session.feed:
            self._session.feed.resume()

    def stopProducing(self) -> None:
        if self._session and self._session.feed:
            self._session.feed.pause()

    def _parse_some(self) -> None:
        if self._is_wanted and self._unparsed and self._session and self.transport.connected:
            data, self._unparsed = self._unparsed[:SLICE], self._unparsed[SLICE:]
            self._parse(data)
            if self._unparsed and self._is_wanted:
                self.factory.admission.turns.later(self._session.sender, self._parse_some)
        self._follow_reading()

    def _follow_reading(self) -> None:
        reading = self._is_wanted and not self._unparsed
        if reading != self._is_reading and self.transport.connected:
            self._is_reading = reading
            (self.transport.resumeProducing if reading else self.transport.pauseProducing)()

    def _count_spare_frame(self) -> None:
        if self.factory.admission.spare_frames.spend(self.transport.sessionno):
            self._drop_for_frames()

    def _drop_for_frames(self) -> None:
        self.factory.admission.record_limit("frames", self._address)
        self.dropConnection(abort=True)


class SocketFactory(WebSocketServerFactory):
    protocol: Any = _Socket

    def __init__(self, host: Host, reactor: Any) -> None:
        super().__init__(reactor=reactor, server=None)
        self.game_host = host
        self.admission = host.services.admission
        self.sockets: set[_Socket] = set()
        self.winding_down = False
        self.admission.metrics.sockets.set_function(lambda: len(self.sockets))
        self.admission.metrics.campaigns.set_function(lambda: len(host.states()))
        self.admission.metrics.damaged.set_function(lambda: len(host.services.store.damaged))
        self._emptied: Deferred[None] | None = None
        self.outbox: dict[Any, bytes] = {}
        # Autobahn need not check origins: `http/connection.py` has done so. Nor need it time
        # the handshake, which it is handed whole.
        self.setProtocolOptions(
            allowNullOrigin=True,
            webStatus=False,
            maxMessagePayloadSize=LARGEST_MESSAGE,
            failByDrop=False,
            openHandshakeTimeout=0,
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
        """Close every socket. Autobahn drops those that do not answer within two seconds."""
        if not self.sockets:
            return succeed(None)
        emptied = self._emptied = Deferred()
        self.have_all_reconnect()
        return emptied

    def have_all_reconnect(self) -> None:
        for socket in list(self.sockets):
            socket.disconnect(reconnect=True)
