"""The names that a formula may use, and their values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from math import inf
from typing import Any

from attrs import define, field

from .readings import Run
from .words import Words, words_in


class Values(dict[Any, Any]):
    """By key. One that is missing is a sum over a list, worked out when first read, or else 0."""

    sums: Mapping[str, Run] = {}

    def __missing__(self, key: str) -> Any:
        if key not in self.sums:
            return 0
        self[key] = value = self.sums[key](self)
        return value

    def plus(self, more: Mapping[Any, Any]) -> "Values":
        joined = Values(self)
        joined.update(more)
        joined.sums = self.sums
        return joined


@define(eq=False)
class Term:
    """What a name stands for."""

    key: str
    kind: str = "number"
    """`number`, `text`, `list`, `table`, `dice`, `symbol` or `character`."""
    low: float = -inf
    high: float = inf
    late: bool = False
    """Whether it depends on the dice."""
    members: "Scope | None" = None
    """What may follow it after a dot. Their keys are added to its own."""
    options: "Scope | None" = None
    """What it may be said to equal. The key `key=option` is then 1 or 0."""
    look_up: Callable[[Any], int] | None = None


@define
class Scope:
    outer: "Scope | None" = None
    sums: dict[str, Run] = field()
    """The sums over lists that formulas have named, by key. Nested scopes share them."""
    _terms: dict[Words, list[tuple[int, Term]]] = field(factory=dict)
    _longest: dict[str, int] = field(factory=dict)
    _names: list[str] = field(factory=list)

    @sums.default
    def _shared(self) -> dict[str, Run]:
        return self.outer.sums if self.outer else {}

    def add(self, term: Term, name: str, *aliases: str) -> Term:
        """An alias, such as an id, gives way to any name. With no `name`, all are aliases."""
        self._names.append(name or aliases[0])
        for rank, each in enumerate((name, *aliases)):
            # A name with no letter, such as 7-9, would be taken out of arithmetic.
            if any(map(str.isalpha, each)) and (words := words_in(each)):
                self._terms.setdefault(words, []).append((min(rank, 1), term))
                self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))
        return term

    def match(self, words: Sequence[str], start: int) -> tuple[int, list[Term]]:
        """The longest name that begins there: how many words it has, and all that it may mean."""
        scope: Scope | None = self
        while scope and words[start] not in scope._longest:
            scope = scope.outer
        if scope is None:
            return 0, []
        scopes = list(scope._outwards())
        longest = max(each._longest.get(words[start], 0) for each in scopes)
        for count in range(min(longest, len(words) - start), 0, -1):
            name = tuple(words[start : start + count])
            if ranked := [pair for each in scopes for pair in each._terms.get(name, ())]:
                best = min(rank for rank, _ in ranked)
                return count, list(dict.fromkeys(term for rank, term in ranked if rank == best))
        return 0, []

    def closest(self, typed: str) -> str | None:
        names = {" ".join(words_in(n))[:30]: n for each in self._outwards() for n in each._names}
        close = get_close_matches(" ".join(words_in(typed[:60]))[:30], names, 1, 0.7)
        return names[close[0]] if close else None

    def _outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer
