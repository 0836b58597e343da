"""Deleting a campaign while the server runs."""

from twisted.web.server import Request

from tablee.server.runtime.reactor import shielded

from .base import Api, as_json, route


@route("/api/campaigns/<id_>", methods=["DELETE"])
async def delete_campaign(api: Api, request: Request, id_: str) -> bytes:
    api.require_admin(request)
    await shielded(api.host.delete(id_))
    return as_json(request, {"deleted": id_})
