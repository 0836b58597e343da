"""The events of proposals, and the lines in which the story tells a change to a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from tablee.events.base import Event
from tablee.games.contract.fields import Choice, Field, Rows

from .changes import Change, naming_column

_NOTHING = "—"


@frozen
class SheetProposed(Event):
    TYPE = "sheet_proposed"
    proposal: str
    character: str
    seat: str
    changes: tuple[Change, ...]
    note: str


@frozen
class ProposalClosed(Event):
    TYPE = "proposal_closed"
    character: str
    outcome: str
    """`accepted`, `declined` or `withdrawn`."""


@frozen
class SheetChanged(Event):
    """For the story alone, as the next two are: the game's own events change the sheet."""

    TYPE = "sheet_changed"
    character: str
    field: str
    before: Any
    after: Any
    row: str | None = None
    column: str | None = None


@frozen
class RowAdded(Event):
    TYPE = "sheet_row_added"
    character: str
    field: str
    row: str
    details: tuple[dict[str, Any], ...]
    """The `name` and `value` of each column that is not at its default."""


@frozen
class RowRemoved(Event):
    TYPE = "sheet_row_removed"
    character: str
    field: str
    row: str


def told(
    fields: Sequence[Field], character: str, changes: Iterable[Change], longest: int | None = None
) -> Iterator[Event]:
    """An event for each change. A new text is cut at `longest`, and the one it replaces sooner."""
    lists = {each.name: each for each in fields if isinstance(each, Rows)}
    by_name = {each.name: each for each in fields}
    for change in changes:
        field = by_name[change.field]
        name = field.label or field.name
        if change.row is None or change.column:
            columns = {each.name: each for each in getattr(field, "fields", ())}
            cell = columns.get(change.column, field)
            before, after = _worded(cell, change.before, 60), _worded(cell, change.after, longest)
            column = change.column and (cell.label or change.column)
            yield SheetChanged(character, name, before, after, change.row, column)
        elif change.after is None:
            yield RowRemoved(character, name, change.row or _NOTHING)
        else:
            rows = lists[change.field]
            details = tuple(
                {
                    "name": each.label or each.name,
                    "value": _worded(each, change.after[each.name], longest),
                }
                for each in rows.fields
                if each is not naming_column(rows)
                if change.after[each.name] not in (each.default, each.empty())
            )
            yield RowAdded(character, name, change.row or _NOTHING, details)


def _worded(field: Field, value: Any, longest: int | None) -> Any:
    if field.label and isinstance(field, Choice) and isinstance(value, str):
        return field.options.get(value) or value
    if value in (None, "", []):
        return _NOTHING
    is_long = isinstance(value, str) and longest and len(value) > longest
    return value[:longest].rstrip() + "…" if is_long else value
