"""The tarot game's sheet format, for export and import, and its example characters."""

from collections.abc import Mapping
from typing import Any

from tablee import games as t

from .projections import SHEETS, Sheet
from .sheets import rows_of, set_sheet, sheet_fields

_ATTRIBUTES = (("Corps", "Body"), ("Adresse", "Deftness"), ("Esprit", "Mind"), ("Cœur", "Heart"))
_SKILL_SCORES = (3, 2, 1)


def _example(
    name: str, scores: tuple[int, ...], *skills: tuple[str, str], fr: str, en: str
) -> t.Example:
    def rows(names: tuple[tuple[str, str], ...], of: tuple[int, ...]) -> list[dict[str, Any]]:
        return [{"name": each, "score": score} for each, score in zip(names, of, strict=True)]

    sheet = {"attributes": rows(_ATTRIBUTES, scores), "skills": rows(skills, _SKILL_SCORES)}
    return t.Example(f"tarot.{name.lower()}", name, (fr, en), sheet)


_EXAMPLES = (
    _example(
        "Apolline",
        (1, 3, 3, 1),
        *(("Mécanique", "Machinery"), ("Observation", "Observation"), ("Calcul", "Reckoning")),
        fr="Une horlogère à qui nul mécanisme ne résiste.",
        en="A clockmaker whom no mechanism can resist.",
    ),
    _example(
        "Balthazar",
        (3, 2, 1, 2),
        *(("Escrime", "Fencing"), ("Commandement", "Command"), ("Navigation", "Sailing")),
        fr="Un capitaine sans navire, prompt à tirer l’épée.",
        en="A captain without a ship, quick to draw his sword.",
    ),
    _example(
        "Colombe",
        (2, 4, 1, 1),
        *(("Acrobatie", "Acrobatics"), ("Discrétion", "Stealth"), ("Boniment", "Patter")),
        fr="Une funambule qui entre par les toits.",
        en="A tightrope walker who comes in by the roof.",
    ),
    _example(
        "Isidore",
        (1, 1, 4, 2),
        *(("Médecine", "Medicine"), ("Occultisme", "Occult"), ("Équitation", "Riding")),
        fr="Un médecin de campagne qui a lu trop de grimoires.",
        en="A country doctor who has read too many grimoires.",
    ),
    _example(
        "Salomé",
        (1, 2, 1, 4),
        *(("Persuasion", "Persuasion"), ("Chant", "Singing"), ("Déguisement", "Disguise")),
        fr="Une cantatrice à qui l’on confie tous les secrets.",
        en="A singer to whom everyone tells their secrets.",
    ),
    _example(
        "Ambroise",
        (4, 2, 1, 1),
        *(("Pistage", "Tracking"), ("Tir", "Shooting"), ("Dressage", "Taming")),
        fr="Un garde-chasse taciturne, solide comme un chêne.",
        en="A gamekeeper of few words, sturdy as an oak.",
    ),
)


class TarotFormat(t.SheetFormat):
    fields = sheet_fields(Sheet())
    examples = _EXAMPLES

    def has_sheet(self, scene: t.Scene, character: str) -> bool:
        return character in scene[SHEETS]

    def read(self, scene: t.Scene, character: str) -> Mapping[str, Any]:
        sheet = scene[SHEETS][character]
        return {"attributes": rows_of(sheet.attributes), "skills": rows_of(sheet.skills)}

    def write(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        for field, rows in sheet.items():
            t.require_distinct(field, (row["name"] for row in rows))
        set_sheet(act, character, **sheet)
