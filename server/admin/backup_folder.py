"""The folder of automatic backups: their names, which to keep, and their room on the disk.

The names are the only record, so a crash or the host's own tidying leaves nothing to mend.
Every call blocks.
"""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from attrs import frozen

from tablee.server.limits.rates import MIB
from tablee.server.store import StoreError
from tablee.server.store.opening import open_source

_TIME = "%Y-%m-%d-%H%M%SZ"
_KEPT = {_TIME: 4, "%Y-%j": 7, "%G-%V": 4, "%Y-%m": 6}
"""The last 4, and the last of each of 7 days, 4 weeks and 6 months. Only periods that have a
backup count, so the time that a laptop spends switched off costs it none."""
_SPARE = 512 * MIB
_DAMAGED = ".damaged"


@frozen
class Backup:
    path: Path
    at: float
    state: str
    """A digest of what the store held, to tell whether it has changed since."""
    is_good: bool
    size: int


@frozen
class BackupFolder:
    path: Path
    store: str
    """A digest of the store's key. Another store's backups are left alone, even a lost one's."""
    budget: int | None = None

    @property
    def draft(self) -> Path:
        return self.path / f".draft-{self.store}"

    def name(self, at: float, state: str, *, is_good: bool) -> Path:
        time, mark = datetime.fromtimestamp(at, UTC).strftime(_TIME), "" if is_good else _DAMAGED
        return self.path / f"tablee-{time}-{self.store}-{state}{mark}.backup"

    def backups(self, now: float) -> list[Backup]:
        """The newest first. Those dated in the future come last: some clock was wrong."""
        found = []
        pattern = rf"tablee-([\d-]+Z)-{self.store}-(\w+)({re.escape(_DAMAGED)})?\.backup"
        for path in self.path.glob("*.backup"):
            if name := re.fullmatch(pattern, path.name):
                with suppress(ValueError, FileNotFoundError):
                    at = datetime.strptime(name[1], _TIME).replace(tzinfo=UTC).timestamp()
                    found.append(Backup(path, at, name[2], not name[3], path.stat().st_size))
        return sorted(found, key=lambda each: (each.at <= now, each.at), reverse=True)

    def room(self) -> int:
        """The bytes that may be written, and still leave play its spare room. May be negative."""
        disk = shutil.disk_usage(self.path)
        return disk.free - min(_SPARE, disk.total // 8)

    def budget_for(self, backups: list[Backup]) -> int:
        """The host's figure, or else a quarter of what would be free with no backup."""
        return self.budget or (shutil.disk_usage(self.path).free + _size(backups)) // 4

    def make_room(self, size: int, now: float) -> bool:
        """Remove the oldest backups until `size` bytes fit, if that can be enough."""
        spare = _expendable(self.backups(now))
        if size and self.room() + _size(spare) < size:
            return False
        while spare and self.room() < size:
            spare.pop().path.unlink(missing_ok=True)
        return self.room() >= size

    def rotate(self, now: float) -> None:
        """Call it after a backup. Copies of a damaged store never push out the good ones."""
        backups = self.backups(now)
        good = [each for each in backups if each.is_good]
        kept = _by_period(backups) | _by_period(good)
        spare, budget = _expendable(backups), self.budget_for(backups)
        while spare and _size(kept) > budget:
            kept.discard(spare.pop())
        for each in set(backups) - kept:
            each.path.unlink(missing_ok=True)

    def clear_draft(self) -> None:
        shutil.rmtree(self.draft, ignore_errors=True)


def _by_period(backups: list[Backup]) -> set[Backup]:
    kept: set[Backup] = set()
    for period, count in _KEPT.items():
        lasts: dict[str, Backup] = {}
        for each in backups:
            lasts.setdefault(datetime.fromtimestamp(each.at, UTC).strftime(period), each)
        kept.update(list(lasts.values())[:count])
    return kept


def _expendable(backups: list[Backup]) -> list[Backup]:
    """All but the newest, and the newest good one."""
    last_good = next((each for each in backups if each.is_good), None)
    return [each for each in backups[1:] if each is not last_good]


def _size(backups: Iterable[Backup]) -> int:
    return sum(each.size for each in backups)


def holding(folders: Iterable[Path], campaign: str) -> list[Path]:
    """The `*.backup` files in these folders that hold a campaign, whoever made them."""
    found = []
    for path in sorted({each for folder in folders for each in folder.glob("*.backup")}):
        with suppress(StoreError, OSError), open_source(path) as source:
            if list(source.rows("campaigns", "WHERE campaign = ?", campaign)):
                found.append(path)
    return found
