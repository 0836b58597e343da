"""The guild game's sheet format, for export and import, and its example adventurers."""

from collections.abc import Iterable, Mapping
from typing import Any
from unicodedata import normalize

from attrs import asdict, evolve

from tablee import games as t

from . import items as gear
from .abilities import ability_named
from .events import Item, SheetWritten
from .party import EXHAUSTED, add_stress, standing, stress_of
from .projections import PARTY
from .sheets import ABILITY, CONCEPT, write_new_sheet

_ITEM = (
    gear.NAME,
    gear.KIND,
    t.Number("uses", 0, gear.MOST_USES, optional=True),
    gear.CONDITION,
    t.Flag("dented"),
)


def _example(
    name: str, concept: tuple[str, str], ability: str, *items: dict[str, Any], fr: str, en: str
) -> t.Example:
    """`fr` and `en` are the pitch. The id is the name without its accents."""
    plain = normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    sheet = {"concept": concept, "ability": ability, "items": list(items)}
    return t.Example(f"guild.{plain}", name, (fr, en), sheet)


_EXAMPLES = (
    _example(
        "Maëlis",
        ("Cartographe des marais", "Mapmaker of the marshes"),
        "tracker",
        {"name": ("Arc court", "Short bow")},
        {"name": ("Corde et grappin", "Rope and grapnel")},
        {"name": ("Fanfan, chien barbet", "Fanfan, a water dog"), "kind": "animal"},
        fr="Une cartographe qui ne perd jamais une piste, suivie de son chien.",
        en="A mapmaker who never loses a trail, with her dog at her heels.",
    ),
    _example(
        "Gontran",
        ("Portier à la retraite", "Retired gatekeeper"),
        "bodyguard",
        {"name": ("Hallebarde", "Halberd")},
        {"name": ("Cuirasse trop étroite", "Outgrown breastplate"), "kind": "armour"},
        {"name": ("Trousseau de clés", "Ring of keys")},
        fr="Un ancien portier de citadelle, qui prend les coups pour les autres.",
        en="Once a citadel’s gatekeeper, he takes the blows meant for others.",
    ),
    _example(
        "Zélie",
        ("Comtesse sans comté", "Countess without a county"),
        "smooth_talker",
        {"name": ("Canne-épée", "Sword cane")},
        {"name": ("Malle de costumes", "Trunk of costumes")},
        {"name": ("Lettre de recommandation", "Letter of introduction"), "uses": 2},
        fr="Une fausse comtesse, que l’on croit sur parole.",
        en="A false countess, whom everyone takes at her word.",
    ),
    _example(
        "Anselme",
        ("Moine cuisinier", "Monk and cook"),
        "healer",
        {"name": ("Poêle en fonte", "Cast-iron pan")},
        {"name": ("Herbier", "Book of herbs")},
        {"name": ("Liqueur de gentiane", "Gentian cordial"), "uses": 3},
        fr="Un cuisinier de monastère, dont la soupe remet n’importe qui debout.",
        en="A monastery cook, whose soup puts anyone back on their feet.",
    ),
    _example(
        "Suie",
        ("Ramoneuse et cambrioleuse", "Sweep and burglar"),
        "ninja",
        {"name": ("Crochets de serrurier", "Lockpicks")},
        {"name": ("Boule de fumée", "Smoke ball"), "uses": 2},
        {"name": ("Mistigri, chat gris", "Mistigri, a grey cat"), "kind": "animal"},
        fr="Une ramoneuse qui surgit toujours là où personne ne regarde.",
        en="A chimney sweep who turns up wherever nobody is looking.",
    ),
    _example(
        "Ysolde",
        ("Forgeronne soupe au lait", "Hot-tempered smith"),
        "dragon_blood",
        {"name": ("Marteau de forge", "Forge hammer")},
        {"name": ("Tablier d’écailles", "Apron of scales"), "kind": "armour"},
        {"name": ("Tenailles", "Tongs")},
        fr="Une forgeronne qui allume sa forge d’un souffle.",
        en="A smith who lights her forge with a breath.",
    ),
)


def _item(act: t.Act, row: Mapping[str, Any]) -> Item:
    if row["uses"] is None:
        item = gear.new_item(act, row["name"], row["kind"])
    else:
        item = Item(act.new_id("i"), row["name"], row["kind"], row["uses"])
    return evolve(item, condition=row["condition"], dented=row["dented"])


class AdventurerFormat(t.SheetFormat):
    fields = (
        CONCEPT,
        ABILITY,
        t.Rows("items", _ITEM, 0, gear.MOST_ITEMS, optional=True),
        t.Number("stress", 0, EXHAUSTED, default=0),
    )
    examples = _EXAMPLES
    for_npcs = False

    def in_play(self, scene: t.Scene) -> Iterable[t.Character]:
        return standing(scene)

    def has_sheet(self, scene: t.Scene, character: str) -> bool:
        return scene.item(PARTY, character) is not None

    def read(self, scene: t.Scene, character: str) -> Mapping[str, Any]:
        sheet = scene[PARTY][character]
        return {
            "concept": sheet.concept,
            "ability": sheet.ability,
            "items": [asdict(item, filter=lambda at, _: at.name != "id") for item in sheet.items],
            "stress": stress_of(scene, character),
        }

    def write(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        items = tuple(_item(act, row) for row in sheet["items"])
        write_new_sheet(act, character, sheet["concept"], sheet["ability"], items)
        add_stress(act, character, sheet["stress"], "imported")

    def rewrite(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        old = act[PARTY][character]
        items = gear.with_ids_of(old.items, (_item(act, row) for row in sheet["items"]))
        concept, ability = sheet["concept"], ability_named(sheet["ability"])
        if (concept, ability, items) != (old.concept, old.ability, old.items):
            act.emit(SheetWritten(character, concept, ability, items))
        add_stress(act, character, sheet["stress"] - stress_of(act, character), "override")
