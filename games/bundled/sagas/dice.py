"""Avantage and Désavantage, damage dice, and the exact chances of both kinds of roll."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, compress
from typing import Literal

from attrs import evolve, frozen

from tablee import games as t

from .characters import fears, has
from .events import Weighed
from .model import Power
from .projections import CONDITIONS, HELPERS, SHEETS

Edge = Literal["advantage", "even", "disadvantage"]

D20 = 20
MOST_DICE = 20
MOST_SIDES = 20
_FAVOURS = {"aided", "target_exposed", "prone_melee", "advantage"}
_HINDERS = {"frightened", "prone_ranged", "disadvantage"}
MOST_BONUS = 99
_DAMAGE = re.compile(r"([0-9]{0,2})D([0-9]{1,2})([-+][0-9]{1,3})?")


@frozen
class Dice:
    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


def _plain(typed: str) -> str:
    return re.sub("[−–]", "-", "".join(typed.upper().split()))


@lru_cache(maxsize=256)
def damage_dice(typed: str) -> Dice:
    if match := _DAMAGE.fullmatch(_plain(typed)):
        dice = Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
        if 1 <= dice.count <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES:
            return dice
    raise t.Refusal("bad_damage", dice=MOST_DICE, sides=MOST_SIDES)


def _read_damage(typed: str, characteristics: Iterable[str]) -> tuple[Dice, str | None]:
    """The dice, and the characteristic that is added to them, before or after their bonus."""
    plain = _plain(typed)
    for name in characteristics:
        match = re.fullmatch(rf"(.+)\+{re.escape(_plain(name))}([-+][0-9]+)?", plain)
        # Skip a characteristic whose name is a number: it would be confused with a bonus.
        if match and not _plain(name).isdigit():
            return damage_dice(match[1] + (match[2] or "")), name
    return damage_dice(plain), None


def written_damage(typed: str, characteristics: Iterable[str]) -> tuple[str, str | None]:
    """Typed damage as a power stores it: the dice, and any characteristic of the sheet added."""
    dice, added = _read_damage(typed, characteristics)
    if abs(dice.bonus) > MOST_BONUS:
        raise t.Refusal("bad_damage", dice=MOST_DICE, sides=MOST_SIDES)
    return str(dice), added


def with_bonus_added(scene: t.Scene, character: str, power: Power) -> Power:
    """The power, with the user's current `adds` characteristic added to its damage bonus."""
    if not (power.damage and power.adds):
        return power
    dice = damage_dice(power.damage)
    bonus = dice.bonus + scene[SHEETS][character].bonus(power.adds)
    return evolve(power, damage=str(evolve(dice, bonus=bonus)), adds=None)


def reasons_for(
    scene: t.Scene,
    character: str,
    against: str | None = None,
    power: Power | None = None,
    granted: str | None = None,
) -> tuple[str, ...]:
    """Every reason for which her roll would have Avantage or Désavantage now."""
    conditions = scene[CONDITIONS].values()
    afflicted = [each.character for each in conditions] if conditions else ()
    reasons = {"aided": character in scene[HELPERS]}
    if character in afflicted:
        reasons["frightened"] = bool(fears(scene, character))
    if against and against in afflicted:
        reasons["target_exposed"] = has(scene, against, "exposed")
        if power and power.damage:
            prone = "prone_melee" if power.range == "contact" else "prone_ranged"
            reasons[prone] = has(scene, against, "prone")
    if granted:
        reasons[granted] = True
    return tuple(compress(reasons, reasons.values()))


def edge_of(reasons: Sequence[str]) -> Edge:
    favoured, hindered = not _FAVOURS.isdisjoint(reasons), not _HINDERS.isdisjoint(reasons)
    return "even" if favoured == hindered else "advantage" if favoured else "disadvantage"


def log_edge(act: t.Act, check: str, character: str, reasons: tuple[str, ...]) -> Edge:
    """Log the reasons for Avantage or Désavantage before the dice, and return the net edge."""
    edge = edge_of(reasons)
    if reasons:
        act.emit(Weighed(check, character, reasons, edge))
    return edge


def throws_for(edge: Edge) -> range:
    return range(1 if edge == "even" else 2)


def kept(edge: Edge, results: Sequence[int]) -> int:
    return min(results) if edge == "disadvantage" else max(results)


def roll_d20(act: t.Act, edge: Edge) -> tuple[tuple[int, ...], int, tuple[int, ...]]:
    """The faces rolled, the one that counts, and the positions of the others."""
    faces = tuple(act.roll(D20) for _ in throws_for(edge))
    face = kept(edge, faces)
    return faces, face, tuple(at for at in range(len(faces)) if at != faces.index(face))


@cache
def _ways_below(count: int, sides: int) -> tuple[int, ...]:
    """For each total from 0 to one past the highest, how many throws come to less."""
    if not count:
        return 0, 1
    before = _ways_below(count - 1, sides)
    last = len(before) - 1
    ways = (
        before[min(total, last)] - before[min(max(total - sides, 0), last)]
        for total in range(count * sides + 1)
    )
    return 0, *accumulate(ways)


def _at_least(dice: Dice, edge: Edge, least: int) -> Fraction:
    below = _ways_below(dice.count, dice.sides)
    under, throws = below[min(max(least - dice.bonus, 0), len(below) - 1)], below[-1]
    if edge == "advantage":
        return Fraction(throws**2 - under**2, throws**2)
    return Fraction(throws - under, throws) ** (2 if edge == "disadvantage" else 1)


@lru_cache(maxsize=256)
def chances_to_reach(needed: int, edge: Edge) -> t.Chances:
    """The chances of a d20 that has to show `needed` or more."""
    success = _at_least(Dice(1, D20), edge, needed)
    return {"failure": 1 - success, "success": success}


@lru_cache(maxsize=256)
def chances_to_beat(face: int, edge: Edge) -> t.Chances:
    """The chances of a d20 that ties on `face` and wins above it."""
    holds, wins = (_at_least(Dice(1, D20), edge, least) for least in (face, face + 1))
    return {"failure": 1 - holds, "tie": holds - wins, "success": wins}


@lru_cache(maxsize=1024)
def chances_opposed(lead: int, edge: Edge, their_edge: Edge) -> t.Chances:
    """The chances of a side whose bonus is `lead` above the other's, before either has rolled."""
    chances = dict.fromkeys(("failure", "tie", "success"), Fraction(0))
    for face in range(1, D20 + 1):
        weight = chances_to_beat(face, their_edge)["tie"]
        for outcome, chance in chances_to_beat(face - lead, edge).items():
            chances[outcome] += weight * chance
    return chances


@lru_cache(maxsize=8192)
def chances_of_damage(damage: str, edge: Edge, hp: int, immune: bool) -> t.Chances:
    """The chances of no harm, a wound or 0 PV, if nobody parries."""
    dice = damage_dice(damage)
    hurts, fells = (Fraction(0) if immune else _at_least(dice, edge, least) for least in (1, hp))
    chances = {"unharmed": 1 - hurts, "hurt": hurts - fells, "felled": fells}
    return {outcome: _for_javascript(chance) for outcome, chance in chances.items()}


def _for_javascript(chance: Fraction) -> Fraction:
    """JavaScript holds integers exactly only up to 2**53, which very large pools exceed."""
    return chance if chance.denominator <= 2**53 else Fraction(round(float(chance) * 2**53), 2**53)
