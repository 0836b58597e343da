"""The host's page, and GM links."""

from attrs import asdict
from twisted.web.server import Request

from tablee.server.admin.gm_links import with_link

from .base import Api, as_json, body_of, route


@route("/api/host", methods=["GET"])
async def overview(api: Api, request: Request) -> bytes:
    return as_json(request, await api.admin.overview(await api.gm_or_host(request)))


@route("/api/gms", methods=["GET"])
async def list_gms(api: Api, request: Request) -> bytes:
    api.require_admin(request)
    return as_json(request, {"gms": list(map(asdict, await api.admin.gms.all()))})


@route("/api/gms", methods=["POST"])
async def add_gm(api: Api, request: Request) -> bytes:
    api.require_admin(request)
    gm, key = await api.admin.gms.add(body_of(request))
    return as_json(request, with_link(gm, key, api.origin(request)))


@route("/api/gms/<gm>", methods=["POST"])
async def set_quota(api: Api, request: Request, gm: str) -> bytes:
    api.require_admin(request)
    return as_json(request, asdict(await api.admin.gms.set_quota(gm, body_of(request))))


@route("/api/gms/<gm>", methods=["DELETE"])
async def revoke(api: Api, request: Request, gm: str) -> bytes:
    api.require_admin(request)
    return as_json(request, asdict(await api.admin.gms.revoke(gm)))


@route("/api/gms/<gm>/link", methods=["POST"])
async def renew(api: Api, request: Request, gm: str) -> bytes:
    api.require_admin(request)
    return as_json(request, with_link(*await api.admin.gms.renew(gm), api.origin(request)))
