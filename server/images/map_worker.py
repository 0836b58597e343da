"""A script that decodes a map: a picture or a Universal VTT file on its standard input.

Its output is the picture at full size and at each half of that, in blocks of compressed RGB; then
the picture's own file, if it came inside another; then JSON, and that JSON's length in eight bytes.
The JSON is a refusal, or says where the rest lies.
"""

import json
import os
import sys
import zlib
from base64 import b64decode
from contextlib import suppress
from hashlib import sha256
from typing import IO, Any

from PIL import Image, ImageOps

from . import universal_vtt
from .worker import DAMAGE, Refused, in_eight_bits, in_srgb, limit_memory, open_picture

TILE = 512
MOST_MEMORY = 2 * 2**30
"""Pillow holds a WebP four times over as it decodes it, at four bytes a pixel."""
MOST_MEGAPIXELS = 100
LONGEST_SIDE = 32_000


def decode(content: bytes, out: IO[bytes]) -> dict[str, Any]:
    described = universal_vtt.parsed(content)
    if described:
        content = b64decode(described.pop("image").rpartition(",")[2] + "==")
    image = _loaded(content)
    found: dict[str, Any] = {"size": image.size, "name": sha256(content).hexdigest()}
    if described:
        found |= universal_vtt.layout(described, *image.size)
    found["levels"] = levels = list[list[int]]()
    written = 0
    while True:
        half = Image.new("RGB", (-(-image.width // 2), -(-image.height // 2)))
        levels.append([written])
        for top in range(0, image.height, TILE):
            strip = _opaque(image.crop((0, top, image.width, min(top + TILE, image.height))))
            # A box filter: each pixel comes from its own four alone, which masking relies on.
            half.paste(strip.reduce(2), (0, top // 2))
            for left in range(0, image.width, TILE):
                block = strip.crop((left, 0, min(left + TILE, image.width), strip.height))
                written += out.write(zlib.compress(block.tobytes(), 1))
                levels[-1].append(written)
        if max(image.size) <= TILE:
            break
        image = half
    if described:
        found["inner"] = written, out.write(content)
    return found


def _loaded(content: bytes) -> Image.Image:
    image = open_picture(content)
    if image.width * image.height > MOST_MEGAPIXELS * 10**6 or max(image.size) > LONGEST_SIDE:
        size = {"width": image.width, "height": image.height}
        raise Refused("map_too_large", **size, most=MOST_MEGAPIXELS, side=LONGEST_SIDE)
    image.load()
    # Damaged EXIF data is no reason to refuse a photo.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _opaque(strip: Image.Image) -> Image.Image:
    strip = in_srgb(in_eight_bits(strip))
    if strip.mode == "RGB":
        return strip
    paper = Image.new("RGB", strip.size, "white")
    paper.paste(strip, mask=strip)
    return paper


def main() -> None:
    limit_memory(MOST_MEMORY)
    with suppress(AttributeError, OSError):
        os.nice(5)
    Image.MAX_IMAGE_PIXELS = None
    out = sys.stdout.buffer
    try:
        found = decode(sys.stdin.buffer.read(), out)
    except Refused as refused:
        found = refused.refusal
    except MemoryError:
        found = {"code": "picture_failed"}
    except DAMAGE:
        found = {"code": "picture_damaged"}
    # A full disk fails here too, and so is not taken for a damaged picture.
    out.write(out.write(json.dumps(found).encode()).to_bytes(8))
    out.flush()


if __name__ == "__main__":
    main()
