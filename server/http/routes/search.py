"""Search, and the appearances of a character or an entry, from the latest back."""

from typing import Any

from twisted.web.server import Request

from tablee.games import Choice, Number, Scene, Text
from tablee.games.features.binder.index import INDEX
from tablee.games.features.journal import JOURNAL
from tablee.games.features.messages import REVISIONS
from tablee.games.reports.replay.outline import OUTLINE
from tablee.games.reports.search.query import KINDS, Filters, Now, Query
from tablee.projections.table import Seat
from tablee.server.readmodels.search_index import SearchIndex, page_of, pages_between
from tablee.server.readmodels.stored import StoredLog

from .base import as_json, body_of, route
from .replay import language_asked
from .reports import report

ENOUGH_FOUND = 20
_FILTERS = (
    Choice("kind", KINDS, optional=True),
    Text("who", optional=True),
    Number("evening", 1, 2**53, optional=True),
    Text("about", optional=True),
)


@route("/api/search", methods=["POST"])
@report
async def search(request: Request, log: StoredLog, seat: Seat) -> bytes:
    """The words to find come in the body, since they may be secret and URLs get logged."""
    given, rulebook, state = body_of(request), log.end.rulebook, log.end.state
    filters = {field.name: value for field in _FILTERS if (value := field.read(given))}
    text = Text("text", optional=bool(filters)).read(given)
    end = min(Number("before", 1, 2**53, default=2**53).read(given) - 1, state.seq)
    latest = log.latest
    now = Now(
        await latest(OUTLINE), await latest(INDEX), await latest(JOURNAL), await latest(REVISIONS)
    )
    query = Query(
        Scene(rulebook, state, seat), now, language_asked(request), text, Filters(**filters)
    )
    among = pages_between(1, end)
    if evening := query.evening:
        later = sum({1 << page_of(seq) for seq in query.later})
        among &= pages_between(evening.first, evening.last) | later

    # The sheets come first, on the first page alone, and are dated from the end of the log.
    sheets = list(query.sheets()) if end == state.seq else []
    for last in await log.read(end - 1, 1) if sheets else ():
        sheets = [{"seq": last.seq, "at": last.at} | each for each in sheets]

    found: list[dict[str, Any]] = []
    before, index = None, SearchIndex(log.store, log.campaign, rulebook)
    async for document in index.documents(end, among, query.lookups(), query.scopes):
        if query.may_find(document):
            found += filter(None, [query.result(document, *await index.event_of(document))])
            if len(found) >= ENOUGH_FOUND:
                before = document.seq
                break
    found = sheets + found
    struck = [each["seq"] for each in found if each.pop("struck")]
    return as_json(request, {"found": found, "struck": struck, "before": before})
