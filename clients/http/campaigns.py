"""Creating a campaign and taking a seat, over HTTP."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs, urlsplit

from attrs import Factory, field, frozen

from tablee.clients.shared.links import without_debris

from .api import Api, route


@frozen
class Seat:
    """The credentials of a seat. Keep them to reconnect: joining again makes another seat."""

    server: str
    token: str = field(repr=False)
    id: str = ""
    campaign: str = ""


@frozen
class Invitation:
    gm: Seat
    url: str = field(repr=False)
    seats: Mapping[str, Seat] = Factory(dict)
    """By id, everyone's new seat at a campaign that was imported or forked."""


async def create_campaign(
    server: str,
    admin_key: str,
    name: str,
    game: str,
    *,
    luck: bool = False,
    adventure: str | None = None,
    language: str = "en",
    definition: Mapping[str, Any] | str | None = None,
) -> Invitation:
    body = {"name": name, "game": game, "luck": luck, "adventure": adventure, "language": language}
    made = await Api(server, admin_key).json(
        "POST", route("campaigns"), body | {"definition": definition}
    )
    return Invitation(seat_in(made, server), made["invite_url"])


async def join(invite_url: str, name: str, *, spectator: bool = False) -> Seat:
    server, invite = invite_in(invite_url)
    body = {"invite": invite, "name": name, "role": "spectator" if spectator else "player"}
    return seat_in(await Api(server).json("POST", route("join"), body), server)


async def reissue_link(gm: Seat, seat: str) -> Seat:
    """A new token for a seat. The old one stops working at once."""
    answer = await api_of(gm).json("POST", route("seats", seat, "link"), {})
    return Seat(gm.server, answer["token"], seat, gm.campaign)


def api_of(seat: Seat) -> Api:
    return Api(seat.server, seat.token, seat.campaign)


def invite_in(link: str) -> tuple[str, str]:
    """An invite link's server and secret."""
    server, invite = split_link(link, "invite")
    if not invite:
        raise ValueError("an invite link ends in #invite=…; in a shell, put it in quotes")
    return server, invite


def split_link(link: str, name: str) -> tuple[str, str]:
    """A link's server, and the value of `name` after its `#`, or "" if it has none."""
    start = re.search("https?://", link, re.IGNORECASE)
    parts = urlsplit(link[start.start() if start else 0 :].strip())
    server = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    return server, without_debris(parse_qs(parts.fragment).get(name, [""])[0], name)


def seat_in(answer: Mapping[str, str], server: str) -> Seat:
    return Seat(server.rstrip("/"), answer["token"], answer["seat"], answer["campaign"])
