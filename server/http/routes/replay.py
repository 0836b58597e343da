"""The routes of replay: evenings, frames, a recap and the chronicle as a file."""

import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from twisted.web.server import Request

from tablee.games import Refusal
from tablee.games.contract.language import LANGUAGES
from tablee.games.reports.replay.exports import Export
from tablee.games.reports.replay.outline import OUTLINE
from tablee.games.reports.replay.past import Past
from tablee.games.reports.replay.recap import recap
from tablee.projections.table import TABLE, Seat, Table
from tablee.projections.visibility import ONLOOKER, Viewer
from tablee.server.runtime.streaming import send_file
from tablee.server.transfer.formats import FORMATS

from .base import Api, as_encoded_json, as_json, as_msgpack, language_in, number_in, query_of, route

MOST_EVENTS = 500


@route("/api/evenings", methods=["GET"])
async def evenings(api: Api, request: Request) -> bytes:
    async with _past_of(api, request) as past:
        outline = await past.log.value_of(OUTLINE)
        found = {"evenings": outline.evenings(), "bookmarks": outline.bookmarks}
        # Encode with msgspec directly, since this list grows with the campaign.
        content = msgspec.json.encode({"head": past.head, **found})
        return _compressed(request, as_encoded_json(request, content))


@route("/api/replay", methods=["GET"])
async def frames(api: Api, request: Request) -> bytes:
    async with _past_of(api, request) as past:
        head = past.head
        after = min(number_in(request, "after", 0), head)
        until = min(number_in(request, "until", head), after + MOST_EVENTS, head)
        found = []
        if until > after:
            builder = await past.builder(after)
            found = [each.to_wire() async for some in past.frames(builder, until) for each in some]
        return _compressed(request, as_msgpack(request, {"head": head, "frames": found}))


@route("/api/view", methods=["GET"])
async def view(api: Api, request: Request) -> bytes:
    async with _past_of(api, request) as past:
        at = number_in(request, "at", past.head)
        if not 1 <= at <= past.head:
            raise Refusal("bad_message", cause=f"at: from 1 to {past.head}")
        return as_msgpack(request, await past.view_at(at))


@route("/api/recap", methods=["GET"])
async def since_last_visit(api: Api, request: Request) -> bytes:
    async with _past_of(api, request) as past:
        if past.viewer.through:
            raise Refusal("bad_message", cause="as: a recap is for one's own seat")
        after = number_in(request, "after", 0) if query_of(request, "after") else None
        return as_json(request, await recap(past, after, language_asked(request)))


@route("/api/chronicle", methods=["GET"])
async def chronicle(api: Api, request: Request) -> None:
    async with _past_of(api, request) as past:
        ending = _one_of(request, "format", tuple(FORMATS)) or "md"
        evening = number_in(request, "evening", 0) if query_of(request, "evening") else None
        language, form = language_asked(request), FORMATS[ending]
        zone, outline = _zone(request), await past.log.value_of(OUTLINE)
        export = Export.of(past.log.end, outline, past.viewer, evening, language, zone)
        pieces = past.exported(export, form.writer(export))
        await send_file(request, f"chronicle.{ending}", form.content_type, pieces)


@asynccontextmanager
async def _past_of(api: Api, request: Request) -> AsyncIterator[Past]:
    async with api.seated(request) as (campaign, seat):
        viewer = Viewer(seat, _through(request, campaign.state[TABLE], seat))
        yield Past(campaign.log, viewer)


def _through(request: Request, table: Table, own: Seat) -> Seat | None:
    named = "".join(query_of(request, "as")[:1])
    if named in ("", own.id):
        return None
    if named == "table":
        return ONLOOKER
    if own.role != "gm":
        raise Refusal("forbidden")
    if named not in table.seats:
        raise Refusal("unknown_seat")
    return table.seats[named]


def _one_of(request: Request, name: str, choices: tuple[str, ...]) -> str:
    given = "".join(query_of(request, name)[:1])
    if given and given not in choices:
        raise Refusal("bad_message", cause=f"{name}: {' or '.join(choices)}")
    return given


def language_asked(request: Request) -> str:
    return _one_of(request, "lang", LANGUAGES) or language_in(request)


def _zone(request: Request) -> tzinfo | None:
    named = "".join(query_of(request, "zone")[:1])
    try:
        return ZoneInfo(named) if named else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        # Fall back on the host's zone, since a host may have no database of zones.
        return None


def _compressed(request: Request, content: bytes) -> bytes:
    """The answer, gzipped if the client takes that: frames repeat themselves a great deal."""
    if b"gzip" not in (request.getHeader(b"accept-encoding") or b""):
        return content
    request.setHeader("content-encoding", "gzip")
    return gzip.compress(content, 1)
