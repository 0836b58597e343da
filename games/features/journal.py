"""The table's journal: passages that anyone at the table adds to and corrects.

Additions never conflict. An edit names the version that it started from, and is refused if another
has replaced it. The texts are in the log alone.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import Factory, define, frozen

from tablee.events.base import LastingEvent
from tablee.games.contract.commands import GM_AND_PLAYERS, Commands
from tablee.games.contract.fields import Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.language import keyed
from tablee.games.contract.read_model import LogEntry, ReadModel
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, Recall, Scene

LONGEST_PASSAGE = 20_000
MOST_PASSAGES = 5000


@frozen
class JournalWritten(LastingEvent):
    TYPE = "journal_written"
    text: str
    passage: int | None = None
    """For an edit, the seq of the passage's first version."""


@frozen
class JournalErased(LastingEvent):
    TYPE = "journal_erased"
    passage: int


@define
class Passage:
    versions: list[int] = Factory(list)
    """Their seqs, oldest first."""
    writers: list[str] = Factory(list)


@define
class Passages:
    standing: dict[int, Passage] = Factory(dict)
    """By the seq of the first version, oldest first."""

    def add(self, entry: LogEntry) -> None:
        if written := entry.event(JournalWritten):
            passage = self.standing.setdefault(written.passage or entry.seq, Passage())
            passage.versions.append(entry.seq)
            if entry.by and entry.by not in passage.writers:
                passage.writers.append(entry.by)
        elif erased := entry.event(JournalErased):
            self.standing.pop(erased.passage, None)

    def now_at(self, seq: int) -> Passage:
        """The passage whose latest version is this event."""
        for passage in self.standing.values():
            if passage.versions[-1] == seq:
                return passage
        raise Refusal("journal_changed")


JOURNAL = ReadModel("tablee.journal", Passages, Passages.add)


def _if_room(scene: Scene, args: Mapping[str, Any], journal: Passages) -> Iterable[int]:
    if len(journal.standing) >= MOST_PASSAGES:
        raise Refusal("too_many", most=MOST_PASSAGES)
    return ()


def _to_edit(scene: Scene, args: Mapping[str, Any], journal: Passages) -> Iterable[int]:
    return journal.now_at(args["seq"]).versions[:1]


def _to_erase(scene: Scene, args: Mapping[str, Any], journal: Passages) -> Iterable[int]:
    passage = journal.now_at(args["seq"])
    if not scene.is_gm and passage.writers != [scene.seat.id]:
        raise Refusal("forbidden")
    return passage.versions[:1]


commands = Commands()
_TEXT, _SEQ = Text("text", LONGEST_PASSAGE, lines=True), Number("seq", 1, 2**53)


@commands.add(
    "write_journal", GM_AND_PLAYERS, "past", Form([_TEXT]), recalls=Recall(_if_room, JOURNAL)
)
def write_journal(act: Act, text: str) -> None:
    act.emit(JournalWritten(text))


@commands.add(
    "edit_journal", GM_AND_PLAYERS, "past", Form([_SEQ, _TEXT]), recalls=Recall(_to_edit, JOURNAL)
)
def edit_journal(act: Act, seq: int, text: str) -> None:
    act.emit(JournalWritten(text, act.past[0].seq))


@commands.add(
    "erase_journal", GM_AND_PLAYERS, "past", Form([_SEQ]), recalls=Recall(_to_erase, JOURNAL)
)
def erase_journal(act: Act, seq: int) -> None:
    act.emit(JournalErased(act.past[0].seq))


class Journal(Feature):
    name = "tablee.journal"
    events = (JournalWritten, JournalErased)
    read_models = (JOURNAL,)
    commands = tuple(commands)
    texts = keyed(
        command={
            "write_journal": ("Ajouter au journal", "Add to the journal"),
            "edit_journal": ("Modifier le passage", "Edit the passage"),
            "erase_journal": ("Effacer le passage", "Erase the passage"),
        },
        event={
            "journal_written": (
                "[{passage:unless}{by:seat} écrit dans le journal.]",
                "[{passage:unless}{by:seat} writes in the journal.]",
            ),
            "journal_erased": ("", ""),
        },
        refusal={
            "journal_changed": (
                "Ce passage a été modifié ou effacé entre-temps.",
                "This passage has been changed or erased in the meantime.",
            ),
        },
    )
