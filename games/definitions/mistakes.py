"""What can be wrong with a definition, and where."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from attrs import Factory, frozen

from tablee.games.contract.language import LANGUAGES

from .texts import KEYS, MISTAKES

Path = tuple[str | int, ...]
_MOST_MISTAKES = 50


@frozen
class Mistake:
    path: Path
    """The keys and indexes that lead to it, from the top of the file."""
    code: str
    details: dict[str, str | int] = Factory(dict)
    at: int | None = None
    """In a formula, how many characters come before it."""

    def message(self, language: str) -> str:
        return MISTAKES[self.code][LANGUAGES.index(language)].format_map(self.details)

    def place(self, source: Any, language: str) -> str:
        """Its path in words, with the name that the file gives each part."""
        words = []
        for step in self.path:
            try:
                source = source[step]
            except (LookupError, TypeError):
                source = None
            if isinstance(step, str):
                words.append(word_for(step, language))
            else:
                name = source.get("name") if isinstance(source, dict) else None
                words.append(name[:60] if name and isinstance(name, str) else str(step + 1))
        return " › ".join(words)

    def in_full(self, source: Any, language: str) -> str:
        parts = self.place(source, language), self.message(language)
        return (" : " if language == "fr" else ": ").join(filter(None, parts))


def word_for(key: str, language: str) -> str:
    return KEYS[key][LANGUAGES.index(language)] if key in KEYS else key[:60]


class Invalid(Exception):
    """A definition cannot be used, or a roll cannot be made, for these mistakes."""

    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__(mistakes)
        self.mistakes = mistakes


def invalid(path: Path, code: str, at: int | None = None, /, **details: str | int) -> Invalid:
    return Invalid([Mistake(path, code, details, at)])


class Mistakes:
    """Gathers mistakes, so that one does not hide the next."""

    def __init__(self) -> None:
        self._found: list[Mistake] = []

    def add(self, path: Path, code: str, /, **details: str | int) -> None:
        with self.noted():
            raise invalid(path, code, **details)

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except Invalid as error:
            self._found += [each for each in error.mistakes if each not in self._found]
        if len(self._found) >= _MOST_MISTAKES:
            self.raise_any()

    def raise_any(self) -> None:
        if self._found:
            raise Invalid(self._found[:_MOST_MISTAKES])
