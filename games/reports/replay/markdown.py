"""The chronicle as Markdown. Whatever a user wrote is escaped, so that it stays text."""

import re
from datetime import datetime

from tablee.games.reports.chronicle import Style

from .exports import Export
from .frames import Frame
from .outline import Evening
from .story import Line, Story

# After the characters that are markup anywhere come the marks that make a link of bare text.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]|:(?=//)|(?<=www)\.|@", re.IGNORECASE)
# Starting only where a run of spaces does keeps the search linear.
_LINE_BREAKS = re.compile(r"(?<!\s)\s*[\n\r\v\f\x85\u2028\u2029]\s*")
_BLOCK_START = re.compile(r"^(\d*)([-+=:]|(?<=\d)[.)])", re.MULTILINE)


class _Markdown(Style):
    def words(self, text: str) -> str:
        return _LINE_BREAKS.sub("  \n", _MARKUP.sub(lambda mark: f"\\{mark[0]}", text))

    def strong(self, escaped: str) -> str:
        return f"**{escaped.strip()}**"


_STYLE = _Markdown()


class MarkdownWriter:
    def __init__(self, export: Export) -> None:
        self._export = export
        self._story = Story(export.rulebook.texts, export.language, _STYLE, export.struck)
        self._explained = 0

    def start(self) -> bytes:
        seen_as, say = self._export.seen_as, self._story.say
        whose = say("seen_as", name=seen_as.name) if seen_as.id else say("seen_as_table")
        return f"# {_STYLE.words(self._export.table.name)}\n\n{whose}\n".encode()

    def begin(self, evening: Evening) -> bytes:
        title = self._story.say("evening", number=evening.number)
        when = datetime.fromtimestamp(evening.started / 1000, self._export.zone)
        date = f"{when:%d/%m/%Y}" if self._export.language == "fr" else f"{when:%Y-%m-%d}"
        heading = filter(None, (title, _STYLE.words(evening.title), f"{date}, {when:%H:%M}"))
        summary = _BLOCK_START.sub(r"\1\\\2", _STYLE.words(evening.summary))
        quoted = "".join(f"> {line}\n" for line in summary.splitlines())
        return (f"\n## {' · '.join(heading)}\n" + (quoted and f"\n{quoted}")).encode()

    def add(self, frame: Frame) -> bytes:
        # A message is told as it now stands, so its revisions need no line of their own.
        lines = (each for each in self._story.lines(frame) if not each.is_revision)
        return "".join(f"\n{self._paragraph(line)}\n" for line in lines).encode()

    def finish(self) -> bytes:
        return b""

    def _paragraph(self, line: Line) -> str:
        say, body = self._story.say, line.body
        text, notes = _BLOCK_START.sub(r"\1\\\2", line.text), [self._story.audience(line)]
        # A command's events all carry its reason; once is enough.
        if "override" in body and self._explained != (step := body.get("step", line.seq)):
            self._explained = step
            notes.append(self._story.override(line))
        if line.is_struck:
            text = f"~~{text}~~"
            notes.append(say("struck"))
        if any(notes):
            return f"{text} *({'; '.join(filter(None, notes))})*"
        if body.get("type") == "scene_set":
            title, _, words = text.partition("  \n")
            return f"### {title}\n\n{words}".rstrip()
        return text
