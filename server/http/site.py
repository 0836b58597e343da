"""One port: the page's files, the API and the socket."""

from typing import Any

from autobahn.twisted.resource import WebSocketResource
from twisted.internet.task import deferLater
from twisted.web.server import Request, Site

from tablee.clients.page import BOOT_HASH
from tablee.server.websocket.protocol import SocketFactory

from .assets import Assets
from .connection import BoundedRequest, Channel
from .routes import Api

_DRAIN_STEP = 0.01
_HEADERS = {
    "content-security-policy": (
        f"default-src 'self'; script-src 'self' {BOOT_HASH}; style-src 'self' blob:; "
        "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "server": "tablee",
}


class TableSite(Site):
    protocol: Any = Channel

    def __init__(self, api: Api, sockets: SocketFactory, reactor: Any) -> None:
        # Twisted would read a whole upload into memory if it claimed to be a form.
        super().__init__(
            api.app.resource(),
            BoundedRequest,
            reactor=reactor,
            timeout=60,
            parsePOSTFormSubmission=False,
        )
        self.api = api
        self.admission = sockets.admission
        self.channels: set[Channel] = set()
        self._sockets = sockets
        self._websocket = WebSocketResource(sockets)
        self._assets = Assets(api.host.library)

    def buildProtocol(self, addr: Any) -> Any:
        return super().buildProtocol(addr) if self.admission.accepts(addr.host) else None

    def is_file(self, path: bytes) -> bool:
        return self._assets.find(path) is not None

    async def drain(self) -> None:
        """Take nothing new, and give what is under way a moment to be answered."""
        self._sockets.wind_down()
        for channel in list(self.channels):
            channel.close_when_idle()
        for _ in range(int(self.admission.limits.drain_seconds / _DRAIN_STEP)):
            if not self.channels and not self._sockets.owe_answers():
                return
            await deferLater(self.reactor, _DRAIN_STEP)
        for channel in list(self.channels):
            channel.transport.abortConnection()

    def getResourceFor(self, request: Request) -> Any:  # noqa: N802
        # Autobahn writes its own answer, with none of the request's headers.
        if request.path == b"/ws":
            return self._websocket
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        return self._assets if self.is_file(request.path) else super().getResourceFor(request)

    def log(self, request: Any) -> None:
        """No access log: it would say who plays when, and nobody reads it."""
