"""Photos as a phone leaves them."""

from io import BytesIO

from PIL import Image

RED, BLUE = (220, 30, 30), (30, 30, 220)
CAMERA = "Telltale Camera"


def saved(image, kind, **options):
    written = BytesIO()
    image.save(written, kind, **options)
    return written.getvalue()


def sideways_photo(kind="JPEG", size=(1200, 800)):
    """Held upright, so stored on its side: once turned, red is above blue."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[0x0112], exif[0x0110] = 6, CAMERA
    exif.get_ifd(0x8825)[2] = (48.0, 51.0, 24.0)
    return saved(image, kind, exif=exif.tobytes())


def is_near(pixel, colour):
    return all(abs(one - other) <= 12 for one, other in zip(pixel, colour, strict=True))
