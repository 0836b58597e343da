"""The formula language: arithmetic and conditions over names, in French or English.

A formula has no loop and no way to fail once it is read. Its result is a whole number: fractions
are kept to the end, then rounded down.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from math import floor, inf
from typing import Any

from attrs import frozen

from . import arithmetic as a
from .arithmetic import COMPARISONS, Node
from .format import LARGEST_NUMBER, MOST_ROWS
from .mistakes import Invalid, Path, invalid
from .readings import Reading
from .scope import Scope, Term, Values
from .words import tokens_in

DEEPEST = 20
_DICE = re.compile(r"d(\d+|f)(k[hl]?\d*)?")


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {each: word for word, others in spellings.items() for each in (word, *others.split())}


_KEYWORDS = _by_spelling({
    "and": "et && &", "or": "ou || |", "not": "non pas !", "if": "si", "then": "alors",
    "else": "sinon otherwise", "mod": "modulo", "*": "x times fois", "+": "plus",
    "-": "minus moins", "=": "is est vaut", "true": "vrai yes oui", "false": "faux no",
})  # fmt: skip
_FUNCTIONS = Scope()
for _name, _spellings in {
    "min": "minimum", "max": "maximum", "abs": "absolu", "round": "arrondi arrondir",
    "floor": "round_down rounddown arrondi_inf arrondi.inf arrondi_inferieur plancher ent",
    "ceil": "ceiling round_up roundup arrondi_sup arrondi.sup arrondi_superieur plafond",
    "tens": "dizaines dizaine", "units": "unites unite", "sum": "somme",
    "count": "nombre compte compter nb", "highest": "best meilleur meilleurs plus_haut plus_hauts",
    "lowest": "worst pire pires plus_bas", "nth": "nieme rang", "matches": "identiques",
    "matched": "face_identique", "spare": "restant",
}.items():  # fmt: skip
    _FUNCTIONS.add(Term(_name), _name, *_spellings.split())
_OF_DICE = {"min": "lowest", "max": "highest"} | {
    each: each
    for each in ("sum", "count", "highest", "lowest", "nth", "matches", "matched", "spare")
}


@frozen
class Formula:
    run: Callable[[Values], int]
    low: float = -inf
    high: float = inf
    reads: frozenset[str] = frozenset()
    """The keys of the values that it uses."""
    readings: tuple[Reading, ...] = ()
    late: bool = False
    """Whether it depends on the dice."""
    steps: int = 1
    """The most work that running it takes."""

    @property
    def reads_sheet(self) -> bool:
        return any(":" not in key for key in self.reads)


def fixed(number: int) -> Formula:
    return Formula(lambda _: number, number, number)


def parse(
    source: str | int, scope: Scope, path: Path, *, bounded: bool = True, suggests: bool = True
) -> Formula:
    """Raises `Invalid`. Unless `bounded`, the names' bounds are not known yet, and the formula is
    only fit to tell what it reads. Looking for the name that was meant is slow: see `suggests`."""
    if not isinstance(source, str):
        return fixed(int(source))
    parser = _Parser(source, scope, path, bounded, suggests and bounded)
    run, low, high = parser.whole()

    def rounded(values: Values) -> int:
        number = run(values)
        return number if type(number) is int and abs(number) < LARGEST_NUMBER else _whole(number)

    found = frozenset(parser.reads), tuple(parser.readings), parser.late > 0, parser.steps
    return Formula(rounded, _whole(low), _whole(high), *found)


def _whole(number: Any) -> int:
    return int(floor(max(-LARGEST_NUMBER, min(LARGEST_NUMBER, number))))


class _Parser:
    def __init__(self, text: str, scope: Scope, path: Path, bounded: bool, suggests: bool) -> None:
        self.suggests = suggests
        self.text, self.scope, self.path, self.bounded = text, scope, path, bounded
        self.tokens = tokens_in(text)
        self.words = [each.word for each in self.tokens] + [""]
        self.at = self.depth = self.late = 0
        self.steps = len(self.words)
        self.reads: set[str] = set()
        self.readings: list[Reading] = []
        self.comma_is_decimal = True
        self.in_rows = False

    def whole(self) -> Node:
        # As in a spreadsheet.
        self.take("=")
        node = self.expression()
        if self.words[self.at]:
            raise self.unexpected()
        return node

    def take(self, *wanted: str) -> str | None:
        word = self.words[self.at]
        if (word := _KEYWORDS.get(word, word)) in wanted:
            self.at += 1
            return word
        return None

    def mistake(self, code: str, /, **details: str | int) -> Invalid:
        start = self.tokens[self.at].start if self.words[self.at] else len(self.text)
        return invalid(self.path, code, start, **details)

    def typed(self, count: int = 1) -> str:
        return self.text[self.tokens[self.at].start : self.tokens[self.at + count - 1].end][:60]

    def unexpected(self) -> Invalid:
        if not self.words[self.at]:
            return self.mistake("unfinished")
        is_dice = _DICE.fullmatch(self.words[self.at])
        return self.mistake("dice_in_formula" if is_dice else "unexpected", text=self.typed())

    def nested(self, read: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.mistake("too_deep", most=DEEPEST)
        node = read()
        self.depth -= 1
        return node

    def expression(self) -> Node:
        return self.nested(lambda: self.joined("or", lambda: self.joined("and", self.negation)))

    def joined(self, word: str, read: Callable[[], Node]) -> Node:
        node = read()
        while self.take(word):
            node = a.joined(word, node, read())
        return node

    def negation(self) -> Node:
        if not self.scope.match(self.words, self.at)[0] and self.take("not"):
            return a.negated(self.nested(self.negation))
        signs, nodes = [], [self.sum()]
        while sign := self.take(*COMPARISONS):
            signs.append(sign)
            nodes.append(self.sum())
        return a.compared(signs, nodes) if signs else nodes[0]

    def sum(self) -> Node:
        node = self.product()
        while sign := self.take("+", "-"):
            node = a.operation(sign, node, self.product())
        return node

    def product(self) -> Node:
        node = self.signed()
        while sign := self.take("*", "/", "mod"):
            start, right = self.at, self.signed()
            if sign != "*" and right.low <= 0 <= right.high:
                if self.bounded:
                    count, self.at = self.at - start, start
                    code = "division_by_zero" if right.low == right.high else "may_be_zero"
                    raise self.mistake(code, text=self.typed(count))
                right = a.constant(1)
            node = a.operation(sign, node, right)
        return node

    def signed(self) -> Node:
        is_name = self.scope.match(self.words, self.at)[0] or self.function()[0]
        if not is_name and (sign := self.take("+", "-")):
            return a.operation(sign, a.constant(0), self.nested(self.signed))
        return self.atom()

    def atom(self) -> Node:
        count, terms = self.scope.match(self.words, self.at)
        length, function = self.function()
        is_table = count == length and any(each.kind == "table" for each in terms)
        if function and length >= count and not is_table:
            self.at += length
            return self.bracketed(lambda: self.call(function), has_arguments=True)
        if terms:
            return self.named(self.term(self.scope))
        if self.words[self.at] == "(":
            return self.bracketed(self.expression)
        if self.words[self.at].isdecimal():
            return self.number()
        if word := self.take("true", "false"):
            return a.constant(int(word == "true"))
        if self.take("if"):
            return self.condition()
        raise self.unknown(self.scope)

    def function(self) -> tuple[int, str]:
        count, terms = _FUNCTIONS.match(self.words, self.at)
        return (count, terms[0].key) if terms and self.words[self.at + count] == "(" else (0, "")

    def unknown(self, scope: Scope) -> Invalid:
        count = 0
        while (word := self.words[self.at + count]).isalnum() and word not in _KEYWORDS:
            count += 1
        if not count or _DICE.fullmatch(self.words[self.at]):
            return self.unexpected()
        name = self.typed(count)
        if self.suggests and (close := scope.closest(name) or _FUNCTIONS.closest(name)):
            return self.mistake("misspelt", name=name, close=close)
        return self.mistake("unknown_name", name=name)

    def number(self) -> Node:
        digits, three = self.words[self.at], self.tokens[self.at : self.at + 3]
        marks = (".", ",") if self.comma_is_decimal else (".",)
        is_decimal = len(three) == 3 and three[1].word in marks and three[2].word.isdecimal()
        places = three[2].word if is_decimal and three[2].start == three[0].end + 1 else ""
        if len(digits) > 9 or len(places) > 9:
            raise self.mistake("out_of_range", least=-LARGEST_NUMBER, most=LARGEST_NUMBER)
        if len(places) == 3 and three[1].word == "," and int(digits):
            raise self.mistake("thousands", text=self.typed(3))
        self.at += 3 if places else 1
        return a.constant(
            Fraction(int(digits + places), 10 ** len(places)) if places else int(digits)
        )

    def inside(self) -> list[str]:
        """The words between the bracket that comes next and its pair, but for nested brackets."""
        depth, words = 0, []
        for word in self.words[self.at :]:
            depth += (word == "(") - (word == ")")
            if depth == 0:
                break
            if depth == 1:
                words.append(word)
        return words

    def bracketed(self, read: Callable[[], Node], *, has_arguments: bool = False) -> Node:
        opening, before = self.at, self.comma_is_decimal
        # Between a function's brackets a comma parts its arguments, unless semicolons do.
        self.comma_is_decimal = not has_arguments or ";" in self.inside()
        self.at += 1
        node = read()
        if not self.words[self.at]:
            self.at = opening
            raise self.mistake("unclosed")
        if not self.take(")"):
            raise self.unexpected()
        self.comma_is_decimal = before
        return node

    def arguments(self, name: str, least: int, most: int) -> list[Node]:
        nodes = [self.expression()]
        while self.take(",", ";"):
            nodes.append(self.expression())
        if not least <= len(nodes) <= most:
            count = least if least == most else f"{least}–{most}"
            raise self.mistake("argument_count", name=name, count=count)
        return nodes

    def condition(self) -> Node:
        def as_function() -> Node:
            return a.either(*[*self.arguments("if", 2, 3), a.constant(0)][:3])

        if self.words[self.at] == "(" and {",", ";"} & set(self.inside()):
            return self.bracketed(as_function, has_arguments=True)
        test = self.expression()
        if not self.take("then"):
            raise self.mistake("then_expected")
        yes = self.expression()
        if self.words[self.at] == "," and _KEYWORDS.get(self.words[self.at + 1]) == "else":
            self.at += 1
        return a.either(test, yes, self.expression() if self.take("else") else a.constant(0))

    def term(self, scope: Scope) -> Term:
        count, terms = scope.match(self.words, self.at)
        if not terms:
            raise self.unknown(scope)
        if len(terms) > 1:
            raise self.mistake("ambiguous", name=self.typed(count))
        self.at += count
        return terms[0]

    def next_is(self, kind: str) -> bool:
        return any(each.kind == kind for each in self.scope.match(self.words, self.at)[1])

    def named(self, term: Term, prefix: str = "") -> Node:
        key = prefix + term.key
        if term.members and term.kind != "list" and self.take("."):
            return self.named(self.term(term.members), f"{key}.")
        match term.kind:
            case "dice":
                return self.reading(Reading("sum", frozenset([key]) if key else None))
            case "symbol":
                return self.reading(Reading("sum", None, symbol=key), 0)
            case "table" if self.words[self.at] == "(" and (look_up := term.look_up):
                run = self.bracketed(self.expression).run
                return Node(lambda v: look_up(run(v)), term.low, term.high)
            case "text" | "list" | "table" | "character":
                self.at -= 1
                raise self.mistake(f"is_{term.kind}", name=self.typed())
        low, high, start = term.low, term.high, self.at
        sign = self.take("=", "!=") if term.options else None
        count = term.options.match(self.words, self.at)[0] if sign and term.options else 0
        if term.options and count and count >= self.scope.match(self.words, self.at)[0]:
            key, low, high = f"{key}={self.term(term.options).key}", 0, 1
        else:
            self.at, sign = start, None
        self.reads.add(key)
        self.late += term.late
        node = Node(lambda values: values[key], low, high)
        return a.negated(node) if sign == "!=" else node

    def call(self, name: str) -> Node:
        if name in ("sum", "count") and self.next_is("list") and not self.in_rows:
            return self.over_rows(name)
        if name in _OF_DICE and self.next_is("dice") and (node := self.of_dice(name)):
            return node
        if name in a.OF_ONE:
            return a.applied(name, self.arguments(name, 1, 1)[0])
        if name in ("min", "max", "highest", "lowest"):
            return a.extreme(min if name in ("min", "lowest") else max, self.arguments(name, 1, 50))
        raise self.mistake("needs_dice", name=name)

    def of_dice(self, name: str) -> Node | None:
        """`highest(Red, Blue > 1, 2)`: groups, then a test of each die, then a number."""
        start, keys = self.at, [self.term(self.scope).key]
        while self.words[self.at] in (",", ";", "+"):
            self.at += 1
            if not self.next_is("dice"):
                self.at -= 1
                break
            keys.append(self.term(self.scope).key)
        # `max(Red)` is its highest die, but `max(Red, 3)` compares two numbers.
        if name in ("min", "max") and (len(keys) > 1 or self.words[self.at] != ")"):
            self.at = start
            return None
        how, late = _OF_DICE[name], self.late
        sign = self.take(*COMPARISONS)
        than = self.nested(self.sum).run if sign else None
        takes_number = how in ("highest", "lowest", "nth", "spare")
        number = self.expression().run if takes_number and self.take(",", ";") else None
        groups = frozenset(keys) if all(keys) else None
        reading = Reading(how, groups, COMPARISONS.get(sign or ""), than, number, self.late > late)
        return self.reading(reading, 0 if how in ("count", "matches", "spare") else -inf)

    def reading(self, reading: Reading, low: float = -inf) -> Node:
        self.readings.append(reading)
        self.late += 1
        self.steps += 20
        return Node(reading, low)

    def over_rows(self, name: str) -> Node:
        """`sum(Gear, Weight * Number)`, `sum(Gear.Weight)`, `count(Gear, Worn)`, `count(Gear)`."""
        start, rows = self.at, self.term(self.scope)
        assert rows.members is not None
        scope, reads, self.scope, self.reads = self.scope, self.reads, rows.members, {rows.key}
        self.in_rows = True
        run = self.expression().run if self.take(",", ";", ".") else a.constant(1).run
        self.steps += MOST_ROWS * (self.at - start)
        key, needed = f"{name}({' '.join(self.words[start : self.at])})", self.reads

        def over(values: Values) -> int:
            shared = Values({each: values[each] for each in needed})
            each_row = (run(shared.plus(row)) for row in values[rows.key] or ())
            return _whole(sum(each_row if name == "sum" else map(bool, each_row)))

        scope.sums[key] = over
        self.scope, self.in_rows = scope, False
        # What it needs is marked, so that it orders the sheet's formulas and is never logged.
        self.reads = reads | {key} | {f"~{each}" for each in needed}
        return Node(lambda values: values[key], 0 if name == "count" else -inf)
