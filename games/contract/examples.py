"""Ready-made characters and adventures."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from attrs import frozen

from .language import Texts, keyed


@frozen
class Example:
    """A ready-made character. Anywhere in its sheet, a tuple is the French and the English."""

    id: str
    name: str
    pitch: tuple[str, str]
    sheet: Mapping[str, Any]


@frozen
class Adventure:
    """An adventure that a game's package ships. A pair is the French and the English."""

    id: str
    title: tuple[str, str]
    pitch: tuple[str, str]
    folder: Path
    """It holds the folders `fr` and `en`, or one of them, each as an import takes it."""


class _HasExamples(Protocol):
    @property
    def examples(self) -> Sequence[Example]: ...


def example_texts(sheet_format: _HasExamples) -> Texts:
    """The name and the pitch of each example. A game adds these to its own texts."""
    return keyed(
        term={each.id: (each.name, each.name) for each in sheet_format.examples},
        pitch={each.id: each.pitch for each in sheet_format.examples},
    )
