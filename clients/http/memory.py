"""Searching a campaign, and reading its journal. Both run from the latest back."""

from collections.abc import AsyncIterator
from datetime import datetime

from attrs import frozen

from .api import route
from .campaigns import Seat, api_of
from .replays import time_of


@frozen
class Found:
    seq: int
    at: datetime
    kind: str
    line: str
    private: bool
    struck: bool
    entry: str | None
    character: str | None
    """Whose sheet it is, for a result of the kind `sheet`."""


@frozen
class Passage:
    seq: int
    """Of its latest version: what `edit_journal` and `erase_journal` take."""
    at: datetime
    writers: tuple[str, ...]
    text: str


async def search(
    seat: Seat,
    text: str = "",
    *,
    kind: str | None = None,
    who: str | None = None,
    evening: int | None = None,
    about: str | None = None,
    language: str = "en",
) -> AsyncIterator[Found]:
    """What holds every word of `text`. `about` lists a character's or an entry's appearances."""
    asked = {"text": text, "kind": kind, "who": who, "evening": evening, "about": about}
    before = 2**53
    while before:
        path = route("search", lang=language)
        page = await api_of(seat).json("POST", path, asked | {"before": before})
        before = page["before"]
        for it in page["found"]:
            marks = it["private"], it["seq"] in page["struck"], it.get("entry"), it.get("character")
            yield Found(it["seq"], time_of(it["at"]), it["kind"], it["line"], *marks)


async def read_journal(seat: Seat) -> AsyncIterator[Passage]:
    before = 10**14
    while before:
        page = await api_of(seat).json("GET", route("journal", before=before))
        before = page["before"]
        for it in page["passages"]:
            yield Passage(it["seq"], time_of(it["at"]), tuple(it["writers"]), it["text"])
