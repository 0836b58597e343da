"""The patches of Twisted's and Autobahn's insides that save CPU or memory: each 3% or more.

Each falls back on the library's own way when it does not find what it expects, and
`tests/server/websocket/test_fast_path.py` then fails. Autobahn still parses every frame.
"""

from collections.abc import Callable, Mapping
from typing import Any

from autobahn.twisted import websocket
from autobahn.twisted.websocket import WebSocketServerProtocol
from autobahn.websocket import protocol
from twisted.internet import tcp
from twisted.python import log

_HANDSHAKE = (
    *("http_request_data", "http_status_line", "http_headers", "http_request_params"),
    *("http_request_host", "http_response_data", "websocket_protocols", "websocket_extensions"),
)
_DEBUG_FORMATS = {"hltype", "hlval", "pformat"}
_SMALL_FRAME = 512


def write_directly(outbox: Mapping[Any, bytes]) -> None:
    """Send bytes straight to each socket that has nothing queued. Twisted would poll it first."""
    for transport, data in outbox.items():
        try:
            is_plain = type(transport) is tcp.Server and not transport.TLS
            is_idle = is_plain and not (transport.dataBuffer or transport._tempDataLen)
            sent = transport.socket.send(data) if is_idle else 0
        except (OSError, AttributeError):
            # The socket is full, broken or gone, all of which Twisted handles.
            sent = 0
        if sent < len(data):
            transport.write(data[sent:])


def quiet_receiver() -> Callable[..., None]:
    """Autobahn's `dataReceived`, without the debug line that it formats at every read."""
    base: Any = WebSocketServerProtocol
    receiver: Callable[..., None] = getattr(base, "_dataReceived", base.dataReceived)
    return receiver


def skip_unread_logging() -> None:
    """For the whole process, stop preparing what no log shows: Autobahn colours the values of its
    debug lines at each connection, and Twisted names the socket in a context at each event."""
    for module in (protocol, websocket):
        for name in vars(module).keys() & _DEBUG_FORMATS:
            vars(module)[name] = _as_it_is
    vars(log)["callWithLogger"] = _call_unnamed


def _as_it_is(value: object, *_: object, **__: object) -> object:
    return value


def _call_unnamed(_: object, call: Callable[..., Any], *args: object, **options: object) -> Any:
    try:
        return call(*args, **options)
    except Exception:
        log.err()


def with_options_of(factory: Any, kind: Any) -> Any:
    """A subclass of `kind` with the factory's options, which Autobahn copies to each connection."""
    names = getattr(kind, "CONFIG_ATTRS", ())
    options = {name: getattr(factory, name) for name in names if not hasattr(kind, name)}
    options |= {name: staticmethod(each) for name, each in options.items() if callable(each)}
    return type(kind.__name__, (kind,), options | {"CONFIG_ATTRS": ()})


def forget_handshake(socket: Any) -> None:
    """Drop the text of the handshake, which Autobahn keeps for as long as the connection."""
    kept = vars(socket)
    for name in _HANDSHAKE:
        if name in kept:
            kept[name] = None


class _Masker:
    """Unmasks a small frame, in less time than Autobahn takes to build its native masker."""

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
    """Install `_Masker`, for the whole process since Autobahn has no option for it."""
    if callable(native := getattr(protocol, "create_xor_masker", None)):

        def masker(mask: bytes, length: int | None = None) -> Any:
            is_small = length is not None and length <= _SMALL_FRAME
            return _Masker(mask) if is_small else native(mask, length)

        vars(protocol)["create_xor_masker"] = masker
