"""The tables that one roll may reach: found in the binder, checked, and sealed."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tablee.events.record import Record
from tablee.games import notation
from tablee.games.contract.read_model import LogEntry
from tablee.games.contract.refusal import Refusal
from tablee.games.features.binder.index import Index, Links, content_of
from tablee.games.features.binder.markup import MASK, Reference, with_references, without_passages
from tablee.games.features.binder.showing import open_title

from .events import Call, DrawnRow
from .reading import MOST_TOTALS, read_table
from .sealing import Content, Tree, tree_of

KIND = "table"
MOST_TABLES = 100
MOST_THROWS = 50
_MOST_SEALED = 3 * MOST_TOTALS
_MOST_AGAIN = 2
"""How many times in a row a table may call itself. A further call shows as `_AGAIN`."""
_AGAIN = "↻"
_FORMULA = re.compile(r"\(?[0-9]{0,3} ?d(?:[0-9%]|f\b)", re.IGNORECASE)


def _links(index: Index, id_: str) -> Links:
    """A personal table reaches its owner's entries alone, and one of the GMs' only theirs."""
    owner = index.entries[id_].owner
    return Links(each for each in index.entries.items() if each[1].owner == owner)


def reached(index: Index, id_: str) -> list[str]:
    """This table, then those that it may call, however indirectly."""
    found, links = [id_], None
    for each in found:
        entry = index.entries[each]
        for target in entry.links:
            links = links or _links(index, id_)
            other = links.find(target, entry.folder)
            if other and other not in found and _is_table(index, other):
                found.append(other)
            if len(found) > MOST_TABLES:
                raise Refusal("table_too_deep", tables=MOST_TABLES, throws=MOST_THROWS)
    return found


def _is_table(index: Index, id_: str) -> bool:
    return index.entries[id_].kind == KIND and not index.entries[id_].removed


def gathered(index: Index, versions: Sequence[Record]) -> dict[str, Any]:
    """By id, all that a roll needs of these tables, as plain data: an intent is stored with it."""
    tables, links = {}, None
    for record in versions:
        written = content_of(LogEntry.of(record))
        assert written is not None
        entry, targets = index.entries[written.entry], {}
        for target in entry.links:
            links = links or _links(index, written.entry)
            if (id_ := links.find(target, entry.folder)) and not index.entries[id_].removed:
                is_shown = index.entries[id_].readers is None
                targets[target] = {"id": id_, "table": _is_table(index, id_), "shown": is_shown}
        tables[written.entry] = {
            "title": open_title(written.title),
            "text": without_passages(written.text),
            # Only those who may write the entry are ever sent its record's salt.
            "secret": record.salt,
            "links": targets,
            "own": entry.owner is not None,
        }
    return tables


def lowest(die: str, version: int) -> int:
    return notation.parse(die, {}, version).root.bounds()[0]


class Shelf:
    """Raises `Refusal` for whatever any roll on the first of these tables could run into."""

    def __init__(self, tables: Mapping[str, Any], version: int, *, masks: bool = True) -> None:
        """With `masks`, a link to an entry that is not shown to all loses its title."""
        self._tables, self._version, self._masks = tables, version, masks
        self._trees: dict[bytes | None, Tree] = {}
        self._sealed: dict[tuple[str, int], Call] = {}
        self._costs: dict[Call, tuple[int, int]] = {}
        """The most throws, and the most dice, that a call can come to."""
        self._totals = 0
        first = next(iter(tables))
        self.title: str = tables[first]["title"]
        self.call = self._seal(first, ())

    def row(self, call: Call, at: int) -> DrawnRow:
        return self._trees[call.root].open(at)

    def _seal(self, id_: str, callers: tuple[str, ...]) -> Call:
        """A table that calls itself is sealed once for each depth."""
        again = callers.count(id_)
        if again and callers[-1] != id_:
            circle = (*dict.fromkeys(callers[callers.index(id_) :]), id_)
            raise Refusal(
                "table_cycle", tables=" → ".join(self._tables[x]["title"] for x in circle)
            )
        if (id_, again) in self._sealed:
            return self._sealed[id_, again]
        if id_ not in self._tables:
            raise Refusal("table_too_deep", tables=MOST_TABLES, throws=MOST_THROWS)
        source = self._tables[id_]
        try:
            table = read_table(source["text"])
            rows = [self._content(row.text, (*callers, id_)) for row in table.rows]
        except Refusal as refusal:
            # Name the table that is at fault, which may be one that is called.
            raise Refusal(refusal.code, **{"table": source["title"]} | refusal.details) from None
        # On a d66, a row also takes the totals after it that no dice can make.
        edges = [*(row.low for row in table.rows), table.rows[-1].high + 1]
        counts = [high - low for low, high in zip(edges, edges[1:], strict=False)]
        self._totals += sum(counts)
        throws = 1 + max(sum(self._costs[x][0] for x in calls) for _, calls in rows)
        dice = max(sum(self._costs[x][1] for x in calls) for _, calls in rows)
        dice += notation.parse(table.die, {}, self._version).most_dice
        if throws > MOST_THROWS or dice > notation.MOST_DICE or self._totals > _MOST_SEALED:
            raise Refusal("table_too_deep", tables=MOST_TABLES, throws=MOST_THROWS)
        tree = tree_of(source["secret"] + bytes(again), tuple(zip(counts, rows, strict=True)))
        call = self._sealed[id_, again] = Call(table.die, tree.root)
        self._trees[tree.root], self._costs[call] = tree, (throws, dice)
        return call

    def _content(self, text: str, callers: tuple[str, ...]) -> Content:
        links, calls = self._tables[callers[-1]]["links"], list[Call]()

        def replaced(reference: Reference) -> str:
            found = links.get(reference.target)
            if reference.embeds:
                return ""
            if found and not found["table"]:
                is_named = found["shown"] or not self._masks
                return reference.words or (reference.target if is_named else MASK)
            if found and callers.count(found["id"]) > _MOST_AGAIN and found["id"] == callers[-1]:
                return _AGAIN
            calls.append(self._seal(found["id"], callers) if found else self._dice(reference))
            return "\0"

        return tuple(with_references(text.replace("\0", ""), replaced).split("\0")), tuple(calls)

    def _dice(self, reference: Reference) -> Call:
        if not _FORMULA.match(reference.target):
            raise Refusal("table_unknown", name=reference.target[:60])
        call = Call(reference.target)
        dice = notation.parse(call.die, {}, self._version).most_dice
        if not dice:
            raise Refusal("dice_none")
        self._costs[call] = 1, dice
        return call
