"""Pictures and Universal VTT files to bring as maps."""

import json
from base64 import b64encode
from io import BytesIO
from random import Random

from PIL import Image

from support.photos import saved


def painted(size, seed=0):
    """Soft patches of bright colour, none of them near black."""
    small = -(-size[0] // 16), -(-size[1] // 16)
    patches = Image.frombytes("RGB", small, Random(seed).randbytes(small[0] * small[1] * 3))
    return patches.point(lambda value: 96 + value * 5 // 8).resize(size, Image.Resampling.BILINEAR)


def png(image):
    return saved(image, "PNG", compress_level=1)


def opened(webp):
    return Image.open(BytesIO(webp)).convert("RGB")


def xy(*points):
    return [{"x": x, "y": y} for x, y in points]


def box(left, top, right, bottom):
    return xy((left, top), (right, top), (right, bottom), (left, bottom))


def universal_vtt(picture, squares, walls=(), doors=(), **more):
    """`picture` is a file's bytes. Each wall is a line of points, in squares, as is each door."""
    described = {
        "format": 0.3,
        "resolution": {"map_origin": xy((0, 0))[0], "map_size": xy(squares)[0]},
        "line_of_sight": [xy(*each) for each in walls],
        "portals": [{"bounds": xy(*each), "closed": True} for each in doors],
        "image": b64encode(picture).decode(),
    }
    return json.dumps(described | more).encode()
