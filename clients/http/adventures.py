"""Importing an adventure into the binder, and exporting the binder as one."""

from io import BytesIO
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from twisted.web.client import FileBodyProducer

from tablee.clients.shared.folders import zip_folder

from .api import route
from .campaigns import Seat, api_of


async def import_adventure(gm: Seat, source: bytes | str | PathLike[str]) -> dict[str, Any]:
    """Add a zip or a Markdown file, given by its content or its path, or else a folder."""

    async def send(file: IO[bytes], name: str | None = None) -> dict[str, Any]:
        with file:
            path = route("adventures", name=name)
            return await api_of(gm).json("POST", path, FileBodyProducer(file))

    if isinstance(source, bytes):
        return await send(BytesIO(source))
    if not (path := Path(source)).is_dir():
        return await send(path.open("rb"), path.name)
    with TemporaryFile() as file:
        zip_folder(path, file)
        return await send(file)


async def export_adventure(gm: Seat) -> bytes:
    """The binder, as a zip."""
    return await api_of(gm).get(route("adventures"))
