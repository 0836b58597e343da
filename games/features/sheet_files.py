"""Characters that come whole: one of the game's examples, or a sheet from another campaign."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from tablee.events.base import Event
from tablee.events.play import CharacterAdded
from tablee.games.contract.commands import GM_AND_PLAYERS, Commands
from tablee.games.contract.fields import Choice, Field, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.language import LANGUAGES
from tablee.games.contract.rules import Act, Feature, Scene, SheetFormat

from .characters import creation_forms
from .names import LONGEST_NAME
from .sheet_texts import TEXTS

NAME = Text("name", LONGEST_NAME)
_LANGUAGE = Choice("language", LANGUAGES, default=LANGUAGES[0])

commands = Commands()


@frozen
class SheetImported(Event):
    TYPE = "sheet_imported"
    character: str


@frozen
class _Sheet(Field):
    """A field that holds a whole sheet. Offers leave its own fields out, as nobody types them."""

    KIND = "sheet"
    fields: Sequence[Field]

    def check(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise self._wrong()
        return Form(self.fields).read(value)


def format_of(scene: Scene) -> SheetFormat:
    format_ = scene.game.sheet_format_at(scene)
    assert format_ is not None
    return format_


def _add(act: Act, name: str, seat: str | None, sheet: Mapping[str, Any]) -> str:
    character = act.new_id("c")
    act.emit(CharacterAdded(character, name, seat))
    format_of(act).write(act, character, sheet)
    return character


def _example_forms(scene: Scene) -> Iterator[Form]:
    if format_ := scene.game.sheet_format_at(scene):
        for form in creation_forms(scene, (), format_.in_play(scene)):
            played = {each.name for each in scene.characters() if each.seat}
            free = (each for each in format_.examples if each.name not in played)
            if left := {e.id: None if scene.has_text(f"pitch.{e.id}") else e.name for e in free}:
                yield evolve(form, fields=[Choice("example", left), _LANGUAGE])


def _worded(value: Any, language: str) -> Any:
    if isinstance(value, tuple):
        return value[LANGUAGES.index(language)]
    if isinstance(value, list):
        return [_worded(each, language) for each in value]
    if isinstance(value, Mapping):
        return {name: _worded(each, language) for name, each in value.items()}
    return value


@commands.add("take_example", GM_AND_PLAYERS, "own", _example_forms)
def take_example(act: Act, seat: str, example: str, language: str) -> None:
    format_ = format_of(act)
    chosen = next(each for each in format_.examples if each.id == example)
    _add(act, chosen.name, seat, Form(format_.fields).read(_worded(chosen.sheet, language)))


def _import_forms(scene: Scene) -> Iterator[Form]:
    if format_ := scene.game.sheet_format_at(scene):
        fields = [NAME, _Sheet("sheet", format_.fields)]
        if scene.is_gm and format_.for_npcs:
            yield Form(fields, {"seat": ""})
        yield from creation_forms(scene, fields, format_.in_play(scene))


@commands.add("import_sheet", GM_AND_PLAYERS, "past", _import_forms)
def import_sheet(act: Act, seat: str, name: str, sheet: Mapping[str, Any]) -> None:
    # A file can say anything within the limits, so the table is told where the sheet is from.
    act.emit(SheetImported(_add(act, name, seat or None, sheet)))


def exportable(scene: Scene) -> list[str]:
    format_ = scene.game.sheet_format_at(scene)
    return [each.id for each in scene.controlled() if format_ and format_.has_sheet(scene, each.id)]


class SheetFiles(Feature):
    name = "tablee.sheet_files"
    events = (SheetImported,)
    commands = tuple(commands)
    texts = TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        return {"exportable": exportable(scene)}
