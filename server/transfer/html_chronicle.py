"""The chronicle as one HTML file, which holds the page's own player and every frame.

What users wrote is in it as compressed data, never as markup, and the file may reach no network.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from typing import Any

from tablee.events.serialize import pack, to_plain
from tablee.games.engine.rulebook import in_language
from tablee.games.reports.replay.exports import Export
from tablee.games.reports.replay.frames import Frame
from tablee.games.reports.replay.outline import Evening

from .html_bundle import ENTRY, data_address, modules, style_sheets

_FRAMES_IN_A_BLOCK = 200

_HEAD = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title} · Tablée</title>
{styles}
<script type="importmap">{imports}</script>
<script type="module" src="{start}"></script>
"""
_END = """</head>
<body><noscript>Tablée a besoin de JavaScript. Tablée needs JavaScript.</noscript></body>
</html>
"""


class HtmlWriter:
    def __init__(self, export: Export) -> None:
        self._export = export
        self._evening = 0
        self._waiting: list[Frame] = []

    def start(self) -> bytes:
        export, imports = self._export, json.dumps({"imports": modules()})
        allowed = b64encode(sha256(imports.encode()).digest()).decode()
        head = _HEAD.format(
            language=export.language,
            policy=f"default-src 'none'; script-src data: 'sha256-{allowed}'; "
            "style-src data:; img-src data:; font-src data:; base-uri 'none'; form-action 'none'",
            title=escape(export.table.name),
            styles="\n".join(f'<link rel="stylesheet" href="{each}">' for each in style_sheets()),
            imports=imports,
            start=data_address("text/javascript", f'import "{ENTRY}";'.encode()),
        )
        about = {
            "name": export.table.name,
            "rules": [export.table.game, *export.table.addons],
            "seat": to_plain(export.viewer.seat),
            "evenings": to_plain(export.evenings),
            "bookmarks": to_plain(export.bookmarks),
            "texts": in_language(export.rulebook.texts, export.language),
        }
        return head.encode() + _block("about", about)

    def begin(self, evening: Evening) -> bytes:
        rest, self._evening = self._flush(), evening.number
        return rest

    def add(self, frames: Sequence[Frame]) -> bytes:
        self._waiting += frames
        return self._flush() if len(self._waiting) >= _FRAMES_IN_A_BLOCK else b""

    def finish(self) -> bytes:
        return self._flush() + _block("end", None) + _END.encode()

    def _flush(self) -> bytes:
        frames, self._waiting = self._waiting, []
        return _block(self._evening, [each.to_wire() for each in frames]) if frames else b""


def _block(name: str | int, value: Any) -> bytes:
    data = b64encode(gzip.compress(pack(value), 6, mtime=0)).decode()
    return f'<script type="text/plain" data-block="{name}">{data}</script>\n'.encode()
