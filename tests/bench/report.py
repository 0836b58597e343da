"""Results as Markdown tables: the median of the rounds, then their range."""

from math import floor, log10
from statistics import median


def figures(case, rounds):
    """`rounds` has, for each round, the figures of each subject."""
    names = dict.fromkeys(name for subjects in rounds for name in subjects)
    rows = [
        [name, *(_spread(_values(rounds, name, figure)) for figure in case.columns)]
        for name in names
    ]
    lines = [["", *case.columns.values()], *rows]
    headings, *rows = zip(*lines, strict=True) if case.transposed else lines
    return _table(headings, rows)


def ratios(case, rounds):
    """For the manual, which gives measurements and no target."""
    compared = (each for each in _measured(case, rounds) if each[0].against)
    rows = [[target.label, _spread(values, unit)] for target, values, unit in compared]
    return _table(["Ratio", "Measured"], rows) if rows else ""


def targets(results):
    rows = [
        [target.label, _spread(values, unit), *_verdict(target, values, unit)]
        for case, rounds in results
        for target, values, unit in _measured(case, rounds)
    ]
    return _table(["Work", "Measured", "Target", ""], rows)


def _measured(case, rounds):
    for target in case.targets:
        if values := [value for each in rounds if (value := target.value(each)) is not None]:
            yield target, values, "×" if target.against else ""


def _values(rounds, name, figure):
    return [each[name][figure] for each in rounds if figure in each.get(name, {})]


def _verdict(target, values, unit):
    if target.least is None and target.most is None:
        return "", ""
    sign, bound = ("≤", target.most) if target.least is None else ("≥", target.least)
    is_met = target.is_met(median(values))
    verdict = "met" if is_met else "**short**"
    agreeing = sum(target.is_met(value) == is_met for value in values)
    if agreeing < len(values):
        verdict += f" in {agreeing} rounds of {len(values)}"
    return f"{sign} {bound:g}{unit}", verdict


def _spread(values, unit=""):
    if not values or isinstance(values[0], str):
        return values[0] if values else ""
    least, middle, most = (_number(each(values)) for each in (min, median, max))
    return middle + unit + (f" ({least}–{most})" if least != most else "")


def _number(value):
    if value == int(value):
        return f"{int(value):,}"
    return f"{value:,.{min(3, max(0, 2 - floor(log10(abs(value)))))}f}"


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
