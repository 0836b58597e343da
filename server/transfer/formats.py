from collections.abc import AsyncIterator, Callable

from attrs import frozen

from tablee.games.reports.replay.exports import Export
from tablee.games.reports.replay.markdown import MarkdownWriter
from tablee.games.reports.replay.past import Past

from .html_chronicle import html_chronicle
from .html_pictures import Overview


@frozen
class Format:
    pieces: Callable[[Past, Export, Overview], AsyncIterator[bytes]]
    content_type: str


def _markdown(past: Past, export: Export, _: Overview) -> AsyncIterator[bytes]:
    return past.exported(export, MarkdownWriter(export))


FORMATS = {
    "md": Format(_markdown, "text/markdown; charset=utf-8"),
    "html": Format(html_chronicle, "text/html; charset=utf-8"),
}
"""By the ending of the file's name."""
