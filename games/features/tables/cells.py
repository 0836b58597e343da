"""Cutting a pasted table into lines of cells, and reading the numbers that head a row."""

import csv
import re
from collections import Counter
from io import StringIO

from attrs import frozen

Line = list[str]

_DASH = r"[-‐‑‒–—−~]"
_NUMBER = r"[0-9]{1,6}"
_SPAN = (
    r"(?:(?:de|from) (?=[0-9]{1,6} (?:à|to) [0-9]))?"
    rf"(?:(?P<under>≤|<=) ?)?(?P<low>{_NUMBER})(?:[.,]0+(?![0-9]))?"
    rf"(?: ?(?:{_DASH}{{1,2}}|\.\.|à|to) ?(?P<high>{_NUMBER})(?=$|[ .):*]|{_DASH}[^0-9])"
    r"|(?P<over> ?\+| (?:or|ou|et|and) (?:more|higher|above|up|plus|\+))"
    rf"|(?P<less>{_DASH}(?= |$)| (?:or|ou|et|and) (?:less|lower|below|moins|{_DASH}(?= |$)))"
    r"|(?P<weight>x| ?[×%]))?"
)
_CELL = re.compile(rf"[*'=\"]{{0,3}}{_SPAN}[*\".):]{{0,3}}", re.IGNORECASE)
_HEAD = re.compile(
    rf"\*{{0,2}}{_SPAN}(?:[*.):]{{1,3}} ?| |$|{_DASH}(?=[^0-9]))(?:(?:{_DASH}|[:=]) )?",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-=_*:| +]{3,}|```\w*|sep=.")
_BAR = re.compile(r"(\[\[[^\[\]\n]*+\]\]|\\\|)|\|")


@frozen
class Span:
    """A row's numbers as they are written. None is an open end, as in `11+`."""

    low: str | None
    high: str | None
    is_weight: bool = False


def _span(found: re.Match[str]) -> Span:
    low, high = found["low"], found["high"] or found["low"]
    is_under = found["under"] or found["less"]
    return Span(None if is_under else low, None if found["over"] else high, bool(found["weight"]))


def span_in(cell: str) -> Span | None:
    found = _CELL.fullmatch(cell)
    return _span(found) if found else None


def head_of(line: str) -> tuple[Span, str] | None:
    """The numbers that a book's line starts with, and the rest of it."""
    found = _HEAD.match(line)
    return (_span(found), line[found.end() :]) if found else None


def _cut(text: str, separator: str) -> list[Line]:
    if separator == "|":
        # The bar of `[[link|words]]` separates nothing.
        marked = _BAR.sub(lambda at: (at[1] or "\0").replace("\\|", "|"), text)
        return [line.split("\0") for line in marked.split("\n")]
    try:
        return list(
            csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        # These quotation marks are the author's, not a spreadsheet's.
        return [line.split(separator) for line in text.split("\n")]


def _tidy(cell: str) -> str:
    return " ".join(cell.split())


def _without_rules(text: str) -> str:
    lines = text.replace("\ufeff", "").replace("\u200b", "").splitlines()
    return "\n".join(line for line in lines if not _RULE.fullmatch(line.strip()))


def lines_of(text: str) -> list[str]:
    """The lines of a table that has no columns, less what a spreadsheet puts around a lone cell."""
    lines = (_tidy(line).strip("|; ").lstrip(", ") for line in _without_rules(text).split("\n"))
    return [_unquoted(line) if line.strip(",") else "" for line in lines]


def _unquoted(line: str) -> str:
    found = re.fullmatch(r'"((?:[^"]|"")*+)",*', line)
    return found[1].replace('""', '"') if found else line


def columns_of(text: str) -> tuple[list[Line], str] | None:
    """The lines cut by the separator that gives a column of numbers, if one does, and that sign."""
    text, best, most = _without_rules(text), None, 0
    heads = sum(bool(head_of(line)) for line in lines_of(text))
    for separator in (each for each in "\t|;," if each in text):
        lines = [[_tidy(cell) for cell in line] for line in _cut(text, separator)]
        filled = [line for line in lines if sum(map(bool, line)) > 1]
        count = max(numbered_columns(filled).values(), default=0)
        if count > most and 2 * count >= max(len(filled), heads):
            best, most = (lines, separator), count
    return best


def numbered_columns(lines: list[Line]) -> Counter[int]:
    """By column, how many of its cells are a row's numbers."""
    return Counter(at for line in lines for at, cell in enumerate(line) if span_in(cell))
