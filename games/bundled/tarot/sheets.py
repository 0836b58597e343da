"""Commands that make characters and write their sheets, with the table's own attribute names."""

from collections.abc import Iterator
from typing import Any

from tablee.games import (
    GM_AND_PLAYERS,
    GM_ONLY,
    Act,
    CharacterAdded,
    Commands,
    Field,
    Form,
    Number,
    Rows,
    Scene,
    Text,
    creation_forms,
)

from .events import SheetWritten
from .projections import SHEETS, Sheet

MOST_ATTRIBUTES = 8
MOST_SKILLS = 20
HIGHEST_SCORE = 9

_COLUMNS = (Text("name", 40), Number("score", 0, HIGHEST_SCORE, default=2))
Written = tuple[dict[str, Any], ...]

commands = Commands()


def rows_of(scores: dict[str, int]) -> list[dict[str, Any]]:
    return [{"name": name, "score": score} for name, score in scores.items()]


def sheet_fields(sheet: Sheet) -> list[Field]:
    attributes, skills = rows_of(sheet.attributes) or None, rows_of(sheet.skills) or None
    return [
        Rows("attributes", _COLUMNS, 1, MOST_ATTRIBUTES, default=attributes),
        Rows("skills", _COLUMNS, 0, MOST_SKILLS, default=skills, optional=True),
    ]


def _make_forms(scene: Scene) -> Iterator[Form]:
    fields = [Text("name", 60), *sheet_fields(Sheet())]
    return creation_forms(scene, fields, scene.characters())


@commands.add("tarot.make_character", GM_AND_PLAYERS, "play", _make_forms)
def make_character(act: Act, seat: str, name: str, attributes: Written, skills: Written) -> None:
    character = act.new_id("c")
    act.emit(CharacterAdded(character, name, seat))
    set_sheet(act, character, attributes, skills)


def _set_forms(scene: Scene) -> Iterator[Form]:
    for each in scene.characters():
        fields = sheet_fields(scene[SHEETS].get(each.id, Sheet()))
        yield Form(fields, {"character": each.id}, each.name, override=scene.stands_in(each))


@commands.add("tarot.set_sheet", GM_ONLY, "sheet", _set_forms)
def set_sheet(act: Act, character: str, attributes: Written, skills: Written) -> None:
    act.emit(SheetWritten(character, _scores(attributes), _scores(skills)))


def _scores(rows: Written) -> dict[str, int]:
    return {row["name"]: row["score"] for row in rows}
