"""Every use of Twisted's and Autobahn's insides that is there for speed alone.

Each falls back on the library's own way when it does not find what it expects, and
`tests/server/test_shortcuts.py` then fails. Autobahn still parses and builds every frame.
"""

from collections.abc import Callable
from typing import Any

from autobahn.twisted.websocket import WebSocketServerProtocol
from autobahn.websocket import protocol
from twisted.internet import tcp

_BUFFER = ("dataBuffer", "_tempDataLen", "socket")
_SMALL_FRAME = 512


def can_write_directly(transport: Any) -> bool:
    is_plain = type(transport) is tcp.Server and not transport.TLS
    return is_plain and all(hasattr(transport, name) for name in _BUFFER)


def write_directly(transport: Any, data: bytes) -> None:
    """Twisted would first wait for the socket to be writable, at thrice the cost of the send."""
    if not (transport.dataBuffer or transport._tempDataLen):
        try:
            sent = transport.socket.send(data)
        except OSError:
            # Twisted meets the same error, and knows what to do with it.
            sent = 0
        if sent == len(data):
            return
        data = data[sent:]
    transport.write(data)


def frame_of(prepared: Any) -> bytes | None:
    """The bytes that `sendPreparedMessage` would write, after formatting a line for no log."""
    frame = getattr(prepared, "payloadHybi", None)
    return frame if isinstance(frame, bytes) else None


def quiet_receiver() -> Callable[..., None]:
    """`dataReceived`, without that same line."""
    base: Any = WebSocketServerProtocol
    receiver: Callable[..., None] = getattr(base, "_dataReceived", base.dataReceived)
    return receiver


def with_options_of(factory: Any, kind: Any) -> Any:
    """A subclass that has the options, which Autobahn would copy and format for each connection."""
    names = getattr(kind, "CONFIG_ATTRS", ())
    options = {name: getattr(factory, name) for name in names if not hasattr(kind, name)}
    options |= {name: staticmethod(each) for name, each in options.items() if callable(each)}
    return type(kind.__name__, (kind,), options | {"CONFIG_ATTRS": ()})


class _Masker:
    """Autobahn's native one takes longer to make than this takes for a whole command."""

    __slots__ = ("_done", "_mask")

    def __init__(self, mask: bytes) -> None:
        self._mask, self._done = mask, 0

    def pointer(self) -> int:
        return self._done

    def process(self, data: bytes) -> bytes:
        size, start = len(data), self._done % 4
        self._done += size
        mask = (self._mask * (size // 4 + 2))[start : start + size]
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(size)


def mask_small_frames_in_python() -> None:
    """For the whole process, since Autobahn has no option for it."""
    if callable(native := getattr(protocol, "create_xor_masker", None)):

        def masker(mask: bytes, length: int | None = None) -> Any:
            is_small = length is not None and length <= _SMALL_FRAME
            return _Masker(mask) if is_small else native(mask, length)

        vars(protocol)["create_xor_masker"] = masker
