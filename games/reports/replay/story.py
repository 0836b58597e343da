"""From frames to the chronicle's lines, with the names that seats and characters had then."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from tablee.events.dice import Mark, seat_of_lane
from tablee.events.play import CharacterAdded
from tablee.events.record import GM, Record
from tablee.events.serialize import unpack
from tablee.events.table import Revealed, Said
from tablee.games.contract.language import Texts
from tablee.games.reports.chronicle import Narrator, Style

from .frames import Frame
from .texts import TEXTS


@frozen
class Line:
    seq: int
    at: int
    text: str
    body: dict[str, Any]
    """Empty for a hidden roll."""
    is_roll: bool


class Story:
    def __init__(self, texts: Texts, language: str, style: Style) -> None:
        self._seats: dict[str, str] = {}
        self._characters: dict[str, str] = {}
        self.narrator = Narrator({**texts, **TEXTS}, language, self._seats, self._characters, style)

    def lines(self, frame: Frame) -> Iterator[Line]:
        table, cast = frame.sections.get("table"), frame.sections.get("characters")
        self._seats |= {each["id"]: each["name"] for each in table["seats"]} if table else {}
        self._characters |= {each["id"]: each["name"] for each in cast or ()}
        for record in frame.records:
            roller = _roller(record)
            body = unpack(record.body) if record.body else {}
            if (
                text := self._told(body)
                if body
                else roller and self.say("hidden_roll", seat=roller)
            ):
                yield Line(record.seq, record.at, text, body, bool(roller))

    def say(self, key: str, **values: Any) -> str:
        return self.narrator.fill(self.narrator.text(f"replay.{key}") or key, values)

    def audience(self, line: Line) -> str:
        """The words that say who may read a line. Empty for one that all may."""
        names = {**self._seats, GM: self.narrator.text("replay.gm")}
        to = line.body.get("to")
        return self.say("seen_by", names=[names.get(each, each) for each in to]) if to else ""

    def _told(self, body: dict[str, Any]) -> str:
        data = body["data"]
        if body["type"] == CharacterAdded.TYPE:
            self._characters.setdefault(data["character"], data["name"])
        if body["type"] == Said.TYPE:
            name = data.get("name") or self._seats.get(body["by"])
            return self.say("said", name=name, text=data["text"])
        shown = self._told(unpack(data["body"])) if body["type"] == Revealed.TYPE else ""
        return f"{self.narrator.line(body)} {shown}".strip()


def _roller(record: Record) -> str | None:
    mark = Mark.from_bytes(record.mark) if record.mark else None
    return seat_of_lane(mark.lane) if mark and mark.next else None
