"""What the parts of a definition share as their formulas are read."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any

from .formulas import Formula, fixed, parse
from .mistakes import Invalid, Mistakes, Path
from .reading import find
from .scope import Scope
from .words import tokens_in

MOST_STEPS = 50_000
"""For all the formulas of a definition together."""
_MOST_SUGGESTIONS = 8


class Compiler(Mistakes):
    """After a mistake it gives a stand-in, so that the rest is still checked."""

    steps = 0

    def formula(self, source: Any, scope: Scope, path: Path, default: int = 0) -> Formula:
        made = Formula(lambda _: default, 1, 1)
        with self.noted():
            suggests = len(self._found) < _MOST_SUGGESTIONS
            made = parse(default if source is None else source, scope, path, suggests=suggests)
        self._spend(made.steps, path)
        return made

    def _spend(self, steps: int, path: Path) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            self.add(path, "too_much_work")
            self.raise_any()

    def optional(self, source: Any, scope: Scope, path: Path) -> Formula | None:
        return None if source is None else self.formula(source, scope, path)

    def early(self, source: Any, scope: Scope, path: Path, default: int = 0) -> Formula:
        """A formula that is needed before the dice are rolled."""
        made = self.formula(source, scope, path, default)
        if made.late:
            self.add(path, "too_early")
        return fixed(default) if made.late else made

    def find(self, parts: Sequence[Any], reference: str, path: Path) -> Any:
        with self.noted():
            return find(parts, reference, path)
        return None

    def in_order(
        self, sources: Mapping[str, tuple[str, Path, Iterable[Any]]], scope: Scope
    ) -> list[str]:
        """Keys, each after those that it reads. Each comes with a name, a place and formulas."""
        spent = self.steps
        graph: dict[str, list[str]] = {key: [] for key in sources}
        for key, (_, path, formulas) in sources.items():
            for each in filter(None, formulas):
                self._spend(len(tokens_in(str(each))), path)
                with suppress(Invalid):
                    reads = parse(each, scope, path, bounded=False).reads
                    graph[key] += sorted({owner_of(read) for read in reads} & graph.keys())
        # These formulas are counted when they are read for good.
        self.steps = spent
        try:
            return list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            names = " → ".join(sources[key][0] for key in cycle[:12])
            self.add(sources[cycle[0]][1], "cycle", names=names)
            return list(sources)


def owner_of(key: str) -> str:
    """The key of the field or the question that a key such as `health.max` belongs to."""
    return key.lstrip("~").partition(".")[0].partition("=")[0]
