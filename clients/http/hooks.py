"""Having a campaign sent elsewhere: a GM's hooks, and a seat's pushes and Discord mentions."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from .api import route
from .campaigns import Seat, api_of


@frozen
class Hook:
    id: str
    secret: str | None = field(repr=False)
    """What a webhook's receiver checks signatures with. The server never shows it again."""


async def add_hook(gm: Seat, kind: str, url: str, *, language: str = "en") -> Hook:
    """Send the table's public events, from now on, to a `webhook` or to `discord`."""
    body = {"kind": kind, "url": url, "lang": language}
    made = await api_of(gm).json("POST", route("hooks"), body)
    return Hook(made["hook"], made.get("secret"))


async def list_hooks(gm: Seat) -> list[dict[str, Any]]:
    return list((await api_of(gm).json("GET", route("hooks")))["hooks"])


async def remove_hook(gm: Seat, hook: str) -> None:
    await api_of(gm).json("DELETE", route("hooks", hook))


async def set_discord_id(seat: Seat, discord: str) -> None:
    """Be mentioned in the table's Discord mirror when awaited. An empty id ends that."""
    await api_of(seat).json("POST", route("mention"), {"discord": discord})


async def subscribe_to_push(
    seat: Seat,
    subscription: Mapping[str, Any],
    *,
    language: str = "en",
    quiet: Mapping[str, str] | None = None,
) -> str:
    """Have a Web Push `{endpoint, keys}` told what concerns this seat. Returns its id."""
    body = {**subscription, "lang": language, "quiet": quiet and dict(quiet)}
    return str((await api_of(seat).json("POST", route("push"), body))["push"])


async def unsubscribe_from_push(seat: Seat, push: str) -> None:
    await api_of(seat).json("DELETE", route("push", push))
