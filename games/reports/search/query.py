"""One seat's search: what to look up in the index, and which of its documents are results.

The index only proposes. A result is made from the event itself, as the seat may see it now, with
seats and characters under their present names.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from attrs import frozen

from tablee.games.contract.language import LANGUAGES
from tablee.games.contract.read_model import LogEntry
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Scene
from tablee.games.features.binder.index import Entry, Index
from tablee.games.features.binder.writing import KINDS as ENTRY_KINDS
from tablee.games.features.journal import Passages
from tablee.games.features.messages import Revisions
from tablee.games.reports.chronicle import SOMEONE, Style
from tablee.games.reports.replay.outline import Evening, Outline
from tablee.games.reports.replay.story import Line, Story
from tablee.games.reports.text_match import normalized
from tablee.projections.characters import CHARACTERS
from tablee.projections.table import TABLE

from . import documents as d
from .documents import Document
from .sheets import SHEET, sheets_in
from .terms import prefix_of, scopes_of, term_of, tokens_in

_STORY_KINDS = (d.STORY, "message", "roll", "scene", "play")
KINDS = (*dict.fromkeys((*_STORY_KINDS, d.BINDER, *ENTRY_KINDS, d.JOURNAL, d.EVENING, SHEET)),)
Lookup = list[list[bytes]]
"""A document must have, for each list, a term that starts with one of its prefixes."""

_MOST_TOKENS = 6
_MOST_NAMES = 50
_WORDS_AROUND = 12
_LONGEST_EXCERPT = 400
_ARTICLE = re.compile(r"^(?:l[ea] |les |l'|the )(?=\w{3})")
_EMPHASIS = re.compile(r"(?<!\w)\*++|\*++(?!\w)")
_plain_name = lru_cache(10_000)(normalized)


@frozen
class Filters:
    kind: str | None = None
    who: str | None = None
    """A seat, for what she sent, or a character, for the lines about her."""
    evening: int | None = None
    about: str | None = None
    """A character or an entry of the binder, for its appearances in the story."""


@frozen
class Now:
    """The read models that say what is undone, and which version of each text stands."""

    outline: Outline
    binder: Index
    journal: Passages
    revisions: Revisions


class Query:
    def __init__(self, scene: Scene, now: Now, language: str, text: str, filters: Filters) -> None:
        self.scopes = scopes_of(scene.seat, language)
        self._scene, self._now, self._language = scene, now, LANGUAGES.index(language)
        self._words, self._filters = normalized(text).split(), filters
        self._story = story = Story(scene.rulebook.texts, language, Style(), now.outline.struck)
        story.seats |= {seat.id: seat.name for seat in scene[TABLE].seats.values()}
        story.characters |= {c.id: c.name for c in scene[CHARACTERS].values() if scene.knows(c.id)}
        self._names = {d.SEAT + id_: _plain_name(name) for id_, name in story.seats.items()}
        self._names |= {d.CHARACTER + id_: _plain_name(it) for id_, it in story.characters.items()}
        self._someone = normalized(SOMEONE[self._language])
        self._tags = [d.KIND + filters.kind] if filters.kind else []
        self._tags += [self._tag_of(filters.who)] if filters.who else []
        self._subject, self._titles = self._subject_of(filters.about) if filters.about else ("", [])
        self._phrases = [_ARTICLE.sub("", " ".join(normalized(it).split())) for it in self._titles]
        self.evening = now.outline.evening(filters.evening) if filters.evening else None
        self.later = self._written_later(self.evening) if self.evening else set()
        """The seqs of that evening's title and edited messages, wherever they are in the log."""

    def lookups(self) -> list[Lookup]:
        """A result meets at least one of these."""
        needed = self._lookup(" ".join(self._words)) + [[term_of(tag)] for tag in self._tags]
        if not self._subject:
            return [needed]
        subjects = [[[term_of(self._subject)]], *map(self._lookup, self._phrases)]
        return [subject + needed for subject in subjects]

    def may_find(self, document: Document) -> bool:
        """Whether a document's event is worth reading."""
        seq, scene = document.seq, self._scene
        if not scene.sees(document.to) or (document.unless and scene.sees(document.unless)):
            return False
        if not all(tag in document.tags for tag in self._tags):
            return False
        if (evening := self.evening) and seq not in self.later:
            is_elsewhere = document.source == d.EVENING or document.message
            if is_elsewhere or not evening.first <= seq <= evening.last:
                return False
        parts = document.texts[self._language % len(document.texts)].copy()
        parts[1::2] = [self._names.get(tag, self._someone) for tag in parts[1::2]]
        if not self._matches(document, "".join(parts), self._phrases_in_index):
            return False
        # Any showing of an entry is an appearance, though a later one has replaced its text.
        return bool(self._subject and document.source == d.BINDER) or self._stands(document)

    def result(
        self, document: Document, entry: LogEntry, following: Sequence[LogEntry]
    ) -> dict[str, Any] | None:
        """A document's result, if it is one, from its event and the next few."""
        if not self._scene.sees(entry.record.audience):
            entry, following = LogEntry(entry.record.placeholder(), {}), ()
        kinds = [tag[1:] for tag in document.tags if tag[0] == d.KIND] or ["play"]
        seq = document.message or entry.seq
        found = {"seq": seq, "at": entry.at, "type": entry.type, "kind": kinds[-1]}
        if document.source == d.STORY:
            if not (line := self._story.line(entry, d.rolls_in(following))):
                return None
            text = d.told(self._story, line)
            if not self._matches(document, normalized(text), self._phrases_in_line):
                return None
            text += self._story.say("marks", edited=document.message)
            found |= {"entry": document.entry} if self._entry(document.entry) else {}
        else:
            is_struck = entry.seq in self._now.outline.struck
            line = Line(entry.seq, entry.at, "", entry.body, False, is_struck)
            text, more = self._written(document, entry)
            found |= more
        audience = self._story.audience(line)
        seen = {"private": bool(audience), "audience": audience}
        return found | {"line": text, **seen, "struck": line.is_struck}

    def sheets(self) -> Iterator[dict[str, Any]]:
        """The results among the sheets in play, which belong to no event and no evening."""
        kind, who = self._filters.kind, self._filters.who
        if self._subject or self.evening or kind not in (None, SHEET):
            return
        for character, text in sheets_in(self._scene):
            if who not in (None, character.id, character.seat):
                continue
            name, plain = _plain_name(character.name), normalized(text)
            if not all(word in name or word in plain for word in self._words):
                continue
            # A name alone would put a whole band of creatures ahead of the story.
            if kind or any(word in plain for word in self._words):
                line = f"{character.name} — {_excerpt(text, self._words)}".removesuffix(" — ")
                found = {"type": "", "kind": SHEET, "character": character.id, "line": line}
                yield found | {"private": True, "audience": "", "struck": False}

    def _written(self, document: Document, entry: LogEntry) -> tuple[str, dict[str, Any]]:
        """The line for a text that is not of the story, and what opens that text."""
        say = self._story.say
        if self._subject:
            return say("shown" if document.entry else "played", title=self._titles[0]), {}
        title, text = d.writing_in(entry)
        more: dict[str, Any] = {"entry": document.entry}
        if document.source == d.JOURNAL:
            title, more = (
                say("journal", by=entry.by),
                {"passage": entry.data.get("passage", entry.seq)},
            )
        elif document.source == d.EVENING:
            number = self._titled[entry.seq]
            title = " · ".join(filter(None, (say("evening", number=number), title)))
            more = {"evening": number}
        # A first-release note's title is its first line.
        excerpt = _excerpt(text, self._words)
        return excerpt if excerpt.startswith(title) else f"{title} — {excerpt}".strip(" —"), more

    def _matches(self, document: Document, text: str, phrases: re.Pattern[str]) -> bool:
        if not all(word in text for word in self._words):
            return False
        if not self._subject or self._subject in document.tags:
            return True
        return document.source == d.STORY and bool(phrases.search(text))

    def _stands(self, document: Document) -> bool:
        """Whether this is the version of a text that the seat has now."""
        seq = document.seq
        if document.source == d.BINDER:
            entry = self._entry(document.entry)
            return bool(entry and entry.versions[-1] == seq)
        if document.source == d.JOURNAL:
            return seq in self._passages
        if document.source == d.EVENING:
            return seq in self._titled
        return self._now.revisions.latest.get(document.message or seq, seq) == seq

    def _entry(self, id_: str) -> Entry | None:
        found = self._now.binder.entries.get(id_)
        seen = dict(Index({id_: found}).seen_by(self._scene.seat)).get(id_) if found else None
        return seen if seen and not seen.removed else None

    @cached_property
    def _passages(self) -> set[int]:
        return {each.versions[-1] for each in self._now.journal.standing.values()}

    @cached_property
    def _titled(self) -> dict[int, int]:
        """By the seq of each title that stands, its evening's number."""
        titles = self._now.outline.latest_titles(self._now.outline.evenings())
        return {it.seq: at + 1 for at, it in titles.items() if it.title or it.summary}

    def _written_later(self, evening: Evening) -> set[int]:
        revised = self._now.revisions.latest.items()
        edits = {edit for message, edit in revised if evening.first <= message <= evening.last}
        return edits | {seq for seq, number in self._titled.items() if number == evening.number}

    def _tag_of(self, who: str) -> str:
        if who in self._story.seats:
            return d.SENDER + who
        if who in self._story.characters:
            return d.CHARACTER + who
        raise Refusal("not_a_choice", field="who")

    def _subject_of(self, id_: str) -> tuple[str, list[str]]:
        """The tag of a character or of an entry, and the names that it goes by."""
        if name := self._story.characters.get(id_):
            return d.CHARACTER + id_, [name]
        if entry := self._entry(id_):
            return d.ENTRY + id_, [entry.title, *entry.aliases]
        raise Refusal("not_a_choice", field="about")

    @cached_property
    def _phrases_in_line(self) -> re.Pattern[str]:
        return self._pattern(r"\s+")

    @cached_property
    def _phrases_in_index(self) -> re.Pattern[str]:
        return self._pattern(r"\s+(?:d')?")

    def _pattern(self, space: str) -> re.Pattern[str]:
        phrases = (space.join(map(re.escape, each.split())) for each in self._phrases if each)
        return re.compile(rf"(?<!\w)(?:{'|'.join(phrases) or '(?!)'})(?!\w)")

    def _lookup(self, text: str) -> Lookup:
        """The longest tokens come first, as they are likely to be the rarest."""
        tokens = sorted(dict.fromkeys(tokens_in(text)), key=len, reverse=True)[:_MOST_TOKENS]
        return [[prefix_of(token), *self._names_with(token)] for token in tokens]

    def _names_with(self, token: str) -> list[bytes]:
        tags = [tag for tag, name in self._names.items() if token in name]
        if len(tags) > _MOST_NAMES:
            return [d.CHARACTER.encode(), d.SEAT.encode()]
        return [*map(term_of, tags), *([d.CHARACTER.encode()] if token in self._someone else [])]


def _excerpt(text: str, sought: Sequence[str]) -> str:
    """A few words around the first that is sought, without Markdown's marks."""
    words = [word for each in _EMPHASIS.sub("", text).split() if (word := each.strip("#*>|"))]
    plain = normalized(" ".join(words))
    first = min((at for each in sought if (at := plain.find(each)) >= 0), default=0)
    start = max(0, plain.count(" ", 0, first) - _WORDS_AROUND)
    rest = " ".join(words[start:])
    kept = " ".join(words[start : start + 3 * _WORDS_AROUND])[:_LONGEST_EXCERPT]
    return "… " * bool(start) + kept + " …" * (kept != rest)
