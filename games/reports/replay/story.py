"""From records to the chronicle's lines, as exports, recaps and search give them."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from tablee.events.dice import Mark, seat_of_lane
from tablee.events.play import CharacterAdded
from tablee.events.record import GM, Record
from tablee.events.serialize import unpack
from tablee.events.table import MessageEdited, MessageRetracted, Revealed, Rolled, Said
from tablee.games import notation
from tablee.games.contract.language import Texts
from tablee.games.contract.read_model import LogEntry
from tablee.games.features.binder.events import EntryShown
from tablee.games.features.binder.markup import with_references
from tablee.games.features.pictures.events import HandoutShown
from tablee.games.reports.chronicle import Narrator, Style

from .frames import Frame
from .messages import Message
from .texts import TEXTS

_LONGEST_QUOTE = 60


@frozen
class Line:
    seq: int
    at: int
    text: str
    body: dict[str, Any]
    """Empty for a hidden roll."""
    is_roll: bool
    is_struck: bool
    """Whether it was undone or, for a reveal, whether its roll was."""

    @property
    def is_revision(self) -> bool:
        return self.body.get("type") in (MessageEdited.TYPE, MessageRetracted.TYPE)


class Story:
    """`seats` and `characters` give names by id. Frames keep them as they were at the time."""

    def __init__(
        self, texts: Texts, language: str, style: Style, struck: Container[int] = ()
    ) -> None:
        self.seats: dict[str, str] = {}
        self.characters: dict[str, str] = {}
        self.narrator = Narrator({**texts, **TEXTS}, language, self.seats, self.characters, style)
        self._struck = struck

    def lines(self, frame: Frame) -> Iterator[Line]:
        table, cast = frame.sections.get("table"), frame.sections.get("characters")
        self.seats |= {each["id"]: each["name"] for each in table["seats"]} if table else {}
        self.characters |= {each["id"]: each["name"] for each in cast or ()}
        entries = list(map(LogEntry.of, frame.records))
        rolls = list(filter(is_inline_roll, entries))
        return filter(None, (self.line(entry, rolls, frame.messages) for entry in entries))

    def line(
        self,
        entry: LogEntry,
        rolls: Sequence[LogEntry],
        messages: Mapping[int, Message] | None = None,
    ) -> Line | None:
        """An event's line, if it has one. `rolls` are the inline rolls of its command.

        A message is told as `messages` has it, if it is there, and else in its first words.
        """
        body, roller = entry.body, _roller(entry.record)
        text: str | None
        if entry.type == Said.TYPE:
            text = self._said(entry, rolls, messages or {})
        else:
            text = self._told(body) if body else roller and self.say("hidden_roll", seat=roller)
        if not text:
            return None
        subject = body["data"]["seq"] if entry.type == Revealed.TYPE else entry.seq
        return Line(entry.seq, entry.at, text, body, bool(roller), subject in self._struck)

    def say(self, key: str, **values: Any) -> str:
        return self.narrator.fill(self.narrator.text(f"replay.{key}") or key, values)

    def audience(self, line: Line) -> str:
        """The words that say who may read a line. Empty for one that all may."""
        gm, to = self.narrator.text("replay.gm"), line.body.get("to", ())
        names = [gm if each == GM else self.seats.get(each, each) for each in to]
        return self.say("seen_by", names=names) if to else ""

    def override(self, line: Line) -> str:
        """The words that give the reason of an override. Empty for any other line."""
        reason = self.narrator.reason(line.body)
        return self.say("override", reason=reason) if reason else ""

    def note(self, line: Line) -> str:
        """Its audience and its override, for a line that is shown away from the others."""
        return "; ".join(filter(None, (self.audience(line), self.override(line))))

    def _said(
        self, entry: LogEntry, rolls: Sequence[LogEntry], messages: Mapping[int, Message]
    ) -> str:
        data, now = entry.data, messages.get(entry.seq)
        voice = data.get("voice") and (data.get("name") or self.narrator.term(data["voice"]))
        text = self._with_totals(now.text if now else data["text"], rolls)
        # The sender is named beside a voice, so that nobody can pass for another.
        line = self.say("voiced" if voice else "said", voice=voice, by=entry.by, text=text).rstrip()
        if now and now.retracted:
            return line + self.say("retracted")
        if answered := messages.get(data.get("reply", 0)):
            quote = abridged(" ".join(answered.text.split()), _LONGEST_QUOTE)
            line += self.say("reply", by=answered.by, quote=quote)
        return line + self.say("marks", picture=data.get("picture"), edited=now and now.edited)

    def _told(self, body: dict[str, Any]) -> str:
        kind, data = body["type"], body["data"]
        if kind == CharacterAdded.TYPE:
            self.characters.setdefault(data["character"], data["name"])
        line = self.narrator.line(body)
        if kind == HandoutShown.TYPE:
            line += self.say("handout", text=data["text"], picture=data.get("picture"))
        elif kind == EntryShown.TYPE and line:
            text = with_references(data["text"], lambda each: each.words).strip()
            line += self.say("handout", text=text, picture=bool(data["pictures"]))
        elif kind == Revealed.TYPE:
            line += f" {self._told(unpack(data['body']))}"
        return line.strip()

    def _with_totals(self, text: str, rolls: Sequence[LogEntry]) -> str:
        """A message, with `[1d6 = 4]` in place of each `[[1d6]]` that was rolled."""
        version = rolls[0].data.get("notation", 1) if rolls else None
        if version not in notation.PARSERS:
            return text
        pieces = []
        for formula, roll in zip(notation.inline_formulas(text, version), rolls, strict=False):
            before, _, text = text.partition(f"[[{formula}]]")
            undone = f", {self.narrator.text('replay.struck')}" if roll.seq in self._struck else ""
            result = str(roll.data.get("compared", roll.data["total"]))
            if verdict := roll.data.get("verdict"):
                result += f", {self.narrator.term(verdict)}"
            pieces.append(f"{before}[{formula.strip()} = {result}{undone}]")
        return "".join([*pieces, text])


def abridged(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most].rstrip() + "…"


def is_inline_roll(entry: LogEntry) -> bool:
    return entry.type == Rolled.TYPE and entry.data["mode"] == "inline"


def _roller(record: Record) -> str | None:
    mark = Mark.from_bytes(record.mark) if record.mark else None
    return seat_of_lane(mark.lane) if mark and mark.next else None
