"""Pictures in messages, which go over HTTP since the socket takes no large message."""

import json
from collections.abc import Sequence
from io import BytesIO

from twisted.web.client import FileBodyProducer

from .api import route
from .campaigns import Seat, api_of


async def send_picture(
    seat: Seat,
    picture: bytes,
    text: str = "",
    *,
    to: Sequence[str] = (),
    voice: str | None = None,
    reply: int | None = None,
) -> int:
    """Send a message with a picture file, and return the seq of its `said`."""
    args = {"text": text, "to": list(to), "voice": voice, "reply": reply}
    line = json.dumps({"command": "send_picture", "args": args}, ensure_ascii=False).encode()
    body = FileBodyProducer(BytesIO(line + b"\n" + picture))
    return int((await api_of(seat).json("POST", route("pictures"), body))["seq"])


async def fetch_picture(seat: Seat, seq: int) -> bytes:
    """The WebP of the picture that an event names."""
    return await api_of(seat).get(route("pictures", seq))
