"""Search in the chronicle, as a seat may see it, from the latest event back."""

from collections.abc import Mapping
from typing import Any

from twisted.web.server import Request

from tablee.events.record import Record
from tablee.events.serialize import unpack
from tablee.events.table import Struck
from tablee.games import CHARACTERS, TABLE, Number, Scene, Text
from tablee.games.features.pictures import without_attachment
from tablee.games.reports.chronicle import Narrator
from tablee.games.reports.text_match import normalized
from tablee.projections.visibility import as_seen_by
from tablee.server.readmodels.loading import pages

from .base import Api, as_json, body_of, language_in, route

ENOUGH_FOUND = 20
MOST_READ = 10_000
"""Events read by one request, so that the asker sees progress and can give up."""
_STRETCH = 50
"""Events read between two turns of the reactor."""


class _Search:
    def __init__(self, scene: Scene, language: str, sought: str) -> None:
        self.found: list[dict[str, Any]] = []
        self.struck: list[int] = []
        self._seat = scene.seat
        self._words = normalized(sought).split()
        self._seats = {seat.id: seat.name for seat in scene[TABLE].seats.values()}
        known = {id_: each.name for id_, each in scene[CHARACTERS].items() if scene.knows(id_)}
        self._narrator = Narrator(scene.rulebook.texts, language, self._seats, known)

    def read(self, record: Record) -> None:
        stored = as_seen_by(self._seat, record).body
        if stored is None:
            return
        body = unpack(stored)
        if body["type"] == Struck.TYPE:
            self.struck += body["data"]["seqs"]
        if line := self._line(body):
            folded = normalized(line)
            if all(word in folded for word in self._words):
                found = {"seq": record.seq, "at": record.at, "type": body["type"], "line": line}
                self.found.append(found | {"private": record.audience is not None})

    def _line(self, body: Mapping[str, Any]) -> str:
        line, text = self._narrator.line(body), body["data"].get("text")
        if line and body["type"] == "said":
            speaker = self._seats.get(body.get("by", ""), "")
            if character := body["data"].get("name"):
                speaker = f"{character} ({speaker})"
            line = f"{speaker}{self._narrator.in_language((' : ', ': '))}{line}"
        elif line and body["type"] == "handout_shown" and text:
            line = f"{line} — {text}"
        reason = self._narrator.reason(body)
        return f"{line} ({reason})" if line and reason else line


@route("/api/search", methods=["POST"])
async def search_chronicle(api: Api, request: Request) -> bytes:
    """The words to find come in the body, since they may be secret and URLs get logged."""
    given = body_of(request)
    async with api.seated(request) as (campaign, seat):
        scene = Scene(campaign.rulebook, campaign.state, seat)
        search = _Search(scene, language_in(request), Text("text").read(given))
        before = Number("before", 1, 2**53, default=2**53).read(given)
        unread = min(before - 1, campaign.state.seq)
        floor = max(0, unread - MOST_READ)
        while unread > floor and len(search.found) < ENOUGH_FOUND:
            stretch = pages(
                api.host.services.store, campaign.id, max(floor, unread - _STRETCH), unread
            )
            # Pictures are dropped page by page, so that a run of them is never held at once.
            records = [without_attachment(record) async for page in stretch for record in page]
            while records and len(search.found) < ENOUGH_FOUND:
                search.read(records.pop())
            unread = records[-1].seq if records else max(floor, unread - _STRETCH)
        answer = {"found": search.found, "struck": search.struck}
        return as_json(request, answer | {"before": unread + 1 if unread else None})
