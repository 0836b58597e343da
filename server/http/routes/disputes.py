"""A roll's file and the luck report, as a seat may see them."""

from typing import Any

from twisted.internet.threads import deferToThread
from twisted.web.server import Request

from tablee.events.record import Record
from tablee.games import Refusal
from tablee.games.library import Position
from tablee.games.reports.disputes.dice_counts import DICE_COUNTS
from tablee.games.reports.disputes.fairness_report import luck_report
from tablee.games.reports.disputes.roll_file import Source, collect, write
from tablee.games.reports.disputes.roll_index import ROLL_INDEX
from tablee.projections.table import TABLE
from tablee.projections.visibility import as_seen_by
from tablee.server.http.errors import error_body, status_of
from tablee.server.readmodels.checkpoints import position_at
from tablee.server.readmodels.stored import value_of

from .base import Api, as_json, route
from .replay import language_asked


@route("/api/rolls/<int(max=9007199254740992):seq>", methods=["GET"])
async def roll_file(api: Api, request: Request, seq: int) -> bytes:
    async with api.seated(request) as (campaign, seat):
        store, language = api.host.services.store, language_asked(request)
        now = campaign.position

        async def read(after: int, limit: int) -> list[Record]:
            return [as_seen_by(seat, each) for each in await store.read(campaign.id, after, limit)]

        async def seen_at(seq: int) -> Position:
            return await position_at(store, api.host.library, campaign.id, seq, seat)

        source = Source(now, seat, await value_of(ROLL_INDEX, store, now.state), read, seen_at)
        try:
            evidence = await collect(source, seq)
        except Refusal as refusal:
            if refusal.code != "not_a_roll":
                raise
            request.setResponseCode(status_of(refusal))
            return as_json(request, error_body(refusal, language, now.rulebook.texts))
    # Work in a thread, so that the odds of a large roll hold up no table.
    written: dict[str, Any] = await deferToThread(write, evidence, language)
    return as_json(request, written)


@route("/api/luck", methods=["GET"])
async def luck(api: Api, request: Request) -> bytes:
    async with api.seated(request) as (campaign, seat):
        now, language = campaign.state, language_asked(request)
        counted = await value_of(DICE_COUNTS, api.host.services.store, now)
        return as_json(request, luck_report(counted, now[TABLE], seat, language))
