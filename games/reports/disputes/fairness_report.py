"""Each seat's dice against what chance leads one to expect, and what that means in words."""

from collections import Counter, defaultdict
from typing import Any

from attrs import frozen

from tablee.events.dice import FATE, Sides
from tablee.games.reports.chronicle import Narrator
from tablee.projections.table import Seat, Table

from .chi_squared import chi_squared, holm, p_value
from .dice_counts import DiceCounts, Faces, bars_of
from .texts import TEXTS, count, decimal, percent

LEVEL = 0.01
"""The chance that a report on honest dice calls any of them unusual."""
LEAST_EXPECTED = 5
"""The fewest throws expected in each bar for the chi-squared test to be reliable."""

_COUNTS = ("struck", "overrides", "overruled", "unwitnessed", "absent", "dropped", "drawn")


@frozen
class _Series:
    seat: str
    sides: Sides
    physical: bool
    faces: Faces

    @property
    def thrown(self) -> int:
        return sum(self.faces.bars)

    def shares(self) -> list[float]:
        widths = [len(bar) for bar in bars_of(self.sides)]
        return [width / sum(widths) for width in widths]

    def needed(self) -> int:
        widths = [len(bar) for bar in bars_of(self.sides)]
        return -(-LEAST_EXPECTED * sum(widths) // min(widths))

    def statistic(self) -> float:
        return chi_squared(self.faces.bars, [share * self.thrown for share in self.shares()])


def luck_report(
    luck: DiceCounts, table: Table, viewer: Seat | None, language: str
) -> dict[str, Any]:
    """The report on the rolls that a viewer may see, or on all of them without one."""
    narrator = Narrator(TEXTS, language, {}, {})
    counts, series = _added_up(luck, viewer)
    tested = [each for each in series if each.thrown >= each.needed()]
    alone = [p_value(each.statistic(), len(each.faces.bars) - 1) for each in tested]
    results = dict(zip(map(id, tested), zip(alone, holm(alone), strict=True), strict=True))
    seats: list[dict[str, Any]] = [
        {
            "seat": seat.id,
            "name": seat.name,
            "counts": (own := _counts(counts[seat.id])),
            "notes": [_say(narrator, f"count.{what}", n=n) for what, n in own.items() if n],
            "dice": [
                _die(each, results.get(id(each)), narrator)
                for each in series
                if each.seat == seat.id
            ],
        }
        for seat in table.seats.values()
        if any(counts[seat.id].values())
    ]
    dice = [die for seat in seats for die in seat["dice"]]
    unusual = sum(die["verdict"] == "unusual" for die in dice)
    verdict = "unusual" if unusual else "ordinary" if tested else "too_few"
    totals = _counts(sum(counts.values(), Counter()))
    return {
        "campaign": table.campaign,
        "title": _say(narrator, "title"),
        "verdict": verdict,
        "text": _say(narrator, f"table_{verdict}", tests=len(tested), unusual=unusual),
        "tests": len(tested),
        "level": LEVEL,
        "counts": totals,
        "notes": [
            _say(narrator, f"table.{what}", n=totals[what])
            for what in ("overrides", "struck", "absent")
        ],
        "seats": seats,
        "method": _say(narrator, "method"),
    }


def _say(narrator: Narrator, key: str, /, **values: Any) -> str:
    return narrator.fill(narrator.text(f"luck.{key}") or "", values)


def _added_up(
    luck: DiceCounts, viewer: Seat | None
) -> tuple[dict[str, Counter[str]], list[_Series]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    series: dict[tuple[str, bool, int], _Series] = {}
    for seat, account in luck.accounts_for(viewer):
        counts[seat].update(account.counts)
        for physical, kept in ((False, account.dice), (True, account.physical)):
            for name, faces in kept.items():
                sides: Sides = FATE if name == FATE else int(name)
                blank = _Series(seat, sides, physical, Faces([0] * len(faces.bars)))
                sum_ = series.setdefault((seat, physical, 0 if name == FATE else int(name)), blank)
                sum_.faces.bars = [a + b for a, b in zip(sum_.faces.bars, faces.bars, strict=True)]
                sum_.faces.total += faces.total
    return counts, [series[key] for key in sorted(series)]


def _counts(counts: Counter[str]) -> dict[str, int]:
    seen = counts["seen"] + counts["inline"] + counts["entered"]
    rolls = {"rolls": seen, "entered": counts["entered"]}
    hidden = {"hidden": counts["marked"] - counts["seen"]}
    return rolls | hidden | {what: counts[what] for what in _COUNTS}


def _die(series: _Series, tested: tuple[float, float] | None, narrator: Narrator) -> dict[str, Any]:
    bars, thrown, language = bars_of(series.sides), series.thrown, narrator.language
    mean, due = series.faces.total / thrown, (bars[0][0] + bars[-1][-1]) / 2
    alone, adjusted = tested or (None, None)
    verdict = "too_few" if adjusted is None else "unusual" if adjusted < LEVEL else "ordinary"
    # Use other words for a die that is rare alone but not among so many, or the two would clash.
    words = "rare" if verdict == "ordinary" and (alone or 0) < 0.05 else verdict
    chance = None if alone is None else percent(alone, language, possible=True)
    return {
        "sides": series.sides,
        "physical": series.physical,
        "thrown": thrown,
        "mean": mean,
        "expected_mean": due,
        "bars": [
            {"from": bar[0], "to": bar[-1], "seen": seen, "expected": share * thrown}
            for bar, seen, share in zip(bars, series.faces.bars, series.shares(), strict=True)
        ],
        "needed": series.needed(),
        "chi_squared": series.statistic() if tested else None,
        "p": alone,
        "p_adjusted": adjusted,
        "verdict": verdict,
        "label": _say(narrator, "die", sides=series.sides, physical=series.physical),
        "figures": _say(
            narrator,
            "figures",
            thrown=count(thrown, language),
            mean=decimal(mean, language),
            due=decimal(due, language),
        ),
        "text": _say(narrator, words, needed=series.needed(), chance=chance),
    }
