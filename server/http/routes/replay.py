"""The routes of replay: evenings, frames, a recap and the chronicle as a file."""

import gzip
from collections.abc import AsyncIterator
from datetime import tzinfo
from functools import partial
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from twisted.web.server import Request

from tablee.events.serialize import pack
from tablee.games import Refusal
from tablee.games.contract.language import LANGUAGES
from tablee.games.features.messages import REVISIONS
from tablee.games.reports.replay.exports import Export
from tablee.games.reports.replay.messages import message_at
from tablee.games.reports.replay.outline import OUTLINE
from tablee.games.reports.replay.past import Past
from tablee.games.reports.replay.recap import recap
from tablee.games.views.past import packed_past_view
from tablee.projections.table import TABLE, Seat, Table
from tablee.projections.visibility import ONLOOKER, Viewer
from tablee.server.images.maps import map_pictures
from tablee.server.readmodels.stored import StoredLog
from tablee.server.runtime.threads import OnReactor
from tablee.server.transfer.formats import FORMATS

from .base import (
    Api,
    as_encoded_json,
    as_json,
    language_in,
    number_in,
    query_of,
    route,
    uncached,
)
from .reports import download, report

MOST_EVENTS = 500
MOST_BYTES = 2**20
"""Where an answer of frames stops sooner: a section is sent whole each time that it changes."""


@route("/api/evenings", methods=["GET"])
@report
async def evenings(request: Request, log: StoredLog, seat: Seat) -> bytes:
    head, outline = _past(request, log, seat).head, await log.value_of(OUTLINE)
    found = {"evenings": outline.evenings(), "bookmarks": outline.bookmarks}
    # Encode with msgspec directly, since this list grows with the campaign.
    content = msgspec.json.encode({"head": head, **found})
    return compressed(request, as_encoded_json(request, content))


@route("/api/replay", methods=["GET"])
@report
async def frames(request: Request, log: StoredLog, seat: Seat) -> bytes:
    past = _past(request, log, seat)
    after = min(number_in(request, "after", 0), past.head)
    until = min(number_in(request, "until", past.head), after + MOST_EVENTS, past.head)
    found, size = list[msgspec.Raw](), 0
    if until > after:
        async for frame in past.frames(await past.builder(after), until):
            found.append(msgspec.Raw(pack(frame.to_wire())))
            # The first frame, which has every section, does not count.
            if len(found) > 1 and (size := size + len(found[-1])) > MOST_BYTES:
                break
    content = msgspec.msgpack.encode({"head": past.head, "frames": found})
    return compressed(request, uncached(request, "application/msgpack", content))


@route("/api/view", methods=["GET"])
@report
async def view(request: Request, log: StoredLog, seat: Seat) -> bytes:
    past = _past(request, log, seat)
    at = number_in(request, "at", past.head)
    if not 1 <= at <= past.head:
        raise Refusal("bad_message", cause=f"at: from 1 to {past.head}")
    packed = packed_past_view(await past.position_at(at), past.viewer)
    return uncached(request, "application/msgpack", packed)


@route("/api/recap", methods=["GET"])
@report
async def since_last_visit(request: Request, log: StoredLog, seat: Seat) -> bytes:
    past = _past(request, log, seat)
    if past.viewer.through:
        raise Refusal("bad_message", cause="as: a recap is for one's own seat")
    after = number_in(request, "after", 0) if query_of(request, "after") else None
    return as_json(request, await recap(past, after, language_asked(request)))


@route("/api/messages/<int:seq>", methods=["GET"])
@report
async def message(request: Request, log: StoredLog, seat: Seat, seq: int) -> bytes:
    """A message as it now stands, or null, for a page that quotes one which it does not hold."""
    found = await message_at(log, Viewer(seat), await log.value_of(REVISIONS), seq)
    return as_encoded_json(request, msgspec.json.encode(found))


@route("/api/chronicle", methods=["GET"])
async def chronicle(api: Api, request: Request) -> None:
    async with api.seated(request) as (campaign, seat):
        past = _past(request, campaign.reading.log(campaign.position), seat)
        ending = _one_of(request, "format", tuple(FORMATS)) or "md"
        evening = number_in(request, "evening", 0) if query_of(request, "evening") else None
        language, form, zone = language_asked(request), FORMATS[ending], _zone(request)
        overview = partial(OnReactor(map_pictures(campaign.services)).overview, campaign.id)

        async def pieces() -> AsyncIterator[bytes]:
            outline = await past.log.value_of(OUTLINE)
            export = Export.of(past.log.end, outline, past.viewer, evening, language, zone)
            async for piece in form.pieces(past, export, overview):
                yield piece

        await download(request, campaign, f"chronicle.{ending}", form.content_type, pieces())


def _past(request: Request, log: StoredLog, seat: Seat) -> Past:
    return Past(log, viewer_of(request, log.end.state[TABLE], seat))


def viewer_of(request: Request, table: Table, seat: Seat) -> Viewer:
    return Viewer(seat, _through(request, table, seat))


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


def compressed(request: Request, content: bytes) -> bytes:
    """The answer, gzipped if the client takes that: frames repeat themselves a great deal."""
    if b"gzip" not in (request.getHeader(b"accept-encoding") or b""):
        return content
    request.setHeader("content-encoding", "gzip")
    return gzip.compress(content, 1)
