"""Bringing a map, and fetching what a seat may see of one."""

from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

from twisted.web.client import FileBodyProducer

from .api import route
from .campaigns import Seat, api_of


async def add_map(
    gm: Seat, source: bytes | str | PathLike[str], title: str | None = None, folder: str = ""
) -> dict[str, Any]:
    """Add a picture or a Universal VTT file, given by its content or its path, to the binder."""
    if not isinstance(source, bytes):
        title = title or Path(source).stem
    with BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
        path = route("maps", title=title, folder=folder or None)
        return await api_of(gm).json("POST", path, FileBodyProducer(file))


async def read_map(
    seat: Seat, map: str, *, at: int | None = None, through: str | None = None
) -> dict[str, Any]:
    """Its grid, fog, walls, marks and tokens."""
    return await api_of(seat).json("GET", route("maps", map, at=at, **{"as": through}))


async def read_reach(seat: Seat, map: str, token: str) -> list[list[int]] | None:
    """The places where the game lets this seat move a token now, or None if its move is free."""
    answer = await api_of(seat).json("GET", route("maps", map, "reach", token))
    places: list[list[int]] | None = answer["places"]
    return places


async def fetch_map_picture(
    seat: Seat, map: str, *, at: int | None = None, through: str | None = None
) -> bytes:
    """The whole map as WebP, at most 2,048 pixels a side."""
    return await api_of(seat).get(route("maps", map, "picture", at=at, **{"as": through}))


async def fetch_map_tile(
    seat: Seat,
    map: str,
    level: int,
    column: int,
    row: int,
    *,
    at: int | None = None,
    through: str | None = None,
) -> bytes | None:
    """A tile as WebP, or None if there is nothing to see in it."""
    path = route("maps", map, "tiles", level, column, row, at=at, **{"as": through})
    return await api_of(seat).get(path) or None
