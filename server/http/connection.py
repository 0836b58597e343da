"""One HTTP connection and its requests, held to their limits before any route sees them."""

# Twisted's methods have no annotations, and names in camel case.
# mypy: allow-untyped-calls
# ruff: noqa: N802

import json
from http import HTTPStatus
from math import ceil
from typing import Any
from urllib.parse import unquote_to_bytes

from twisted.internet.interfaces import IDelayedCall
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel
from twisted.web.server import Request

from tablee.games import Refusal
from tablee.server.limits.addresses import is_allowed_origin
from tablee.server.limits.admission import Admission
from tablee.server.limits.rates import KIB, MIB, WRONG_CREDENTIAL_COST
from tablee.server.limits.stalls import StallWatch
from tablee.server.runtime.reactor import cancel, spawn
from tablee.server.store import StoreError

from .errors import error_body, status_of
from .routes import UPLOADS
from .routes.base import bearer_of, language_in

LARGEST_BODY = 16 * KIB
_LINGER_SECONDS = 10
_DISK_CHECK_EVERY = 16 * MIB


class Channel(HTTPChannel):
    site: Any
    transport: Any
    requests: list[Any]
    is_rejected = was_served = False
    _deadline: IDelayedCall | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self.admission: Admission = self.site.admission
        self.peer: str = self.transport.getPeer().host
        self.address = self.admission.client(self.peer)
        self._stall = StallWatch(self.admission, self.transport)
        self.admission.connected(self.transport, self.peer)
        self.site.channels.add(self)
        self._expect_request()

    def dataReceived(self, data: bytes) -> None:
        if not self.is_rejected:
            # Set our own deadline. Twisted's restarts at each byte, so a trickle never meets it.
            if self._deadline is None and not self._handlingRequest:
                self._expect_request()
            super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        if not self.is_rejected:
            super().lineReceived(line)

    def headerReceived(self, line: bytes) -> bool:
        try:
            return bool(super().headerReceived(line))
        except ValueError:
            # The content-length has more digits than Python will convert.
            self.requests[-1].reject(Refusal("bad_message", cause="content-length"))
            return False

    def allHeadersReceived(self) -> None:
        # A proxy that takes "/tablee" off "/tablee/ws", and puts "/" in its place, sends "//ws".
        self._path: bytes = self._path[1:] if self._path.startswith(b"//") else self._path
        super().allHeadersReceived()

    def allContentReceived(self) -> None:
        if self.is_rejected:
            return
        cancel(self._deadline)
        self._deadline = None
        if self._waitingForTransport:
            # The client sends requests without reading the answers, which would pile up here.
            self.is_rejected = True
            self.loseConnection()
        else:
            super().allContentReceived()

    def pauseProducing(self) -> None:
        self._stall.start(self.address)
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self._stall.stop()
        super().resumeProducing()

    def loseConnection(self) -> None:
        self._stall.start(self.address)
        super().loseConnection()

    def connectionLost(self, reason: Failure) -> None:  # type: ignore[override]
        self.leave_site()
        self.admission.disconnected(self.transport)
        super().connectionLost(reason)

    def leave_site(self) -> None:
        """Stop tracking this connection, which has closed or become a WebSocket."""
        cancel(self._deadline)
        self._stall.stop()
        self.site.channels.discard(self)

    def close_when_idle(self) -> None:
        self.persistent = False
        if self.is_rejected or not self.requests:
            self.loseConnection()

    def reject(self, answer: bytes) -> None:
        """Answer, then discard input for a while. Closing mid-body would lose the answer."""
        self.is_rejected = True
        self.setTimeout(None)
        cancel(self._deadline)
        self._deadline = self.admission.reactor.callLater(
            _LINGER_SECONDS, self.transport.abortConnection
        )
        self.transport.write(answer)
        self.transport.loseWriteConnection()
        self.transport.resumeProducing()

    def _expect_request(self, received: int = 0) -> None:
        self._deadline = self.admission.reactor.callLater(
            self.admission.limits.request_seconds, self._overdue, received
        )

    def _overdue(self, received_before: int) -> None:
        if not self.requests:
            self.loseConnection()
            return
        request = self.requests[-1]
        if request.received - received_before >= self.admission.limits.least_upload_pace:
            self._expect_request(request.received)
        else:
            self.admission.record_limit("request_time", self.address)
            request.reject(Refusal("too_slow"))


class BoundedRequest(Request):
    channel: Any
    received = 0
    _largest = LARGEST_BODY
    _delay: IDelayedCall | None = None

    def __init__(self, channel: Channel, *args: Any, **options: Any) -> None:
        super().__init__(channel, *args, **options)
        self._admission = channel.admission
        self.notifyFinish().addBoth(self._release)

    def gotLength(self, length: int | None) -> None:
        channel, header = self.channel, self._admission.access.client_header.encode()
        forwarded = b",".join(self.requestHeaders.getRawHeaders(header, []))
        channel.address = self._admission.client(channel.peer, forwarded.decode(errors="replace"))
        try:
            served = channel.was_served
            self._admission.identified(channel.transport, channel.address, was_served=served)
            channel.was_served = True
            self._prepare_for_body(length)
        except Refusal as refusal:
            self.reject(refusal)

    def handleContentChunk(self, data: bytes) -> None:
        if self.channel.is_rejected:
            return
        before, self.received = self.received, self.received + len(data)
        try:
            self._check_size(self.received)
            if before // _DISK_CHECK_EVERY < self.received // _DISK_CHECK_EVERY:
                self._admission.check_disk(_DISK_CHECK_EVERY, self.channel.address)
            super().handleContentChunk(data)
        except Refusal as refusal:
            self.reject(refusal)
        except OSError:
            self.reject(Refusal("storage_full"))

    def process(self) -> None:
        try:
            self._check_address()
            delay = 0 if self.channel.site.is_file(self.path) else self._wait_for_rate()
            if self.path == b"/ws":
                self._check_origin()
                if not self.getHeader(b"upgrade"):
                    raise Refusal("no_upgrade")
        except Refusal as refusal:
            self.reject(refusal)
            return
        if delay:
            self._delay = self._admission.reactor.callLater(delay, self._take_turn)
        else:
            self._take_turn()

    def finish(self) -> None:
        if self.channel is not None and not self.finished:
            self._admission.metrics.responses.labels(self.code).inc()
            if self.code in (401, 403):
                self._admission.addresses.spend(self.channel.address, WRONG_CREDENTIAL_COST)
        super().finish()

    def reject(self, refusal: Refusal) -> None:
        if self.channel is None or self.channel.is_rejected:
            return
        status = status_of(refusal)
        body = json.dumps(error_body(refusal, language_in(self))).encode()
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nconnection: close\r\n".encode()
        if status in (429, 503):
            head += b"retry-after: %d\r\n" % ceil(self._admission.limits.longest_delay)
        if status == 401:
            self._admission.addresses.spend(self.channel.address, WRONG_CREDENTIAL_COST)
        self._admission.metrics.responses.labels(status).inc()
        # Keep Twisted from following the refusal with a "100 Continue".
        self.requestHeaders.removeHeader(b"expect")
        self.channel.reject(
            b"%bcontent-type: application/json\r\ncontent-length: %d\r\n\r\n%b"
            % (head, len(body), body)
        )
        self._release(None)

    def _take_turn(self) -> None:
        self._admission.turns.take(self.channel.address, self._route)

    def _route(self) -> None:
        if (channel := self.channel) is None or self._disconnected:
            return
        super().process()
        if channel.transport is None:
            channel.leave_site()

    def _prepare_for_body(self, length: int | None) -> None:
        # Read the path from the channel: the request gets its own only once its body is in.
        upload = UPLOADS.get(self.channel._path.partition(b"?")[0])
        if upload is None or (length is not None and length <= LARGEST_BODY):
            self._check_size(length or 0)
            super().gotLength(0)
            return
        is_host = upload.for_admin and self.channel.site.api.is_host(self)
        self._largest = upload.largest
        if is_host or not upload.for_admin:
            self._check_size(length or 0)
        try:
            # With no length given, Twisted keeps the body in a file.
            super().gotLength(None)
        except OSError as error:
            raise Refusal("storage_full") from error
        if is_host:
            self._admission.reserve_upload(self, None, length or 0, self.channel.address)
        else:
            spawn(self._admit_upload(length, for_gm_link=upload.for_admin))

    async def _admit_upload(self, length: int | None, *, for_gm_link: bool) -> None:
        """Check an upload's credential and reserve its space. Reading is paused meanwhile."""
        channel = self.channel
        channel.transport.pauseProducing()
        try:
            if for_gm_link:
                owner = (await channel.site.api.admin.gms.holder(bearer_of(self))).gm
                self._largest = self._admission.limits.uploading_per_campaign
            else:
                owner = (await channel.site.api.host.seat_of(bearer_of(self))).campaign
            if self._is_arriving(channel):
                self._check_size(size := length or self._largest)
                self._admission.reserve_upload(self, owner, size, channel.address)
        except (Refusal, StoreError) as error:
            if self._is_arriving(channel):
                self.reject(error if isinstance(error, Refusal) else Refusal("unavailable"))
        finally:
            if channel.transport is not None:
                channel.transport.resumeProducing()

    def _is_arriving(self, channel: Channel) -> bool:
        """Whether the body is still coming. Once it is whole, its route does the checks."""
        return not (self.path or self._disconnected or channel.is_rejected)

    def _check_size(self, size: int) -> None:
        if size > self._largest:
            self._admission.record_limit("body_size", self.channel.address)
            raise Refusal("too_large", most=self._largest)

    def _check_address(self) -> None:
        # Refuse a path or host that cannot be decoded: Klein would log a traceback for it.
        try:
            unquote_to_bytes(self.path).decode()
            self.getRequestHostname().decode().encode("idna")
        except UnicodeError as error:
            raise Refusal("bad_message", cause="the address is not well formed") from error

    def _check_origin(self) -> None:
        origin, host = self.getHeader(b"origin"), self.getHeader(b"host") or b""
        public_url = self.channel.site.api.host.services.public_url
        allowed = (*self._admission.access.origins, public_url or "")
        named = None if origin is None else origin.decode(errors="replace")
        if not is_allowed_origin(named, host.decode(errors="replace"), allowed):
            self._admission.record_limit("origins", self.channel.address)
            raise Refusal("bad_origin")

    def _wait_for_rate(self) -> float:
        admission, address = self._admission, self.channel.address
        if admission.addresses.delay(address) > admission.limits.longest_delay:
            admission.record_limit("address_rate", address)
            raise Refusal("rate_limited")
        if delay := admission.addresses.spend(address):
            admission.record_limit("address_rate", address)
        return delay

    def _release(self, _: object) -> None:
        cancel(self._delay)
        self._admission.release_upload(self)
        if content := getattr(self, "content", None):
            content.close()
