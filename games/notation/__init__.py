"""Dice as people type them. All that can be refused is refused before a die is rolled.

A logged formula is always read by the version of the notation that rolled it. To change what any
text means, add a subclass of the latest parser to `PARSERS`, and leave the others as they are.
The page reads formulas too, in `clients/web/proofs/notation/`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from attrs import evolve

from tablee.games.contract.refusal import Refusal

from .chances import tails
from .cursor import Unclear
from .first_parser import FirstParser
from .limits import LONGEST, MOST_DICE, MOST_INLINE_ROLLS, MOST_ROLLS
from .parser import Parser
from .text import tidy
from .tree import Expression

__all__ = [
    "LONGEST",
    "MOST_DICE",
    "MOST_INLINE_ROLLS",
    "NAME",
    "PARSERS",
    "Expression",
    "inline_formulas",
    "parse",
    "parse_inline",
    "parse_lines",
    "tails",
]

NAME = "tablee.notation"
PARSERS: dict[int, type[FirstParser | Parser]] = {1: FirstParser, 2: Parser}
"""By version."""
_LATEST = max(PARSERS)
_MOST_GUESSES = 10
_MOST_SPELLINGS = 4
_Values = Mapping[str, int]
"""The numbers that may be named, in any case or accents."""


def parse(typed: str, values: _Values, version: int = _LATEST) -> Expression:
    """One formula. Raises `Refusal`."""
    if len(typed) > LONGEST:
        raise Refusal("too_long", field="expr", most=LONGEST)
    try:
        return _parsed(version, typed, *values.items())
    except Unclear as unclear:
        spellings = dict.fromkeys(_working(unclear.guesses, values, version))
        offered = " · ".join(islice(spellings, _MOST_SPELLINGS))
        if not offered and unclear.code == "dice_ambiguous":
            raise Refusal("dice_syntax", tail=typed) from None
        raise Refusal(unclear.code, **unclear.details, spellings=offered or "2d6+1") from None


def parse_lines(typed: str, values: _Values, version: int = _LATEST) -> list[Expression]:
    """The rolls of one `roll` command: one for each line, or as many as it repeats."""
    first, *others = [parse(line, values, version) for line in _lines(version, typed)]
    if not others and first.times == 1:
        return [first]
    rolls = [line for line in (first, *others) for _ in range(line.times)]
    if len(rolls) > MOST_ROLLS:
        raise Refusal("too_many_rolls", most=MOST_ROLLS)
    if others:
        # Devices compare a command's first roll with the whole of what they sent.
        line, whole = PARSERS[version].lines(typed)[0], tidy(typed)
        whole = whole.replace(first.formula, first.respelled or first.formula, 1)
        if len(PARSERS[version].lines(whole)) != len(others) + 1:
            # Verifiers would not find the first formula in it.
            raise Refusal("dice_syntax", tail=typed)
        rolls[0] = evolve(first, formula=line, label=None, respelled=whole)
    return _affordable(rolls)


def parse_inline(formulas: Sequence[str], values: _Values, version: int) -> list[Expression]:
    """The rolls of a message, from its `inline_formulas`."""
    if len(formulas) > MOST_INLINE_ROLLS:
        raise Refusal("too_many_rolls", most=MOST_INLINE_ROLLS)
    rolls = [parse(each, values, version) for each in formulas]
    if any(roll.times > 1 for roll in rolls):
        raise Refusal("dice_inline_repeat")
    return _affordable(rolls)


def inline_formulas(message: str, version: int) -> list[str]:
    return PARSERS[version].inline(message)


def _affordable(rolls: list[Expression]) -> list[Expression]:
    if sum([roll.most_dice for roll in rolls]) > MOST_DICE:
        raise Refusal("dice_too_many", most=MOST_DICE)
    return rolls


def _working(guesses: Iterable[str], values: _Values, version: int) -> Iterator[str]:
    """The guesses that would be rolled. One that is unclear in its turn gives way to its own."""
    waiting = list(guesses)
    for guess in islice(waiting, _MOST_GUESSES):
        try:
            for line in PARSERS[version].lines(guess):
                _parsed(version, line, *values.items())
        except Unclear as unclear:
            if unclear.code == "dice_ambiguous":
                waiting += unclear.guesses
        except Refusal:
            pass
        else:
            if len(guess) <= LONGEST:
                yield guess


@lru_cache(maxsize=512)
def _lines(version: int, typed: str) -> Sequence[str]:
    return PARSERS[version].lines(typed)


@lru_cache(maxsize=512)
def _parsed(version: int, typed: str, *values: tuple[str, int]) -> Expression:
    """Cached, since a table rolls the same few formulas all evening."""
    expression = PARSERS[version](typed, dict(values)).expression()
    if version > 1 and expression.label and not _stands_alone(expression, version):
        raise Refusal("dice_syntax", tail=typed)
    return expression


def _stands_alone(whole: Expression, version: int) -> bool:
    """Whether a formula reads the same without its label, which is how verifiers read it."""
    try:
        alone = PARSERS[version](whole.formula, whole.values).expression()
    except Refusal:
        return False
    return (alone.root, alone.difficulty) == (whole.root, whole.difficulty)
