"""One port: the page's files, the API and the socket, with a bound on what a request may send."""

import gzip
import json
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any
from urllib.parse import unquote_to_bytes

from autobahn.twisted.resource import WebSocketResource
from twisted.web.http import CACHED, RESPONSES
from twisted.web.resource import IResource, Resource
from twisted.web.server import Request, Site

from .api import UPLOADS, Api
from .websocket import SocketFactory

LARGEST_BODY = 16 * 1024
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
        self._compressed = gzip.compress(content, mtime=0)
        self._type = content_type
        self._tag = f'W/"{sha256(content).hexdigest()[:16]}"'.encode()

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


def _assets(folder: Traversable, path: str) -> Iterator[tuple[bytes, _Asset]]:
    for entry in folder.iterdir():
        content_type = _TYPES.get(entry.name.rpartition(".")[2])
        if entry.is_dir():
            yield from _assets(entry, f"{path}{entry.name}/")
        elif content_type:
            route = path if entry.name == "index.html" else path + entry.name
            yield route.encode(), _Asset(entry.read_bytes(), content_type)


class _BoundedRequest(Request):
    channel: Any
    _received = 0
    _largest = LARGEST_BODY

    def gotLength(self, length: int | None) -> None:
        # The request has no path of its own until its whole body is in.
        upload = UPLOADS.get(self.channel._path.partition(b"?")[0])
        if upload and (not upload.for_admin or self.channel.site.api.is_admin(self)):
            self._largest = upload.largest
        # With no length given, Twisted keeps the body in a file.
        super().gotLength(None if self._largest > LARGEST_BODY else 0)
        if length is not None and length > self._largest:
            self._received = length
            self._turn_away_as_too_large()

    def handleContentChunk(self, data: bytes) -> None:
        if self._received <= self._largest:
            self._received += len(data)
            if self._received > self._largest:
                self._turn_away_as_too_large()
            else:
                super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._received <= self._largest:
            super().requestReceived(command, path, version)

    def process(self) -> None:
        # Klein would answer these with a traceback in the host's terminal.
        try:
            unquote_to_bytes(self.path).decode()
            self.getRequestHostname().decode().encode("idna")
        except UnicodeError:
            self._turn_away(400, "bad_message", "the address is not well formed")
        else:
            super().process()

    def _turn_away_as_too_large(self) -> None:
        self._turn_away(413, "too_large", f"{self._largest} bytes at most")

    def _turn_away(self, status: int, code: str, message: str) -> None:
        body = json.dumps({"code": code, "message": message}).encode()
        self.channel.transport.write(
            b"HTTP/1.1 %d %b\r\nconnection: close\r\ncontent-type: application/json\r\n"
            b"content-length: %d\r\n\r\n%b" % (status, RESPONSES[status], len(body), body)
        )
        self.channel.loseConnection()


class TableSite(Site):
    def __init__(self, api: Api, sockets: SocketFactory, reactor: Any) -> None:
        super().__init__(api.app.resource(), _BoundedRequest, reactor=reactor, timeout=60)
        self.api = api
        self._routes: dict[bytes, Any] = dict(_assets(files("tablee.clients") / "web", "/"))
        self._routes[b"/ws"] = WebSocketResource(sockets)

    def getResourceFor(self, request: Request) -> IResource:  # noqa: N802
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        resource: IResource = self._routes.get(request.path) or super().getResourceFor(request)
        return resource

    def log(self, request: Any) -> None:
        """No access log: it would say who plays when, and nobody reads it."""
