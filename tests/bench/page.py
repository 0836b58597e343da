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
        text = _with(text, name, report.figures(case, rounds))
    lines = _block(text, "targets")[1].splitlines() + report.targets(results.values()).splitlines()
    by_first_cell = {line.split("|")[1]: line for line in lines if line}
    text = _with(text, "targets", "\n".join(by_first_cell.values()))
    PAGE.write_text(_with(text, "machine", machine), "utf-8")


def _block(text, name):
    found = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", text, re.S)
    if not found:
        raise Unable(f"{PAGE} has no place for {name}")
    return found


def _with(text, name, content):
    start, end = _block(text, name).span(1)
    return f"{text[:start]}\n{content}\n\n{text[end:]}"
