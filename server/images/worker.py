"""A script: a file on its standard input, and WebP or a refusal as JSON on its standard output.

It imports nothing of the server's, so that it starts quickly.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

MOST_MEMORY = 768 * 2**20
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_MEGAPIXELS = {"JPEG": 210, "MPO": 210, "WEBP": 25}
"""Limits by format. A baseline JPEG is scaled as it is decoded; a WebP is copied several times."""
_USUAL_MEGAPIXELS = 51
_QUALITIES = (82, 60, 35)
"""Tried in turn before the picture is scaled down further, so that a map keeps its detail."""
_OTHER_KINDS = {
    b"%PDF": "PDF",
    b"II*\0": "TIFF/RAW",
    b"MM\0*": "TIFF/RAW",
    b"BM": "BMP",
    b"8BPS": "Photoshop",
    b"PK\3\4": "ZIP/Office",
    b"\x1aE\xdf\xa3": "WebM",
    b"\xff\x0a": "JPEG XL",
}
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)
"""What decoders raise on a damaged file."""


class Refused(Exception):
    def __init__(self, code: str, **details: str | int) -> None:
        self.refusal = {"code": code, **details}


def convert(content: bytes, side: int, most_bytes: int) -> bytes:
    image: Image.Image = open_picture(content)
    kind = "" if image.info.get("progressive") else image.format or ""
    most = _MEGAPIXELS.get(kind, _USUAL_MEGAPIXELS)
    if image.width * image.height > most * 10**6:
        raise Refused("picture_too_large", most=most)
    scale = min(1, side / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    image.load()
    image = in_eight_bits(image)
    image.thumbnail((side, side))
    # Damaged EXIF data is no reason to refuse a photo.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    image = in_srgb(image)
    image.info.clear()
    return encoded(image, most_bytes)


def open_picture(content: bytes) -> Image.Image:
    if not content:
        raise Refused("picture_empty")
    formats: tuple[str, ...] = _FORMATS
    if content[4:8] == b"ftyp" and content[8:12] in _HEIF_BRANDS:
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False, decode_threads=1)
        formats = (*formats, "HEIF")
    try:
        return Image.open(BytesIO(content), formats=formats)
    except UnidentifiedImageError:
        raise _why_not_opened(content) from None


def _why_not_opened(content: bytes) -> Refused:
    brand = content[8:12]
    if content.startswith(_SIGNATURES) or brand in (b"WEBP", b"avif", *_HEIF_BRANDS):
        return Refused("picture_damaged")
    kind = next((kind for start, kind in _OTHER_KINDS.items() if content.startswith(start)), None)
    if content[4:8] == b"ftyp":
        kind = "RAW" if brand == b"crx " else "MP4/MOV"
    elif not kind and b"<svg" in content[:1000]:
        kind = "SVG"
    return Refused("picture_format", kind=kind) if kind else Refused("picture_unknown")


def in_eight_bits(image: Image.Image) -> Image.Image:
    """The image in an 8-bit mode that scales smoothly, which a palette does not."""
    if image.mode.startswith("I"):
        # A plain conversion would clip sixteen bits of grey to white.
        return image.point(lambda value: value / 256).convert("L")
    if image.mode in ("P", "1") or "transparency" in image.info:
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image


def in_srgb(image: Image.Image) -> Image.Image:
    """The image in sRGB. A phone's wider colours would look dull without their profile."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            own = ImageCms.getOpenProfile(BytesIO(profile))
            if image.mode != "LA":
                return ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image.convert(mode)


def encoded(image: Image.Image, most_bytes: int) -> bytes:
    while True:
        for quality in _QUALITIES:
            written = BytesIO()
            image.save(written, "WEBP", quality=quality, method=3)
            if written.tell() <= most_bytes:
                return written.getvalue()
        scale = 0.95 * (most_bytes / written.tell()) ** 0.5
        size = max(1, int(image.width * scale)), max(1, int(image.height * scale))
        image = image.resize(size, Image.Resampling.LANCZOS)


def limit_memory(most: int) -> None:
    # Where the system has no such limit, the ceiling on pixels is what remains.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main() -> None:
    limit_memory(MOST_MEMORY)
    Image.MAX_IMAGE_PIXELS = None
    try:
        sys.stdout.buffer.write(convert(sys.stdin.buffer.read(), *map(int, sys.argv[1:])))
    except Refused as refused:
        print(json.dumps(refused.refusal))
    except MemoryError:
        print(json.dumps({"code": "picture_failed"}))
    except DAMAGE:
        print(json.dumps({"code": "picture_damaged"}))


if __name__ == "__main__":
    main()
