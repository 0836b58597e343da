"""A campaign's search index, in two tables of the store.

`search_pages` holds the documents of each page of the log. `search_terms` says, for each segment
of pages, which of them have a term: one bit each. A search costs a look-up for each segment, then
the pages that may hold a result.

It is a cache. A write only adds what the log implies, terms before pages, so nodes need no lock,
and a crash leaves it sound. What cannot be written or read is made from the log.
"""

import zlib
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256

from msgspec import DecodeError
from msgspec.msgpack import Decoder, encode

from tablee import __version__
from tablee.events.table import MessageEdited
from tablee.games.contract.read_model import LogEntry
from tablee.games.engine.rulebook import Rulebook
from tablee.games.features.pictures import without_attachment
from tablee.games.notation import MOST_INLINE_ROLLS
from tablee.games.reports.search.documents import KIND, VERSION, Document, Documenter, as_edited
from tablee.games.reports.search.query import Lookup
from tablee.games.reports.search.terms import terms_of
from tablee.server.store import PAGE_BYTES, Damaged, Store, StoreError, Unreadable

from .loading import logged

PAGE = 256
SEGMENT = 63
"""Pages: the bits of a positive integer, in both databases."""
_SEGMENTS_AT_FIRST, _SEGMENTS_AT_ONCE = 2, 64
_ROWS_AT_ONCE = 500
"""Few enough for the commands of every table to wait behind."""
_BATCH_BYTES = 2**20

# Both write nothing once the campaign is deleted.
_ADD_TERMS = """
    INSERT INTO search_terms SELECT campaign, ?, column1, column2, column3
    FROM campaigns, (VALUES {rows}) given WHERE campaign = ?
    ON CONFLICT (campaign, segment, term, scope)
    DO UPDATE SET pages = search_terms.pages | excluded.pages
"""
_SAVE_PAGE = """
    INSERT INTO search_pages SELECT campaign, ?, ?, ?, ?, ? FROM campaigns WHERE campaign = ?
    ON CONFLICT (campaign, page) DO UPDATE SET edition = excluded.edition, seq = excluded.seq,
        head = excluded.head, documents = excluded.documents
    WHERE search_pages.seq < excluded.seq OR search_pages.edition <> excluded.edition
"""
_OF_PAGES = "FROM search_pages WHERE campaign = ? AND edition = ?"
_WITH_PREFIX = """
    SELECT DISTINCT segment, pages FROM search_terms WHERE campaign = ?
    AND segment IN ({segments}) AND term >= ? AND term < ? AND scope IN ({scopes})
"""
_DOCUMENTS = Decoder(list[Document])
_Event = tuple[LogEntry, list[LogEntry]]


def page_of(seq: int) -> int:
    return (seq - 1) // PAGE


def pages_between(first: int, last: int) -> int:
    """The pages of these events. A set of pages is an integer, with a bit for each."""
    return (2 << page_of(last)) - (1 << page_of(first)) if first <= last else 0


class SearchIndex:
    def __init__(self, store: Store, campaign: str, rulebook: Rulebook) -> None:
        self._store, self._campaign = store, campaign
        self._edition, self._rulebook = _edition(rulebook), rulebook
        self._seq = 0

    async def reached(self) -> int:
        """The seq of the last event that is indexed."""
        query = f"SELECT seq, head {_OF_PAGES} ORDER BY page DESC LIMIT 1"
        self._seq = 0
        for seq, head in await self._store.select(query, self._campaign, self._edition):
            if [each.head for each in await self._store.read(self._campaign, seq - 1, 1)] == [head]:
                self._seq = seq
            else:
                # A failover has replaced the end of the log.
                await self._store.write(
                    "DELETE FROM search_pages WHERE campaign = ?", self._campaign
                )
        return self._seq

    async def catch_up(self, until: int) -> None:
        # Ask again after each batch, as another request or another node may be doing the same.
        while (seq := await self.reached()) < until:
            await self._add_batch(seq, until)
            if self._seq >= until or not await self._store.listing(self._campaign):
                return

    async def documents(
        self, end: int, among: int, lookups: Sequence[Lookup], scopes: Sequence[str]
    ) -> AsyncIterator[Document]:
        """The documents of the pages that may meet a look-up, from the event `end` back."""
        with suppress(StoreError, Damaged):
            await self.catch_up(end)
        unindexed, count = pages_between(self._seq + 1, end), _SEGMENTS_AT_FIRST
        while among:
            lowest = max(0, (among.bit_length() - 1) // SEGMENT + 1 - count) * SEGMENT
            batch, count = among >> lowest << lowest, _SEGMENTS_AT_ONCE
            among, found = among ^ batch, batch & unindexed
            for lookup in lookups:
                found |= await self._meeting(lookup, batch & ~found, scopes)
            for page in _bits_from_the_top(found):
                for document in reversed(await self._page(page, end)):
                    yield document

    async def event_of(self, document: Document) -> _Event:
        """A document's event, read from the log, and those that may be its inline rolls."""
        more = MOST_INLINE_ROLLS if KIND + "message" in document.tags else 0
        entry, *following = await self._entries(document.seq - 1, document.seq, more)
        return await self._as_told(entry, following)

    async def _meeting(self, lookup: Lookup, among: int, scopes: Sequence[str]) -> int:
        with suppress(Unreadable):
            for prefixes in lookup:
                if among:
                    among &= await self._with_any(prefixes, among, scopes)
        return among

    async def _with_any(self, prefixes: Sequence[bytes], among: int, scopes: Sequence[str]) -> int:
        each_segment, whole = range(among.bit_length() // SEGMENT + 1), (1 << SEGMENT) - 1
        segments = ", ".join(str(each) for each in each_segment if among >> each * SEGMENT & whole)
        one = _WITH_PREFIX.format(segments=segments, scopes=", ".join("?" * len(scopes)))
        given = (it for each in prefixes for it in (self._campaign, each, each + b"\xff", *scopes))
        found = 0
        for segment, bits in await self._store.select("UNION".join([one] * len(prefixes)), *given):
            found |= bits << segment * SEGMENT
        return found

    async def _page(self, page: int, end: int) -> list[Document]:
        """A page's documents, up to the event `end`."""
        end, query = min(end, (page + 1) * PAGE), f"SELECT seq, documents {_OF_PAGES} AND page = ?"
        with suppress(Unreadable, zlib.error, DecodeError, TypeError):
            for seq, packed in await self._store.select(query, self._campaign, self._edition, page):
                if seq >= end:
                    return [
                        it for it in _DOCUMENTS.decode(zlib.decompress(packed)) if it.seq <= end
                    ]
        return (await self._from_the_log(page * PAGE, end))[0]

    async def _from_the_log(self, after: int, until: int) -> tuple[list[Document], bytes]:
        """The documents of some events, and the head of the last."""
        # Read a little further, for the inline rolls of the last message.
        entries = await self._entries(after, until, MOST_INLINE_ROLLS)
        documenter, documents = Documenter(self._rulebook.texts), list[Document]()
        for at, entry in enumerate(entries[: until - after], 1):
            following = entries[at : at + MOST_INLINE_ROLLS]
            documents += documenter.documents(*await self._as_told(entry, following))
        return documents, entry.record.head

    async def _as_told(self, entry: LogEntry, following: list[LogEntry]) -> _Event:
        if edit := entry.event(MessageEdited):
            message, *following = await self._entries(edit.seq - 1, edit.seq, MOST_INLINE_ROLLS)
            entry = as_edited(entry, message)
        return entry, following

    async def _entries(self, after: int, until: int, more: int) -> list[LogEntry]:
        """Some events, then up to `more`. Pictures are dropped page by page, never held at once."""
        entries = list[LogEntry]()
        while after + len(entries) < until:
            wanted = until + more - after - len(entries)
            page = await logged(self._store, self._campaign, after + len(entries), wanted)
            entries += (LogEntry.of(without_attachment(each)) for each in page)
        # A page can end on a large event, short of the rolls that follow it.
        if more and sum(len(each.body or b"") for each in page) >= PAGE_BYTES:
            page = await self._store.read(self._campaign, after + len(entries), more)
            entries += (LogEntry.of(without_attachment(each)) for each in page)
        return entries

    async def _add_batch(self, after: int, until: int) -> None:
        """Index some of the events that follow a seq, all in one segment."""
        segment, size = page_of(after + 1) // SEGMENT, 0
        new, rows = dict[int, list[Document]](), []
        while after < min(until, (segment + 1) * SEGMENT * PAGE) and size < _BATCH_BYTES:
            page = page_of(after + 1)
            earlier = await self._page(page, after) if after % PAGE else []
            last = min(until, (page + 1) * PAGE)
            documents, head = await self._from_the_log(after, last)
            new[1 << page % SEGMENT], packed = documents, encode(earlier + documents)
            rows.append((page, self._edition, last, head, zlib.compress(packed, 1), self._campaign))
            after, size = last, size + len(packed)
        # In the order of the key, so that two nodes never wait for each other's rows.
        terms = sorted((*key, bits) for key, bits in terms_of(new).items())
        for start in range(0, len(terms), _ROWS_AT_ONCE):
            some = terms[start : start + _ROWS_AT_ONCE]
            statement = _ADD_TERMS.format(rows=", ".join(["(?, ?, ?)"] * len(some)))
            values = (value for row in some for value in row)
            await self._store.write(statement, segment, *values, self._campaign)
        for row in rows:
            await self._store.write(_SAVE_PAGE, *row)
        self._seq = after


def _bits_from_the_top(bits: int) -> Iterator[int]:
    while bits:
        yield (top := bits.bit_length() - 1)
        bits ^= 1 << top


@lru_cache(64)
def _edition(rulebook: Rulebook) -> bytes:
    """A hash that changes with whatever could change a document."""
    return sha256(encode((__version__, VERSION, sorted(rulebook.texts.items())))).digest()[:8]
