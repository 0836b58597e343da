"""A sheet's fields as those of a form, which check files, proposals and edits."""

from collections.abc import Iterable

from tablee.games.contract.fields import Choice, Field, Flag, Number, Rows, Text

from .format import MOST_ROWS
from .scope import Values
from .sheets import LONGEST_TEXT, Slot

_ROW_NAME = Text("name", 100)


def fields_of(slots: Iterable[Slot], longest: int = LONGEST_TEXT) -> tuple[Field, ...]:
    return tuple(_field(each, longest) for each in slots if each.kind != "formula")


def _field(slot: Slot, longest: int) -> Field:
    id_, label = slot.id, slot.name
    # A default that follows from other fields is left open, so that it goes on following them.
    default = None if slot.default.reads | slot.most.reads else slot.read(None, Values())
    match slot.kind:
        case "text":
            lines = longest == LONGEST_TEXT
            return Text(
                id_, longest, lines=lines, optional=True, default=default or None, label=label
            )
        case "choice":
            options = {each.id: each.name for each in slot.part.options}
            return Choice(id_, options, default=default, label=label)
        case "tick" | "condition":
            return Flag(id_, default=bool(default), label=label)
        case "list":
            columns = (_ROW_NAME, *fields_of(slot.columns, 200))
            return Rows(id_, columns, 0, MOST_ROWS, optional=True, label=label)
    most = max(slot.least, int(slot.most.high))
    return Number(id_, slot.least, most, default=default, optional=default is None, label=label)
