"""A campaign's evenings and bookmarks. They follow from what is public, so all seats agree.

An evening is a sitting. The GM's buttons part two of them, and so do hours of silence; the few
words that are said between two belong to the later one.
"""

from bisect import bisect_right

from attrs import Factory, define, evolve, frozen

from tablee.events.play import EveningEnded, EveningStarted
from tablee.events.record import Record
from tablee.events.table import Enrolled, LaneOpened, Restored, SeatJoined, Struck
from tablee.games.contract.read_model import LogEntry, ReadModel
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.seq_set import Seqs
from tablee.games.features.bookmarks import Bookmarked, BookmarkRemoved
from tablee.games.features.evening_titles import EveningTitled
from tablee.games.features.journal import JournalErased, JournalWritten

SILENCE = 4 * 3600 * 1000
FEWEST_COMMANDS = 10
"""The fewest commands that make an evening, unless the GM starts one."""
MOST_EVENTS = 10_000
"""The most events in an evening. A page holds a whole one, so longer play is cut."""

_OF_DEVICES = (LaneOpened.TYPE, Enrolled.TYPE)
_AFTERWORDS = (EveningTitled.TYPE, JournalWritten.TYPE, JournalErased.TYPE)
_NOT_PLAY = (*_OF_DEVICES, *_AFTERWORDS, SeatJoined.TYPE)


@frozen
class Evening:
    number: int
    first: int
    last: int
    started: int
    ended: int
    title: str = ""
    summary: str = ""


@frozen
class Titled:
    seq: int
    """Of the event that gave the title."""
    title: str
    summary: str


@frozen
class Bookmark:
    id: int
    """The seq of the event that made it."""
    seq: int
    name: str
    by: str


@define
class _Stretch:
    """Events between two places where an evening might begin."""

    first: int
    started: int
    ended: int
    after_silence: bool = False
    commands: int = 0
    last_counted: int = 0
    """The time of the last of those commands."""
    opened_by: int = 0
    closed_by: int = 0
    struck_opening: int = 0
    struck_closing: int = 0
    """What `opened_by` and `closed_by` were before an undo, for a redo."""


@define
class Outline:
    head: int = 0
    stretches: list[_Stretch] = Factory(list)
    bookmarks: list[Bookmark] = Factory(list)
    struck: Seqs = Factory(Seqs)
    last_acts: dict[str, int] = Factory(dict)
    """By seat, the latest event that she sent. That is for her alone to know."""
    titles: dict[int, Titled] = Factory(dict)
    """By the seq of an event in the evening."""

    def add(self, entry: LogEntry) -> None:
        # A hidden event counts as it would where only its placeholder is known.
        record, whole = entry.record, entry.body
        body = {} if whole.get("to") is not None else whole
        kind, self.head = body.get("type"), record.seq
        if whole.get("by") and kind not in _OF_DEVICES:
            self.last_acts[whole["by"]] = record.seq
        if kind == EveningTitled.TYPE:
            data = body["data"]
            titled = Titled(record.seq, data["title"], data["summary"])
            self.titles[data.get("seq") or record.seq] = titled
        if kind in _NOT_PLAY and self.stretches:
            return
        stretch = self._stretch_of(record)
        # What is hidden and rolls no die is not counted, or a GM who prepares would make evenings.
        if (kind or record.mark) and record.at != stretch.last_counted:
            stretch.commands, stretch.last_counted = stretch.commands + 1, record.at
        if kind == EveningStarted.TYPE:
            if stretch.started != record.at or stretch.opened_by:
                stretch = _Stretch(body.get("step", record.seq), record.at, record.at)
                stretch.commands, stretch.last_counted = 1, record.at
                self.stretches.append(stretch)
            stretch.opened_by = record.seq
        elif kind == EveningEnded.TYPE:
            stretch.closed_by = record.seq
        elif kind == Struck.TYPE:
            self._strike(body["data"]["seqs"])
        elif kind == Restored.TYPE:
            self._restore(body["data"]["seqs"])
        elif kind == Bookmarked.TYPE:
            name, seq = body["data"]["name"], body["data"].get("seq", record.seq)
            self.bookmarks.append(Bookmark(record.seq, seq, name, body["by"]))
        elif kind == BookmarkRemoved.TYPE:
            gone = body["data"]["bookmark"]
            self.bookmarks = [each for each in self.bookmarks if each.id != gone]

    def evenings(self) -> list[Evening]:
        """In order. Every event of the log is in exactly one."""
        sittings: list[_Stretch] = []
        for stretch in self.stretches:
            if sittings and not _parted(sittings[-1], stretch):
                sittings[-1] = _joined(sittings[-1], stretch)
            else:
                sittings.append(stretch)
        ends = [each.first - 1 for each in sittings[1:]] + [self.head]
        evenings = [
            Evening(number, each.first, last, each.started, each.ended)
            for number, (each, last) in enumerate(zip(sittings, ends, strict=False), 1)
        ]
        for at, each in self.latest_titles(evenings).items():
            evenings[at] = evolve(evenings[at], title=each.title, summary=each.summary)
        return evenings

    def latest_titles(self, evenings: list[Evening]) -> dict[int, Titled]:
        """By an evening's place in the list, the last title that it was given."""
        firsts = [each.first for each in evenings]
        in_order = sorted(self.titles.items(), key=lambda item: item[1].seq)
        return {bisect_right(firsts, moment) - 1: titled for moment, titled in in_order}

    def evening(self, number: int) -> Evening:
        evenings = self.evenings()
        if not 1 <= number <= len(evenings):
            raise Refusal("bad_message", cause=f"evening: from 1 to {len(evenings)}")
        return evenings[number - 1]

    def _stretch_of(self, record: Record) -> _Stretch:
        last = self.stretches[-1] if self.stretches else None
        # One command's events share their time, and no evening begins among them.
        if last and record.at == last.ended:
            return last
        silence = last is not None and record.at - last.ended >= SILENCE
        if last is None or silence or last.closed_by or record.seq - last.first >= MOST_EVENTS:
            self.stretches.append(last := _Stretch(record.seq, record.at, record.at, silence))
        last.ended = record.at
        return last

    def _strike(self, seqs: list[int]) -> None:
        for seq in seqs:
            self.struck.add(seq)
        for stretch in reversed(self.stretches):
            if stretch.opened_by in seqs:
                stretch.struck_opening, stretch.opened_by = stretch.opened_by, 0
            if stretch.closed_by in seqs:
                stretch.struck_closing, stretch.closed_by = stretch.closed_by, 0
            if stretch.first <= min(seqs):
                break

    def _restore(self, seqs: list[int]) -> None:
        for seq in seqs:
            self.struck.discard(seq)
        for stretch in reversed(self.stretches):
            if stretch.struck_opening in seqs:
                stretch.opened_by = stretch.struck_opening
            if stretch.struck_closing in seqs:
                stretch.closed_by = stretch.struck_closing
            if stretch.first <= min(seqs):
                break


OUTLINE = ReadModel("tablee.outline", Outline, Outline.add, 3)


def _is_evening(stretch: _Stretch) -> bool:
    return bool(stretch.opened_by) or stretch.commands >= FEWEST_COMMANDS


def _parted(sitting: _Stretch, following: _Stretch) -> bool:
    if following.first - sitting.first >= MOST_EVENTS:
        return True
    if following.after_silence:
        ended_next_day = following.closed_by and not _is_evening(following)
        return _is_evening(sitting) and not ended_next_day
    return bool(following.opened_by and (sitting.opened_by or sitting.closed_by))


def _joined(sitting: _Stretch, following: _Stretch) -> _Stretch:
    """Two stretches as one, dated by their play and not by a word sent days before or after."""
    is_prelude = following.after_silence and _is_evening(following)
    is_afterword = following.after_silence and _is_evening(sitting)
    return evolve(
        sitting,
        started=following.started if is_prelude else sitting.started,
        ended=sitting.ended if is_afterword else following.ended,
        commands=sitting.commands + following.commands,
        opened_by=sitting.opened_by or following.opened_by,
        closed_by=following.closed_by or (0 if following.opened_by else sitting.closed_by),
    )
