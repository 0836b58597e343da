"""Reading all that can be read of a store, and noting what cannot. Every call blocks."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from tablee.events.record import NO_HEAD, Record
from tablee.events.serialize import MALFORMED, unpack
from tablee.events.table import CampaignCreated, EpochStarted

from . import PAGE_BYTES, Unreadable
from .records import MISSING, UNREADABLE, BadEvent, sound_records
from .rows import TABLES, Row, Source, is_well_formed, row_of

_OF_ONE = "WHERE campaign = ?"
_RECORD = "seq, at, mark, head, salt, body, audience"
_HEAD = 4
_LONGEST_GAP = 10_000
"""A seq further than this from the one before it is taken for a damaged number."""


class Survey:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.damage: dict[str | None, list[str]] = {}
        """By campaign, what has been found so far. None is for what all of them share."""
        self.bad_events: dict[str, BadEvent] = {}
        """The first of each log that has one."""
        for fault in source.faults:
            self.note(None, fault)
        self._credentials = self._all_credentials()
        self.listings = self._all_listings()
        """By campaign, its row of `campaigns`."""

    def note(self, campaign: str | None, cause: str) -> None:
        if cause not in (causes := self.damage.setdefault(campaign, [])):
            causes.append(cause)

    def rows(self, table: str, campaign: str | None = None) -> Iterator[Row]:
        """The readable rows of any table but `events`: one campaign's, or all."""
        if TABLES[table].since > self._source.version:
            return iter(())
        if table == "credentials" and campaign:
            return iter(self._credentials.get(campaign, {}).values())
        return self._well_formed(table, campaign, self._around_damage(table, campaign))

    def events(self, campaign: str) -> Iterator[tuple[Row, Record | None]]:
        """A row for each seq, blank where the event is lost, with its record up to the first bad
        one. The blanks keep the later events in their places, and the damage in sight."""
        seq, head, is_whole = 0, NO_HEAD, False
        with suppress(Unreadable):
            in_order = f"{_OF_ONE} ORDER BY seq"
            rows = iter(self._source.rows("events", in_order, campaign, columns=_RECORD))
            while True:
                records, bad = sound_records(rows, seq, head, PAGE_BYTES)
                for one in records:
                    seq, head = one.seq, one.head
                    yield row_of(campaign, one), one
                if bad or not records:
                    is_whole = not bad
                    break
        least = max(1, self._highest_seq("commands", campaign))
        if is_whole and seq >= least:
            return
        bad = None
        for row, fault in self._events_after(campaign, seq, least):
            if not bad:
                records, bad = sound_records([row[1:]], seq, head)
                if bad:
                    bad = self.bad_events[campaign] = BadEvent(bad.seq, fault or bad.fault)
                    self.note(campaign, str(bad))
                else:
                    seq, head = records[0].seq, records[0].head
            yield row, None if bad else records[0]
        if not bad:
            self.note(campaign, "the index of its events is damaged")

    def _events_after(self, campaign: str, seq: int, least: int) -> Iterator[tuple[Row, str]]:
        """Each later row, looked for without the index and then with it, and why it is blank."""
        source, places = self._source, {}
        columns = f"seq, CAST({self._source.row_id} AS text)"
        with suppress(Unreadable):
            for at, place in self._until_damage(
                "events", _OF_ONE, campaign, columns=columns, scan=True
            ):
                if type(at) is int and at > seq:
                    places[at] = place
        last = seq
        for at in sorted({*places, self._highest_seq("events", campaign), least}):
            if last < at <= last + _LONGEST_GAP:
                last = at
        for at in range(seq + 1, max(last, min(least, seq + 1)) + 1):
            ways = {f"WHERE {source.row_id} = ?": [places[at]]} if at in places else {}
            ways[f"{_OF_ONE} AND seq = ?"] = [campaign, at]
            found, fault = None, MISSING
            for where, given in ways.items():
                try:
                    found = found or self._one("events", where, *given)
                except Unreadable:
                    fault = UNREADABLE
            if found and (*found[:2],) == (campaign, at) and is_well_formed("events", found):
                yield found, ""
            else:
                yield (campaign, at, 0, b"", b"", b"", b"", None), "" if found else fault

    def _highest_seq(self, table: str, campaign: str) -> int:
        with suppress(Unreadable):
            ((seq,),) = self._source.rows(table, _OF_ONE, campaign, columns="max(seq)")
            return seq if type(seq) is int else 0
        return 0

    def _all_credentials(self) -> dict[str, dict[str, Row]]:
        """They are also read by hash, as a server looks them up."""
        rows = list(self.rows("credentials"))
        try:
            by_hash = self._until_damage("credentials", "WHERE hash >= ? ORDER BY hash", b"")
            rows += self._well_formed("credentials", None, by_hash)
        except Unreadable:
            self.note(None, f"the index of links {UNREADABLE}")
        found: dict[str, dict[str, Row]] = {}
        for row in rows:
            found.setdefault(row[0], {})[row[1]] = row
        return found

    def _all_listings(self) -> dict[str, Row]:
        """The list, mended where it disagrees with the links: a campaign that is not in it is
        listed again from its log, and an id that has no log is dropped."""
        listings = {row[0]: row for row in self.rows("campaigns")}
        for id_ in sorted(listings.keys() ^ self._credentials.keys()):
            if id_ in listings and any(row[_HEAD] for row, _ in self.events(id_)):
                continue
            if id_ not in listings and (listing := self._listing_in_log(id_)):
                listings[id_] = listing
                self.note(id_, "it is missing from the list of campaigns")
                continue
            for found in (listings, self.damage, self.bad_events):
                found.pop(id_, None)
            self.note(None, f"the list or the links name {id_}, whose log cannot be found")
        return listings

    def _listing_in_log(self, campaign: str) -> Row | None:
        listing: dict[str, Any] = {}
        for _, record in self.events(campaign):
            with suppress(*MALFORMED):
                body = unpack(record.body or b"") if record else {}
                if record and body["type"] in (CampaignCreated.TYPE, EpochStarted.TYPE):
                    listing |= body["data"] | {"at": record.at}
        return (campaign, listing["name"], listing["game"], listing["at"]) if listing else None

    def _around_damage(self, table: str, campaign: str | None) -> Iterator[Row]:
        """The rows in order of key. Past damage, those from the other end and those off the
        index, so some may come twice."""
        where, given = (_OF_ONE, (campaign,)) if campaign else ("", ())
        forwards, backwards = (
            ", ".join(key + way for key in TABLES[table].key) for way in ("", " DESC")
        )
        try:
            yield from self._until_damage(table, f"{where} ORDER BY {forwards}", *given)
        except Unreadable:
            self.note(campaign, f"{TABLES[table].contents} {UNREADABLE}")
            with suppress(Unreadable):
                yield from self._until_damage(table, f"{where} ORDER BY {backwards}", *given)
            with suppress(Unreadable):
                yield from self._until_damage(table, where, *given, scan=True)

    def _until_damage(self, table: str, clauses: str, *given: object, **how: Any) -> Iterator[Row]:
        """Both drivers read ahead, and drop the rows just before damage: get those one by one."""
        taken = 0
        with suppress(Unreadable):
            for row in self._source.rows(table, clauses, *given, **how):
                yield row
                taken += 1
            return
        for offset in count(taken):
            if not (one := self._one(table, f"{clauses} LIMIT 1 OFFSET {offset}", *given, **how)):
                return
            yield one

    def _one(self, table: str, clauses: str, *given: object, **how: Any) -> Row | None:
        rows = list(self._source.rows(table, clauses, *given, **how))
        return rows[0] if rows else None

    def _well_formed(self, table: str, campaign: str | None, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if is_well_formed(table, row) and campaign in (None, row[0]):
                yield row
            else:
                self.note(campaign, f"{TABLES[table].contents} {UNREADABLE}")
