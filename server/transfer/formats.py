from collections.abc import Callable

from attrs import frozen

from tablee.games.reports.replay.exports import Export, Writer
from tablee.games.reports.replay.markdown import MarkdownWriter

from .html_chronicle import HtmlWriter


@frozen
class Format:
    writer: Callable[[Export], Writer]
    content_type: str


FORMATS = {
    "md": Format(MarkdownWriter, "text/markdown; charset=utf-8"),
    "html": Format(HtmlWriter, "text/html; charset=utf-8"),
}
"""By the ending of the file's name."""
