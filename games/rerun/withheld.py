"""What the table's archive withholds: whispers, with the rolls in them, notes and the binder.

No rule reads these, so every command can be run again without them. Undo alone needs to know which
placeholders are rolls, and the archive gives those their `step`.
"""

from collections.abc import Iterable

from tablee.events.codec import Body
from tablee.events.dice import Mark
from tablee.events.record import Record
from tablee.events.serialize import unpack
from tablee.events.table import (
    Commanded,
    EpochStarted,
    Intended,
    IntentDropped,
    MessageEdited,
    MessageRetracted,
    Rolled,
    Said,
)
from tablee.games.features.binder.events import (
    EntryHidden,
    EntryMoved,
    EntryRemoved,
    EntryShown,
    EntryWritten,
)
from tablee.games.features.gm_tools.notes import NoteErased, NoteWritten
from tablee.games.features.maps.events import MapAdded
from tablee.games.features.pictures.events import (
    HandoutRemoved,
    HandoutShown,
    PictureLogged,
    PortraitSet,
)
from tablee.games.features.saved_rolls import RollForgotten, RollSaved
from tablee.projections.state import Entry

from .findings import Differs

_COMMANDS = {"say", "add_note", "edit_note", "erase_note"}
_TEXTS = {each.TYPE for each in (Said, MessageEdited, MessageRetracted, NoteWritten, NoteErased)}
_EVENTS = {*_TEXTS, Rolled.TYPE, Commanded.TYPE}
PAGES = (
    *(EntryWritten, EntryMoved, EntryRemoved, EntryShown, EntryHidden),
    *(HandoutShown, HandoutRemoved, PictureLogged, PortraitSet),
    MapAdded,
    *(RollSaved, RollForgotten),
)
"""The events of the binder, pictures and saved rolls. Each is withheld unless it is public."""
_PAGE_TYPES = {each.TYPE for each in PAGES}


class Withholding:
    """Turns a log's whispers and notes into placeholders, page after page."""

    def __init__(self) -> None:
        self._private_step = 0

    def page(self, records: Iterable[Record]) -> tuple[list[Record], dict[int, int]]:
        """The records as the table gets them, and the step of each withheld roll, by seq."""
        given, steps = [], {}
        for record in records:
            body = unpack(record.body or b"") if record.audience is not None else {}
            kind, step = body.get("type"), body.get("step", record.seq)
            if "cause" in body or kind == Intended.TYPE:
                is_private = body.get("cause", body["data"])["command"] in _COMMANDS
            else:
                # A whisper comes second in its command when it has a picture.
                is_private = kind == Said.TYPE or (step == record.seq and kind in _TEXTS)
            if is_private:
                self._private_step = step
            is_withheld = is_private or (step == self._private_step and kind in _EVENTS)
            is_withheld = is_withheld or kind in _PAGE_TYPES
            if is_withheld and kind == Rolled.TYPE:
                steps[record.seq] = step
            given.append(record.placeholder() if is_withheld else record)
        return given, steps


class Withheld:
    """Follows the placeholders of a table's archive, which must have the shape of whispers."""

    def __init__(self) -> None:
        self.events = self.rolls = 0
        self._run = range(0)
        """The latest placeholders in a row, from just after the last roll among them."""
        self._rolling = 0
        """The step of the last record, if that is a withheld roll."""
        self._intent = 0

    def began(self, step: int) -> bool:
        """Whether the command that began at this seq has its first event withheld."""
        return step in self._run or step == self._rolling

    def stand_in(self, record: Record, step: int | None) -> Entry:
        """What to fold for a placeholder. A roll is a step for undo, whatever its dice."""
        mark = Mark.from_bytes(record.mark) if record.mark else None
        roll = None if step is None else Body(Rolled("", "inline", 0, (), ()), step=step)
        return record, roll, mark

    def take(self, record: Record, step: int | None) -> None:
        """Take a placeholder. Raises `Differs`."""
        seq, mark = record.seq, Mark.from_bytes(record.mark) if record.mark else None
        run = self._run if self._run.stop == seq else range(seq, seq)
        follows = step in run or (step == self._rolling and self._run.stop == seq and not mark)
        self.events += 1
        self.rolls += step is not None
        self._intent = seq if mark and mark.next is None else 0
        self._rolling = step or 0
        self._run = range(seq + 1 if mark or step is not None else run.start, seq + 1)
        if (mark and mark.next if step is None else not follows) or (self._intent and step):
            raise Differs("a roll is withheld that is in no whisper")

    def check_shown(self, seq: int, body: Body) -> None:
        """Take the first event of a command that is shown. Raises `Differs`."""
        if 0 < self._intent == seq - 1 and not isinstance(body.event, IntentDropped | EpochStarted):
            raise Differs("the announcement of a roll that is shown is withheld", self._intent)
