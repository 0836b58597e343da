"""A decoded map, from which tiles are cut with their fog.

Level 0 is the picture, and a pixel of each next level is the mean of four. A pixel is made black if
any of those that it came from is under the fog, before anything is scaled further or encoded. So no
byte of a tile depends on a pixel that is not lifted.

Pillow is imported where it is used, since most servers never need it.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import zlib
from collections.abc import Iterator
from io import BytesIO
from tempfile import TemporaryFile
from threading import Lock
from typing import IO, TYPE_CHECKING, Any
from weakref import finalize

from tablee.games import Refusal
from tablee.games.features.maps.region import Box, Region
from tablee.games.features.maps.walls import Wall

from .converting import run_worker

if TYPE_CHECKING:
    from PIL.Image import Image

TILE = 512
LARGEST_MAP = 100 * 2**20
OVERVIEW_SIDE = 2048
_OVERVIEW_BYTES = 400_000
_SECONDS = 300
_QUALITY = 80
Size = tuple[int, int]


def levels_of(size: Size) -> int:
    return 1 + ((max(size) - 1) // TILE).bit_length()


def size_at(size: Size, level: int) -> Size:
    return -(-size[0] >> level), -(-size[1] >> level)


def tile_box(size: Size, level: int, column: int, row: int) -> Box | None:
    """A tile's place in its level's pixels, if there is such a tile."""
    if level >= levels_of(size):
        return None
    (width, height), left, top = size_at(size, level), column * TILE, row * TILE
    box = left, top, min(left + TILE, width), min(top + TILE, height)
    return box if left < width and top < height else None


def fog_over(size: Size, lifted: Region | None, level: int, box: Box) -> Region:
    """The fog on a box of that level, in the pixels of level 0. With no `lifted`, there is none."""
    left, top, right, bottom = (each << level for each in box)
    area = Region.box(left, top, min(right, size[0]), min(bottom, size[1]))
    return Region() if lifted is None else area - lifted


def _mask(image: Image, fog: Region, level: int, left: int = 0, top: int = 0) -> None:
    boxes = fog.boxes(*fog.bounds()) if fog else ()
    for x, y, x2, y2 in {
        (a >> level, b >> level, -(-c >> level), -(-d >> level)) for a, b, c, d in boxes
    }:
        image.paste((0, 0, 0), (x - left, y - top, x2 - left, y2 - top))


class Pyramid:
    """It lies in a temporary file with no name, which goes with this object. Its calls block."""

    def __init__(self, source: IO[bytes]) -> None:
        """Decode a picture or a Universal VTT file, in a process of its own."""
        self._file, self._lock = TemporaryFile(), Lock()  # noqa: SIM115
        finalize(self, self._file.close)
        source.seek(0)
        given: dict[str, Any] = {"stdin": source}
        if isinstance(source, BytesIO):
            given = {"input": source.read()}
        else:
            # Seeking may have moved in Python's buffer alone.
            os.lseek(source.fileno(), 0, os.SEEK_SET)
        command = [sys.executable, "-P", "-m", f"{__package__}.map_worker"]
        run_worker(command, _SECONDS, stdout=self._file, stderr=subprocess.PIPE, **given)
        self.bytes = end = self._file.seek(0, os.SEEK_END)
        length = int.from_bytes(self._read(end - 8, 8))
        found = json.loads(self._read(end - 8 - length, length))
        if "code" in found:
            raise Refusal(**found)
        self.size: Size = tuple(found["size"])
        self.name: str = found["name"]
        """The hash of the picture's own file."""
        self.square: int | None = found.get("square")
        self.corner: list[int] = found.get("corner", [0, 0])
        """The side and the top left corner of a square of its grid, in hundredths of a pixel."""
        self.walls: list[Wall] = list(map(tuple, found.get("walls", ())))
        self.inner: tuple[int, int] | None = found.get("inner")
        """Where the picture's own file lies in this one, and its length, if it came in another."""
        self._levels: list[list[int]] = found["levels"]

    def inner_parts(self, each: int) -> Iterator[bytes]:
        start, length = self.inner or (0, 0)
        for at in range(0, length, each):
            yield self._read(start + at, min(each, length - at))

    def tile(self, level: int, box: Box, fog: Region) -> bytes:
        image, written = self._block(level, box), BytesIO()
        _mask(image, fog, level, *box[:2])
        image.save(written, "WEBP", quality=_QUALITY, method=2)
        return written.getvalue()

    def level(self, level: int) -> Image:
        from PIL import Image

        whole = Image.new("RGB", size := size_at(self.size, level))
        for row in range(-(-size[1] // TILE)):
            for column in range(-(-size[0] // TILE)):
                box = tile_box(self.size, level, column, row)
                assert box is not None
                whole.paste(self._block(level, box), box)
        return whole

    def _block(self, level: int, box: Box) -> Image:
        from PIL import Image

        columns = -(-size_at(self.size, level)[0] // TILE)
        at = box[1] // TILE * columns + box[0] // TILE
        start, stop = self._levels[level][at : at + 2]
        pixels = zlib.decompress(self._read(start, stop - start))
        return Image.frombytes("RGB", (box[2] - box[0], box[3] - box[1]), pixels)

    def _read(self, start: int, length: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(length)


def overview(pyramid: Pyramid | None, size: Size, lifted: Region | None) -> bytes:
    """A whole map as WebP. With no pyramid, it is a blank sheet."""
    from PIL import Image

    from .worker import encoded

    level = max(0, (max(size) // OVERVIEW_SIDE).bit_length() - 1)
    image = pyramid.level(level) if pyramid else Image.new("RGB", size_at(size, level), "white")
    _mask(image, fog_over(size, lifted, level, (0, 0, *image.size)), level)
    image.thumbnail((OVERVIEW_SIDE, OVERVIEW_SIDE))
    return encoded(image, _OVERVIEW_BYTES)
