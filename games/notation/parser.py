"""From typed text to an expression. Nothing is guessed: what could mean two things is refused."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import pairwise
from typing import Literal

from tablee.events.dice import FATE, Sides
from tablee.games.contract.refusal import Refusal

from .tree import Constant, Expression, Node, Operation, Pool, Test

MOST_DICE = 1000
MOST_SIDES = 1_000_000
LARGEST_TOTAL = 10**15
_DEEPEST = 20

_SIGNS = dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("×⋅·∗", "*") | dict.fromkeys("÷∕", "/")
_TWICE: dict[str, Literal["better", "worse"]] = {
    "avantage": "better",
    "advantage": "better",
    "desavantage": "worse",
    "disadvantage": "worse",
}
_NAMED_SIDES: dict[str, Sides] = {"%": 100, "f": FATE}
_SELECTIONS: dict[str, Literal["kh", "kl", "dh", "dl"]] = {
    "k": "kh",
    "kh": "kh",
    "kl": "kl",
    "d": "dl",
    "dh": "dh",
    "dl": "dl",
}

_NUMBER = re.compile(r"[0-9]+")
_NAME = re.compile(r"@?([^\W\d]\w*)")
_DICE = re.compile(r"(?:([0-9]+) *)?d *([0-9]+|%|f(?![a-z])|f(?=[kdrc]))")
_NO_SIDES = re.compile(r"[0-9]+d|[0-9]* *d(?![\w'’])")
_TEST = r" *(<=|>=|=<|=>|≤|≥|[<>=])? *(-?[0-9]+)"
_SELECT = re.compile(r"( *(?:kh|kl|dh|dl|k)|d)(?: *([0-9]+)|(?![a-z]))")
_EXPLODE = re.compile(r" *!(?:(?= *[<>=≤≥]|[0-9])" + _TEST + ")?")
_REROLL = re.compile(r" *(ro|rr)(?= *[<>=≤≥0-9])" + _TEST)
_SUCCESS = re.compile(r" *cs(?= *[<>=≤≥0-9])" + _TEST)
_BARE_TEST = re.compile(r"(?= *[<>=≤≥])" + _TEST)
_BARE_X = re.compile(r" *x(?: *([0-9]+)|(?![a-z]))")
_BARE_REROLL = re.compile(r" *r(?= *[<>=≤≥0-9])" + _TEST)
_LIKE_A_FORMULA = re.compile(
    r"^[-+*/()<>=≤≥!%.,]|[-+*/^] *[0-9(]|[+*]|\b[0-9]*d[0-9%]|\b[0-9]*df\b|\b[0-9]+ *d\b(?!['’])"
    r"|^(?:kh|kl|dh|dl|k|ro|rr|r|cs|x) *[<>=≤≥0-9]|^(?:plus|moins|minus|fois|times) *[0-9]"
)
_SPELLINGS = {"=<": "<=", "≤": "<=", "=>": ">=", "≥": ">="}


def _plain(character: str) -> str:
    """A character in lower case and without accents. Always one for one, to keep positions."""
    if character.isspace():
        return " "
    if character in _SIGNS:
        return _SIGNS[character]
    # Decomposition would read a superscript as one more digit.
    if unicodedata.category(character) == "No":
        return character
    base, *rest = list(unicodedata.normalize("NFKD", character))
    # Only a letter may lose its marks: without its stroke, ≠ would read as =.
    if rest and not (base.isalpha() and all(map(unicodedata.combining, rest))):
        return character
    return base.lower()[0]


def _fold(text: str) -> str:
    return "".join(map(_plain, unicodedata.normalize("NFC", text)))


def _is_label(tail: str) -> bool:
    text = _fold(tail)
    # A number behind any sign, known or not, is arithmetic that would be left out of the total.
    opens_on_a_number = next(filter(str.isalnum, text), "").isnumeric()
    hides_advantage = any(word in _TWICE for word in re.findall(r"\w+", text))
    return not (opens_on_a_number or hides_advantage or _LIKE_A_FORMULA.search(text))


class Parser:
    """Version 1 of the notation."""

    INLINE = re.compile(r"\[\[([^\[\]]+)\]\]")
    """A formula inside a message."""

    def __init__(self, typed: str, values: Mapping[str, int]) -> None:
        formula, *comment = re.split("[#＃]", typed, maxsplit=1)
        visible = "".join(each for each in formula if unicodedata.category(each) != "Cf")
        self._typed = unicodedata.normalize("NFC", visible).strip()
        self._text = _fold(self._typed)
        self._comment = "".join(comment).strip()
        self._at = 0
        self._depth = 0
        self._known = {_fold(name): (name, value) for name, value in values.items()}
        self._named: dict[str, int] = {}
        self._pools: list[Pool] = []

    def expression(self) -> Expression:
        root = self._sum()
        if not self._pools:
            raise Refusal("dice_none")
        self._take_advantage()
        formula, tail = self._typed[: self._at].strip(), self._typed[self._at :]
        if tail and (self._text[self._at] != " " or not _is_label(tail.strip())):
            raise Refusal("dice_tail", tail=tail.strip())
        if sum(map(_expected_throws, self._pools)) > MOST_DICE:
            raise Refusal("dice_too_many", most=MOST_DICE)
        label = " ".join(part for part in (tail.strip(), self._comment) if part)
        return Expression(root, formula, label or None, self._named)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._text, self._at)
        if match:
            self._at = match.end()
        return match

    def _sign(self, signs: str) -> str | None:
        rest = self._text[self._at :].lstrip()
        if not rest or rest[0] not in signs:
            return None
        self._at = len(self._text) - len(rest) + 1
        return rest[0]

    def _sum(self) -> Node:
        node = self._product()
        while sign := self._sign("+-"):
            node = _bounded(Operation(sign, node, self._product()))
        return node

    def _product(self) -> Node:
        node = self._factor()
        while sign := self._sign("*/"):
            right = self._factor()
            low, high = right.bounds()
            if sign == "/" and low <= 0 <= high:
                raise Refusal("dice_division_by_zero")
            node = _bounded(Operation(sign, node, right))
        return node

    def _factor(self) -> Node:
        negative = False
        while sign := self._sign("+-"):
            negative ^= sign == "-"
        node = self._bracketed() if self._sign("(") else self._atom()
        return Operation("-", Constant(0), node) if negative else node

    def _bracketed(self) -> Node:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise Refusal("dice_too_deep", most=_DEEPEST)
        node = self._sum()
        if not self._sign(")"):
            raise Refusal("dice_bracket")
        self._depth -= 1
        return node

    def _atom(self) -> Node:
        self._at = len(self._text) - len(self._text[self._at :].lstrip())
        if dice := self._take(_DICE):
            return self._pool(dice)
        if _NO_SIDES.match(self._text, self._at):
            raise Refusal("dice_sides", most=MOST_SIDES)
        if number := self._take(_NUMBER):
            return _bounded(Constant(int(number[0])))
        if name := self._take(_NAME):
            if name[1] not in self._known:
                raise Refusal("dice_unknown_name", name=self._typed[name.start(1) : name.end()])
            spelling, value = self._known[name[1]]
            self._named[spelling] = value
            return Constant(value)
        if self._at == len(self._text):
            raise Refusal("dice_unfinished")
        raise Refusal("dice_syntax", tail=self._typed[self._at :])

    def _pool(self, dice: re.Match[str]) -> Pool:
        sides = _NAMED_SIDES.get(dice[2]) or int(dice[2])
        pool = Pool(int(dice[1] or 1), sides)
        if isinstance(sides, int) and not 1 <= sides <= MOST_SIDES:
            raise Refusal("dice_sides", most=MOST_SIDES)
        if pool.count < 1:
            raise Refusal("dice_none")
        if pool.count > MOST_DICE:
            raise Refusal("dice_too_many", most=MOST_DICE)
        while self._modifier(pool):
            pass
        self._refuse_dialects(self._text[dice.start() : self._at].replace(" ", ""))
        self._pools.append(pool)
        return pool

    def _modifier(self, pool: Pool) -> bool:
        if not pool.select and (match := self._take(_SELECT)):
            how, number = _SELECTIONS[match[1].strip()], int(match[2] or 1)
            if number < 1 or (how[0] == "d" and number >= pool.count):
                raise Refusal("dice_keep")
            pool.select = how, number
        elif not pool.explode and (match := self._take(_EXPLODE)):
            pool.explode = (
                _test(match[1], match[2]) if match[2] else Test("=", pool.face_range()[1])
            )
        elif not pool.reroll and (match := self._take(_REROLL)):
            pool.reroll, pool.reroll_again = _test(match[2], match[3]), match[1] == "rr"
        elif not pool.success and (match := self._take(_SUCCESS)):
            pool.success = _test(match[1], match[2])
        else:
            return False
        return True

    def _refuse_dialects(self, dice: str) -> None:
        if match := self._take(_BARE_TEST):
            signs = {">": (">", ">="), "<": ("<", "<=")}.get(match[1], (match[1],))
            spellings = [f"{dice}cs{sign}{match[2]}" for sign in signs] + [dice]
        elif match := self._take(_BARE_X):
            spellings = [f"{dice}*{match[1] or 2}", f"{dice}!{match[1] or ''}"]
        elif match := self._take(_BARE_REROLL):
            spellings = [f"{dice}{how}{match[1] or ''}{match[2]}" for how in ("ro", "rr")]
        else:
            return
        raise Refusal("dice_ambiguous", spellings=", ".join(spellings))

    def _take_advantage(self) -> None:
        word = re.match(r" +(?:avec +|with +)?(\w+)", self._text[self._at :])
        if word and word[1] in _TWICE:
            # In `1d4+1d20`, as in `1d20+1d4`, it is the d20 that is meant.
            max(self._pools, key=lambda pool: pool.face_range()[1]).twice = _TWICE[word[1]]
            self._at += word.end()


def _test(comparison: str | None, number: str) -> Test:
    return Test(_SPELLINGS.get(comparison or "", comparison or "="), int(number))


def _bounded(node: Node) -> Node:
    if max(map(abs, node.bounds())) > LARGEST_TOTAL:
        raise Refusal("dice_too_large")
    return node


def _expected_throws(pool: Pool) -> float:
    """An upper bound on the dice that a pool throws. Refuses one that would never stop."""
    low, high = pool.face_range()
    repeats = [test for test in (pool.explode, pool.reroll if pool.reroll_again else None) if test]
    # Count the faces that stop by ranges, over which no test changes: a die may have a million.
    edges = {test.number + step for test in repeats for step in (0, 1)}
    cuts = sorted({low, high + 1} | {edge for edge in edges if low < edge <= high})
    resting = sum(
        end - start
        for start, end in pairwise(cuts)
        if not any(test.passes(start) for test in repeats)
    )
    if resting == 0:
        raise Refusal("dice_endless")
    once_more = 2 if pool.reroll and not pool.reroll_again else 1
    return pool.count * (high - low + 1) / resting * once_more * (2 if pool.twice else 1)
