"""A roll's file and the luck report, as a seat may see them."""

from typing import Any

from twisted.internet.threads import deferToThread
from twisted.web.server import Request

from tablee.games import Refusal
from tablee.games.reports.disputes.dice_counts import DICE_COUNTS
from tablee.games.reports.disputes.fairness_report import luck_report
from tablee.games.reports.disputes.roll_file import collect, write
from tablee.projections.table import TABLE
from tablee.server.http.errors import error_body, status_of

from .base import Api, as_json, route
from .replay import language_asked


@route("/api/rolls/<int(max=9007199254740992):seq>", methods=["GET"])
async def roll_file(api: Api, request: Request, seq: int) -> bytes:
    async with api.seated(request) as (campaign, seat):
        language = language_asked(request)
        try:
            evidence = await collect(campaign.log, seat, seq)
        except Refusal as refusal:
            if refusal.code != "not_a_roll":
                raise
            request.setResponseCode(status_of(refusal))
            return as_json(request, error_body(refusal, language, campaign.rulebook.texts))
    # Work in a thread, so that the odds of a large roll hold up no table.
    written: dict[str, Any] = await deferToThread(write, evidence, language)
    return as_json(request, written)


@route("/api/luck", methods=["GET"])
async def luck(api: Api, request: Request) -> bytes:
    async with api.seated(request) as (campaign, seat):
        now, language = campaign.state, language_asked(request)
        counted = await campaign.log.value_of(DICE_COUNTS)
        return as_json(request, luck_report(counted, now[TABLE], seat, language))
