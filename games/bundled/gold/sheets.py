"""Commands that make characters, the players' and the GM's, and that correct their sheets."""

from collections.abc import Iterator, Mapping

from tablee import games as t

from .characters import CHARACTERISTICS, GOLD, living
from .events import SheetWritten
from .projections import SHEETS

WEAK, STRONG, HIGHEST_SCORE = 1, 2, 6
STRENGTHS = MOTIVATIONS = 3
LONGEST = 60
_NAME = t.Text("name", LONGEST)
PLAIN_SCORES = dict.fromkeys(CHARACTERISTICS, WEAK)

MotivationRows = tuple[dict[str, str], ...]

commands = t.Commands()


def _character_forms(scene: t.Scene) -> Iterator[t.Form]:
    fields = [
        _NAME,
        t.Choices("strengths", CHARACTERISTICS, STRENGTHS, STRENGTHS),
        t.Text("second_motivation", LONGEST),
        t.Text("third_motivation", LONGEST),
    ]
    return t.creation_forms(scene, fields, living(scene))


@commands.add("gold.make_character", t.GM_AND_PLAYERS, "play", _character_forms)
def make_character(
    act: t.Act,
    seat: str,
    name: str,
    strengths: tuple[str, ...],
    second_motivation: str,
    third_motivation: str,
) -> None:
    character, scores = act.new_id("c"), PLAIN_SCORES | dict.fromkeys(strengths, STRONG)
    act.emit(t.CharacterAdded(character, name, seat))
    act.emit(SheetWritten(character, scores, (GOLD, second_motivation, third_motivation)))


def score_fields(scores: Mapping[str, int]) -> list[t.Field]:
    return [t.Number(name, WEAK, HIGHEST_SCORE, default=scores[name]) for name in CHARACTERISTICS]


def motivation_rows(written: tuple[str, ...], least: int, most: int) -> t.Rows:
    rows = [{"motivation": each} for each in written]
    return t.Rows("motivations", (t.Text("motivation", LONGEST),), least, most, default=rows)


_NPC = t.Form([_NAME, *score_fields(PLAIN_SCORES), motivation_rows((), 0, MOTIVATIONS)])


@commands.add("gold.make_npc", t.GM_ONLY, "sheet", _NPC)
def make_npc(act: t.Act, name: str, motivations: MotivationRows, **scores: int) -> None:
    character = act.new_id("c")
    act.emit(t.CharacterAdded(character, name))
    act.emit(SheetWritten(character, scores, tuple(row["motivation"] for row in motivations)))


def give_plain_sheet(act: t.Act, character: str) -> None:
    """Give the lowest scores to a character who was added with no sheet, as by `add_npc`."""
    if character not in act[SHEETS]:
        act.emit(SheetWritten(character, PLAIN_SCORES, ()))


def _sheet_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in scene.characters():
        sheet = scene[SHEETS][each.id]
        if each.seat:
            rows = motivation_rows(sheet.motivations[1:], MOTIVATIONS - 1, MOTIVATIONS - 1)
        else:
            rows = motivation_rows(sheet.motivations, 0, MOTIVATIONS)
        fields = [*score_fields(sheet.scores), rows]
        yield t.Form(fields, {"character": each.id}, each.name, override=True)


@commands.add("gold.set_sheet", t.GM_ONLY, "sheet", _sheet_forms)
def set_sheet(act: t.Act, character: str, motivations: MotivationRows, **scores: int) -> None:
    fixed = (GOLD,) if act[t.CHARACTERS][character].seat else ()
    written = (row["motivation"] for row in motivations)
    act.emit(SheetWritten(character, scores, (*fixed, *written)))
