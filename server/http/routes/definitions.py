"""Games as data: the schema, the starters, trying a draft, a table's definition, and odds."""

import json
from functools import partial
from random import SystemRandom
from typing import Any

from twisted.web.server import Request

from tablee.events.dice import Sides, faces_of
from tablee.games import Refusal, Scene, Text
from tablee.games.definitions.format import schema
from tablee.games.definitions.game import Rules, rules_in
from tablee.games.definitions.mistakes import Invalid
from tablee.games.definitions.starters import BLANK, STARTERS, starter
from tablee.games.definitions.trial import described, exactly, tried
from tablee.games.views.build import odds_asked
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign
from tablee.server.transfer.definition_file import LARGEST, source_in, written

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
from .commands import at_table, perform

UPLOADS[b"/api/definitions/check"] = UPLOADS[b"/api/definitions/read"] = Upload(LARGEST, False)
UPLOADS[b"/api/definition"] = Upload(LARGEST, for_admin=False)
UPLOADS[b"/api/campaigns"] = UPLOADS[b"/api/demos"] = Upload(LARGEST, for_admin=True)


@route("/api/definitions/schema.json")
def definition_schema(api: Api, request: Request) -> bytes:
    return as_encoded_json(request, written(schema()))


@route("/api/definitions/starters/<name>")
def starter_file(api: Api, request: Request, name: str) -> bytes:
    if name not in STARTERS:
        raise Refusal("unknown_game", game=name[:40], games=", ".join(STARTERS))
    return as_encoded_json(request, starter(name, language_in(request)).encode())


def _throw(sides: Sides) -> int:
    return SystemRandom().choice(faces_of(sides))


@route("/api/definitions/check", methods=["POST"])
@at_table
async def check_draft(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    _require_gm(seat)
    given = body_of(request)
    trying = partial(tried, given.get("definition"), given, language_in(request), _throw)
    return as_json(request, await campaign.reading.runner.call(trying))


@route("/api/definitions/read", methods=["POST"])
@at_table
async def read_file(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    """A file as a draft. It comes back even with mistakes, if it is JSON, to be mended."""
    _require_gm(seat)
    assert request.content is not None
    reading = partial(_draft_in, request.content.read(), language_in(request))
    return as_json(request, await campaign.reading.runner.call(reading))


def _draft_in(content: bytes, language: str) -> dict[str, Any]:
    source = None
    try:
        source = source_in(content)
        return {"mistakes": [], "definition": Rules(source).source}
    except Invalid as error:
        is_draft = all(each.path and each.path != ("version",) for each in error.mistakes)
        mistakes = described(error, source, language)
        return {"mistakes": mistakes} | ({"definition": source} if is_draft else {})


@route("/api/definition", methods=["GET"])
@at_table
async def export_definition(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    text = campaign.rulebook.game.definition(Scene(campaign.rulebook, campaign.state, seat))
    if text is None:
        raise Refusal("no_definition")
    return as_encoded_json(request, written(json.loads(text)))


@route("/api/definition", methods=["POST"])
@at_table
async def define(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    """Play by this file from now on. `?rules=` is the hash of those that it was made from."""
    _require_gm(seat)
    assert request.content is not None
    checking = partial(_checked, request.content.read(), language_in(request))
    rules = await campaign.reading.runner.call(checking)
    now = campaign.rulebook.game.definition(Scene(campaign.rulebook, campaign.state, seat))
    seen = query_of(request, "rules") or [rules_in(now).hash if now else ""]
    args = {"rules": seen[0][:16], "definition": rules.text}
    seq = await perform(campaign, seat, "".join(query_of(request, "id")[:1]), "custom.define", args)
    return as_json(request, {"seq": seq, "hash": rules.hash})


@route("/api/odds", methods=["POST"])
@at_table
async def odds(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    given, scene = body_of(request), Scene(campaign.rulebook, campaign.state, seat)
    if not isinstance(args := given.get("args", {}), dict):
        raise Refusal("bad_argument", field="args")
    asking = partial(odds_asked, scene, Text("command").read(given), args)
    lines = [
        {"id": each.outcome, "name": each.label, "beside": each.beside, **exactly(each.chance)}
        for each in await campaign.reading.runner.call(asking)
    ]
    return as_json(request, {"odds": lines})


async def definition_in(api: Api, given: dict[str, Any], language: str) -> str | None:
    """The checked definition that the creation of a campaign brings, if any."""
    if not (source := given.get("definition")):
        return None
    game = Text("game", default=BLANK).read(given)
    if "custom.define" not in api.host.library.rulebook(game).commands:
        raise Refusal("unknown_argument", field="definition")
    return (await api.host.services.runner().call(partial(_checked, source, language))).text


def _checked(source: Any, language: str) -> Rules:
    try:
        if isinstance(source, bytes | str):
            source = source_in(source)
        return Rules(source)
    except Invalid as error:
        lines = [each.in_full(source, language) for each in error.mistakes[:5]]
        raise Refusal("bad_definition", mistakes=" ".join(lines)) from None


def _require_gm(seat: Seat) -> None:
    if seat.role != "gm":
        raise Refusal("forbidden")
