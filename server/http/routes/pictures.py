"""Sending and fetching pictures, and drawing a link as a QR code."""

import json
from io import BytesIO
from typing import IO, Any

import segno
from twisted.web.server import Request

from tablee.games import Refusal, Text
from tablee.games.features.pictures import Image, image_in
from tablee.projections.table import Seat
from tablee.projections.visibility import as_seen_by
from tablee.server.campaign.campaign import Campaign
from tablee.server.images.converting import ENTRY_PICTURE, LARGEST_FILE, Size, convert

from .base import UPLOADS, Upload, as_json, body_of, route, uncached
from .commands import at_table, perform, request_of

_LONGEST_LINE = 64 * 1024
_SIZES = {
    "set_portrait": Size(side=640, most_bytes=60_000),
    "send_picture": Size(side=1600, most_bytes=150_000),
    "set_emblem": Size(side=1024, most_bytes=120_000),
    "write_handout": ENTRY_PICTURE,
    "add_entry_picture": ENTRY_PICTURE,
}

UPLOADS[b"/api/pictures"] = Upload(LARGEST_FILE + _LONGEST_LINE, for_admin=False)


@route("/api/pictures", methods=["POST"])
@at_table
async def send_picture(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    """The body is one line of JSON, `{command, args, id?}`, and then the file."""
    assert request.content is not None
    id_, command, args = _first_line(request.content)
    # Try the command with an empty picture first, since decoding one may take seconds.
    trial = request_of(campaign, seat, id_, command, args | {"picture": Image(b"")})
    if not (seq := await campaign.earlier_answer(trial)):
        await campaign.rehearse(trial)
        reactor, size = campaign.services.reactor, _SIZES[command]
        picture = await convert(reactor, request.content, size, campaign.id)
        seq = await perform(campaign, seat, id_, command, args | {"picture": picture})
    return as_json(request, {"seq": seq})


@route("/api/pictures/<int:seq>", methods=["GET"])
@at_table
async def fetch_picture(request: Request, campaign: Campaign, seat: Seat, seq: int) -> bytes:
    found = await campaign.log.read(seq - 1, 1) if seq else []
    image = image_in(as_seen_by(seat, found[0])) if found else None
    if image is None:
        raise Refusal("unknown_picture")
    request.setHeader("content-type", "image/webp")
    # Make browsers revalidate: the same URL is another picture at another table.
    request.setHeader("cache-control", "private, no-cache")
    request.setHeader("vary", "authorization")
    return b"" if request.setETag(b'"%b"' % found[0].digest.hex().encode()) else image.webp


@route("/api/qr", methods=["POST"])
@at_table
async def draw_qr_code(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    """A link as an SVG QR code. It comes in the body, since it is secret and URLs get logged."""
    if seat.role != "gm":
        raise Refusal("forbidden")
    link, drawing = Text("link", 400).read(body_of(request)), BytesIO()

    def draw() -> None:
        segno.make_qr(link, error="m").save(drawing, kind="svg", light="#fff", omitsize=True)

    await campaign.reading.runner.call(draw)
    return uncached(request, "image/svg+xml", drawing.getvalue())


def _first_line(body: IO[bytes]) -> tuple[Any, str, dict[str, Any]]:
    try:
        given = json.loads(body.readline(_LONGEST_LINE))
    except (ValueError, RecursionError):
        given = None
    match given:
        case {"command": str(command)} if command in _SIZES:
            if isinstance(args := given.get("args", {}), dict):
                return given.get("id"), command, args
    commands = " | ".join(_SIZES)
    raise Refusal("bad_message", cause=f'line 1: {{"command": {commands}, "args": {{…}}}}')
