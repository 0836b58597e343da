"""Every use of Twisted's and Autobahn's insides that is there for speed or memory alone.

Each falls back on the library's own way when it does not find what it expects, and
`tests/server/websocket/test_fast_path.py` then fails. Autobahn still parses every frame.
"""

import sys
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from autobahn.twisted.websocket import WebSocketServerProtocol
from autobahn.websocket import protocol
from twisted.internet import tcp
from twisted.python import log

_BUFFER = ("dataBuffer", "_tempDataLen", "socket")
_HANDSHAKE = (
    *("http_request_data", "http_status_line", "http_headers", "http_request_params"),
    *("http_request_host", "http_response_data", "websocket_protocols", "websocket_extensions"),
)
_SMALL_FRAME = 512
_MOST_HEADERS = 4096


class Headers(dict[int, bytes]):
    """By length, what Autobahn puts before a binary message of a server's."""

    def __missing__(self, length: int) -> bytes:
        frame: bytes = protocol.PreparedMessage(bytes(length), True, False, False).payloadHybi
        header = frame[: len(frame) - length]
        if len(self) < _MOST_HEADERS:
            self[length] = header
        return header


def can_write_directly(transport: Any) -> bool:
    try:
        has_headers = Headers()[1] == b"\x82\x01"
    except (AttributeError, TypeError):
        return False
    is_plain = type(transport) is tcp.Server and not transport.TLS
    return has_headers and is_plain and all(hasattr(transport, name) for name in _BUFFER)


def write_directly(outbox: Mapping[Any, bytes]) -> None:
    """Twisted would first wait for each transport to be writable, at thrice the cost of a send."""
    for transport, data in outbox.items():
        if transport.dataBuffer or transport._tempDataLen:
            transport.write(data)
            continue
        try:
            sent = transport.socket.send(data)
        except (OSError, AttributeError):
            # Full, broken or gone: Twisted knows what to do with each.
            sent = 0
        if sent < len(data):
            transport.write(data[sent:])


def quiet_receiver() -> Callable[..., None]:
    """`dataReceived`, without a line formatted for a log that is off."""
    base: Any = WebSocketServerProtocol
    receiver: Callable[..., None] = getattr(base, "_dataReceived", base.dataReceived)
    return receiver


def quiet_message_end() -> Callable[..., None]:
    """`onMessageEnd`, without three Deferreds made for listeners that we do not have."""
    own: Callable[..., None] = WebSocketServerProtocol.onMessageEnd

    def end(socket: Any) -> None:
        parts, socket.message_data = socket.message_data, []
        if not socket.failedByMe:
            socket.onMessage(b"".join(parts), socket.message_is_binary)

    uses = getattr(getattr(own, "__code__", None), "co_names", ())
    return end if {"message_data", "failedByMe", "message_is_binary"} <= set(uses) else own


def with_options_of(factory: Any, kind: Any) -> Any:
    """A subclass that has the options, which Autobahn would copy and format for each connection."""
    names = getattr(kind, "CONFIG_ATTRS", ())
    options = {name: getattr(factory, name) for name in names if not hasattr(kind, name)}
    options |= {name: staticmethod(each) for name, each in options.items() if callable(each)}
    return type(kind.__name__, (kind,), options | {"CONFIG_ATTRS": ()})


def forget_handshake(socket: Any) -> None:
    """Autobahn keeps all of its text, which is a fifth of what an idle connection weighs."""
    kept = vars(socket)
    for name in _HANDSHAKE:
        if name in kept:
            kept[name] = None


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


def poll_without_log_contexts() -> None:
    """For the whole process. Twisted would set one up around each read, for logs that use none."""
    reactor_module = sys.modules.get("twisted.internet.epollreactor")
    if getattr(reactor_module, "log", None) is log:

        def call(_: object, function: Callable[..., None], *args: object) -> None:
            try:
                function(*args)
            except Exception:
                log.err()

        vars(reactor_module)["log"] = SimpleNamespace(**vars(log) | {"callWithLogger": call})
