"""What becomes of a file that someone sends as a picture."""

import random
import struct
import zlib
from io import BytesIO

import pillow_heif
import pytest
from PIL import Image, ImageCms

from support.photos import BLUE, CAMERA, RED, is_near, saved, sideways_photo
from tablee.server.images.worker import Refused, convert

pillow_heif.register_heif_opener()


def converted(content, side=300, weight=60_000):
    return Image.open(BytesIO(convert(content, side, weight)))


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG", "WEBP", "AVIF"])
def test_a_photo_comes_out_upright_small_and_anonymous(kind):
    photo = sideways_photo(kind, (480, 320))
    assert CAMERA.encode() in photo
    webp = convert(photo, 300, 60_000)
    image = Image.open(BytesIO(webp))
    assert (image.format, image.size) == ("WEBP", (200, 300))
    assert is_near(image.getpixel((100, 50)), RED) and is_near(image.getpixel((100, 250)), BLUE)
    assert CAMERA.encode() not in webp and not image.info.keys() & {"exif", "xmp", "icc_profile"}


def test_colours_follow_the_profile_that_is_stripped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    for mode in ("RGB", "RGBA"):
        content = saved(Image.new(mode, (20, 20), RED), "PNG", icc_profile=swapped)
        assert is_near(converted(content).convert("RGB").getpixel((5, 5)), BLUE)


def test_unusual_modes_keep_their_look():
    grey = saved(Image.new("I;16", (20, 20), 0x8000), "PNG")
    assert is_near(converted(grey).getpixel((5, 5)), (128, 128, 128))
    for_print = saved(Image.new("RGB", (20, 20), RED).convert("CMYK"), "JPEG")
    assert is_near(converted(for_print).getpixel((5, 5)), RED)
    clear = saved(Image.new("P", (20, 20), 0), "GIF", transparency=0)
    assert converted(clear).getpixel((5, 5))[3] == 0
    assert converted(saved(Image.new("L", (3000, 1)), "JPEG")).size == (300, 1)


def test_a_busy_picture_shrinks_until_it_is_light_enough():
    noise = Image.frombytes("RGB", (300, 300), random.Random(0).randbytes(270_000))
    assert 5_000 < len(convert(saved(noise, "PNG"), 300, 10_000)) <= 10_000


def claiming(width, height):
    png = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (b"", {"code": "picture_empty"}),
        (b"bonjour", {"code": "picture_unknown"}),
        (b"%PDF-1.7", {"code": "picture_format", "kind": "PDF"}),
        (b'<?xml version="1.0"?><svg onload="x()"/>', {"code": "picture_format", "kind": "SVG"}),
        (b"\0\0\0\x14ftypqt  ", {"code": "picture_format", "kind": "MP4/MOV"}),
        (b"\xff\xd8\xff\xe0", {"code": "picture_damaged"}),
        (claiming(9000, 9000), {"code": "picture_too_large", "most": 51}),
    ],
    ids=lambda value: value["code"] if isinstance(value, dict) else "",
)
def test_anything_else_is_refused_with_the_cause(content, refusal):
    with pytest.raises(Refused) as refused:
        convert(content, 300, 60_000)
    assert refused.value.refusal == refusal
