"""Dice as people type them. All that can be refused is refused before a die is rolled."""

from .chances import tails
from .parser import LONGEST, parse
from .tree import Expression

__all__ = ["LONGEST", "Expression", "parse", "tails"]
