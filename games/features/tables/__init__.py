"""Random tables: entries of the binder that are rolled on, and show only the row that comes up.

A roll commits to all the rows before its dice, and logs each row that it draws with its proof. So
`verify` runs it again from its own events, even in an archive that withholds the binder.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tablee.events.base import Event
from tablee.games import notation
from tablee.games.contract.commands import GM_AND_PLAYERS, Commands
from tablee.games.contract.fields import Text
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, RecallToRoll, Scene
from tablee.games.features.binder.index import INDEX, Index
from tablee.games.features.talk import MODE, audience_in

from .events import Call, DrawnRow, TableRolled, TableSealed
from .sealing import root_of
from .shelf import KIND, Shelf, gathered, lowest, reached
from .texts import TEXTS

commands = Commands()


class _Logged:
    """Stands in for the shelf when a roll is run again: it has the rows that the log proves."""

    def __init__(self, events: Sequence[Event]) -> None:
        sealed = next(each for each in events if isinstance(each, TableSealed))
        self.title, self.call = sealed.title, sealed.call
        self._rows = (each.row for each in events if isinstance(each, TableRolled) and each.row)

    def row(self, call: Call, at: int) -> DrawnRow:
        row = next(self._rows, None)
        if row is None or root_of(row, at) != call.root:
            raise ValueError("its row is not the one that was sealed for that total")
        return row


def _versions(scene: Scene, args: Mapping[str, Any], index: Index) -> list[int]:
    entry = index.entries.get(args["entry"])
    if not (entry and (scene.sees(entry.writers) or entry.shown_to(scene.seat))) or entry.removed:
        raise Refusal("unknown_entry")
    if entry.kind != KIND:
        raise Refusal("not_a_table")
    return [index.entries[each].versions[-1] for each in reached(index, args["entry"])]


def _shelf(act: Act, mode: str) -> Shelf | _Logged:
    if isinstance(act.model, _Logged):
        return act.model
    if not act.model:
        raise Refusal("unknown_entry")
    try:
        return Shelf(act.model, act.version(notation.NAME), masks=mode == "public" or not act.is_gm)
    except Refusal:
        # The reason would quote rows and titles that she may not have been shown.
        if act.is_gm or next(iter(act.model.values()))["own"]:
            raise
        raise Refusal("table_unready") from None


_RECALL = RecallToRoll(_versions, INDEX, argument="entry", gather=gathered, from_log=_Logged)
_ROLL = Form([Text("entry", 40), MODE], stakes={})


@commands.add("roll_table", GM_AND_PLAYERS, "past", _ROLL, recalls=_RECALL)
def roll_table(act: Act, entry: str, mode: str) -> None:
    shelf, to, version = _shelf(act, mode), audience_in(act, mode), act.version(notation.NAME)
    act.emit(TableSealed(shelf.title, shelf.call), to)
    parts: list[str | Call] = [shelf.call]
    title: str | None = shelf.title
    while waiting := [at for at, part in enumerate(parts) if isinstance(part, Call)]:
        call = parts[at := waiting[0]]
        assert isinstance(call, Call)
        thrown = notation.parse(call.die, {}, version).roll(act)
        row = shelf.row(call, thrown.total - lowest(call.die, version)) if call.root else None
        parts[at : at + 1] = _parts_of(row) if row else [str(thrown.total)]
        texts = [part for part in parts if isinstance(part, str)]
        text = "".join(texts).strip() if len(texts) == len(parts) else None
        faces = thrown.dice, thrown.dropped, thrown.total
        act.emit(TableRolled(call.die, *faces, title, row, text), to)
        title = None


def _parts_of(row: DrawnRow) -> list[str | Call]:
    pairs = zip(row.calls, row.texts[1:], strict=True)
    return [row.texts[0], *(part for pair in pairs for part in pair)]


class Tables(Feature):
    name = "tablee.tables"
    events = (TableSealed, TableRolled)
    commands = tuple(commands)
    further_dice = (TableRolled,)
    texts = TEXTS
