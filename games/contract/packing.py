"""msgpack for views: values are packed once, and their bytes put together in each message."""

from typing import Any

from msgpack import Packer
from msgspec import Raw
from msgspec.msgpack import Encoder

from tablee.events.serialize import to_plain


def pack_value(value: Any) -> bytes:
    """As `pack(to_plain(value))`, but lists and maps are not copied first."""
    # msgspec would be quicker, but it sorts an attrs value's fields, and pages show them in order.
    packed: bytes = Packer(default=to_plain, buf_size=512).pack(value)  # type: ignore[call-arg]
    return packed


pack_plain = Encoder(enc_hook=lambda value: Raw(pack_value(value))).encode
"""For plain data, in which a `Raw` stands for what is packed already."""
