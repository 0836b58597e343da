"""The chronicle as one HTML file, which holds the page's own player and every frame.

What users wrote is in it as compressed data, never as markup, and the file may reach no network.
"""

import gzip
from base64 import b64encode
from collections.abc import AsyncIterator
from html import escape
from typing import Any

from msgspec import Raw
from msgspec.msgpack import encode

from tablee.clients.page import BOOT_HASH, built, data_url, html_of, module_of
from tablee.events.serialize import pack, to_plain, to_sparse
from tablee.games.engine.rulebook import in_language
from tablee.games.reports.replay.exports import Export
from tablee.games.reports.replay.frames import Frame
from tablee.games.reports.replay.outline import Evening
from tablee.games.reports.replay.past import Past

from .html_pictures import Overview, Pictures

_BLOCK_BYTES = 512 * 1024
_POLICY = (
    '<meta http-equiv="content-security-policy" content="'
    f"default-src 'none'; script-src data: {BOOT_HASH}; style-src data: blob:; "
    "img-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'\" />"
)


async def html_chronicle(past: Past, export: Export, overview: Overview) -> AsyncIterator[bytes]:
    pictures = Pictures(past, overview)
    writer = _HtmlWriter(export, pictures)
    async for piece in past.exported(export, writer):
        yield piece
    async for name, webp in pictures.files():
        yield _block(f"picture {name}", webp)
    yield writer.end()


class _HtmlWriter:
    def __init__(self, export: Export, pictures: Pictures) -> None:
        self._export, self._pictures = export, pictures
        self._evening, self._end = 0, ""
        self._waiting: list[Raw] = []
        self._size = 0

    def start(self) -> bytes:
        export = self._export
        games = {
            rules.name: data_url("text/javascript", module)
            for rules in (export.rulebook.game, *export.rulebook.addons)
            if (module := module_of(rules))
        }
        ed25519 = data_url("text/javascript", built("ed25519.js"))
        html = html_of(
            {"language": export.language, "games": games, "ed25519": ed25519},
            language=export.language,
            policy=_POLICY,
            title=f"{escape(export.table.name)} · Tablée",
            style=data_url("text/css", built("style.css") + built("chronicle.css")),
            main=data_url("text/javascript", built("chronicle.js")),
        )
        head, self._end = html.split("</head>")
        about = {
            "name": export.table.name,
            "rules": [export.table.game, *export.table.addons],
            "seat": to_plain(export.viewer.seat),
            "evenings": to_plain(export.evenings),
            "bookmarks": to_plain(export.bookmarks),
            "roster": list(map(to_sparse, export.roster)),
            "head": export.head,
            "texts": in_language(export.rulebook.texts, export.language),
        }
        return head.encode() + _block("about", about)

    def begin(self, evening: Evening) -> bytes:
        rest, self._evening = self._flush(), evening.number
        self._pictures.begin_evening()
        return rest

    def add(self, frame: Frame) -> bytes:
        plan = self._pictures.take(frame)
        self._waiting.append(Raw(pack(frame.to_wire() | ({"plan": plan} if plan else {}))))
        self._size += len(self._waiting[-1])
        return self._flush() if self._size >= _BLOCK_BYTES else b""

    def finish(self) -> bytes:
        return self._flush()

    def end(self) -> bytes:
        return _block("end", None) + f"</head>{self._end}".encode()

    def _flush(self) -> bytes:
        frames, self._waiting, self._size = self._waiting, [], 0
        return _block(self._evening, frames) if frames else b""


def _block(name: str | int, value: Any) -> bytes:
    data = b64encode(gzip.compress(encode(value), 6, mtime=0)).decode()
    return f'<script type="text/plain" data-block="{name}">{data}</script>\n'.encode()
