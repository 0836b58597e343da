"""An adventurer's sheet as it travels, and the adventurers who come ready-made."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from attrs import asdict, evolve

from tablee.games import Act, Character, Choice, Example, Flag, Number, Rows, Scene, SheetFormat

from . import items as gear
from .events import Condition, Item
from .party import EXHAUSTED, add_stress, standing, stress_of
from .projections import PARTY
from .sheets import ABILITY, CONCEPT, enrol

_ITEM = (
    gear.NAME,
    gear.KIND,
    Number("uses", 0, gear.MOST_USES, optional=True),
    Choice("condition", get_args(Condition), default="ready"),
    Flag("dented"),
)

_EXAMPLES = (
    Example(
        "guild.maelis",
        "Maëlis",
        (
            "Une cartographe qui ne perd jamais une piste, suivie de son chien.",
            "A mapmaker who never loses a trail, with her dog at her heels.",
        ),
        {
            "concept": ("Cartographe des marais", "Mapmaker of the marshes"),
            "ability": "tracker",
            "items": [
                {"name": ("Arc court", "Short bow")},
                {"name": ("Corde et grappin", "Rope and grapnel")},
                {"name": ("Fanfan, chien barbet", "Fanfan, a water dog"), "kind": "animal"},
            ],
        },
    ),
    Example(
        "guild.gontran",
        "Gontran",
        (
            "Un ancien portier de citadelle, qui prend les coups pour les autres.",
            "Once a citadel’s gatekeeper, he takes the blows meant for others.",
        ),
        {
            "concept": ("Portier à la retraite", "Retired gatekeeper"),
            "ability": "bodyguard",
            "items": [
                {"name": ("Hallebarde", "Halberd")},
                {"name": ("Cuirasse trop étroite", "Outgrown breastplate"), "kind": "armour"},
                {"name": ("Trousseau de clés", "Ring of keys")},
            ],
        },
    ),
    Example(
        "guild.zelie",
        "Zélie",
        (
            "Une fausse comtesse, que l’on croit sur parole.",
            "A false countess, whom everyone takes at her word.",
        ),
        {
            "concept": ("Comtesse sans comté", "Countess without a county"),
            "ability": "smooth_talker",
            "items": [
                {"name": ("Canne-épée", "Sword cane")},
                {"name": ("Malle de costumes", "Trunk of costumes")},
                {"name": ("Lettre de recommandation", "Letter of introduction"), "uses": 2},
            ],
        },
    ),
    Example(
        "guild.anselme",
        "Anselme",
        (
            "Un cuisinier de monastère, dont la soupe remet n’importe qui debout.",
            "A monastery cook, whose soup puts anyone back on their feet.",
        ),
        {
            "concept": ("Moine cuisinier", "Monk and cook"),
            "ability": "healer",
            "items": [
                {"name": ("Poêle en fonte", "Cast-iron pan")},
                {"name": ("Herbier", "Book of herbs")},
                {"name": ("Liqueur de gentiane", "Gentian cordial"), "uses": 3},
            ],
        },
    ),
    Example(
        "guild.suie",
        "Suie",
        (
            "Une ramoneuse qui surgit toujours là où personne ne regarde.",
            "A chimney sweep who turns up wherever nobody is looking.",
        ),
        {
            "concept": ("Ramoneuse et cambrioleuse", "Sweep and burglar"),
            "ability": "ninja",
            "items": [
                {"name": ("Crochets de serrurier", "Lockpicks")},
                {"name": ("Boule de fumée", "Smoke ball"), "uses": 2},
                {"name": ("Mistigri, chat gris", "Mistigri, a grey cat"), "kind": "animal"},
            ],
        },
    ),
    Example(
        "guild.ysolde",
        "Ysolde",
        (
            "Une forgeronne qui allume sa forge d’un souffle.",
            "A smith who lights her forge with a breath.",
        ),
        {
            "concept": ("Forgeronne soupe au lait", "Hot-tempered smith"),
            "ability": "dragon_blood",
            "items": [
                {"name": ("Marteau de forge", "Forge hammer")},
                {"name": ("Tablier d’écailles", "Apron of scales"), "kind": "armour"},
                {"name": ("Tenailles", "Tongs")},
            ],
        },
    ),
)


def _item(act: Act, row: Mapping[str, Any]) -> Item:
    if row["uses"] is None:
        item = gear.new_item(act, row["name"], row["kind"])
    else:
        item = Item(act.new_id("i"), row["name"], row["kind"], row["uses"])
    return evolve(item, condition=row["condition"], dented=row["dented"])


class AdventurerFormat(SheetFormat):
    fields = (
        CONCEPT,
        ABILITY,
        Rows("items", _ITEM, 0, gear.MOST_ITEMS, optional=True),
        Number("stress", 0, EXHAUSTED, default=0),
    )
    examples = _EXAMPLES
    for_npcs = False

    def in_play(self, scene: Scene) -> Iterable[Character]:
        return standing(scene)

    def has_sheet(self, scene: Scene, character: str) -> bool:
        return character in scene[PARTY]

    def read(self, scene: Scene, character: str) -> Mapping[str, Any]:
        sheet = scene[PARTY][character]
        return {
            "concept": sheet.concept,
            "ability": sheet.ability,
            "items": [asdict(item, filter=lambda at, _: at.name != "id") for item in sheet.items],
            "stress": stress_of(scene, character),
        }

    def write(self, act: Act, character: str, sheet: Mapping[str, Any]) -> None:
        items = tuple(_item(act, row) for row in sheet["items"])
        enrol(act, character, sheet["concept"], sheet["ability"], items)
        add_stress(act, character, sheet["stress"], "imported")
