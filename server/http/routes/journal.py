"""Reading the table's journal, from the latest passage back."""

from typing import Any

from twisted.web.server import Request

from tablee.games import Refusal
from tablee.games.contract.read_model import LogEntry
from tablee.games.features.journal import JOURNAL
from tablee.projections.table import Seat
from tablee.server.readmodels.stored import StoredLog

from .base import as_json, number_in, route
from .reports import report

AT_ONCE = 20


@route("/api/journal", methods=["GET"])
@report
async def passages(request: Request, log: StoredLog, seat: Seat) -> bytes:
    before, journal = number_in(request, "before", 2**53), await log.value_of(JOURNAL)
    ids = [id_ for id_ in reversed(journal.standing) if id_ < before]
    found = []
    for id_ in ids[:AT_ONCE]:
        passage = journal.standing[id_]
        latest = await _version(log, passage.versions[-1])
        found.append({"id": id_, "writers": passage.writers, **latest})
    more = ids[AT_ONCE - 1] if len(ids) > AT_ONCE else None
    return as_json(request, {"passages": found, "before": more})


@route("/api/journal/<int:id_>", methods=["GET"])
@report
async def versions(request: Request, log: StoredLog, seat: Seat, id_: int) -> bytes:
    if not (passage := (await log.value_of(JOURNAL)).standing.get(id_)):
        raise Refusal("journal_changed")
    found = [await _version(log, seq) for seq in passage.versions[::-1][:AT_ONCE]]
    return as_json(request, {"versions": found})


async def _version(log: StoredLog, seq: int) -> dict[str, Any]:
    entry = LogEntry.of((await log.read(seq - 1, 1))[0])
    return {"seq": seq, "at": entry.at, "by": entry.by, "text": entry.data["text"]}
