"""Writes results into docs/host/performance.md, between its `<!-- name -->` and `<!-- end -->`."""

import re

from . import report
from .case import Unable
from .machine import HERE

PAGE = HERE.parents[1] / "docs/host/performance.md"


def publish(results, machine):
    """`results` has, by name, each case and its rounds. Other cases keep their figures."""
    text = PAGE.read_text("utf-8")
    for name, (case, rounds) in results.items():
        count = "One round" if len(rounds) == 1 else f"{len(rounds)} rounds"
        tables = filter(None, [report.figures(case, rounds), report.ratios(case, rounds)])
        text = _with(text, name, "\n\n".join([*tables, f"{count}."]))
    PAGE.write_text(_with(text, "machine", machine), "utf-8")


def _block(text, name):
    found = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", text, re.S)
    if not found:
        raise Unable(f"{PAGE} has no place for {name}")
    return found


def _with(text, name, content):
    start, end = _block(text, name).span(1)
    return f"{text[:start]}\n{content}\n\n{text[end:]}"
