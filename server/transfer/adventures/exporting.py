"""Writing the GMs' binder as a zip: the latest version of each entry, and its pictures."""

import re
from collections.abc import AsyncIterator
from posixpath import basename, dirname, normpath, splitext
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from attrs import evolve

from tablee.games import CHARACTERS, LogEntry, Scene, Token
from tablee.games.features.binder.events import EntryWritten
from tablee.games.features.binder.index import INDEX, content_of
from tablee.games.features.binder.markup import name_key, references
from tablee.games.features.binder.writing import MAP
from tablee.games.features.maps.changes import owner_of
from tablee.games.features.pictures import Image, image_in
from tablee.projections.table import Seat
from tablee.projections.visibility import Viewer, as_seen_by
from tablee.server.readmodels.maps import find_map
from tablee.server.readmodels.stored import StoredLog
from tablee.server.store import blobs

from . import front_matter, layouts
from .reading import PICTURES, linked_name
from .unzip import is_hidden

_TOP = "adventure"
"""The folder that wraps all. An import drops one such folder, which must not be the GM's own."""
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\0-\x1f]')
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_ENDINGS = {b"PNG": ".png", b"\xff\xd8": ".jpg", b"WEBP": ".webp", b"GIF": ".gif", b"avif": ".avif"}
_LONGEST_NAME = 200
"""In bytes. Most disks take 255."""


async def version_at(log: StoredLog, seq: int) -> EntryWritten:
    written = content_of(LogEntry.of((await log.read(seq - 1, 1))[0]))
    assert written is not None
    return written


async def picture_at(log: StoredLog, seat: Seat, seq: int) -> Image | None:
    found = await log.read(seq - 1, 1)
    return image_in(as_seen_by(seat, found[0])) if found else None


async def zip_of(log: StoredLog, scene: Scene) -> AsyncIterator[bytes]:
    """`scene` is a GM's, at the end of the log."""
    seat = scene.seat
    by_id = {id_: each for id_, each in (await log.value_of(INDEX)).shared() if not each.removed}
    entries = list(by_id.values())
    # A former title is history, and goes out only if a link still needs it.
    linked: set[str] = set()
    for entry in entries if any(each.aliases for each in entries) else ():
        text = (await version_at(log, entry.versions[-1])).text
        linked.update(linked_name(each.target) for each in references(text))
    writer = _Writer()

    def link(id_: str) -> str | None:
        return f"{by_id[id_].folder}/{by_id[id_].title}".lstrip("/") if id_ in by_id else None

    for id_, entry in by_id.items():
        layout = None
        if entry.kind == MAP and (found := await find_map(log, log.end.state, Viewer(seat), id_)):
            stem, picture = _path(entry.folder) + _file_name(entry.title), None
            name = found.map.picture
            if name and await blobs.is_sound(log.store, log.campaign, name):
                picture = writer.free(stem, await _ending_of(log, name))
                async for piece in writer.streamed(
                    picture, blobs.parts(log.store, log.campaign, name)
                ):
                    yield piece
            tokens = [_as_seen(scene, x) for x in found.tokens.values() if not owner_of(scene, x)]
            content = layouts.dumped(found.map, tokens, picture and basename(picture), link)
            writer.store(layout := writer.free(stem, layouts.ENDING), content, ZIP_DEFLATED)
        written = await version_at(log, entry.versions[-1])
        former = (name for name in entry.aliases if name_key(name) in linked)
        aliases = tuple(dict.fromkeys((*written.aliases, *former)))
        images = {name: await picture_at(log, seat, seq) for name, seq in written.pictures.items()}
        yield writer.add(evolve(written, folder=entry.folder, aliases=aliases), images, layout)
    yield writer.close()


async def _ending_of(log: StoredLog, name: str) -> str:
    start = (await anext(blobs.parts(log.store, log.campaign, name)))[:12]
    return next((ending for sign, ending in _ENDINGS.items() if sign in start), ".heic")


def _as_seen(scene: Scene, token: Token) -> Token:
    """A creature that the game keeps from view does not travel, so its token is marked hidden."""
    character = scene[CHARACTERS].get(token.character or "")
    is_unseen = character and scene.game.token_audience(scene, character.id) is not None
    return evolve(token, hidden=True) if is_unseen else token


def _file_name(name: str) -> str:
    """A name that Windows and macOS can unpack, and that an import will not take for hidden."""
    name = _FORBIDDEN.sub("_", name).encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip(". ")
    return f"_{name}" if not name or is_hidden(name) or _RESERVED.match(name) else name


def _path(path: str) -> str:
    return "".join(f"{_file_name(each)}/" for each in path.split("/") if each)


def _info(path: str) -> ZipInfo:
    info = ZipInfo(f"{_TOP}/{path}")
    info.external_attr = 0o100644 << 16
    return info


class _Writer:
    """Makes a zip piece by piece. It is also the file that `zipfile` writes to."""

    def __init__(self) -> None:
        self._pending = bytearray()
        self._numbers: dict[str, int] = {}
        """The names that are taken, each with the last number that was put after it."""
        self._pictures: dict[tuple[str, int], str] = {}
        file: Any = self
        self._zip = ZipFile(file, "w")

    def write(self, data: bytes) -> int:
        self._pending += data
        return len(data)

    def flush(self) -> None:
        pass

    def add(
        self, written: EntryWritten, images: dict[str, Image | None], layout: str | None
    ) -> bytes:
        folder = _path(written.folder)
        path = self.free(folder + _file_name(written.title.replace(".excalidraw", "_")), ".md")
        moved = {}
        for name, image in images.items():
            at = image and self._picture(name, folder, written.pictures[name], image)
            if at and basename(at) != basename(name):
                moved[name] = f"/{at}"
        properties = {
            "kind": written.kind,
            "title": written.title if path != f"{folder}{written.title}.md" else None,
            "folder": written.folder if dirname(path) != written.folder else None,
            "aliases": list(written.aliases),
            "map": layout and basename(layout),
            "pictures": moved,
            "play": list(written.play),
        }
        head = front_matter.dumped({name: value for name, value in properties.items() if value})
        self.store(path, f"---\n{head}---\n\n{written.text}\n".encode(), ZIP_DEFLATED)
        return self._taken()

    def close(self) -> bytes:
        self._zip.close()
        return self._taken()

    def _picture(self, name: str, folder: str, seq: int, image: Image) -> str:
        """Stores a picture where the text looks for it, and under the name that it gives, though
        the content is WebP. No two have one name, since a link may give the name alone."""
        if (name, seq) not in self._pictures:
            start = folder if name.startswith(".") else "" if "/" in name else "pictures/"
            place, _, last = normpath(f"/{start}{name}").rpartition("/")
            stem, ending = splitext(last) if last.lower().endswith(PICTURES) else (last, ".webp")
            self._pictures[name, seq] = _path(place) + self.free(_file_name(stem), ending)
            self.store(self._pictures[name, seq], image.webp, ZIP_STORED)
        return self._pictures[name, seq]

    def free(self, stem: str, ending: str) -> str:
        key, name = name_key(stem + ending), stem + ending
        while name_key(name) in self._numbers:
            self._numbers[key] += 1
            name = f"{stem} ({self._numbers[key]}){ending}"
        self._numbers[name_key(name)] = 1
        return name

    def store(self, path: str, content: bytes, method: int) -> None:
        self._zip.writestr(_info(path), content, method)

    async def streamed(self, path: str, parts: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        with self._zip.open(_info(path), "w") as file:
            async for data in parts:
                file.write(data)
                yield self._taken()

    def _taken(self) -> bytes:
        taken, self._pending = bytes(self._pending), bytearray()
        return taken
