"""Serves the page's files. Those with a hash in their name are cached for good."""

import gzip
import re
import sys
from functools import lru_cache

from twisted.web.http import CACHED
from twisted.web.resource import Resource
from twisted.web.server import Request

from tablee.clients.page import hashed, page_of
from tablee.games.library import Library

IMMUTABLE = "public, max-age=31536000, immutable"

_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "webmanifest": "application/manifest+json",
    "png": "image/png",
}
_LATER = re.compile(r"assets/(shared-.*|[\w-]+\.later)\.js")
_HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
_FIRST_RELEASES_MODULE = re.compile(r"(games|disputes|moving|pictures|proofs|replay)/\w+\.js")


class Assets(Resource):
    isLeaf = True

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        page_of(library)  # Read now, so that an upgrade of the files waits for a restart.

    def find(self, path: bytes) -> bytes | None:
        """The current file, whatever the hash: the HTML may be from a cache or another node."""
        name = "reload.js" if _FIRST_RELEASES_MODULE.fullmatch(_name(path)) else _name(path)
        plain = _HASH.sub("", name)
        content = page_of(self._library).files.get(plain)
        if content and _LATER.fullmatch(plain) and name != hashed(plain, content):
            # In another build's page, it would import this build's main bundle and start it too.
            return None
        return content

    def render_GET(self, request: Request) -> bytes:
        name = _name(request.path)
        if sys.flags.dev_mode and name == "index.html":
            page_of.cache_clear()
        content = self.find(request.path) or b""
        request.setHeader("content-type", _TYPES[name.rpartition(".")[2]])
        is_hashed = name == hashed(_HASH.sub("", name), content)
        request.setHeader("cache-control", IMMUTABLE if is_hashed else "no-cache")
        request.setHeader("vary", "accept-encoding")
        if request.setETag(f'W/"{page_of(self._library).build}"'.encode()) == CACHED:
            return b""
        return compressed(request, content)


def compressed(request: Request, content: bytes) -> bytes:
    """The content, gzipped if the client accepts that. For answers that are often the same."""
    if b"gzip" not in (request.getHeader(b"accept-encoding") or b""):
        return content
    request.setHeader("content-encoding", "gzip")
    return _gzip(content)


@lru_cache(maxsize=128)
def _gzip(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _name(path: bytes) -> str:
    return path.decode(errors="replace").removeprefix("/") or "index.html"
