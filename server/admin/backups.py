"""Automatic backups: at the start, during play and at the stop, if the store has changed.

Each is made and checked by a process of its own, `app/backup_worker.py`, so no table waits for it.
"""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.clients.shared.lock import Lock
from tablee.server.limits.rates import MIB
from tablee.server.runtime.children import Child
from tablee.server.runtime.reactor import cancel, spawn
from tablee.server.services import Services
from tablee.server.store import StoreError, Unreadable
from tablee.server.store.opening import Address, path_in
from tablee.server.store.sqlite.file import rename_durably

from .backup_folder import BackupFolder, holding

T = TypeVar("T")

EVERY = 15 * 60.0
TICK = 3.0
"""Seconds between two looks at the clock and at the disk."""
LAST_SECONDS = 8.0
"""How long a server that is stopping waits for a backup."""
_RETRY = 60.0
_REST = 20
"""A backup is followed by at least this many times its own duration without one."""
_WORKER = "tablee.server.app.backup_worker"
_FOLDERS = "backups in "
_HEADS = """
    SELECT (SELECT head FROM events WHERE campaign = c.campaign ORDER BY seq DESC LIMIT 1)
    FROM campaigns c ORDER BY campaign
"""
_WARNINGS = {
    "no_room": "No backup was made: the disk of {detail} has too little room",
    "failed": "No backup was made: {detail}",
    "damaged": "A backup found damage: {detail}. The good backups are kept. Run tablee check",
}

_log = Logger()


class Backups:
    def __init__(
        self, services: Services, address: Address, folder: Path, mib: int | None = None
    ) -> None:
        self._services, self._address = services, address
        store = _digest(services.keys.signer.key)
        self._folder = BackupFolder(folder.expanduser().absolute(), store, mib and mib * MIB)
        self._problem: tuple[str, str] | None = None
        """A key of `_WARNINGS`, and its detail."""
        self._tried_at = self._rest = self._took = 0.0
        """Of the last try: its time, the seconds until the next, and those that it took."""
        self._lock = Lock()
        self._is_stopped = self._is_interrupted = False
        self._child: Child | None = None
        self._timer: IDelayedCall = services.reactor.callLater(TICK, lambda: spawn(self._tick()))

    async def stop(self) -> None:
        """Back up the end of the evening, unless that takes too long: the next start then does."""
        self._is_stopped = True
        cancel(self._timer)
        is_late = False

        def give_up() -> None:
            nonlocal is_late
            is_late = True
            self._interrupt()

        deadline = self._services.reactor.callLater(LAST_SECONDS, give_up)
        async with self._lock:
            if not is_late and self._took < LAST_SECONDS:
                await self._try()
        cancel(deadline)

    async def abandon(self) -> None:
        """Drop the backup under way, if any. Another follows soon."""
        self._interrupt()
        async with self._lock:
            pass

    async def status(self) -> dict[str, Any]:
        """For the host's page. Times are in milliseconds."""
        folder, now = self._folder, self._services.wall_clock()
        backups, budget, problem = [], None, self._problem
        with suppress(OSError):
            backups = await self._in_thread(lambda: folder.backups(now))
            budget = await self._in_thread(lambda: folder.budget_for(backups))
        if not problem and backups and not backups[0].is_good:
            problem = "damaged", backups[0].path.name
        good = next((each for each in backups if each.is_good), None)
        return {
            "folder": str(folder.path),
            "count": len(backups),
            "bytes": sum(each.size for each in backups),
            "budget": budget,
            "last_good": good and {"name": good.path.name, "at": int(good.at * 1000)},
            "problem": problem,
        }

    def _interrupt(self) -> None:
        self._is_interrupted = True
        if self._child:
            self._child.stop()

    async def _tick(self) -> None:
        # The folder may not exist yet.
        with suppress(OSError):
            if await self._in_thread(self._folder.room) < 0:
                self._interrupt()
                now = self._services.wall_clock()
                await self._in_thread(lambda: self._folder.make_room(0, now))
        if self._is_stopped:
            return
        self._timer = self._services.reactor.callLater(TICK, lambda: spawn(self._tick()))
        # By the wall clock, which counts the time that a laptop sleeps, and may be set back.
        is_due = abs(self._services.wall_clock() - self._tried_at) >= self._rest
        if is_due and not self._lock.locked:
            async with self._lock:
                await self._try()

    async def _try(self) -> None:
        self._is_interrupted = False
        clock, problem = self._services.reactor.seconds, None
        started = clock()
        try:
            if (state := await self._state()) is None:
                return
            problem = await self._back_up(state)
        except (OSError, StoreError) as error:
            problem = "failed", str(error)
        if self._is_interrupted and not problem:
            return
        if problem and (not self._problem or self._problem[0] != problem[0]):
            _log.warn(_WARNINGS[problem[0]], detail=problem[1])
        self._problem, self._tried_at = problem, self._services.wall_clock()
        least = _RETRY if problem and problem[0] != "damaged" else EVERY
        self._took = clock() - started
        self._rest = max(least, _REST * self._took)

    async def _state(self) -> str | None:
        """A digest of the store, which changes with any campaign or GM link. None if it is new."""
        store = self._services.store
        try:
            rows = await store.select(_HEADS) + await store.select("SELECT * FROM gms ORDER BY gm")
        except Unreadable:
            rows = [self._services.now()]
        return _digest(repr(rows).encode()) if rows else None

    async def _back_up(self, state: str) -> tuple[str, str] | None:
        """Returns the problem that it met, if any."""
        folder, now = self._folder, self._services.wall_clock
        await self._in_thread(lambda: folder.path.mkdir(0o700, parents=True, exist_ok=True))
        await self._in_thread(folder.clear_draft)
        backups = await self._in_thread(lambda: folder.backups(now()))
        if backups and backups[0].state == state:
            return None if backups[0].is_good else self._problem
        size = store_size(self._address) or sum(each.size for each in backups[:1])
        if not await self._in_thread(lambda: folder.make_room(size, now())):
            return "no_room", str(folder.path)
        # Noted in the store, for a deletion by a command that is not told of this folder.
        name = f"{_FOLDERS}{_digest(os.fsencode(folder.path))}"
        await self._services.store.setting(name, os.fsencode(folder.path))
        try:
            at, draft = now(), folder.draft / "backup"
            if (found := await self._run_worker(draft)) is None:
                return None
            if "error" in found:
                return "failed", found["error"]
            path = folder.name(at, state, is_good=not found["damage"])
            await self._in_thread(lambda: rename_durably(draft, path))
            await self._in_thread(lambda: folder.rotate(max(at, now())))
            _log.info("Backed up to {path}", path=str(path))
            return ("damaged", found["damage"]) if found["damage"] else None
        finally:
            await self._in_thread(folder.clear_draft)

    async def _run_worker(self, draft: Path) -> dict[str, str] | None:
        """Its last line, or None if it was interrupted."""
        if self._is_interrupted:
            return None
        lines = ["the process that makes it was killed"]
        command = [sys.executable, "-P", "-m", _WORKER, str(draft)]
        # Not an argument, which other users can read: it may hold a password.
        variables = {"TABLEE_STORE": str(self._address)}
        self._child = Child(self._services.reactor, command, lines.append, variables)
        await self._child.ended()
        self._child = None
        if self._is_interrupted:
            return None
        return dict(json.loads(lines[-1])) if lines[-1].startswith("{") else {"error": lines[-1]}

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await self._services.runner().call(work)


async def backups_holding(services: Services, address: Address, campaign: str) -> list[Path]:
    """Those in any folder that this store has been backed up to, or beside its file."""
    folders = [path.resolve().parent] if (path := path_in(address)) else []
    with suppress(StoreError):
        query = "SELECT value FROM settings WHERE name LIKE ?"
        kept = await services.store.select(query, f"{_FOLDERS}%")
        folders += [Path(os.fsdecode(each)) for (each,) in kept]
    return await services.runner().call(lambda: holding(folders, campaign))


def store_size(address: Address) -> int | None:
    """The bytes of a SQLite store's file and its WAL. None for PostgreSQL."""
    if (path := path_in(address)) is None:
        return None
    files = path, Path(f"{path.resolve()}-wal")
    return sum(each.stat().st_size for each in files if each.exists())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:8]
