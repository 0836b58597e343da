"""Hooks, which are the GM's, and a seat's push subscriptions and Discord id."""

import re
from base64 import urlsafe_b64decode
from hashlib import sha256
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from twisted.web.server import Request

from tablee.games import Choice, Refusal, Text
from tablee.games.contract.names import seen
from tablee.games.engine.referee import Change, seated
from tablee.games.features.hooks import HOOKS, HookAdded
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign
from tablee.server.limits.addresses import origin_of
from tablee.server.runtime.reactor import shielded
from tablee.server.sending import discord, subscriptions, web_push
from tablee.server.sending.channel import remove_hook
from tablee.server.sending.guard import Url
from tablee.server.sending.quiet_hours import QuietHours
from tablee.server.sending.subscriptions import Destination, Subscription
from tablee.server.sending.webhook import shown_secret
from tablee.server.websocket.inbound import language_of

from .base import Api, as_json, bearer_of, body_of, language_in, route

MOST_HOOKS = 5
MOST_DEVICES = 5
_LONGEST_ADDRESS = 2000
_TIME = re.compile(r"([01][0-9]|2[0-3]):[0-5][0-9]")
_DISCORD_ID = re.compile(r"(?:<@!?)?([0-9]{15,20})>?")


@route("/api/hooks", methods=["POST"])
async def add_hook(api: Api, request: Request) -> bytes:
    async with api.seated(request) as (campaign, seat):
        _require_gm(seat)
        given, entropy = body_of(request), campaign.services.entropy
        kind, url = Choice("kind", ("webhook", "discord")).read(given), _url_in(given, "url")
        if kind == "discord":
            discord.check_address(url, is_allowed=api.courier.guard.is_allowed(url))
        elif discord.is_discord(url):
            raise Refusal("is_discord")
        await api.courier.check(url)
        others = (each.destination for each in await _hooks_of(campaign))
        if kind == "discord" and url.whole in (each.address for each in others):
            raise Refusal("hook_exists")
        secret = entropy(32) if kind == "webhook" else b""
        destination = _destination(
            api, request, campaign, given, kind, seat, url.whole, secret=secret
        )
        hook = Subscription(campaign.id, f"h{entropy(8).hex()}", destination)
        await shielded(_add(campaign, hook))
        return as_json(
            request, {"hook": hook.id} | ({"secret": shown_secret(secret)} if secret else {})
        )


@route("/api/hooks", methods=["GET"])
async def list_hooks(api: Api, request: Request) -> bytes:
    async with api.seated(request) as (campaign, seat):
        _require_gm(seat)
        hooks = [
            {
                "hook": each.id,
                "kind": each.destination.kind,
                "host": Url.of(each.destination.address).host,
                "seat": each.destination.seat,
                "failing_since": each.failing_since,
                "cause": each.progress.cause or None,
            }
            for each in await _hooks_of(campaign)
        ]
        return as_json(request, {"hooks": hooks})


@route("/api/hooks/<hook>", methods=["DELETE"])
async def delete_hook(api: Api, request: Request, hook: str) -> bytes:
    async with api.seated(request) as (campaign, seat):
        _require_gm(seat)
        for each in await _hooks_of(campaign):
            if each.id == hook:
                await shielded(remove_hook(campaign, each, seat.id))
                return as_json(request, {"deleted": hook})
        raise Refusal("unknown_hook")


@route("/api/push", methods=["GET"])
async def push_key(api: Api, request: Request) -> bytes:
    await api.host.seat_of(bearer_of(request))
    return as_json(request, {"key": web_push.server_key(api.host.services.keys)})


@route("/api/push", methods=["POST"])
async def subscribe(api: Api, request: Request) -> bytes:
    """Takes a browser's `PushSubscription.toJSON()`. Giving it again changes its settings."""
    async with api.seated(request) as (campaign, seat):
        given, store = body_of(request), campaign.services.store
        url, (public_key, auth) = _url_in(given, "endpoint"), _keys_in(given)
        own = {"secret": auth, "public_key": public_key, "quiet": _quiet_hours_in(given)}
        destination = _destination(api, request, campaign, given, "push", seat, url.whole, **own)
        await api.courier.check(url)
        # Again, now that `since` is fixed: a link that was replaced before it would go unnoticed.
        await api.host.seat_of(bearer_of(request))
        id_ = "p" + sha256(f"{seat.id} {url.whole}".encode()).hexdigest()[:16]
        if any(
            each.id == id_ and each.progress.is_dead
            for each in await _of_seat(campaign, seat, "push")
        ):
            raise Refusal("push_gone")
        await subscriptions.put(store, campaign.id, id_, destination)
        # An earlier tunnel's page is still pushed to, so a phone would ring once for each address.
        in_use = destination.origin, campaign.services.public_url
        for each in await _of_seat(campaign, seat, "push"):
            origin = each.destination.origin
            if origin.endswith(".trycloudflare.com") and origin not in in_use:
                await subscriptions.remove(store, each)
        for oldest in (await _of_seat(campaign, seat, "push"))[:-MOST_DEVICES]:
            await subscriptions.remove(store, oldest)
        return as_json(request, {"push": id_})


@route("/api/push/<push>", methods=["DELETE"])
async def unsubscribe(api: Api, request: Request, push: str) -> bytes:
    async with api.seated(request) as (campaign, seat):
        for each in await _of_seat(campaign, seat, "push"):
            if each.id == push:
                await subscriptions.remove(campaign.services.store, each)
        return as_json(request, {"deleted": push})


@route("/api/mention", methods=["GET"])
async def mention(api: Api, request: Request) -> bytes:
    async with api.seated(request) as (campaign, seat):
        given = await _of_seat(campaign, seat, "mention")
        return as_json(request, {"discord": given[0].destination.address if given else ""})


@route("/api/mention", methods=["POST"])
async def set_mention(api: Api, request: Request) -> bytes:
    async with api.seated(request) as (campaign, seat):
        given, store = body_of(request), campaign.services.store
        if not (typed := seen(Text("discord", optional=True).read(given))):
            for each in await _of_seat(campaign, seat, "mention"):
                await subscriptions.remove(store, each)
            return as_json(request, {"discord": ""})
        if not (found := _DISCORD_ID.fullmatch(typed.strip())):
            raise Refusal("bad_discord_id")
        destination = _destination(api, request, campaign, given, "mention", seat, found[1])
        await subscriptions.put(store, campaign.id, f"mention {seat.id}", destination)
        return as_json(request, {"discord": found[1]})


async def _add(campaign: Campaign, hook: Subscription) -> None:
    """The row goes first, so that a hook that the table has been told of is never lost."""
    store, destination = campaign.services.store, hook.destination

    def announce() -> Change:
        _require_gm(seated(campaign.state, destination.seat))
        if len(campaign.state[HOOKS]) >= MOST_HOOKS:
            raise Refusal("too_many_hooks", most=MOST_HOOKS)
        event = HookAdded(hook.id, destination.kind)
        return campaign.referee.note(campaign.state, destination.seat, event)

    await subscriptions.put(store, campaign.id, hook.id, destination)
    try:
        await campaign.change(announce, destination.seat)
    except Refusal:
        await subscriptions.remove(store, hook)
        raise


def _require_gm(seat: Seat) -> None:
    if seat.role != "gm":
        raise Refusal("forbidden")


async def _hooks_of(campaign: Campaign) -> list[Subscription]:
    stored = await subscriptions.of(campaign.services.store, campaign.id)
    return [each for each in stored if each.id in campaign.state[HOOKS]]


async def _of_seat(campaign: Campaign, seat: Seat, kind: str) -> list[Subscription]:
    stored = await subscriptions.of(campaign.services.store, campaign.id)
    return [
        each for each in stored if (each.destination.kind, each.destination.seat) == (kind, seat.id)
    ]


def _destination(
    api: Api,
    request: Request,
    campaign: Campaign,
    given: dict[str, Any],
    kind: str,
    seat: Seat,
    address: str,
    **own: Any,
) -> Destination:
    language = language_of(given["lang"]) if given.get("lang") else language_in(request)
    origin = origin_of(request.getHeader("origin") or api.origin(request)) or "http://localhost"
    since, now = campaign.state.seq, campaign.services.now()
    return Destination(kind, seat.id, address, since, now, language, origin=origin, **own)


def _url_in(given: dict[str, Any], name: str) -> Url:
    # An address that is copied from a chat often comes in brackets or quotes.
    return Url.of(seen(Text(name, _LONGEST_ADDRESS).read(given)).strip("<>\"'«»“” "))


def _keys_in(given: dict[str, Any]) -> tuple[bytes, bytes]:
    try:
        point, auth = (urlsafe_b64decode(given["keys"][each] + "==") for each in ("p256dh", "auth"))
        web_push.browser_key(point)
        if (len(point), len(auth)) == (65, 16):
            return point, auth
    except (ValueError, TypeError, KeyError):
        pass
    raise Refusal("bad_message", cause="keys: the p256dh and auth of a PushSubscription")


def _quiet_hours_in(given: dict[str, Any]) -> QuietHours | None:
    match given.get("quiet"):
        case None:
            return None
        case {"from": str(start), "until": str(end), "zone": str(zone)} if _TIME.fullmatch(
            start
        ) and _TIME.fullmatch(end):
            try:
                ZoneInfo(zone)
            except (ZoneInfoNotFoundError, ValueError, OSError):
                raise Refusal("unknown_zone", zone=zone[:60]) from None
            return QuietHours(start, end, zone)
    raise Refusal(
        "bad_message", cause='quiet: {"from": "22:00", "until": "08:00", "zone": "Europe/Paris"}'
    )
