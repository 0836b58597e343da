"""A sheet as it travels, and the characters who come ready-made."""

from collections.abc import Mapping
from typing import Any

from tablee.games import Act, Example, Scene, SheetFormat, require_distinct

from .projections import SHEETS, Sheet
from .sheets import rows_of, set_sheet, sheet_fields

_ATTRIBUTES = (("Corps", "Body"), ("Adresse", "Deftness"), ("Esprit", "Mind"), ("Cœur", "Heart"))
_SKILL_SCORES = (3, 2, 1)


def _example(
    name: str, pitch: tuple[str, str], scores: tuple[int, ...], *skills: tuple[str, str]
) -> Example:
    def rows(names: tuple[tuple[str, str], ...], of: tuple[int, ...]) -> list[dict[str, Any]]:
        return [{"name": each, "score": score} for each, score in zip(names, of, strict=True)]

    sheet = {"attributes": rows(_ATTRIBUTES, scores), "skills": rows(skills, _SKILL_SCORES)}
    return Example(f"tarot.{name.lower()}", name, pitch, sheet)


_EXAMPLES = (
    _example(
        "Apolline",
        (
            "Une horlogère à qui nul mécanisme ne résiste.",
            "A clockmaker whom no mechanism can resist.",
        ),
        (1, 3, 3, 1),
        *(("Mécanique", "Machinery"), ("Observation", "Observation"), ("Calcul", "Reckoning")),
    ),
    _example(
        "Balthazar",
        (
            "Un capitaine sans navire, prompt à tirer l’épée.",
            "A captain without a ship, quick to draw his sword.",
        ),
        (3, 2, 1, 2),
        *(("Escrime", "Fencing"), ("Commandement", "Command"), ("Navigation", "Sailing")),
    ),
    _example(
        "Colombe",
        (
            "Une funambule qui entre par les toits.",
            "A tightrope walker who comes in by the roof.",
        ),
        (2, 4, 1, 1),
        *(("Acrobatie", "Acrobatics"), ("Discrétion", "Stealth"), ("Boniment", "Patter")),
    ),
    _example(
        "Isidore",
        (
            "Un médecin de campagne qui a lu trop de grimoires.",
            "A country doctor who has read too many grimoires.",
        ),
        (1, 1, 4, 2),
        *(("Médecine", "Medicine"), ("Occultisme", "Occult"), ("Équitation", "Riding")),
    ),
    _example(
        "Salomé",
        (
            "Une cantatrice à qui l’on confie tous les secrets.",
            "A singer to whom everyone tells their secrets.",
        ),
        (1, 2, 1, 4),
        *(("Persuasion", "Persuasion"), ("Chant", "Singing"), ("Déguisement", "Disguise")),
    ),
    _example(
        "Ambroise",
        (
            "Un garde-chasse taciturne, solide comme un chêne.",
            "A gamekeeper of few words, sturdy as an oak.",
        ),
        (4, 2, 1, 1),
        *(("Pistage", "Tracking"), ("Tir", "Shooting"), ("Dressage", "Taming")),
    ),
)


class TarotFormat(SheetFormat):
    fields = sheet_fields(Sheet())
    examples = _EXAMPLES

    def has_sheet(self, scene: Scene, character: str) -> bool:
        return character in scene[SHEETS]

    def read(self, scene: Scene, character: str) -> Mapping[str, Any]:
        sheet = scene[SHEETS][character]
        return {"attributes": rows_of(sheet.attributes), "skills": rows_of(sheet.skills)}

    def write(self, act: Act, character: str, sheet: Mapping[str, Any]) -> None:
        for field, rows in sheet.items():
            require_distinct(field, (row["name"] for row in rows))
        set_sheet(act, character, **sheet)
