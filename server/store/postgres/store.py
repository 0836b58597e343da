"""The store that several servers share.

Every write is one request, which commits by itself: a server that freezes or loses its network
is never inside a transaction, so it holds no lock that another could wait for.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

import psycopg
from twisted.internet.defer import Deferred, gatherResults
from twisted.logger import Logger

from tablee.server.runtime.reactor import Reactor
from tablee.server.store import (
    PAGE_BYTES,
    Append,
    Conflict,
    Duplicate,
    StoreError,
    StoreFull,
    Tail,
    Unreadable,
    deleting,
)
from tablee.server.store.records import Page, page_after
from tablee.server.store.rows import Row, names_of
from tablee.server.store.sql import SqlStore, first_value
from tablee.server.store.worker import Worker

from .database import Connection, Primary, Reconnecting, describe, is_damage, migrate, opened
from .notify import Listener, sql_name

_Work = Callable[[Connection], Any]

_APPEND = "SELECT append_one(one, ?) FROM jsonb_array_elements(?::jsonb) one"
# The events from `after` on. That one is there for its head, and comes with no body.
_RECORDS = """
    SELECT seq, at, mark, head, salt, CASE WHEN seq > %(after)s THEN body ELSE '' END body, audience
    FROM events WHERE campaign = %(id)s AND seq >= %(after)s ORDER BY seq LIMIT %(limit)s
"""
_PAGE = f"""
    SELECT seq, at, mark, head, salt, body, audience FROM (
        SELECT *, sum(length(body)) OVER (ORDER BY seq) - length(body) AS bytes_before
        FROM ({_RECORDS}) records
    ) page WHERE bytes_before <= %(bytes)s ORDER BY seq
"""
_TAIL_BYTES = 16 * PAGE_BYTES
_LAST = """
    campaigns c, LATERAL (
        SELECT seq, head FROM events WHERE campaign = c.campaign ORDER BY seq DESC LIMIT 1
    ) last
"""
# Its rows are the last head, the records, then the private values, all as of one instant.
_TAIL = f"""
    SELECT 0, seq, 0::bigint, ''::bytea, head, ''::bytea, ''::bytea, '' FROM {_LAST}
    WHERE c.campaign = %(id)s
    UNION ALL SELECT 1, * FROM ({_PAGE}) records
    UNION ALL SELECT 2, 0, 0, '', '', '', value, name FROM private WHERE campaign = %(id)s
    ORDER BY 1, 2
"""

_log = Logger()


class PostgresStore(SqlStore):
    _HOLDER_BY_SCAN = "SELECT campaign, holder FROM credentials WHERE substr(hash, 1) = ?"
    _SNAPSHOT = "SELECT snapshot FROM snapshots WHERE campaign = ? AND name = ?"
    _SAVE_SNAPSHOT = (
        "INSERT INTO snapshots SELECT campaign, ?, ? FROM events"
        " WHERE campaign = ? AND seq = 1 FOR KEY SHARE"
        " ON CONFLICT (campaign, name) DO UPDATE SET snapshot = excluded.snapshot"
    )

    def __init__(self, reactor: Reactor, address: str) -> None:
        with opened(address) as db:
            migrate(db)
            if db.execute("SHOW fsync").fetchall() != [("on",)]:
                _log.warn("PostgreSQL runs with fsync off: a power cut can lose events")
            self._schema = db.execute("SELECT current_schema()").fetchall()[0][0]
        self._primary = Primary(address)
        self._listener: Listener | None = None
        self._rows, self._page = _rows, _read
        writing, reading, following = (Reconnecting(self._primary) for _ in range(3))
        super().__init__(
            reactor,
            Worker(reactor, partial(_run, reading), reading.close),
            Worker(
                reactor, partial(_write, writing, self._unwritable), writing.close, gathers=True
            ),
        )
        # A third connection, so that live tables do not queue behind the pages of a long replay.
        self._live = Worker(reactor, partial(_run, following), following.close)

    def answer(self, campaign: str, seat: str, command_id: str) -> Deferred[int | None]:
        query = "SELECT seq FROM commands WHERE campaign = ? AND seat = ? AND id = ?"
        given = campaign, seat, command_id.encode()
        found = self._live.submit(lambda db: first_value(_rows(db, query, *given)))
        return found.addErrback(self._refuse, campaign, "commands")

    def write(self, statement: str, *given: object, between_appends_to: str = "") -> Deferred[None]:
        if not between_appends_to:
            return super().write(statement, *given)
        return self._writer.submit(lambda db: _under_lock(db, between_appends_to, statement, given))

    def tail(self, campaign: str, after: int, limit: int) -> Deferred[Tail | None]:
        return self._live.submit(lambda db: _tail(db, campaign, after, limit))

    def heads(self, campaigns: Sequence[str]) -> Deferred[dict[str, bytes]]:
        def if_writable(db: Connection) -> dict[str, bytes]:
            # This writes nothing, and fails on a server that has become read-only.
            db.execute("DELETE FROM settings WHERE false")
            return _heads(db, list(campaigns)) if campaigns else {}

        return self._live.submit(if_writable)

    def broadcast(self, notifications: Sequence[tuple[str, bytes]]) -> Deferred[None]:
        # Not part of an append, since NOTIFY holds a lock on the whole cluster through its commit.
        script = ";".join(
            f"NOTIFY {sql_name(self._schema, channel)}, '{b64encode(payload).decode()}'"
            for channel, payload in notifications
        )
        return self._live.submit(lambda db: db.execute(script, prepare=False).close())

    def listen(
        self, hear: Callable[[bytes], None], listening: Callable[[list[str]], None]
    ) -> Deferred[None]:
        self._listener = Listener(self._reactor, self._primary, self._schema, hear, listening)
        return self._listener.ready

    def subscribe(self, channel: str, *, on: bool) -> None:
        assert self._listener
        self._listener.subscribe(channel, on=on)

    def close(self) -> Deferred[None]:
        parts = (self._listener, self._reader, self._live, self._writer)
        return gatherResults([each.stop() for each in parts if each]).addCallback(lambda _: None)

    async def _unlist(self, campaign: str, tables: tuple[str, ...]) -> None:
        statements = [f"DELETE FROM {table} WHERE campaign = ?" for table in tables]
        if "credentials" in tables:
            # With its last event gone, no other server's append continues the log.
            last = "SELECT max(seq) FROM events WHERE campaign = ?"
            statements.append(f"DELETE FROM events WHERE campaign = ? AND seq = ({last})")
        script = "; ".join(statements)
        given = (campaign,) * script.count("?")
        await self._writer.submit(lambda db: _under_lock(db, campaign, script, given))

    async def _delete_some(self, table: str, campaign: str, most: int, skipped: int) -> bool:
        def delete(db: Connection) -> bool:
            deletion = deleting.next_deletion(partial(_rows, db), table, campaign, most, skipped)
            if deletion:
                _under_lock(db, campaign, *deletion)
            return bool(deletion)

        return bool(await self._writer.submit(delete))


def _under_lock(db: Connection, campaign: str, script: str, given: Sequence[object]) -> None:
    """Run statements under a campaign's lock. Sent in one request, they are one transaction."""
    locked = f"SELECT lock_campaign(?); {script}".replace("?", "%s")
    psycopg.ClientCursor(db).execute(locked, (campaign, *given))


def _run(connection: Reconnecting, batch: list[_Work]) -> list[Any]:
    results: list[Any] = []
    for work in batch:
        try:
            results.append(connection.run(work))
        except Exception as error:
            results.append(_failure(error))
            if not connection.is_up:
                # Fail the rest at once, or each would wait for its own connection attempt.
                return results + [_failure(error) for _ in batch[len(results) :]]
    return results


def _write(
    connection: Reconnecting, on_damage: Callable[[Append], Exception], batch: list[Append | _Work]
) -> list[Any]:
    results: list[Any] = []
    for are_appends, group in groupby(batch, lambda job: isinstance(job, Append)):
        jobs: list[Any] = list(group)
        results += _commit(connection, jobs) if are_appends else _run(connection, jobs)
    return [
        on_damage(job) if isinstance(result, Unreadable) and isinstance(job, Append) else result
        for job, result in zip(batch, results, strict=True)
    ]


def _commit(
    connection: Reconnecting, appends: list[Append], *, again: bool = False
) -> list[StoreError | None]:
    """Write appends in one commit. If its reply is lost, sending them again finds the outcome."""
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
        for at, (outcome,) in zip(order, connection.run(send), strict=True):
            results[at] = Duplicate(outcome) if outcome > 0 else _conflict() if outcome else None
    except Exception as error:
        is_undone = connection.is_up and tries == 1
        if is_undone and isinstance(error, psycopg.errors.DiskFull):
            return [_failure(error) for _ in appends]
        if connection.is_up and len(appends) > 1:
            # Try them one by one, so that a bad append does not fail the others.
            return [_commit(connection, [one], again=not is_undone)[0] for one in appends]
        return [_failure(error, is_undone=is_undone) for _ in appends]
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


def _failure(error: Exception, *, is_undone: bool = True) -> StoreError:
    """`StoreFull` and `Unreadable` promise that nothing was written, so they need `is_undone`."""
    kind = StoreError
    if is_undone and isinstance(error, psycopg.errors.DiskFull):
        kind = StoreFull
    elif is_undone and is_damage(error):
        kind = Unreadable
    return kind(f"PostgreSQL: {describe(error)}")


def _rows(db: Connection, query: str, *parameters: object) -> list[Any]:
    cursor = db.execute(query.replace("?", "%s"), parameters, binary=True)
    return [] if cursor.rownumber is None else cursor.fetchall()


def _read(db: Connection, campaign: str, after: int, limit: int) -> Page:
    asked = {"id": campaign, "after": after, "limit": limit + bool(after), "bytes": PAGE_BYTES}
    return page_after(db.execute(_PAGE, asked, binary=True).fetchall(), after)


def _heads(db: Connection, campaigns: list[str]) -> dict[str, bytes]:
    """One whose head is on a damaged page is left out, so that the others' are still read."""
    query = f"SELECT campaign, head FROM {_LAST} WHERE campaign = ANY(?::text[])"
    try:
        return dict(_rows(db, query, campaigns))
    except psycopg.Error as error:
        if not is_damage(error):
            raise
    half = len(campaigns) // 2
    return _heads(db, campaigns[:half]) | _heads(db, campaigns[half:]) if half else {}


def _tail(db: Connection, campaign: str, after: int, limit: int) -> Tail | None:
    asked = {"id": campaign, "after": after, "limit": limit + bool(after), "bytes": _TAIL_BYTES}
    rows = db.execute(_TAIL, asked, binary=True).fetchall()
    if not rows or rows[0][0] != 0:
        return None
    # Records that stop at damage do not reach the last head, so the campaign is loaded afresh.
    records, _ = page_after((row for kind, *row in rows if kind == 1), after)
    private = {name: value for kind, *_, value, name in rows if kind == 2}
    return Tail(rows[0][1], rows[0][4], records, private)
