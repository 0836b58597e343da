"""Dice as people type them. All that can be refused is refused before a die is rolled.

A logged formula is always read by the version of the notation that rolled it. To change what any
text means, add a subclass of the latest parser to `PARSERS`, and leave the others as they are.
"""

from collections.abc import Mapping
from functools import lru_cache

from tablee.games.contract.refusal import Refusal

from .chances import tails
from .parser import Parser
from .tree import Expression

__all__ = ["LONGEST", "NAME", "PARSERS", "Expression", "inline_formulas", "parse", "tails"]

NAME = "tablee.notation"
PARSERS: dict[int, type[Parser]] = {1: Parser}
"""By version."""
LONGEST = 200


def parse(typed: str, values: Mapping[str, int], version: int = max(PARSERS)) -> Expression:
    """Raises `Refusal`. `values` are the numbers that may be named, in any case or accents."""
    if len(typed) > LONGEST:
        raise Refusal("too_long", field="expr", most=LONGEST)
    return _parsed(version, typed, *values.items())


def inline_formulas(message: str, version: int) -> list[str]:
    return PARSERS[version].INLINE.findall(message)


@lru_cache(maxsize=512)
def _parsed(version: int, typed: str, *values: tuple[str, int]) -> Expression:
    """Cached, since a table rolls the same few formulas all evening."""
    return PARSERS[version](typed, dict(values)).expression()
