"""The store that several servers share.

Every write is one statement, which commits by itself: a server that freezes or loses its network
is never inside a transaction, so it holds no lock that another could wait for.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

import psycopg
from twisted.internet.defer import Deferred, gatherResults, succeed
from twisted.logger import Logger

from tablee.events.record import Record
from tablee.server.runtime.reactor import Reactor
from tablee.server.store import (
    PAGE_BYTES,
    STATE,
    Append,
    Conflict,
    Duplicate,
    Holder,
    Listing,
    StoreError,
    StoreFull,
    Tail,
)
from tablee.server.store.read_scheduler import Paging
from tablee.server.store.rows import UNLISTED, Row, names_of, records_of
from tablee.server.store.worker import Worker

from .database import Connection, Link, describe, migrate, opened
from .notify import CHANNEL, Ear

_Work = Callable[[Connection], Any]

_APPEND = "SELECT append_one(one, %s) FROM jsonb_array_elements(%s::jsonb) one"
_RECORD = "seq, at, mark, head, salt, body, audience"
_READ = f"""
    SELECT {_RECORD} FROM (
        SELECT *, sum(length(body)) OVER (ORDER BY seq) - length(body) AS bytes_before
        FROM events WHERE campaign = %s AND seq > %s ORDER BY seq LIMIT %s
    ) page WHERE bytes_before <= {PAGE_BYTES} ORDER BY seq
"""
_LAST = """
    campaigns c, LATERAL (
        SELECT seq, head FROM events WHERE campaign = c.campaign ORDER BY seq DESC LIMIT 1
    ) last
"""
# One statement sees one instant. Its rows are the last head, the records, then the private values.
_TAIL = f"""
    SELECT 0, seq, 0::bigint, ''::bytea, head, ''::bytea, ''::bytea, '' FROM {_LAST}
    WHERE c.campaign = %(id)s
    UNION ALL (
        SELECT 1, {_RECORD} FROM events WHERE campaign = %(id)s AND seq > %(after)s
        ORDER BY seq LIMIT %(limit)s
    )
    UNION ALL SELECT 2, 0, 0, '', '', '', value, name FROM private WHERE campaign = %(id)s
    ORDER BY 1, 2
"""

_log = Logger()


class PostgresStore:
    def __init__(self, reactor: Reactor, address: str) -> None:
        with opened(address) as db:
            migrate(db)
            if db.execute("SHOW fsync").fetchall() != [("on",)]:
                _log.warn("PostgreSQL runs with fsync off: a power cut can lose events")
        self._reactor = reactor
        self._address = address
        self._paging = Paging()
        self._ear: Ear | None = None
        writing, reading, following = Link(address), Link(address), Link(address)
        self._writer = Worker(reactor, partial(_write, writing), writing.close, gathers=True)
        self._reader = Worker(reactor, partial(_run, reading), reading.close)
        # What live tables wait for does not queue behind the pages of a long replay.
        self._live = Worker(reactor, partial(_run, following), following.close)

    def append(self, append: Append) -> Deferred[None]:
        return self._writer.submit(append)

    def read(self, campaign: str, after: int, limit: int) -> Deferred[list[Record]]:
        def page(db: Connection) -> list[Record]:
            return records_of(_rows(db, _READ, campaign, after, limit))

        return self._paging.in_turn(campaign, limit, lambda: self._reader.submit(page))

    def answer(self, campaign: str, seat: str, command_id: str) -> Deferred[int | None]:
        query = "SELECT seq FROM commands WHERE campaign = %s AND seat = %s AND id = %s"
        return self._live.submit(lambda db: _value(db, query, campaign, seat, command_id.encode()))

    def campaigns(self) -> Deferred[list[Listing]]:
        query = "SELECT * FROM campaigns ORDER BY created DESC"
        return self._reader.submit(lambda db: [_listing(*row) for row in _rows(db, query)])

    def listing(self, campaign: str) -> Deferred[Listing | None]:
        def find(db: Connection) -> Listing | None:
            rows = _rows(db, "SELECT * FROM campaigns WHERE campaign = %s", campaign)
            return _listing(*rows[0]) if rows else None

        return succeed(None) if "\0" in campaign else self._reader.submit(find)

    def delete(self, campaign: str) -> Deferred[None]:
        return self._writer.submit(lambda db: _do(db, "SELECT delete_campaign(%s)", campaign))

    def unlisted(self) -> Deferred[dict[str, int]]:
        return self._reader.submit(lambda db: dict(_rows(db, UNLISTED)))

    def discard(self, campaign: str) -> Deferred[None]:
        return self._writer.submit(lambda db: _do(db, "SELECT discard_draft(%s)", campaign))

    def holder(self, credential_hash: bytes) -> Deferred[Holder | None]:
        def find(db: Connection) -> Holder | None:
            query = "SELECT campaign, holder FROM credentials WHERE hash = %s"
            rows = _rows(db, query, credential_hash)
            return Holder(*rows[0]) if rows else None

        return self._reader.submit(find)

    def private(self, campaign: str) -> Deferred[dict[str, bytes]]:
        query = "SELECT name, value FROM private WHERE campaign = %s"
        return self._reader.submit(lambda db: dict(_rows(db, query, campaign)))

    def snapshot(self, campaign: str, name: str = STATE) -> Deferred[bytes | None]:
        query = "SELECT snapshot FROM snapshots WHERE campaign = %s AND name = %s"
        return self._reader.submit(lambda db: _value(db, query, campaign, name))

    def save_snapshot(self, campaign: str, snapshot: bytes, name: str = STATE) -> Deferred[None]:
        query = (
            "INSERT INTO snapshots SELECT campaign, %s, %s FROM events"
            " WHERE campaign = %s AND seq = 1 FOR KEY SHARE"
            " ON CONFLICT (campaign, name) DO UPDATE SET snapshot = excluded.snapshot"
        )
        return self._writer.submit(lambda db: _do(db, query, name, snapshot, campaign))

    def setting(self, name: str, fresh: bytes) -> Deferred[bytes]:
        def kept(db: Connection) -> Any:
            _do(db, "INSERT INTO settings VALUES (%s, %s) ON CONFLICT DO NOTHING", name, fresh)
            return _value(db, "SELECT value FROM settings WHERE name = %s", name)

        return self._writer.submit(kept)

    def tail(self, campaign: str, after: int, limit: int) -> Deferred[Tail | None]:
        return self._live.submit(lambda db: _tail(db, campaign, after, limit))

    def heads(self, campaigns: Sequence[str]) -> Deferred[dict[str, bytes]]:
        query = f"SELECT campaign, head FROM {_LAST} WHERE campaign = ANY(%s::text[])"
        return self._live.submit(lambda db: dict(_rows(db, query, list(campaigns))))

    def broadcast(self, notes: Sequence[bytes]) -> Deferred[None]:
        # Outside the append, since NOTIFY holds a lock on the whole cluster through its commit.
        query = f"SELECT pg_notify({CHANNEL}, note) FROM unnest(%s::text[]) note"
        texts = [b64encode(note).decode() for note in notes]
        return self._live.submit(lambda db: _do(db, query, texts))

    def listen(self, hear: Callable[[bytes], None]) -> Deferred[None]:
        self._ear = Ear(self._reactor, self._address, hear)
        return self._ear.ready

    def close(self) -> Deferred[None]:
        parts = (self._ear, self._reader, self._live, self._writer)
        return gatherResults([each.stop() for each in parts if each]).addCallback(lambda _: None)


def _run(link: Link, batch: list[_Work]) -> list[Any]:
    results: list[Any] = []
    for work in batch:
        try:
            results.append(link.run(work))
        except Exception as error:
            results.append(_failure(error))
            if not link.is_up:
                # Each of the others would wait for a connection in its turn.
                return results + [_failure(error) for _ in batch[len(results) :]]
    return results


def _write(link: Link, batch: list[Append | _Work]) -> list[Any]:
    results: list[Any] = []
    for are_appends, group in groupby(batch, lambda job: isinstance(job, Append)):
        jobs: list[Any] = list(group)
        results += _commit(link, jobs) if are_appends else _run(link, jobs)
    return results


def _commit(link: Link, appends: list[Append], *, again: bool = False) -> list[StoreError | None]:
    """One commit for all. If its reply is lost, sending them again tells what became of them."""
    results: list[StoreError | None] = [
        None if _has_no_gap(one) else _conflict() for one in appends
    ]
    # Every server locks campaigns in the same order, so that no two wait for each other.
    order = [at for at, result in enumerate(results) if result is None]
    order.sort(key=lambda at: appends[at].campaign)
    tries = int(again)

    def send(db: Connection) -> list[Row]:
        nonlocal tries
        tries += 1
        batch = json.dumps([_as_json(appends[at]) for at in order], default=bytes.hex)
        return _rows(db, _APPEND, tries > 1, batch)

    try:
        for at, (outcome,) in zip(order, link.run(send), strict=True):
            results[at] = Duplicate(outcome) if outcome > 0 else _conflict() if outcome else None
    except Exception as error:
        is_undone = link.is_up and tries == 1
        if is_undone and isinstance(error, psycopg.errors.DiskFull):
            return [StoreFull(describe(error)) for _ in appends]
        if link.is_up and len(appends) > 1:
            # One append that the database cannot take must not fail the others.
            return [_commit(link, [one], again=not is_undone)[0] for one in appends]
        return [_failure(error) for _ in appends]
    return results


def _has_no_gap(append: Append) -> bool:
    return all(each.seq == append.records[0].seq + at for at, each in enumerate(append.records))


def _as_json(append: Append) -> dict[str, Any]:
    plain: dict[str, Any] = {
        "campaign": append.campaign,
        "after": append.after,
        "private": dict(append.private),
        "credentials": dict(append.credentials),
        "records": [
            (each.seq, each.at, each.mark, each.head, each.salt, each.body, names_of(each))
            for each in append.records
        ],
    }
    if append.command:
        plain |= {"seat": append.command[0], "id": append.command[1].encode()}
    if listing := append.listing:
        plain["listing"] = listing.name.encode(), listing.game, listing.created
    return plain


def _conflict() -> Conflict:
    return Conflict("the log does not end where this append starts")


def _failure(error: Exception) -> StoreError:
    return StoreError(f"PostgreSQL: {describe(error)}")


def _rows(db: Connection, query: str, *parameters: object) -> list[Any]:
    return db.execute(query, parameters, binary=True).fetchall()


def _value(db: Connection, query: str, *parameters: object) -> Any:
    rows = _rows(db, query, *parameters)
    return rows[0][0] if rows else None


def _do(db: Connection, query: str, *parameters: object) -> None:
    db.execute(query, parameters)


def _listing(campaign: str, name: bytes, game: str, created: int) -> Listing:
    return Listing(campaign, name.decode(), game, created)


def _tail(db: Connection, campaign: str, after: int, limit: int) -> Tail | None:
    asked = {"id": campaign, "after": after, "limit": limit}
    rows = db.execute(_TAIL, asked, binary=True).fetchall()
    if not rows or rows[0][0] != 0:
        return None
    records = records_of(row for kind, *row in rows if kind == 1)
    private = {name: value for kind, *_, value, name in rows if kind == 2}
    return Tail(rows[0][1], rows[0][4], records, private)
