"""The story's lines for what is sent, with the names that a seat knows today."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tablee.games.contract.read_model import LogEntry
from tablee.games.contract.rules import Scene
from tablee.games.reports.chronicle import Style
from tablee.games.reports.replay.story import Line, Story, is_inline_roll
from tablee.projections.characters import CHARACTERS
from tablee.projections.table import TABLE


def story_of(scene: Scene, language: str, style: Style) -> Story:
    story = Story(scene.rulebook.texts, language, style)
    story.seats |= {seat.id: seat.name for seat in scene[TABLE].seats.values()}
    story.characters |= {
        id_: one.name for id_, one in scene[CHARACTERS].items() if scene.knows(id_)
    }
    return story


def lines_of(story: Story, entries: Sequence[LogEntry]) -> Iterator[tuple[LogEntry, Line | None]]:
    for _, group in groupby(entries, lambda entry: entry.step):
        command = list(group)
        rolls = list(filter(is_inline_roll, command))
        yield from ((entry, story.line(entry, rolls)) for entry in command)
