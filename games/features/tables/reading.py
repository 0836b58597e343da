"""Reading a random table as it is pasted from a book or a spreadsheet.

Whatever could go wrong with its dice is refused here, by name: a gap, an overlap, a row out of
reach. No logged roll is read by this module again, so it needs no version.
"""

import re
from functools import lru_cache
from itertools import accumulate, pairwise, product

from attrs import frozen

from tablee.games import notation
from tablee.games.contract.refusal import Refusal

from .cells import Line, Span, columns_of, head_of, lines_of, numbered_columns, span_in

MOST_TOTALS = 10_000
LONGEST_ROW = 2_000

_DICE = r"[0-9]{0,2}[dw](?:[0-9]{1,6}|%)"
_DIE = re.compile(
    rf"(?<![\w\[]){_DICE}(?: ?\+ ?{_DICE}){{0,3}}(?:[+-][0-9]{{1,3}})?(?![\w%])", re.IGNORECASE
)
_WEIGHTS = re.compile(
    r"\b(?:weights?|poids|pond[ée]ration|chances?|fr[ée]quenc[ey]|probabilit(?:y|é))\b",
    re.IGNORECASE,
)
_TITLE = re.compile(r"#+ .*|r[ée]sultats?|results?", re.IGNORECASE)
_TOTAL = re.compile(r"total|somme|sum", re.IGNORECASE)
_BULLET = re.compile(r"[-*•–] ")
_DATE = re.compile(
    r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}\b|[0-9]{1,2}/[0-9]{1,2}$|[0-9]{1,2}-(?:janv?|feb|févr"
    r"|mars?|apr|avr|ma[iy]|jui?[nl]|aug|août|sept?|oct|nov|d[eé]c)\b",
    re.IGNORECASE,
)
_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66", (111, 666): "d666"}

_Numbered = list[tuple[Span, str]]


@frozen
class Row:
    low: int
    high: int
    text: str


@frozen
class Table:
    die: str
    rows: tuple[Row, ...]
    """In order. Each total of the die is in exactly one."""


@lru_cache(maxsize=64)
def read_table(text: str) -> Table:
    """Raises `Refusal`."""
    columns = columns_of(text)
    if not columns:
        _refuse_unread_columns(text)
    title, rows, by_weight = _from_columns(*columns) if columns else _from_lines(lines_of(text))
    if not any(each for _, each in rows):
        raise Refusal("table_empty")
    if long := next((each for _, each in rows if len(each) > LONGEST_ROW), None):
        raise Refusal("table_long_row", row=_short(long), most=LONGEST_ROW)
    if by_weight or all(span.is_weight for span, _ in rows):
        return _weighted(rows)
    if weighted := next((each for span, each in rows if span.is_weight), None):
        raise Refusal("table_bad_row", row=_short(weighted))
    dice = [found[0] for line in title if (found := _DIE.search(line))]
    return _ranged(dice[-1].lower().replace(" ", "").replace("w", "d") if dice else None, rows)


def _short(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def _refuse_dates(cell: str) -> None:
    if found := _DATE.match(cell):
        raise Refusal("table_date", row=_short(found.string))


def _refuse_unread_columns(text: str) -> None:
    """Under the title of a column of numbers, lines that have none are not a plain list."""
    header, *rows = [line.strip() for line in text.splitlines() if line.strip()] or [""]
    cells = [each.strip('"* ') for each in re.split("[\t|;,]", header) if each]
    names_numbers = any(_DIE.fullmatch(each) or _WEIGHTS.fullmatch(each) for each in cells)
    if len(cells) > 1 and names_numbers and not any(map(head_of, lines_of(text))):
        _refuse_dates(rows[0] if rows else "")
        raise Refusal("table_bad_row", row=_short(rows[0])) if rows else Refusal("table_empty")


def _from_lines(lines: list[str]) -> tuple[list[str], _Numbered, bool]:
    """A book's table, whose rows may run over several lines, or a plain list."""
    for line in lines:
        _refuse_dates(line)
    heads = [head_of(line) for line in lines]
    filled = [line for line in lines if line and not _TITLE.fullmatch(line)]
    bullets = [line[2:] for line in lines if _BULLET.match(line)]
    numbered = sum(map(bool, heads))
    # In a list, a row may start with a number by chance, but not right under a lone die.
    is_under_die = len(filled) == 2 and _DIE.fullmatch(filled[0]) and head_of(filled[1])
    if len(bullets) > numbered or (numbered < min(2, len(filled)) and not is_under_die):
        # A first line that names the list's own die is its title.
        first = _DIE.search(filled[0]) if filled else None
        is_titled = first and first[0].lower().lstrip("1") == f"d{len(filled) - 1}"
        return [], [(Span("1", "1"), each) for each in bullets or filled[bool(is_titled) :]], True
    if not numbered:
        return [], [], False
    start = next(at for at, head in enumerate(heads) if head)
    rows: list[tuple[Span, list[str]]] = []
    for line, head in zip(lines[start:], heads[start:], strict=True):
        # Under numbers that stand alone, as a PDF gives them, even `2 ogres` is their text.
        if head and not (head[1] and rows and not rows[-1][1]):
            rows.append((head[0], [head[1]] if head[1] else []))
        elif line or rows[-1][1]:
            rows[-1][1].append(line)
    # What follows the last row after a blank line is a note.
    last = rows[-1][1]
    del last[[*last, ""].index("") :]
    title = [line for line in lines[:start] if line]
    joined = [(span, " ".join(filter(None, parts))) for span, parts in rows]
    return title, joined, bool(title and _WEIGHTS.match(title[-1]))


def _from_columns(lines: list[Line], separator: str) -> tuple[list[str], _Numbered, bool]:
    counts = numbered_columns(lines)
    numeric = sorted(at for at, count in counts.items() if 2 * count >= max(counts.values()))
    start = next(
        at
        for at, line in enumerate(lines)
        if sum(map(bool, line)) > 1 and any(span_in(_cell(line, each)) for each in numeric)
    )
    title = [line for line in lines[:start] if any(line)]
    header, body = title[-1] if title else [], lines[start:]
    dice = [at for at in numeric if _DIE.fullmatch(_cell(header, at).strip("* "))]
    weights = [at for at in numeric if _WEIGHTS.search(_cell(header, at))]
    key = (dice or weights or numeric)[0]
    _refuse_dates(_cell(header, key))
    if len(dice) > 1 and len({header[at] for at in dice}) == 1:
        # A book prints a long table as several, side by side.
        edges = pairwise([*dice, max(map(len, body))])
        body, key = [line[a:b] for a, b in edges for line in body if any(line[a:b])], 0
    elif key + 1 in numeric and not weights:
        body = _with_ends_joined(body, key)
    # In a line that was typed, a later comma is only punctuation.
    joint = f"{separator} " if separator in ",;" and sum(map(bool, header)) < 3 else " · "
    rows: _Numbered = []
    last = max((at for at, line in enumerate(body) if span_in(_cell(line, key))), default=len(body))
    for at, line in enumerate(body):
        number, text = _cell(line, key), joint.join(filter(None, line[:key] + line[key + 1 :]))
        if at > last and not any(line):
            break
        _refuse_dates(number)
        if span := span_in(number):
            rows.append((span, text))
        elif any(line) and line != header:
            raise Refusal("table_bad_row", row=_short(" ".join(filter(None, line))))
    return [" ".join(line) for line in title], rows, bool(weights and not dice)


def _cell(line: Line, at: int) -> str:
    return line[at] if at < len(line) else ""


def _with_ends_joined(body: list[Line], key: int) -> list[Line]:
    """Two columns, from and to, as one. The second is a result if the first counts by ones."""
    pairs = [(_cell(line, key), _cell(line, key + 1)) for line in body]
    ends = [(int(a), int(b)) for a, b in pairs if re.fullmatch(r"\d{1,6}-\d{1,6}", f"{a}-{b}")]
    follow = all(b[0] == a[1] + 1 for a, b in pairwise(ends))
    skip = any(b[0] > a[0] + 1 for a, b in pairwise(ends))
    if not (ends and (follow or skip) and any(any(x[:key] + x[key + 2 :]) for x in body)):
        return body
    joined = ("-".join(filter(None, pair)) for pair in pairs)
    return [[*x[:key], both, *x[key + 2 :]] for x, both in zip(body, joined, strict=True)]


def _weighted(rows: _Numbered) -> Table:
    for span, text in rows:
        if span.low is None or span.low != span.high:
            raise Refusal("table_bad_row", row=_short(text))
    kept = [(weight, text) for span, text in rows if (weight := int(span.low or 0))]
    if kept and _TOTAL.fullmatch(kept[-1][1]) and kept[-1][0] == sum(w for w, _ in kept[:-1]):
        kept.pop()
    if not kept:
        raise Refusal("table_empty")
    highs = list(accumulate(weight for weight, _ in kept))
    if highs[-1] > MOST_TOTALS:
        raise Refusal("table_too_large", most=MOST_TOTALS)
    found = (Row(high - w + 1, high, text) for (w, text), high in zip(kept, highs, strict=True))
    return Table(_plain_die(highs[-1]), tuple(found))


def _plain_die(sides: int) -> str:
    # The notation reads `d66` as two digits, and `d066` as one die.
    return f"d0{sides}" if set(str(sides)) == {"6"} and sides > 6 else f"d{sides}"


def _ends(rows: _Numbered) -> list[tuple[int | None, int | None]]:
    """The numbers of each row. `00` is 100 and `0` is 10, unless the table starts there."""
    spans = [span for span, _ in rows]
    lows = [None if each.low is None else int(each.low) for each in spans]
    from_zero = lows[:2] == [0, 1] or any(
        low == 0 and int(span.high or 0) for low, span in zip(lows, spans, strict=True)
    )

    def number(written: str | None) -> int | None:
        if written is None:
            return None
        return int(written) or (0 if from_zero else int("1" + written))

    return [(number(each.low), number(each.high)) for each in spans]


def _die_for(named: str | None, ends: list[tuple[int | None, int | None]]) -> str:
    numbers = [each for pair in ends for each in pair if each is not None]
    low, high = min(numbers), max(numbers)
    if named:
        is_from_zero = low == 0 and named.replace("%", "100").lstrip("1") == f"d{high + 1}"
        return f"{named}-1" if is_from_zero else named
    if any(None in pair for pair in ends):
        raise Refusal("table_no_die", low=low, high=high)
    if low <= 1:
        return _plain_die(high + 1 - low) + ("" if low else "-1")
    if (low, high) not in _USUAL_DICE:
        raise Refusal("table_no_die", low=low, high=high)
    return _USUAL_DICE[low, high]


def _totals(die: str) -> list[int]:
    low, high = notation.parse(die, {}).root.bounds()
    if high - low >= MOST_TOTALS:
        raise Refusal("table_too_large", most=MOST_TOTALS)
    if digits := re.fullmatch("1?d(6{2,4})", die):
        return [int("".join(each)) for each in product("123456", repeat=len(digits[1]))]
    return list(range(low, high + 1))


def _ranged(named: str | None, rows: _Numbered) -> Table:
    ends = _ends(rows)
    die = _die_for(named, ends)
    totals, found = _totals(die), []
    for (low, high), (_, text) in zip(ends, rows, strict=True):
        row = Row(totals[0] if low is None else low, totals[-1] if high is None else high, text)
        if low is not None and high is not None and low > high:
            raise Refusal("table_bad_row", row=_short(f"{low}-{high} {text}"))
        if row.high < totals[0] or row.low > totals[-1]:
            raise Refusal("table_out_of_reach", die=die, row=_short(f"{low or high} {text}"))
        found.append(Row(max(row.low, totals[0]), min(row.high, totals[-1]), text))
    found.sort(key=lambda row: row.low)
    for one, other in pairwise(found):
        if other.low <= one.high:
            names = {"one": _short(one.text), "other": _short(other.text)}
            raise Refusal("table_overlap", total=other.low, **names)
    covered = {total for row in found for total in range(row.low, row.high + 1)}
    if missing := [str(total) for total in totals if total not in covered]:
        raise Refusal("table_gap", die=die, totals=_short(", ".join(missing)))
    return Table(die, tuple(found))
