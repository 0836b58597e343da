"""Groups of dice: how many there are, how they are thrown, and which are kept."""

import re
from collections.abc import Callable, Iterable, Sequence

from attrs import evolve, frozen

from tablee.events.dice import FATE, Sides, faces_of

from . import format as f
from .compiling import Compiler
from .mistakes import Path, invalid
from .questions import Question
from .readings import Die
from .scope import Scope, Term, Values
from .words import words_in

MOST_DICE = 100
MOST_SIDES = 1000
_NUMBER = re.compile(r"[-+−]?[0-9]{1,6}")
Face = tuple[int, tuple[str, ...]]
"""A value and symbols."""


@frozen
class Kind:
    """One die, before it is thrown."""

    group: str
    size: int
    faces: tuple[Face, ...] = ()
    rerolls: int | None = None
    """It is thrown again, once, if it shows this or less."""
    explodes: int | None = None
    adds_die: bool = False
    times: int = 0

    @property
    def sides(self) -> Sides:
        return FATE if self.faces == ((-1, ()), (0, ()), (1, ())) else self.size

    def showing(self, face: int) -> Die:
        if not self.faces:
            return Die(self.group, self.size, face)
        return Die(self.group, self.size, *self.faces[face - faces_of(self.sides)[0]])

    def is_rerolled(self, die: Die) -> bool:
        return self.rerolls is not None and die.value <= self.rerolls

    def is_exploding(self, die: Die) -> bool:
        return self.explodes is not None and die.value >= self.explodes

    def goes_on(self, face: int) -> bool:
        return self.is_rerolled(die := self.showing(face)) or self.is_exploding(die)

    def thrown(self, face: int, roll: Callable[[Sides], int]) -> list[Die]:
        """What comes of a first face, with as many more throws as it calls for."""
        dice = [self.showing(face)]
        if self.is_rerolled(dice[0]):
            dice = [self.showing(roll(self.sides))]
        while self.is_exploding(dice[-1]) and len(dice) <= self.times:
            dice.append(self.showing(roll(self.sides)))
        return dice if self.adds_die or len(dice) == 1 else [added(dice)]


def added(dice: Sequence[Die]) -> Die:
    symbols = tuple(symbol for each in dice for symbol in each.symbols)
    return Die(dice[0].group, dice[0].sides, sum(each.value for each in dice), symbols)


def faces_in(group: f.Group, spellings: dict[tuple[str, ...], str]) -> tuple[Face, ...]:
    """Its own faces. `spellings` gathers the symbols, each as it was first written."""
    faces = []
    for face in group.faces:
        parts = [each.strip() for each in re.split(r"[,;]|\+(?![0-9])", str(face))]
        numbers = [each for each in parts if _NUMBER.fullmatch(each)]
        names = [each for each in parts if each not in numbers and any(map(str.isalpha, each))]
        symbols = tuple(spellings.setdefault(words_in(each), each) for each in names)
        value = sum(int(each.replace("−", "-")) for each in numbers)
        faces.append((face if isinstance(face, int) else value, symbols))
    return tuple(faces)


class Group:
    def __init__(
        self,
        part: f.Group,
        faces: tuple[Face, ...],
        path: Path,
        questions: Iterable[Question],
        scope: Scope,
        compiler: Compiler,
    ) -> None:
        self.part, self.id, self.name, self.path = part, part.id, part.name, path
        sides = re.sub(r"^[dD](?=\d+$|[fF]$)", "", str(part.sides))
        self.faces = faces or (((-1, ()), (0, ()), (1, ())) if sides in ("F", "f") else ())
        scope = Scope(scope)
        scope.add(Term("sides"), "", "sides", "faces", "max", "maximum")
        sources = {
            "count": part.count,
            "sides": len(self.faces) or sides,
            "reroll": part.reroll,
            "explode": part.explode and part.explode.start,
            "keep": part.keep,
            "lowest": part.lowest,
        }
        self.formulas = {
            key: compiler.early(source, scope, (*path, key))
            for key, source in sources.items()
            if source is not None
        }
        picks = (each for each in questions if each.part.picks > 1 and each.kind == "trait")
        self._each_of = next((q for q in picks if words_in(q.name) == words_in(sides)), None)
        """The question for each of whose answers there is a die of that size."""
        fixed = [key for key, each in self.formulas.items() if each.low == each.high]
        with compiler.noted():
            if "count" in fixed and self.formulas["count"].low > MOST_DICE:
                raise invalid((*path, "count"), "too_many_dice", most=MOST_DICE)
            explodes = self.formulas.get("explode")
            if "sides" in fixed and (not explodes or explodes.reads <= {"sides"}):
                self.kind(int(self.formulas["sides"].low), Values())

    def kind(self, size: int, values: Values) -> Kind:
        """Raises `Invalid`."""
        if size > MOST_SIDES:
            raise invalid((*self.path, "sides"), "too_many_sides", most=MOST_SIDES)
        explode, reroll = self.part.explode, self.formulas.get("reroll")
        if not (explode or reroll):
            return Kind(self.id, size, self.faces)
        numbers = [value for value, _ in self.faces] or [1, size]
        values = values.plus({"sides": max(numbers)})
        kind = Kind(self.id, size, self.faces, reroll.run(values) if reroll else None)
        if not explode or size < 1:
            return kind
        if (start := self.formulas["explode"].run(values)) <= min(numbers):
            raise invalid((*self.path, "explode"), "endless")
        return evolve(kind, explodes=start, adds_die=explode.adds == "die", times=explode.times)

    def kinds(self, values: Values, count: int | None = None) -> list[Kind]:
        """The dice to throw. A size under 1 is no die. Raises `Invalid`."""
        count = self.formulas["count"].run(values) if count is None else count
        if count > MOST_DICE:
            raise invalid((*self.path, "count"), "too_many_dice", most=MOST_DICE)
        if question := self._each_of:
            sizes = [values[f"{question.key}#{at}"] for at in range(question.part.picks)]
        else:
            sizes = [self.formulas["sides"].run(values)]
        return [self.kind(size, values) for size in sizes if size > 0 and count > 0] * count

    def keeps(self, values: Values) -> tuple[int, bool] | None:
        """How many are kept, and whether they are the lowest. None if all are."""
        if (keep := self.formulas.get("keep")) is None:
            return None
        return max(0, keep.run(values)), bool(self.formulas["lowest"].run(values))

    def sorted_out(self, dice: list[Die], values: Values) -> None:
        """Mark which of its dice are kept, in a list of all the roll's."""
        if not (keeps := self.keeps(values)):
            return
        own = [at for at, each in enumerate(dice) if each.group == self.id and not each.aside]
        own.sort(key=lambda at: dice[at].value, reverse=not keeps[1])
        for rank, at in enumerate(own):
            dice[at] = evolve(dice[at], kept=rank < keeps[0])


def in_words(dice: Sequence[Die], groups: Sequence[Group]) -> str:
    """The dice as a line of text, with brackets round those that do not count."""
    parts = []
    for group in groups:
        if own := [each for each in dice if each.group == group.id]:
            has_symbols = any(symbols for _, symbols in group.faces)
            shown = [face_of(each, has_symbols) for each in own]
            faces = [
                face if die.kept else f"({face})" for die, face in zip(own, shown, strict=True)
            ]
            parts.append(f"{group.name} " * (len(groups) > 1) + ", ".join(faces))
    return " · ".join(parts)


def face_of(die: Die, has_symbols: bool = False) -> str:
    number = (
        [str(die.value).replace("-", "−")] if die.value or not (has_symbols or die.symbols) else []
    )
    return "+".join([*number, *die.symbols]) or "–"
