"""A sheet as plain data, so that a character can be picked ready-made or leave in a file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import frozen

from .fields import Field
from .refusal import Refusal

if TYPE_CHECKING:
    from tablee.projections.characters import Character

    from .act import Act
    from .scene import Scene


@frozen
class Example:
    """A ready-made character. Anywhere in its sheet, a tuple is the French and the English."""

    id: str
    name: str
    pitch: tuple[str, str]
    sheet: Mapping[str, Any]


class SheetFormat:
    fields: Sequence[Field] = ()
    """All of a sheet but its name, with room for whatever play can make of it."""
    examples: Sequence[Example] = ()
    for_npcs: bool = True
    """Whether the GM's own characters can have such a sheet."""

    def in_play(self, scene: Scene) -> Iterable[Character]:
        """Those whose players need no new character."""
        return scene.characters()

    def has_sheet(self, scene: Scene, character: str) -> bool:
        return True

    def read(self, scene: Scene, character: str) -> Mapping[str, Any]:
        """A value for each field. Only her player and the GM are given it."""
        raise NotImplementedError

    def write(self, act: Act, character: str, sheet: Mapping[str, Any]) -> None:
        """Give a character who has just been added the sheet that the fields have checked."""
        raise NotImplementedError


def require_distinct(field: str, names: Iterable[str]) -> None:
    """For rows that a sheet keeps by name, where the second would silently replace the first."""
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise Refusal("listed_twice", field=field, name=name)
        seen.add(name)
