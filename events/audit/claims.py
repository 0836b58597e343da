"""What ties an event's dice to what was asked for, as far as can be told without the rules.

A host that could choose the size of a die, or the formula, could choose among results.
"""

import re
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from tablee.events.dice import FATE, Sides
from tablee.events.record import GM
from tablee.events.table import Rolled, Said

DieSizes = Mapping[str, Sides | None]
"""What games declare: by the type of an event, or by its prefix, the size of its dice."""

_DIE = re.compile(r"d[^0-9a-z%]*([0-9]+|%|f)")
_DIE_IN_WORDS = re.compile(r"(?:des?(?:a|de)?|w)(?=[0-9%])", re.IGNORECASE)
_NAMED_SIDES: dict[str, Sides] = {"%": 100, "f": FATE}


def has_right_dice(body: dict[str, Any], sizes: DieSizes) -> bool:
    name, used = body["type"], set(body["sides"])
    if name == Rolled.TYPE:
        written = _DIE.findall(normalize("NFKD", body["data"]["expr"]).lower())
        return used <= {_NAMED_SIDES.get(each) or int(each) for each in written}
    sides = sizes.get(name, sizes.get(name.partition(".")[0]))
    return sides is None or used == {sides}


def answers(command: str, args: dict[str, Any], cause: Any, body: dict[str, Any]) -> bool:
    """Whether a roll is the one asked for. `cause` is its command's, where that is visible."""
    data = body["data"]
    if body["type"] != Rolled.TYPE:
        if command in ("roll", "say"):
            return False
        return cause is None or (
            cause["command"] == command
            and all(cause["args"].get(name, value) == value for name, value in args.items())
        )
    typed = respelled(data["expr"] + data.get("label", ""))
    if command == "say":
        return f"[[{typed}]]" in respelled(args["text"])
    mode = args.get("mode") or "public"
    return command == "roll" and (typed, data["mode"]) == (respelled(args["expr"]), mode)


def is_caused_by(request: dict[str, Any], first: dict[str, Any]) -> bool:
    """Whether a command's first event is that of a signed request."""
    command, args, cause = request["command"], request["args"], first.get("cause", request)
    if (cause["command"], cause["args"]) != (command, args):
        return False
    if command == "say" and first["type"] == Said.TYPE:
        said = first["data"]
        return (said["text"], said.get("reply")) == (args["text"], args.get("reply") or None)
    return "cause" in first or (command == "roll" and first["type"] == Rolled.TYPE)


def audience_asked(request: dict[str, Any], seat: str) -> list[str] | None:
    """Who is to see the free rolls of a request."""
    args = request["args"]
    if request["command"] == "say":
        return list(dict.fromkeys((seat, *args["to"]))) if args.get("to") else None
    return {"public": None, "gm": [seat, GM], "blind": [GM], "self": [seat]}[args["mode"]]


def respelled(text: str) -> str:
    """A squeezed text, with `2 dés 6` and `2W6` as the server logs them."""
    return _DIE_IN_WORDS.sub("d", squeezed(text))


def squeezed(text: str) -> str:
    """What is left of a formula however it was spaced, accented or split from its label."""
    return re.sub(r"[^!-~]|#", "", normalize("NFKD", text))
