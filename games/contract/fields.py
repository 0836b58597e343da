"""The inputs of a form. One description serves to draw a field and to check what comes back."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from attrs import field

from tablee.events.serialize import to_plain
from tablee.events.value import Caching, value

from .refusal import Refusal

Labels = Mapping[str, str | None]
"""By value, a name that a user wrote, or None for the text `term.<value>`."""
_MAPS = (dict, Mapping)
"""The types of a map. `dict` comes first, since testing for an abstract class is slow."""


def _labels(options: Labels | Iterable[str]) -> Labels:
    return options if isinstance(options, _MAPS) else dict.fromkeys(options)


@value
class Field(Caching):
    """A field that is left out takes its default; without one, it is required unless optional.

    Games build the kinds below and read their attributes; their methods, and new kinds, are not
    promised.
    """

    KIND: ClassVar[str]
    name: str
    default: Any = field(default=None, kw_only=True)
    optional: bool = field(default=False, kw_only=True)
    examples: tuple[Any, ...] = field(default=(), kw_only=True)
    """Sample answers for bots, where the rules refuse some that fit the field."""
    label: str | None = field(default=None, kw_only=True)
    """A name that a user wrote, in place of the text `field.<name>`."""

    def read(self, given: Mapping[str, Any]) -> Any:
        value = given.get(self.name)
        if value is not None:
            return self.check(value)
        if self.default is not None:
            return self.check(self.default)
        if self.optional:
            return self.empty()
        raise Refusal("missing_argument", field=self.name)

    def check(self, value: Any) -> Any:
        raise NotImplementedError

    def empty(self) -> Any:
        return None

    def limits(self) -> dict[str, Any]:
        """The keys that this kind of field adds to its description, as a new map."""
        return {}

    def describe(self) -> dict[str, Any]:
        described = self.limits()
        described["kind"] = self.KIND
        described["name"] = self.name
        if self.default is not None:
            described["default"] = self.default
        if self.examples:
            described["examples"] = list(self.examples)
        if self.optional:
            described["optional"] = True
        if self.label:
            described["label"] = self.label
        return described

    def kept_description(self) -> dict[str, Any]:
        """As `describe`, but never to be altered: views pack the same fields over and over."""
        return getattr(self, "_kept", None) or self._keep(self.describe())

    def _wrong(self) -> Refusal:
        return Refusal("bad_argument", field=self.name)


@value
class Text(Field):
    KIND = "text"
    max_length: int = 200
    max_words: int | None = None
    lines: bool = False

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise self._wrong()
        text = value.strip()
        if not text and not self.optional:
            raise Refusal("missing_argument", field=self.name)
        if len(text) > self.max_length:
            raise Refusal("too_long", field=self.name, most=self.max_length)
        if self.max_words and len(text.split()) > self.max_words:
            raise Refusal("too_many_words", field=self.name, most=self.max_words)
        if not text.isprintable() and any(map(self._is_forbidden, set(text))):
            raise Refusal("bad_character", field=self.name)
        return text

    def _is_forbidden(self, character: str) -> bool:
        category = unicodedata.category(character)
        return category == "Cs" or (category == "Cc" and not self.lines and character != "\t")

    def empty(self) -> str:
        return ""

    def limits(self) -> dict[str, Any]:
        limits = {"max_length": self.max_length}
        if self.max_words is not None:
            limits["max_words"] = self.max_words
        if self.lines:
            limits["lines"] = True
        return limits


@value
class Number(Field):
    KIND = "number"
    least: int
    most: int

    def check(self, value: Any) -> int:
        if type(value) is not int:
            raise self._wrong()
        if not self.least <= value <= self.most:
            raise Refusal("out_of_range", field=self.name, least=self.least, most=self.most)
        return value

    def limits(self) -> dict[str, Any]:
        return {"least": self.least, "most": self.most}


@value
class Flag(Field):
    KIND = "flag"
    default: Any = field(default=False, kw_only=True)

    def check(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise self._wrong()
        return value


@value
class _Listed(Field):
    options: Labels = field(converter=_labels)

    def _listed(self, value: Any) -> str:
        if not isinstance(value, str):
            raise self._wrong()
        if value not in self.options:
            raise Refusal("not_a_choice", field=self.name)
        return value

    def limits(self) -> dict[str, Any]:
        return {"options": self._options()}

    def _options(self) -> list[dict[str, str | None]]:
        return [{"value": value, "label": label} for value, label in self.options.items()]


@value
class Choice(_Listed):
    """One of the options or, with `other`, the user's own text."""

    KIND = "choice"
    other: bool = False

    def check(self, value: Any) -> str:
        return Text(self.name).check(value) if self.other else self._listed(value)

    def limits(self) -> dict[str, Any]:
        options = self._options()
        return {"options": options, "other": True} if self.other else {"options": options}


@value
class Choices(_Listed):
    """Distinct options, in the order given."""

    KIND = "choices"
    least: int = 0
    most: int | None = None

    def read(self, given: Mapping[str, Any]) -> Any:
        value = given.get(self.name)
        return self.check((self.default or ()) if value is None else value)

    def check(self, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list | tuple):
            raise self._wrong()
        chosen = tuple(dict.fromkeys(map(self._listed, value)))
        _check_count(self.name, len(chosen), self.least, self.most or len(self.options))
        return chosen

    def limits(self) -> dict[str, Any]:
        most = self.most or len(self.options)
        return {"options": self._options(), "least": self.least, "most": most}


@value
class Order(_Listed):
    """Every option once, in the order given; by default, as listed."""

    KIND = "order"

    def read(self, given: Mapping[str, Any]) -> Any:
        everyone = Choices(self.name, self.options, len(self.options), default=list(self.options))
        return everyone.read(given)


@value
class Rows(Field):
    """A list of maps that all have the same fields."""

    KIND = "rows"
    fields: tuple[Field, ...]
    least: int
    most: int

    def check(self, value: Any) -> tuple[dict[str, Any], ...]:
        if not isinstance(value, list | tuple) or not all(isinstance(row, dict) for row in value):
            raise self._wrong()
        if value or not self.optional:
            _check_count(self.name, len(value), self.least, self.most)
        return tuple({each.name: each.read(row) for each in self.fields} for row in value)

    def empty(self) -> tuple[()]:
        return ()

    def limits(self) -> dict[str, Any]:
        fields = [each.describe() for each in self.fields]
        return {"fields": fields, "least": self.least, "most": self.most}


@value
class Values(Field):
    """A map that holds some of these fields. Offers do not describe them, to stay small."""

    KIND = "sheet"
    fields: Sequence[Field]

    def check(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise self._wrong()
        read = {each.name: each.read(value) for each in self.fields if each.name in value}
        if stray := next((name for name in value if name not in read and value[name]), None):
            raise Refusal("unknown_argument", field=stray[:40])
        plain: dict[str, Any] = to_plain(read)
        return plain


def require_distinct(field: str, names: Iterable[str]) -> None:
    """Refuse a name listed twice. In rows kept by name, the second would replace the first."""
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise Refusal("listed_twice", field=field, name=name)
        seen.add(name)


def _check_count(name: str, count: int, least: int, most: int) -> None:
    if not least <= count <= most:
        raise Refusal("wrong_count", field=name, count=most if least == most else f"{least}–{most}")
