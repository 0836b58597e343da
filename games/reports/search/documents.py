"""What the search index keeps of each event.

A document depends on its event alone, so it never needs mending. Names are left as ids, and what
has since been undone, replaced or hidden is settled by the query.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve
from msgspec import Struct

from tablee.events.play import CharacterAdded, SceneSet
from tablee.events.record import Audience
from tablee.events.table import MessageRetracted, Revealed, Said
from tablee.games.contract.language import LANGUAGES, Texts
from tablee.games.contract.read_model import LogEntry
from tablee.games.features.binder.events import EntryPlayed, EntryShown
from tablee.games.features.binder.index import content_of
from tablee.games.features.binder.markup import with_references
from tablee.games.features.evening_titles import EveningTitled
from tablee.games.features.journal import JournalWritten
from tablee.games.features.pictures.events import HandoutShown
from tablee.games.reports.chronicle import Style
from tablee.games.reports.replay.story import Line, Story, is_inline_roll
from tablee.games.reports.text_match import normalized

VERSION = 1
"""Raised when documents or their terms change, so that the index is built again."""
STORY, BINDER, JOURNAL, EVENING = "story", "binder", "journal", "evening"
KIND, SENDER, SEAT, CHARACTER, ENTRY = "KBSCE"
"""What a tag starts with. Normalized text has no capitals, so no word can pass for a tag."""
_AROUND_A_NAME = "\ud800"
"""A lone surrogate, which no text in a log can hold."""
_STORY_KINDS = {Said.TYPE: "message", SceneSet.TYPE: "scene", Revealed.TYPE: "roll"}


class Document(Struct, array_like=True):
    seq: int
    source: str
    to: Audience
    tags: list[str]
    texts: list[list[str]]
    """For each language, or one for both: normalized text, a name's tag, text, and so on."""
    entry: str = ""
    message: int = 0
    """For an edit, the seq of its message."""
    unless: Audience = None
    """For a hidden roll's placeholder, those who see the roll itself."""


class _Names(dict[str, str]):
    """Gives a tag in place of every name."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix

    def get(self, id_: Any, default: Any = None) -> Any:
        return f"{_AROUND_A_NAME}{self._prefix}{id_}{_AROUND_A_NAME}"


def told(story: Story, line: Line) -> str:
    """A line as it is searched and shown: with the reason, if it is an override."""
    reason = story.narrator.reason(line.body)
    return f"{line.text} ({reason})" if reason else line.text


def as_edited(edit: LogEntry, message: LogEntry) -> LogEntry:
    """An edit, told as its message with the new words. `seq` in its data is that message's."""
    return LogEntry(edit.record, message.body | {"data": message.data | edit.data})


def rolls_in(following: Sequence[LogEntry]) -> Sequence[LogEntry]:
    """The inline rolls among the events that follow a message."""
    others = (at for at, each in enumerate(following) if not is_inline_roll(each))
    return following[: next(others, None)]


def writing_in(entry: LogEntry) -> tuple[str, str]:
    """The title and the text of a binder's entry, a journal's passage or an evening."""
    if content := content_of(entry):
        text = with_references(content.text, lambda it: "" if it.embeds else it.words or it.target)
        return content.title, text
    return entry.data.get("title", ""), entry.data.get("text") or entry.data.get("summary", "")


class Documenter:
    def __init__(self, texts: Texts) -> None:
        self._stories = [_unnamed(texts, each, ()) for each in LANGUAGES]
        self._undone = [_unnamed(texts, each, range(2**53)) for each in LANGUAGES]

    def documents(self, entry: LogEntry, following: Sequence[LogEntry]) -> Iterator[Document]:
        """An event's documents. `following` are the next events, as many as could be its rolls."""
        seq, to, kind, data = entry.seq, entry.record.audience, entry.type, entry.data
        tags = [SENDER + entry.by] if entry.by else []
        if kind == HandoutShown.TYPE and (document := self._of_line(entry, ())):
            # Such a handout is whole in the story, where it stays even once it is removed.
            document.tags += [KIND + BINDER, KIND + "handout", ENTRY + data["handout"]]
            document.entry = data["handout"]
            yield document
        elif content := content_of(entry):
            tags += [KIND + BINDER, KIND + content.kind]
            if kind == EntryShown.TYPE and not data.get("again"):
                tags.append(ENTRY + content.entry)
            yield Document(seq, BINDER, to, tags, _words(*writing_in(entry)), content.entry)
        elif kind == EntryPlayed.TYPE:
            yield Document(seq, BINDER, to, [*tags, ENTRY + data.get("entry", "")], [[""]])
        elif kind in (JournalWritten.TYPE, EveningTitled.TYPE):
            source = JOURNAL if kind == JournalWritten.TYPE else EVENING
            yield Document(seq, source, to, [*tags, KIND + source], _words(*writing_in(entry)))
        elif kind == MessageRetracted.TYPE:
            return
        elif document := self._of_line(entry, rolls_in(following) if kind == Said.TYPE else ()):
            yield document
        if to and (hidden := self._of_line(LogEntry(entry.record.placeholder(), {}), ())):
            hidden.to, hidden.unless = None, to
            yield hidden

    def _of_line(self, entry: LogEntry, rolls: Sequence[LogEntry]) -> Document | None:
        texts, data = list[list[str]](), entry.data
        for story, undone in zip(self._stories, self._undone, strict=True):
            if not (line := story.line(entry, rolls)):
                return None
            # Add the other forms that the line can take: with its rolls undone, with the name of a
            # character who is gone, and with "de" elided before a name.
            text = told(story, line)
            if rolls and (struck := undone.line(entry, rolls)):
                text += f" {struck.text}"
            if entry.type == CharacterAdded.TYPE:
                text += f" {data['name']}"
            parts = text.replace(f"de {_AROUND_A_NAME}", f"de d'{_AROUND_A_NAME}")
            texts.append(parts.split(_AROUND_A_NAME))
            texts[-1][::2] = map(normalized, texts[-1][::2])
        assert line
        is_roll = line.is_roll or entry.has_dice
        kind = _STORY_KINDS.get(entry.type, "roll" if is_roll else "play")
        names = [name for parts in texts for name in parts[1::2]]
        sender = entry.by if entry.body else names[0].removeprefix(SEAT)
        about = {SENDER: sender, CHARACTER: data.get("voice") or data.get("character")}
        tags = [KIND + STORY, KIND + kind, *names, *(f"{k}{v}" for k, v in about.items() if v)]
        message = data.get("seq", 0) if kind == "message" else 0
        to, tags = entry.record.audience, [*dict.fromkeys(tags)]
        return Document(entry.seq, STORY, to, tags, texts, message=message)


def _unnamed(texts: Texts, language: str, struck: Sequence[int]) -> Story:
    story = Story(texts, language, Style(), struck)
    story.narrator = evolve(story.narrator, seats=_Names(SEAT), characters=_Names(CHARACTER))
    return story


def _words(*texts: str) -> list[list[str]]:
    """Each word once: a query's words are matched one by one, and long texts repeat theirs."""
    return [[" ".join(dict.fromkeys(normalized(" ".join(texts)).split()))]]
