"""The differences between two versions of a sheet, and applying them to a third.

A sheet is plain data, as a game's `SheetFormat` gives it. A row is known by its first text, so that
it is still found when others have come or gone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen

from tablee.games.contract.fields import Field, Number, Rows, Text
from tablee.games.contract.refusal import Refusal

Sheet = Mapping[str, Any]
_RowKey = tuple[str, int]


@frozen
class Change:
    """One value of a field or of a row. With a `row` and no `column`, a row comes or goes."""

    field: str
    before: Any = None
    after: Any = None
    row: str | None = None
    nth: int = 0
    """Tells apart the rows that have one name."""
    column: str | None = None


def naming_column(field: Rows) -> Field:
    return next((each for each in field.fields if isinstance(each, Text)), field.fields[0])


def _by_name(field: Rows, rows: Iterable[Sheet]) -> dict[_RowKey, Sheet]:
    column, seen, named = naming_column(field).name, Counter[str](), {}
    for row in rows:
        name = str(row[column])
        named[name, seen[name]] = row
        seen[name] += 1
    return named


def changes_between(fields: Sequence[Field], old: Sheet, new: Sheet) -> Iterator[Change]:
    for field in fields:
        before, after = old[field.name], new[field.name]
        if isinstance(field, Rows):
            yield from _row_changes(field, _by_name(field, before), _by_name(field, after))
        elif before != after:
            yield Change(field.name, before, after)


def _row_changes(
    field: Rows, old: Mapping[_RowKey, Sheet], new: Mapping[_RowKey, Sheet]
) -> Iterator[Change]:
    for key in {**old, **new}:
        if key not in old or key not in new:
            yield Change(field.name, old.get(key), new.get(key), *key)
            continue
        for column, after in new[key].items():
            if old[key][column] != after:
                yield Change(field.name, old[key][column], after, *key, column)


def applied(
    fields: Sequence[Field], sheet: Sheet, changes: Iterable[Change], *, overwrite: bool = False
) -> dict[str, Any]:
    """The sheet with these changes, which may have been made to an earlier version of it.

    A number that has moved since moves by as much again. Any other value that both have changed is
    refused, unless `overwrite`.
    """
    by_name = {each.name: each for each in fields}
    rows = {f.name: _by_name(f, sheet[f.name]) for f in fields if isinstance(f, Rows)}
    values = dict(sheet)

    def merged(field: Field | None, now: Any, change: Change) -> Any:
        if now in (change.before, change.after):
            return change.after
        if isinstance(field, Number) and None not in (now, change.before, change.after):
            return min(max(now + change.after - change.before, field.least), field.most)
        if not overwrite:
            raise Refusal("sheet_moved", field=change.field)
        return change.after

    for change in changes:
        field = by_name[change.field]
        if not isinstance(field, Rows):
            values[field.name] = merged(field, values[field.name], change)
            continue
        own, key = rows[field.name], (change.row or "", change.nth)
        if change.column is None:
            own[key] = merged(None, own.get(key), change)
        elif row := own.get(key):
            column = next(each for each in field.fields if each.name == change.column)
            own[key] = {**row, column.name: merged(column, row[column.name], change)}
        elif not overwrite:
            raise Refusal("sheet_moved", field=change.field)
    return values | {name: list(filter(None, own.values())) for name, own in rows.items()}


def still_possible(fields: Sequence[Field], changes: Iterable[Change]) -> Iterator[Change]:
    """Those that fit these fields, which may not be the ones that they were made for."""
    by_name = {each.name: each for each in fields}
    for change in changes:
        field, value = by_name.get(change.field), change.after
        if field is None or isinstance(field, Rows) != (change.row is not None):
            continue
        if isinstance(field, Rows):
            columns = {each.name: each for each in field.fields}
            if change.column:
                field = columns.get(change.column)
            elif value and value.keys() != columns.keys():
                continue
        with suppress(Refusal):
            if field and (value is None or isinstance(field, Rows) or field.check(value) == value):
                yield change
