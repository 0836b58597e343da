"""Decoding and checking a client's messages. A refusal names what is wrong with one."""

import re
from typing import Any

import msgpack
import msgspec
from attrs import frozen

from tablee.events.dice import Signed, Witness, hash_nonce
from tablee.events.requests import Plan
from tablee.events.serialize import MALFORMED
from tablee.games import Refusal
from tablee.games.contract.language import LANGUAGES
from tablee.games.engine.referee import Request

SHORTEST_NONCE = 16
_DEEPEST = 8
_TEXT = frozenset([str])
_NESTING = (dict, list)
_WIDEST = 256
_MOST_FACES = 100
_SIGNED_KEYS = {"command", "args", "stakes", "salt"}
_LONGEST_PLAN = 4096
_DEVICE = re.compile(r"[A-Za-z0-9_-]{1,64}")
# No NUL or lone surrogate, which a store cannot keep. JSON can carry both.
_ID = re.compile(r"[^\x00\ud800-\udfff]{1,64}")


@frozen
class Hello:
    token: str
    after: int | None
    device: str | None
    view: int | None = None
    """The tag of the last view that it got, on an earlier connection."""
    signs: bool = False
    """Whether it checks signatures, and so wants the roster."""
    pointers: bool = False
    changes: bool = False
    """Whether it takes what changed within a section, in place of the section."""
    idle_pulse: bool = False
    """Whether it needs few pulses while it waits for no answer."""


def read(payload: bytes) -> dict[str, Any]:
    try:
        message = msgpack.unpackb(
            payload,
            max_array_len=_WIDEST,
            max_map_len=_WIDEST,
            max_ext_len=0,
            ext_hook=_refuse_extension,
        )
    except (ValueError, TypeError) as error:
        raise _bad(f"msgpack: {str(error) or type(error).__name__}") from error
    if not isinstance(message, dict):
        raise _bad("a message is a map")
    _check_depth(message, _DEEPEST)
    return message


def language_of(wish: object) -> str:
    """The language for a tag or an Accept-Language header: French, unless English comes first."""
    tags = re.findall(r"(?:^|,)\s*([a-z]+)", wish.lower()) if isinstance(wish, str) else []
    return next((tag for tag in tags if tag in LANGUAGES), LANGUAGES[0])


def hello(message: dict[str, Any]) -> Hello:
    token, after, device = message.get("token"), message.get("after"), message.get("device")
    if not isinstance(token, str):
        raise Refusal("bad_token")
    if after is not None:
        after = whole_number(message, "after")
    if device is not None and not (isinstance(device, str) and _DEVICE.fullmatch(device)):
        raise _bad("device: 1 to 64 letters, digits, - or _")
    wants = (message.get(name) is True for name in ("signs", "pointers", "changes", "idle_pulse"))
    view = None if message.get("view") is None else whole_number(message, "view")
    return Hello(token, after, device, view, *wants)


def request(message: dict[str, Any], seat: str, device: str | None) -> Request:
    if "signed" in message:
        return _signed_request(message, seat, device)
    id_, (command, args) = _id(message), _asked(message)
    commitment, stakes = bytes_in(message, "commitment"), bytes_in(message, "stakes")
    share, faces = bytes_in(message, "nonce", SHORTEST_NONCE) or b"", _faces(message)
    literal = bool(share) and not message.get("respelling")
    return Request(seat, command, args, id_, device, share, commitment, stakes, faces, (), literal)


def _signed_request(message: dict[str, Any], seat: str, device: str | None) -> Request:
    """Its command, arguments and stakes are read from the bytes that were signed."""
    exact, plan = message.get("request"), message.get("plan")
    try:
        signed = msgspec.convert(message["signed"], Signed)
        planned = Plan.from_bytes(plan)
    except MALFORMED as error:
        raise _bad(f"signed or plan: {error}") from error
    if not (isinstance(exact, bytes) and (plan is None or isinstance(plan, bytes))):
        raise _bad("request and plan: bytes")
    asked = read(exact)
    if asked.keys() != _SIGNED_KEYS or len(plan or b"") > _LONGEST_PLAN:
        raise _bad("request: a map of command, args, stakes and salt; plan: 4 KiB at most")
    # These bytes go into the log as they are. A verifier that read them otherwise than this server
    # does would blame it.
    if not (isinstance(asked["args"], dict) and isinstance(asked["salt"], bytes)):
        raise _bad("request: args is a map, and salt is bytes")
    if plan and not _is_packed(planned, plan):
        raise _bad("plan: the bytes that `rehearse` gave")
    if (len(signed.key), len(signed.signature)) != (32, 64) or not 1 <= signed.seen <= 2**53:
        raise _bad("signed: a key of 32 bytes, a signature of 64, and a seq")
    nonce, commitment = bytes_in(message, "nonce", SHORTEST_NONCE), bytes_in(message, "commitment")
    if not (nonce and commitment):
        raise _bad("a signed request has a nonce and a commitment")
    witness, (command, args) = message.get("witness"), _asked(asked)
    if witness is not None and not isinstance(witness, str):
        raise _bad("witness: a seat's id")
    dice = None if witness else device, nonce, commitment, bytes_in(asked, "stakes")
    return Request(
        seat, command, args, _id(message), *dice, None, (), False, signed, exact, plan, witness
    )


def _id(message: dict[str, Any]) -> str:
    id_ = message.get("id")
    if not isinstance(id_, str) or not _ID.fullmatch(id_):
        raise _bad("id: a string of 1 to 64 characters")
    return id_


def _asked(message: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    command, args = message.get("command"), message.get("args")
    if not isinstance(command, str):
        raise _bad("command: a string")
    args = {} if args is None else args
    if not isinstance(args, dict) or not _TEXT.issuperset(map(type, args)):
        raise _bad("args: a map with string keys")
    return command, args


def _is_packed(plan: Plan, packed: bytes) -> bool:
    try:
        return plan.to_bytes() == packed
    except MALFORMED:
        return False


def share(message: dict[str, Any], nonce: bytes) -> Witness:
    """A share that a witness reveals, with her signature if she has a key."""
    key, signature = bytes_in(message, "key"), signature_in(message)
    return Witness("", hash_nonce(nonce), nonce, key, signature if key else None)


def signature_in(message: dict[str, Any]) -> bytes | None:
    value = message.get("signature")
    if value is not None and not (isinstance(value, bytes) and len(value) == 64):
        raise _bad("signature: 64 bytes")
    return value


def whole_number(message: dict[str, Any], name: str) -> int:
    value = message.get(name)
    if type(value) is not int or not 0 <= value <= 2**53:
        raise _bad(f"{name}: a whole number")
    return value


def _faces(message: dict[str, Any]) -> tuple[int, ...] | None:
    faces = message.get("faces")
    if faces is None:
        return None
    if not isinstance(faces, list) or len(faces) > _MOST_FACES:
        raise _bad(f"faces: a list of {_MOST_FACES} at most")
    if not all(type(face) is int and abs(face) <= 2**53 for face in faces):
        raise _bad("faces: integers")
    return tuple(faces)


def bytes_in(message: dict[str, Any], name: str, least: int = 32) -> bytes | None:
    value = message.get(name)
    if value is not None and not (isinstance(value, bytes) and least <= len(value) <= 32):
        raise _bad(f"{name}: {least} to 32 bytes" if least < 32 else f"{name}: 32 bytes")
    return value


def _bad(cause: str) -> Refusal:
    return Refusal("bad_message", cause=cause)


def _refuse_extension(code: int, data: bytes) -> Any:
    raise ValueError("extension types are not used")


def _check_depth(value: Any, allowed: int) -> None:
    for inner in value.values() if isinstance(value, dict) else value:
        if type(inner) in _NESTING:
            if allowed == 1:
                raise _bad(f"more than {_DEEPEST} levels of nesting")
            _check_depth(inner, allowed - 1)
