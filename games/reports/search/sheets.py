"""The words on the sheets in play. They are in the state, whose size is bounded, so not indexed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tablee.games.contract.fields import Field, Rows, Text
from tablee.games.contract.rules import Scene
from tablee.games.features.sheet_files import exportable
from tablee.projections.characters import Character

SHEET = "sheet"


def sheets_in(scene: Scene) -> Iterator[tuple[Character, str]]:
    """Each character in play, with the words of her sheet that the sheet routes give this seat."""
    if not (format_ := scene.game.sheet_format):
        return
    whole = set(exportable(scene))
    for character in scene.characters():
        if format_.has_sheet(scene, character.id):
            sheet = format_.read(scene, character.id) if character.id in whole else {}
            long_texts = format_.long_texts(scene, character.id).values()
            texts = dict.fromkeys([*_texts_in(format_.fields, sheet), *long_texts])
            yield character, " · ".join(texts)


def _texts_in(fields: Sequence[Field], values: Mapping[str, Any]) -> Iterator[str]:
    for field in fields:
        if not (value := values.get(field.name)):
            continue
        if isinstance(field, Text):
            yield value
        elif isinstance(field, Rows):
            for row in value:
                yield from _texts_in(field.fields, row)
