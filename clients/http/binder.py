"""The binder, from a server. Showing, moving, removing and playing are commands of `Client.do`."""

from typing import Any

from .api import route
from .campaigns import Seat, api_of


async def list_entries(seat: Seat) -> list[dict[str, Any]]:
    """The entries that this seat may see, without their texts."""
    entries: list[dict[str, Any]] = (await api_of(seat).json("GET", route("binder")))["entries"]
    return entries


async def read_entry(seat: Seat, entry: str, *, revision: int | None = None) -> dict[str, Any]:
    """An entry as this seat may see it: the latest version, or one from its history."""
    return await api_of(seat).json("GET", route("binder", entry, revision=revision))


async def entry_history(seat: Seat, entry: str) -> list[dict[str, Any]]:
    """Every version of an entry, the latest first."""
    versions: list[dict[str, Any]] = []
    while True:
        before = versions[-1]["revision"] if versions else None
        page = await api_of(seat).json("GET", route("binder", entry, "history", before=before))
        versions += page["versions"]
        if not page["more"]:
            return versions


async def write_entry(seat: Seat, **args: Any) -> str:
    """Give the command of that name, with a text that may be too long for a socket.

    Returns the entry's id.
    """
    return str((await api_of(seat).json("POST", route("binder"), args))["entry"])
