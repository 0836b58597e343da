"""Importing an adventure into the binder, and exporting the binder as one."""

from io import BytesIO
from itertools import product
from pathlib import Path
from typing import IO, Any
from weakref import WeakValueDictionary

from twisted.internet.defer import DeferredSemaphore
from twisted.web.server import Request

from tablee.clients.shared.folders import zip_folder
from tablee.clients.shared.lock import Lock
from tablee.games import Choice, Refusal, Scene, Text
from tablee.games.contract.language import LANGUAGES
from tablee.games.engine.referee import seated
from tablee.games.engine.rulebook import explain
from tablee.games.features.binder.index import INDEX
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign
from tablee.server.host.host import Credential
from tablee.server.http.texts import TEXTS
from tablee.server.images.maps import map_pictures
from tablee.server.runtime.reactor import shielded
from tablee.server.transfer.adventures.exporting import zip_of
from tablee.server.transfer.adventures.importing import prepare
from tablee.server.transfer.adventures.unzip import MOST_UNPACKED

from .base import UPLOADS, Api, Upload, as_json, language_in, query_of, route
from .commands import at_table, perform
from .reports import download

_MOST_LISTED = 100
_turns = WeakValueDictionary[str, Lock]()
"""A campaign imports one file at a time, so that the second finds the entries of the first."""
_in_use = DeferredSemaphore(4)

UPLOADS[b"/api/adventures"] = Upload(MOST_UNPACKED, for_admin=False)


@route("/api/adventures", methods=["POST"])
async def import_adventure(api: Api, request: Request) -> bytes:
    # A proxy may give up while pictures are converted. The import then goes on.
    return await shielded(_import(api, request))


@at_table
async def _import(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    _require_gm(seat)
    name, language = "".join(query_of(request, "name")[:1]), language_in(request)
    async with _turns.setdefault(campaign.id, Lock()), _in_use:
        if request.content is None or request.content.closed:
            raise Refusal("too_slow")
        # Take the body, which is closed with its connection.
        file, request.content = request.content, BytesIO()
        with file:
            return as_json(request, await _add(campaign, seat, file, language, name))


def shipped(api: Api, given: dict[str, Any], language: str) -> Path | None:
    """The folder of the adventure that the creation of a campaign asks for."""
    if not (wanted := Text("adventure", optional=True).read(given)):
        return None
    game = api.host.library.rulebook(Text("game").read(given)).game
    language = Choice("language", LANGUAGES, default=language).read(given)
    for adventure, each in product(game.adventures, (language, *LANGUAGES)):
        if adventure.id == wanted and (adventure.folder / each).is_dir():
            return adventure.folder / each
    raise Refusal("unknown_adventure", adventure=wanted[:60])


async def add_shipped(api: Api, gm: Credential, folder: Path, language: str) -> dict[str, Any]:
    """Fill a new campaign's binder, and give its `guide`: the first note outside any folder.

    If that fails, the campaign is deleted.
    """
    try:
        async with api.host.using(gm.campaign) as campaign:
            file = BytesIO()
            await campaign.reading.runner.call(lambda: zip_folder(folder, file))
            await _add(campaign, seated(campaign.state, gm.seat), file, language)
            log = campaign.reading.log(campaign.position)
            index = await campaign.reading.runner.run(log.value_of(INDEX))
    except Refusal:
        await api.host.delete(gm.campaign)
        raise
    for id_, entry in index.shared():
        if entry.kind == "note" and not entry.folder:
            return {"guide": {"id": id_, "title": entry.title}}
    return {}


async def _add(
    campaign: Campaign, seat: Seat, file: IO[bytes], language: str, name: str = ""
) -> dict[str, Any]:
    """Add what a file holds to the binder, in one commit or not at all."""
    async with map_pictures(campaign.services).taking(campaign.id) as take:
        try:
            found = await prepare(campaign, seat, file, take, name)
        except Refusal as refusal:
            if path := refusal.details.get("file"):
                cause = explain(refusal, language, {**TEXTS, **campaign.rulebook.texts})
                raise Refusal("adventure_file", file=str(path)[-200:], cause=cause) from refusal
            raise
        if found.new:
            await perform(campaign, seat, None, "write_entries", {"entries": found.new})
    counts = {"entries": found.entries, "added": len(found.new), "namesakes": found.namesakes}
    return counts | {"left_out": found.left_out[:_MOST_LISTED]}


@route("/api/adventures", methods=["GET"])
async def export_adventure(api: Api, request: Request) -> None:
    async with api.seated(request) as (campaign, seat):
        _require_gm(seat)
        log = campaign.reading.log(campaign.position)
        pieces = zip_of(log, Scene(campaign.rulebook, log.end.state, seat))
        await download(request, campaign, "adventure.zip", "application/zip", pieces)


def _require_gm(seat: Seat) -> None:
    if seat.role != "gm":
        raise Refusal("forbidden")
