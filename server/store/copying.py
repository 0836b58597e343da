"""Backing up and moving whole stores. Every call blocks, so these are for the command line."""

from collections.abc import Container, Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from tablee.events.serialize import unpack

from . import StoreError
from .opening import Address, open_source, open_target
from .rows import TABLES, Row, Source, Target
from .sqlite import file as sqlite_file
from .sqlite.room import reserve_of
from .survey import Survey


def copy(
    source: Source,
    target: Target,
    without: Container[str] = (),
    shorten: Container[str] = (),
    *,
    is_move: bool = False,
) -> Survey:
    """Copy all that can be read of the listed campaigns, but those in `without`. Those in `shorten`
    end with their last whole command before any damage. Returns what was found on the way."""
    survey = Survey(source)
    kept = [id_ for id_ in survey.listings if id_ not in without]
    ends = {id_: _last_whole_command(survey, id_) for id_ in kept if id_ in shorten}

    def rows(table: str) -> Iterator[Row]:
        for id_ in kept:
            end = ends.get(id_)
            if table == "events":
                yield from islice((row for row, _ in survey.events(id_)), end)
            elif end is None or table not in ("commands", "snapshots"):
                yield from survey.rows(table, id_)
            elif table == "commands":
                yield from (row for row in survey.rows(table, id_) if row[-1] <= end)

    target.insert("campaigns", (survey.listings[id_] for id_ in kept))
    for name, table in TABLES.items():
        if name == "settings":
            target.insert(name, _unless_retired(survey.rows(name)))
        elif name != "campaigns" and (table.is_backed_up or is_move):
            target.insert(name, rows(name) if table.is_by_campaign else survey.rows(name))
    return survey


def _unless_retired(settings: Iterable[Row]) -> Iterator[Row]:
    return (row for row in settings if row[0] != sqlite_file.RETIRED)


def _last_whole_command(survey: Survey, campaign: str) -> int:
    last = None
    for _, record in survey.events(campaign):
        if record is None:
            break
        last = record
    else:
        return last.seq if last else 0
    if last is None:
        return 0
    if any(row[-1] == last.seq for row in survey.rows("commands", campaign)):
        return last.seq
    # The bad event may be the end of the command that holds this one.
    return int(unpack(last.body or b"").get("step", last.seq)) - 1


def back_up(address: Address, backup: Path) -> Survey:
    """Copy a store of either kind to a new SQLite file, even if it is damaged."""
    if backup.exists():
        raise StoreError(f"{backup} exists already: a backup never replaces a file")
    with (
        sqlite_file.drafting_backup(backup) as draft,
        open_source(address) as source,
        open_target(draft) as target,
    ):
        return copy(source, target)


def move(path: Path, address: Address) -> None:
    """Copy a SQLite store, then retire its file, since both would deal the same dice."""
    if not path.is_file():
        raise StoreError(f"there is no store at {path}")
    with sqlite_file.explained(path), closing(sqlite_file.lock(path)):
        sqlite_file.connect_writer(path).close()
        with open_target(address) as target:
            with open_source(path) as source:
                if copy(source, target, is_move=True).damage:
                    advice = "run tablee check, then tablee backup and tablee restore"
                    raise StoreError(f"{path} is damaged, and was not moved: {advice}")
            sqlite_file.set_retired(path, sqlite_file.MOVED)
        reserve_of(path).unlink(missing_ok=True)
