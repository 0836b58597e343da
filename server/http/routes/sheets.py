"""A character's sheet: as a file to export or import, as a form, and its long texts."""

from functools import partial

from twisted.web.server import Request

from tablee.games import CHARACTERS, Refusal, Scene
from tablee.games.engine.rulebook import in_language, title_of
from tablee.games.features.proposals import as_proposed, changeable, sheet_of
from tablee.games.features.sheet_files import exportable, format_of
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign
from tablee.server.transfer import sheet_json

from .base import UPLOADS, Upload, as_encoded_json, as_json, language_in, query_of, route
from .commands import at_table, perform

UPLOADS[b"/api/sheets"] = Upload(256 * 1024, for_admin=False)


@route("/api/sheets/<character>", methods=["GET"])
@at_table
async def export_sheet(request: Request, campaign: Campaign, seat: Seat, character: str) -> bytes:
    scene = Scene(campaign.rulebook, campaign.state, seat)
    if character not in exportable(scene):
        raise Refusal("no_sheet")
    sheet = format_of(scene).read(scene, character)
    file = sheet_json.write(
        format_of(scene).game or scene.game.name, scene[CHARACTERS][character].name, sheet
    )
    return as_encoded_json(request, file)


@route("/api/sheets/<character>/form", methods=["GET"])
@at_table
async def sheet_form(request: Request, campaign: Campaign, seat: Seat, character: str) -> bytes:
    """What a page needs to edit a sheet: its fields, its values, and those that she proposed."""
    scene = Scene(campaign.rulebook, campaign.state, seat)
    if all(each.id != character for each in changeable(scene)):
        raise Refusal("no_sheet")
    form = {
        "fields": [each.describe() for each in format_of(scene).fields],
        "sheet": sheet_of(scene, character),
        "proposed": as_proposed(scene, character, overwrite=True),
    }
    return as_json(request, form)


@route("/api/sheets/<character>/texts", methods=["GET"])
@at_table
async def sheet_texts(request: Request, campaign: Campaign, seat: Seat, character: str) -> bytes:
    scene = Scene(campaign.rulebook, campaign.state, seat)
    if scene.game.sheet_format_at(scene) is None or all(
        each.id != character for each in scene.characters()
    ):
        raise Refusal("no_sheet")
    return as_json(request, dict(format_of(scene).long_texts(scene, character)))


@route("/api/sheets", methods=["POST"])
@at_table
async def import_sheet(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    """Import for the sender. The GM imports for `?seat=`, with a `&reason=`, or for no player."""
    assert request.content is not None
    id_, for_, reason = ("".join(query_of(request, name)[:1]) for name in ("id", "seat", "reason"))
    whose = {"seat": for_ or ("" if seat.role == "gm" else seat.id), "reason": reason}
    try:
        format_ = campaign.rulebook.game.sheet_format_at(
            Scene(campaign.rulebook, campaign.state, seat)
        )
        reading = partial(sheet_json.read, request.content.read(), campaign.rulebook, format_)
        args = await campaign.reading.runner.call(reading) | whose
        return as_json(request, {"seq": await perform(campaign, seat, id_, "import_sheet", args)})
    except Refusal as refusal:
        raise _reworded(refusal, campaign, language_in(request)) from None


def _reworded(refusal: Refusal, campaign: Campaign, language: str) -> Refusal:
    if refusal.code == "not_offered":
        return Refusal("nobody_to_import_for")
    if refusal.code == "file_other_game":
        games = campaign.services.library.games.items()
        titles = in_language({name: title_of(game) for name, game in games}, language)
        named = {key: titles.get(str(game), game) for key, game in refusal.details.items()}
        return Refusal(refusal.code, **named)
    return refusal
