"""Archives, out and in."""

from twisted.web.server import Request

from ..export import send_archive
from .base import Api, query_of, route


@route("/api/export", methods=["GET"])
async def export(api: Api, request: Request) -> None:
    if named := query_of(request, "campaign"):
        api.require_admin(request)
        async with api.host.using(named[0]) as campaign:
            await send_archive(request, campaign, None)
    else:
        async with api.seated(request) as (campaign, seat):
            await send_archive(request, campaign, seat)


@route("/api/export/full", methods=["POST"])
async def export_full(api: Api, request: Request) -> None:
    async with api.seated(request) as (campaign, seat):
        await campaign.change(lambda: campaign.referee.take_full_archive(campaign.state, seat.id))
        await send_archive(request, campaign, None)
