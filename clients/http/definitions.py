"""A table's definition, and the odds that are worked out on request."""

from fractions import Fraction
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

from twisted.web.client import FileBodyProducer

from .api import route
from .campaigns import Seat, api_of


async def import_definition(gm: Seat, source: bytes | str | PathLike[str]) -> str:
    """Play from now on by a file, given by its content or its path. Returns its hash."""
    content = source if isinstance(source, bytes) else Path(source).read_bytes()
    answer = await api_of(gm).json("POST", route("definition"), FileBodyProducer(BytesIO(content)))
    return str(answer["hash"])


async def export_definition(seat: Seat) -> bytes:
    """The table's definition, as a file."""
    return await api_of(seat).get(route("definition"))


async def ask_odds(seat: Seat, command: str, /, **args: Any) -> dict[str, Fraction]:
    """By outcome, then by flag, the chances of an offer that has `odds_on_request`."""
    answer = await api_of(seat).json("POST", route("odds"), {"command": command, "args": args})
    return {each["id"]: Fraction(each["exact"]) for each in answer["odds"]}
