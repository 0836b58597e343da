"""The example heroes that a player can pick ready-made."""

from typing import Any

from tablee import games as t

_CHARACTERISTICS = ("FOR", "DEX", "INT")


def _hero(
    name: str, bonuses: tuple[int, ...], *powers: dict[str, Any], fr: str, en: str, **numbers: int
) -> t.Example:
    named = zip(_CHARACTERISTICS, bonuses, strict=True)
    rows = [{"name": each, "bonus": bonus} for each, bonus in named]
    sheet = {**numbers, "characteristics": rows, "powers": list(powers)}
    return t.Example(f"sagas.{name.lower()}", name, (fr, en), sheet)


def _opposed(own: str, against: str, condition: str) -> dict[str, Any]:
    return {"characteristic": own, "against": against, "condition": condition, "turns": 1}


EXAMPLES = (
    _hero(
        "Brunehaut",
        (3, 0, 0),
        {"name": ("Hache", "Axe"), "damage": "1d6+FOR"},
        {"name": ("Coup de bouclier", "Shield bash"), **_opposed("FOR", "FOR", "stunned")},
        max_hp=16,
        armour=2,
        fr="Une porte-bouclier qui tient la première ligne.",
        en="A shield-bearer who holds the front line.",
    ),
    _hero(
        "Elouan",
        (0, 3, 0),
        {"name": ("Arc long", "Longbow"), "damage": "1d6+DEX", "range": "far"},
        {"name": ("Bolas", "Bolas"), "range": "near", **_opposed("DEX", "DEX", "slowed")},
        max_hp=12,
        armour=1,
        initiative=3,
        fr="Un archer qui frappe le premier, et de loin.",
        en="An archer who strikes first, and from afar.",
    ),
    _hero(
        "Sidonie",
        (-1, 1, 3),
        {
            "name": ("Aiguille de glace", "Ice needle"),
            "damage": "1d8+INT",
            "damage_type": "cold",
            "range": "near",
        },
        {
            "name": ("Gel", "Freeze"),
            "cost": 2,
            "range": "near",
            **_opposed("INT", "FOR", "immobilised"),
        },
        max_hp=10,
        initiative=1,
        fr="Une magicienne du givre, fragile et redoutable.",
        en="A frost mage, frail and fearsome.",
    ),
    _hero(
        "Malo",
        (0, 2, 1),
        {"name": ("Rapière", "Rapier"), "damage": "1d8+DEX"},
        {"name": ("Feinte", "Feint"), **_opposed("DEX", "INT", "exposed")},
        max_hp=12,
        armour=1,
        initiative=2,
        fr="Un bretteur dont les feintes ouvrent la garde.",
        en="A swordsman whose feints open any guard.",
    ),
    _hero(
        "Ragnhild",
        (4, 0, -1),
        {"name": ("Poings", "Fists"), "damage": "1d4+FOR"},
        {"name": ("Masse", "Maul"), "damage": "2d8+FOR", "cost": 2},
        {
            "name": ("Cri de guerre", "War cry"),
            "range": "very_near",
            **_opposed("FOR", "INT", "frightened"),
        },
        max_hp=18,
        fr="Une géante des fjords : de grands coups, et un cri qui glace.",
        en="A giant from the fjords: great blows, and a cry that chills.",
    ),
    _hero(
        "Octave",
        (0, 1, 2),
        {
            "name": ("Fiole ardente", "Burning vial"),
            "damage": "2d4+INT",
            "damage_type": "fire",
            "range": "very_near",
        },
        {"name": ("Glu", "Glue"), "range": "very_near", **_opposed("INT", "DEX", "slowed")},
        max_hp=12,
        armour=1,
        initiative=1,
        fr="Un alchimiste aux poches pleines de fioles.",
        en="An alchemist with pockets full of vials.",
    ),
)
