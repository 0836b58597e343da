"""Exporting, verifying, importing and forking campaigns."""

import json
from collections.abc import AsyncIterator
from functools import partial
from os import SEEK_END
from typing import Any, BinaryIO, cast

from twisted.web.server import Request

from tablee.clients.shared.progress import watched
from tablee.events.table import Forked
from tablee.games import Number, Refusal
from tablee.games.engine.referee import Change
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign
from tablee.server.http.errors import error_body
from tablee.server.images.maps import map_pictures
from tablee.server.runtime.threads import OnReactor
from tablee.server.transfer.copy import Copy, fork, import_archive, links_of
from tablee.server.transfer.export import archive_of, table_archive_of
from tablee.server.transfer.verifying import LARGEST_VERIFIED, verify_upload

from .base import (
    UPLOADS,
    Api,
    Upload,
    as_encoded_json,
    as_json,
    body_of,
    language_in,
    query_of,
    route,
)
from .reports import download

LARGEST_ARCHIVE = 16 * 2**30
_LINES = "application/x-ndjson"

UPLOADS[b"/api/import"] = Upload(LARGEST_ARCHIVE, for_admin=True)
UPLOADS[b"/api/verify"] = Upload(LARGEST_VERIFIED, for_admin=False)


@route("/api/export", methods=["GET"])
async def export(api: Api, request: Request) -> None:
    if named := query_of(request, "campaign"):
        api.require_admin(request)
        async with api.host.using(named[0]) as campaign:
            await _send_archive(request, campaign, None)
    else:
        async with api.seated(request) as (campaign, seat):
            await _send_archive(request, campaign, seat)


@route("/api/export/full", methods=["POST"])
async def export_full(api: Api, request: Request) -> None:
    async with api.seated(request) as (campaign, seat):
        await _announce(campaign, seat, full=True)
        await _send_archive(request, campaign, None)


@route("/api/export/table", methods=["POST"])
async def export_for_table(api: Api, request: Request) -> None:
    async with api.seated(request) as (campaign, seat):
        await _announce(campaign, seat, full=False)
        await _send(request, campaign, table_archive_of(campaign.reading.services, campaign.state))


@route("/api/verify", methods=["POST"])
async def verify(api: Api, request: Request) -> bytes:
    async with api.seated(request) as (campaign, _):
        file = cast(BinaryIO, request.content)
        return as_encoded_json(request, await verify_upload(api.host.services, campaign.id, file))


@route("/api/import", methods=["POST"])
async def import_(api: Api, request: Request) -> bytes:
    gm = await api.gm_or_host(request)
    services, file = api.host.services, cast(BinaryIO, request.content)
    size = file.seek(0, SEEK_END)
    file.seek(0)
    if request.getHeader("accept") != _LINES:
        copy = await api.admin.make(gm, partial(import_archive, services, file), size)
        return as_json(request, links_of(copy, api.origin(request)))
    request.setHeader("content-type", _LINES)
    percent = -1

    def write(line: bytes) -> None:
        if request.channel is not None:
            request.write(line)

    def report(read: int, size: int) -> None:
        nonlocal percent
        if percent < (percent := 100 * read // max(size, 1)):
            services.reactor.callFromThread(write, _line({"read": read, "size": size}))

    try:
        copy = await api.admin.make(
            gm, partial(import_archive, services, watched(file, report)), size
        )
    except Refusal as refusal:
        return _line(error_body(refusal, language_in(request)))
    return _line(links_of(copy, api.origin(request)))


@route("/api/campaigns/<id_>/fork", methods=["POST"])
async def fork_(api: Api, request: Request, id_: str) -> bytes:
    gm, given = await api.gm_or_host(request, id_), body_of(request)
    seq = Number("seq", 1, 2**53, optional=True).read(given)
    forking = partial(fork, api.host.services, id_, seq, given.get("name"))
    if gm is None:
        return as_json(request, links_of(await forking(), api.origin(request)))

    async def announced(new_id: str | None) -> Copy:
        async with api.host.using(id_) as campaign:

            def note() -> Change:
                return campaign.referee.note(campaign.state, None, Forked())

            return await forking(new_id, partial(OnReactor(campaign).change, note))

    listing = await api.host.services.store.listing(id_)
    size = (await api.admin.sizes.of(id_, listing.created)).bytes if listing else 0
    return as_json(
        request, links_of(await api.admin.make(gm, announced, size), api.origin(request))
    )


async def _announce(campaign: Campaign, seat: Seat, *, full: bool) -> None:
    await campaign.change(
        lambda: campaign.referee.take_archive(campaign.state, seat.id, full=full), seat.id
    )


async def _send_archive(request: Request, campaign: Campaign, seat: Seat | None) -> None:
    services, overview = (
        campaign.reading.services,
        OnReactor(map_pictures(campaign.services)).overview,
    )
    await _send(request, campaign, archive_of(services, campaign.state, seat, None, overview))


async def _send(request: Request, campaign: Campaign, chunks: AsyncIterator[bytes]) -> None:
    request.setHeader("tablee-events", str(campaign.state.seq))
    await download(request, campaign, f"{campaign.id}.tablee", "application/octet-stream", chunks)


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value).encode() + b"\n"
