"""Creating, listing and deleting campaigns, and giving out their seats."""

from functools import partial
from typing import Any

from attrs import asdict
from twisted.web.server import Request

from tablee.clients.shared.links import without_debris
from tablee.games import Choice, Choices, Flag, Text
from tablee.games.contract.language import LANGUAGES
from tablee.games.contract.names import visible_name
from tablee.games.definitions.starters import BLANK
from tablee.projections.table import TABLE
from tablee.server.host.host import Credential
from tablee.server.host.joining import HasNamesake, join_once
from tablee.server.runtime.reactor import shielded

from .adventures import add_shipped, shipped
from .base import Api, as_json, body_of, language_in, route
from .definitions import definition_in

_GM_NAMES = {"fr": "Arbitre", "en": "GM"}
_LONGEST_NAME = 60


@route("/api/campaigns", methods=["POST"])
async def create(api: Api, request: Request) -> bytes:
    gm, given = await api.gm_or_host(request), body_of(request)
    gm_name = _name_in(given, "gm_name", optional=True) or _GM_NAMES[language_in(request)]
    adventure = shipped(api, given, language_in(request))
    language = Choice("language", LANGUAGES, default=language_in(request)).read(given)
    definition = await definition_in(api, given, language_in(request))
    create = partial(
        api.host.create,
        *_campaign_in(api, given),
        gm_name,
        language=language,
        definition=definition,
    )
    credential, invite = await api.admin.make(gm, create)
    link = f"{api.origin(request)}/#invite={invite}"
    answer = asdict(credential) | {"invite": invite, "invite_url": link}
    if adventure:
        answer |= await shielded(add_shipped(api, credential, adventure, language_in(request)))
    return as_json(request, answer)


@route("/api/campaigns", methods=["GET"])
async def campaigns(api: Api, request: Request) -> bytes:
    gm = await api.gm_or_host(request)
    answer: dict[str, Any] = {"campaigns": await api.admin.campaigns(gm)}
    if gm:
        answer["gm"] = asdict(gm)
    elif failing := await api.admin.failing():
        answer["failing"] = len(failing)
    return as_json(request, answer)


@route("/api/campaigns/<id_>", methods=["DELETE"])
async def delete_campaign(api: Api, request: Request, id_: str) -> bytes:
    gm = await api.gm_or_host(request, id_)
    backups = [each.name if gm else str(each) for each in await shielded(api.admin.delete(id_))]
    return as_json(request, {"deleted": id_, "backups": backups})


@route("/api/campaigns/<id_>/link", methods=["POST"])
async def recover_gm_seat(api: Api, request: Request, id_: str) -> bytes:
    await api.gm_or_host(request, id_)
    return _with_link(api, request, await api.host.reissue_link(id_))


@route("/api/demos", methods=["POST"])
async def create_with_bots(api: Api, request: Request) -> bytes:
    gm, given = await api.gm_or_host(request), body_of(request)
    create = partial(
        api.host.create_with_bots,
        *_campaign_in(api, given),
        _name_in(given, "person"),
        Choice("role", ("player", "gm", "spectator"), default="player").read(given),
        language_in(request),
        definition=await definition_in(api, given, language_in(request)),
    )
    return as_json(request, asdict(await api.admin.make(gm, create)))


@route("/api/invite", methods=["POST"])
async def preview(api: Api, request: Request) -> bytes:
    id_ = await api.host.invited_to(invite_in(body_of(request)))
    async with api.host.using(id_) as campaign:
        table = campaign.state[TABLE]
        seats = [asdict(seat) for seat in table.seated() if not seat.bot]
        about = {"campaign": id_, "name": table.name, "game": table.game}
        return as_json(request, about | {"seats": seats})


@route("/api/join", methods=["POST"])
async def join(api: Api, request: Request) -> bytes:
    given = body_of(request)
    invite, name = invite_in(given), _name_in(given, "name")
    role = Choice("role", ("player", "spectator"), default="player").read(given)
    if key := Text("key", optional=True).read(given):
        try:
            if_new = Flag("if_new").read(given)
            credential = await join_once(api.host, invite, name, role, key, if_new=if_new)
        except HasNamesake as found:
            return as_json(request, {"namesake": asdict(found.seat)})
    else:
        credential = await api.host.join(invite, name, role)
    return as_json(request, asdict(credential))


@route("/api/seats/<seat>/link", methods=["POST"])
async def reissue_link(api: Api, request: Request, seat: str) -> bytes:
    async with api.seated(request) as (campaign, gm):
        return _with_link(api, request, await api.host.reissue_link(campaign.id, gm.id, seat))


def _with_link(api: Api, request: Request, credential: Credential) -> bytes:
    link = f"{api.origin(request)}/#token={credential.token}"
    return as_json(request, asdict(credential) | {"url": link})


def invite_in(given: dict[str, Any]) -> str:
    return without_debris(Text("invite").read(given), "invite")


def _name_in(
    given: dict[str, Any], field: str, longest: int = _LONGEST_NAME, *, optional: bool = False
) -> str:
    name = Text(field, longest, optional=optional).read(given)
    return name and visible_name(name, field)


def _campaign_in(api: Api, given: dict[str, Any]) -> tuple[str, str, list[str]]:
    """Its name, game and add-ons. The `luck` flag is a promised short form of `addons`."""
    addons = list(Choices("addons", tuple(api.host.library.addons)).read(given))
    if Flag("luck").read(given) and "luck" not in addons:
        addons.append("luck")
    game = Text("game", default=BLANK if given.get("definition") else None).read(given)
    return _name_in(given, "name", 120), game, addons
