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
"""A JPEG is scaled down as it is decoded, unless progressive. A WebP is copied several times."""
_USUAL_MEGAPIXELS = 51
_QUALITIES = (82, 60, 35)
"""A map is better rough than small."""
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


class Unfit(Exception):
    def __init__(self, code: str, **details: str | int) -> None:
        self.refusal = {"code": code, **details}


def develop(content: bytes, side: int, weight: int) -> bytes:
    image: Image.Image = _open(content)
    kind = "" if image.info.get("progressive") else image.format or ""
    most = _MEGAPIXELS.get(kind, _USUAL_MEGAPIXELS)
    if image.width * image.height > most * 10**6:
        raise Unfit("picture_too_large", most=most)
    scale = min(1, side / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    image.load()
    image = _in_eight_bits(image)
    image.thumbnail((side, side))
    # A photo whose notes are damaged is still a photo.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    image = _in_srgb(image)
    image.info.clear()
    return _encoded(image, weight)


def _open(content: bytes) -> Image.Image:
    if not content:
        raise Unfit("picture_empty")
    formats: tuple[str, ...] = _FORMATS
    if content[4:8] == b"ftyp" and content[8:12] in _HEIF_BRANDS:
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False, decode_threads=1)
        formats = (*formats, "HEIF")
    try:
        return Image.open(BytesIO(content), formats=formats)
    except UnidentifiedImageError:
        raise _why_not_opened(content) from None


def _why_not_opened(content: bytes) -> Unfit:
    brand = content[8:12]
    if content.startswith(_SIGNATURES) or brand in (b"WEBP", b"avif", *_HEIF_BRANDS):
        return Unfit("picture_damaged")
    kind = next((kind for start, kind in _OTHER_KINDS.items() if content.startswith(start)), None)
    if content[4:8] == b"ftyp":
        kind = "RAW" if brand == b"crx " else "MP4/MOV"
    elif not kind and b"<svg" in content[:1000]:
        kind = "SVG"
    return Unfit("picture_format", kind=kind) if kind else Unfit("picture_unknown")


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """In a mode that scales smoothly, which a palette does not."""
    if image.mode.startswith("I"):
        # A plain conversion would clip sixteen bits of grey to white.
        return image.point(lambda value: value / 256).convert("L")
    if image.mode in ("P", "1") or "transparency" in image.info:
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image


def _in_srgb(image: Image.Image) -> Image.Image:
    """Phones shoot in wider colours, which look dull once their profile is stripped."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            own = ImageCms.getOpenProfile(BytesIO(profile))
            if image.mode != "LA":
                return ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image.convert(mode)


def _encoded(image: Image.Image, weight: int) -> bytes:
    while True:
        for quality in _QUALITIES:
            written = BytesIO()
            image.save(written, "WEBP", quality=quality, method=3)
            if written.tell() <= weight:
                return written.getvalue()
        scale = 0.95 * (weight / written.tell()) ** 0.5
        size = max(1, int(image.width * scale)), max(1, int(image.height * scale))
        image = image.resize(size, Image.Resampling.LANCZOS)


def _limit_memory() -> None:
    # Where the system has no such limit, the ceiling on pixels is what remains.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main() -> None:
    _limit_memory()
    Image.MAX_IMAGE_PIXELS = None
    try:
        sys.stdout.buffer.write(develop(sys.stdin.buffer.read(), *map(int, sys.argv[1:])))
    except Unfit as unfit:
        print(json.dumps(unfit.refusal))
    except MemoryError:
        print(json.dumps({"code": "picture_failed"}))
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        print(json.dumps({"code": "picture_damaged"}))


if __name__ == "__main__":
    main()
