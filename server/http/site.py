"""One port: the page's files, the API and the socket."""

import gzip
import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from autobahn.twisted.resource import WebSocketResource
from twisted.internet.task import deferLater
from twisted.web.http import CACHED
from twisted.web.resource import IResource, Resource
from twisted.web.server import Request, Site

from tablee.server.websocket.protocol import SocketFactory

from .connection import BoundedRequest, Channel
from .routes import Api

_DRAIN_STEP = 0.01
_COMMENT_LINES = re.compile(rb"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)
_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "txt": "text/plain; charset=utf-8",
}
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "server": "tablee",
}


class _Asset(Resource):
    isLeaf = True

    def __init__(self, content: bytes, content_type: str) -> None:
        super().__init__()
        self._content = content
        self._type = content_type
        self._tag = f'W/"{sha256(content).hexdigest()[:16]}"'.encode()

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self._content, mtime=0)

    def render_GET(self, request: Request) -> bytes:
        request.setHeader("content-type", self._type)
        request.setHeader("cache-control", "no-cache")
        request.setHeader("vary", "accept-encoding")
        if request.setETag(self._tag) == CACHED:
            return b""
        if b"gzip" not in (request.getHeader(b"accept-encoding") or b""):
            return self._content
        request.setHeader("content-encoding", "gzip")
        return self._compressed


def _without_comments(script: bytes) -> bytes:
    """Types and comments are a sixth of the page's weight. Every line keeps its number."""
    return _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


def _assets(folder: Traversable, path: str) -> Iterator[tuple[bytes, _Asset]]:
    for entry in folder.iterdir():
        content_type = _TYPES.get(entry.name.rpartition(".")[2])
        if entry.is_dir():
            yield from _assets(entry, f"{path}{entry.name}/")
        elif content_type:
            route = path if entry.name == "index.html" else path + entry.name
            content = entry.read_bytes()
            if entry.name.endswith(".js") and path != "/vendor/":
                content = _without_comments(content)
            yield route.encode(), _Asset(content, content_type)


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
        self._routes: dict[bytes, Any] = dict(_assets(files("tablee.clients") / "web", "/"))
        self._routes[b"/ws"] = WebSocketResource(sockets)

    def buildProtocol(self, addr: Any) -> Any:
        return super().buildProtocol(addr) if self.admission.accepts(addr.host) else None

    def is_file(self, path: bytes) -> bool:
        return isinstance(self._routes.get(path), _Asset)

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

    def getResourceFor(self, request: Request) -> IResource:  # noqa: N802
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        resource: IResource = self._routes.get(request.path) or super().getResourceFor(request)
        return resource

    def log(self, request: Any) -> None:
        """No access log: it would say who plays when, and nobody reads it."""
