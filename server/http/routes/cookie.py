"""The cookie that keeps a browser's tokens when Safari erases what scripts have stored.

It opens nothing else: this route gives the tokens back to the page, and no other route reads it.
"""

import re
from contextlib import suppress
from typing import Any

from twisted.web.server import Request

from tablee.games import Refusal
from tablee.games.engine.referee import seated
from tablee.projections.table import TABLE
from tablee.server.limits.addresses import is_allowed_origin
from tablee.server.store import Holder

from .base import Api, as_json, body_of, route

MOST_SEATS = 60
"""Their cookie is 2 KB, which leaves the answer's headers within nginx's 4 KB."""
_NAME = "tablee_seats"
_SECONDS = 400 * 86_400
"""The most that Chrome allows. Each visit sets it again."""
_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)


@route("/api/cookie/<int:_port>/seats", methods=["POST"])
async def exchange_seats(api: Api, request: Request, _port: int) -> bytes:
    """Add the tokens `keep` to the cookie, and take `forget` out. Answers with the `seats` that
    the cookie alone had, and with the tokens that are `dead`.

    The cookie names no path, so browsers send it to this folder only, under any proxy's sub-path.
    They ignore ports, so the page puts its own in the path: two servers of one host stay apart.
    """
    origin, given = _own_origin(api, request), body_of(request)
    keep, forget = _tokens_in(given.get("keep")), _tokens_in(given.get("forget"))
    kept = _tokens_in((request.getCookie(_NAME.encode()) or b"").decode("latin-1").split("."))
    tokens: dict[Holder, str] = {}
    seats, dead = [], []
    for token in dict.fromkeys(each for each in (*keep, *kept) if each not in forget):
        try:
            holder = await api.host.seat_of(token)
        except Refusal as refusal:
            if refusal.code != "bad_token":
                raise
            dead.append(token)
            continue
        if tokens.setdefault(holder, token) == token and token not in keep:
            # A campaign that cannot be loaded today stays in the cookie.
            with suppress(Refusal):
                seats.append(await _described(api, holder) | {"token": token})
    if tokens or kept:
        value = ".".join(list(tokens.values())[:MOST_SEATS])
        flags = f"Max-Age={_SECONDS if tokens else 0}; HttpOnly; SameSite=Strict"
        secure = "; Secure" if origin.startswith("https:") else ""
        request.setHeader("set-cookie", f"{_NAME}={value}; {flags}{secure}")
    return as_json(request, {"seats": seats, "dead": dead})


def _own_origin(api: Api, request: Request) -> str:
    """Refuse any page but this server's. SameSite alone would let in its host's other ports."""
    origin, host = request.getHeader("origin") or "", request.getHeader("host") or ""
    services = api.host.services
    allowed = (*services.admission.access.origins, services.public_url or "")
    # A browser sends JSON to another origin only after a preflight, which this server never grants.
    is_json = request.getHeader("content-type") == "application/json"
    if not (origin and is_json and is_allowed_origin(origin, host, allowed)):
        raise Refusal("bad_origin")
    return origin


def _tokens_in(given: Any) -> list[str]:
    listed = given[:MOST_SEATS] if isinstance(given, list) else []
    return [each for each in listed if isinstance(each, str) and _TOKEN.fullmatch(each)]


async def _described(api: Api, holder: Holder) -> dict[str, str]:
    async with api.host.using(holder.campaign) as campaign:
        title, name = campaign.state[TABLE].name, seated(campaign.state, holder.name).name
    return {"campaign": holder.campaign, "seat": holder.name, "title": title, "name": name}
