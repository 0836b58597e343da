"""Bringing a map, and fetching as much of one as a seat may see. See docs/program/maps.md."""

from hashlib import sha256
from io import BytesIO
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from attrs import evolve
from twisted.web.server import Request

from tablee.events.record import GM
from tablee.games import Form, LogEntry, Refusal, Scene
from tablee.games.contract.language import LANGUAGES
from tablee.games.features.binder.index import INDEX
from tablee.games.features.maps import heading
from tablee.games.features.maps.board import OWN_GRID
from tablee.games.features.maps.model import Mark
from tablee.games.features.maps.projections import OPEN_MAPS, whole_map
from tablee.games.features.maps.shelf import ENTRY, NewMap
from tablee.games.features.maps.tokens import reach_of
from tablee.projections.state import State
from tablee.projections.table import TABLE, Seat
from tablee.projections.visibility import ONLOOKER, Viewer
from tablee.server.campaign.campaign import Campaign
from tablee.server.images.maps import map_pictures
from tablee.server.images.pyramid import LARGEST_MAP, TILE, levels_of
from tablee.server.readmodels.maps import Found, find_map, find_own_grid, find_preview
from tablee.server.readmodels.stored import StoredLog
from tablee.server.runtime.reactor import shielded

from .base import (
    UPLOADS,
    Api,
    Upload,
    as_encoded_json,
    as_json,
    language_in,
    number_in,
    query_of,
    route,
)
from .commands import at_table, perform, request_of
from .replay import compressed, viewer_of

UPLOADS[b"/api/maps"] = Upload(LARGEST_MAP, for_admin=False)

_latest_past = WeakKeyDictionary[Campaign, State]()
"""The past moment that was last asked for, since all the tiles of a screen ask for the same."""


@route("/api/maps", methods=["POST"])
async def add_map(api: Api, request: Request) -> bytes:
    # A proxy may give up while the picture is decoded. The map is then added all the same.
    return await shielded(_add(api, request))


@at_table
async def _add(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    if seat.role != "gm":
        raise Refusal("forbidden")
    id_, title, folder = ("".join(query_of(request, n)[:1]) for n in ("id", "title", "folder"))
    untitled = campaign.rulebook.texts["term.map"][LANGUAGES.index(language_in(request))]
    args = Form(ENTRY).read({"title": title.strip() or untitled, "folder": folder})
    asked = request_of(campaign, seat, id_, "add_map", {})
    if request.content is None or request.content.closed:
        raise Refusal("too_slow")
    # Take the body, which is closed with its connection.
    file, request.content = request.content, BytesIO()
    with file:
        async with map_pictures(campaign.services).taking(campaign.id) as take:
            if not (seq := await campaign.earlier_answer(asked)):
                args["file"] = NewMap(await take(file))
                seq = await perform(campaign, seat, asked.id, "add_map", args)
    await campaign.journal.refresh()
    log = campaign.reading.log(campaign.position)
    return as_json(request, await campaign.reading.report(lambda: _summary(log, seq)))


async def _summary(log: StoredLog, last: int) -> dict[str, Any]:
    """The answer, from the command's first event, so that a retry gets the same."""
    first = LogEntry.of((await log.read(last - 1, 1))[0]).step
    if not (added := whole_map(LogEntry.of((await log.read(first - 1, 1))[0]))):
        raise Refusal("bad_message", cause="id: it was used for another command")
    map_, walls = added.map, sum(each[4] == "wall" for each in added.map.walls.lines)
    per_pixel = 0 if map_.grid.kind == "none" else 100 / map_.grid.size
    return {
        "map": map_.id,
        "width": map_.width,
        "height": map_.height,
        "columns": round(map_.width * per_pixel),
        "rows": round(map_.height * per_pixel),
        "walls": walls,
        "doors": len(map_.walls.lines) - walls,
    }


async def _find(
    request: Request, campaign: Campaign, seat: Seat, id_: str
) -> tuple[Found, State, Viewer]:
    await campaign.journal.refresh()
    log, now = campaign.reading.log(campaign.position), campaign.state
    viewer, at = viewer_of(request, now[TABLE], seat), number_in(request, "at", now.seq)
    if not 1 <= at <= now.seq:
        raise Refusal("bad_message", cause=f"at: from 1 to {now.seq}")

    async def find() -> tuple[Found | None, State]:
        state = now if at == now.seq else _latest_past.get(campaign)
        if state is None or state.seq != at:
            state = _latest_past[campaign] = (await log.position_at(at)).state
        scene = Scene(campaign.rulebook, state, seat)
        if id_ == OWN_GRID:
            return find_own_grid(scene, viewer), state
        if viewer.through is ONLOOKER and (previewed := find_preview(scene, id_)):
            return previewed, state
        return await find_map(log, state, viewer, id_), state

    found, state = await campaign.reading.report(find)
    if found is None:
        raise Refusal("unknown_map")
    return found, state, viewer


@route("/api/maps/<id_>", methods=["GET"])
@at_table
async def read_map(request: Request, campaign: Campaign, seat: Seat, id_: str) -> bytes:
    found, state, viewer = await _find(request, campaign, seat, id_)
    map_, log = found.map, campaign.reading.log(campaign.position)

    async def answer() -> bytes:
        marks = map_.marks
        if marks and not viewer.sees((GM,)):
            marks = await _with_entries(log, viewer, marks, state[OPEN_MAPS][id_].marks)
        parts = {"lifted": map_.lifted, "walls": map_.walls.lines, "marks": marks}
        tiles = {"tile": TILE, "levels": levels_of((map_.width, map_.height))}
        content = msgspec.json.encode(heading(map_) | parts | tiles | {"tokens": found.tokens})
        return compressed(request, as_encoded_json(request, content))

    return await campaign.reading.report(answer)


async def _with_entries(
    log: StoredLog, viewer: Viewer, known: dict[str, Mark], whole: dict[str, Mark]
) -> dict[str, Mark]:
    """The marks that players know, with the entry of each pin whose entry the viewer can read."""
    named = {id_: entry for id_ in known if id_ in whole and (entry := whole[id_].entry)}
    entries = (await log.latest(INDEX)).entries if named else {}
    reader = viewer.through or viewer.own
    return known | {
        id_: evolve(known[id_], entry=entry)
        for id_, entry in named.items()
        if entry in entries and entries[entry].shown_to(reader)
    }


@route("/api/maps/<id_>/reach/<token>", methods=["GET"])
@at_table
async def read_reach(
    request: Request, campaign: Campaign, seat: Seat, id_: str, token: str
) -> bytes:
    await campaign.journal.refresh()
    scene = Scene(campaign.rulebook, campaign.state, seat)

    async def answer() -> bytes:
        return as_json(request, {"places": reach_of(scene, id_, token)})

    return await campaign.reading.report(answer)


@route("/api/maps/<id_>/tiles/<int:level>/<int:column>/<int:row>", methods=["GET"])
@at_table
async def fetch_tile(
    request: Request, campaign: Campaign, seat: Seat, id_: str, level: int, column: int, row: int
) -> bytes:
    found, *_ = await _find(request, campaign, seat, id_)
    pictures = map_pictures(campaign.services)
    webp = await pictures.tile(campaign.id, found.map, found.lifted, level, column, row)
    return _picture(request, webp)


@route("/api/maps/<id_>/picture", methods=["GET"])
@at_table
async def fetch_overview(request: Request, campaign: Campaign, seat: Seat, id_: str) -> bytes:
    found, *_ = await _find(request, campaign, seat, id_)
    pictures = map_pictures(campaign.services)
    return _picture(request, await pictures.overview(campaign.id, found.map, found.lifted))


def _picture(request: Request, webp: bytes | None) -> bytes:
    # Make browsers revalidate: the same URL is another picture after a lift, or for another seat.
    request.setHeader("cache-control", "private, no-cache")
    request.setHeader("vary", "authorization")
    if webp is None:
        request.setResponseCode(204)
        return b""
    request.setHeader("content-type", "image/webp")
    return b"" if request.setETag(b'"%b"' % sha256(webp).hexdigest()[:32].encode()) else webp
