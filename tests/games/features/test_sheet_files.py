"""Example characters, and sheets that go out to a file and come back."""

import json
import random
import re
from pathlib import Path
from unicodedata import normalize

import pytest

from support.random_play import pick
from tablee.clients.installed import installed_library
from tablee.games import CHARACTERS, TABLE, Refusal
from tablee.games.engine.rulebook import explain
from tablee.games.features.sheet_files import exportable
from tablee.games.testing import Bench
from tablee.server.transfer import sheet_json

GAMES = installed_library().games
FOUR = ("guild", "gold", "sagas", "tarot")


def exported(bench, character):
    sheet = bench.rulebook.game.sheet_format.read(bench.scene(bench.gm), character)
    return sheet_json.write(bench.rulebook.game.name, bench[CHARACTERS][character].name, sheet)


def through_a_new_table(game, content, *, npc=False):
    bench = Bench(game)
    by = bench.gm if npc else bench.join("Ana")
    args = sheet_json.read(content, bench.rulebook)
    bench.do(by, "import_sheet", seat="" if npc else by, **args)
    assert bench.replayed() == bench.state
    return exported(bench, *bench[CHARACTERS])


def example_file(game, example):
    bench = Bench(GAMES[game])
    added, *_ = bench.do(bench.join("Ana"), "take_example", example=f"{game}.{example}")
    return exported(bench, added.character).decode()


@pytest.mark.parametrize("name", FOUR)
def test_every_example_is_taken_once_in_either_language_and_ends_the_making(name):
    game, files = GAMES[name], {}
    for language in ("fr", "en"):
        bench = Bench(game)
        for example in game.sheet_format.examples:
            seat = bench.join("Ana")
            left = bench.offers(seat, "take_example")[0]["fields"][0]["options"]
            assert left[0]["value"] == example.id
            assert all(bench.rulebook.texts[f"pitch.{example.id}"])
            added, *_ = bench.do(seat, "take_example", example=example.id, language=language)
            assert (added.name, added.seat) == (example.name, seat)
            making = re.compile(r"take_example|import_sheet|\w+\.make_")
            assert not [each for each in bench.offers(seat) if making.match(each["command"])]
            files[example.id, language] = exported(bench, added.character)
        assert not bench.offers(bench.join("Late"), "take_example")
    assert len(set(files.values())) == 12


@pytest.mark.slow
@pytest.mark.parametrize("name", FOUR)
def test_whatever_play_makes_of_a_sheet_survives_the_round_trip(name):
    bench, rng, files = Bench(GAMES[name]), random.Random(1), set()
    for player in "AB":
        bench.join(player)
    for step in range(240):
        seat, command, args = pick(bench, [seat.id for seat in bench[TABLE].seated()], rng)
        bench.do(seat, command, **args)
        for each in exportable(bench.scene(bench.gm)) if step % 12 == 0 else ():
            files.add((exported(bench, each), bench[CHARACTERS][each].seat is None))
    assert files
    for content, npc in files:
        assert through_a_new_table(GAMES[name], content, npc=npc) == content


GROWN = {
    "guild": {
        "concept": "Reine déchue",
        "ability": "Parle aux portes",
        "items": [
            {"name": "Clou x2", "kind": "gear", "uses": 0, "condition": "broken", "dented": False},
            {
                "name": "Heaume",
                "kind": "armour",
                "uses": None,
                "condition": "ready",
                "dented": True,
            },
        ],
        "stress": 2,
    },
    "gold": {
        **{"fighting": 6, "physique": 1, "charisma": 3, "mind": 2, "wits": 1},
        "motivations": [{"motivation": each} for each in ("l’or", "la mer", "ma sœur")],
        "marks": [
            {"kind": "wound", "words": "", "motivation": None},
            {"kind": "loss", "words": "mon bateau", "motivation": "la mer"},
        ],
    },
    "sagas": {
        "characteristics": [{"name": "FOR", "bonus": -2}],
        **{"hp": 3, "max_hp": 40, "armour": 5, "initiative": -1, "inspiration": 7},
        "powers": [
            {"name": "Écho", "cost": 4, "range": "far", "damage": "2d6-1", "damage_type": "Son"}
            | {"characteristic": "FOI", "against": "SAG", "condition": "prone", "turns": 2}
            | {"reaction": True, "adds": "FOI"}
        ],
    },
}


@pytest.mark.parametrize("name", GROWN)
def test_wear_wounds_and_powers_travel(name):
    content = sheet_json.write(name, "Éloïse d’Œuf", GROWN[name])
    assert through_a_new_table(GAMES[name], content) == content


SAVED = {
    "a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "decomposed": lambda text: normalize("NFD", text).encode(),
    "escaped": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "quoted": lambda text: re.sub(r": (-?\d+|false)", r': " \1"', text).encode(),
    "decimals": lambda text: re.sub(r": (-?\d+)", r": \1.0", text).encode(),
    "a real minus": lambda text: text.replace(": -1", ': "−1"').encode(),
    "capitals": lambda text: re.sub(r'"\w+":|"near"', lambda key: key[0].upper(), text).encode(),
    "as the page says it": lambda text: text.replace('"immobilised"', '"immobilisé"').encode(),
    "from a chat": lambda text: f"```json\n{text}```".encode(),
    "in a list": lambda text: f"[{text}]".encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_an_ordinary_file_reads_right(how):
    text = example_file("sagas", "sidonie").replace("Sidonie", "Éloïse d’Œuf")
    assert SAVED[how](text) != text.encode()
    assert through_a_new_table(GAMES["sagas"], SAVED[how](text)) == text.encode()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"sagas"', '"gold"', "is for the game “gold”, and this table plays “sagas”"),
        ('"version": 1', '"version": 2', "newer version"),
        ('"tablee.sheet"', '"other"', "not a sheet exported from Tablée"),
        ('"hp": 10', '"hp": "1.000"', "“sheet.hp” must be a whole number"),
        ('"hp": 10', '"hp": true', "“sheet.hp” must be a whole number"),
        ('"hp": 10', '"hp": 11', "“Current HP” runs from 0 to 10"),
        ('"hp": 10', '"hp": 10, "HP": 4', "“hp” is given twice"),
        ('"armour"', '"armor"', "“sheet.armor” does not exist in this game"),
        ('"bonus": 3', '"bonus": 21', "“sheet.characteristics[3].bonus” runs from -10 to 20"),
        ('"bonus": 3', '"bonus": null', "“sheet.characteristics[3].bonus” is missing"),
        ('"bonus": 3', '"bonus": NaN', "not “NaN”"),
        ('"DEX"', '"for"', "“FOR” is listed twice"),
        ('"near"', '"yonder"', "“sheet.powers[1].range” cannot be “yonder”"),
        ('"1d8"', '"99d99"', "20"),
        ('"Sidonie"', '"\\ud800"', "control character"),
        ('"Sidonie",', '"Sidonie",,', "Line 5: this stops being JSON"),
        ("\n  }\n}", "", "stops before the end"),
        ('"format"', f'"format": {"[" * 5000}{"]" * 5000}, "other"', "not a sheet"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_file_is_refused_with_its_cause(old, new, cause):
    text = example_file("sagas", "sidonie")
    assert old in text
    with pytest.raises(Refusal) as refused:
        through_a_new_table(GAMES["sagas"], text.replace(old, new, 1).encode())
    assert cause in explain(refused.value, "en", Bench(GAMES["sagas"]).rulebook.texts)


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "cp1252", *(f"utf-{n}{e}" for n in (16, 32) for e in ("", "le", "be"))],
)
@pytest.mark.parametrize("name", ["Zoé", "Ève", "LéA", "Œ", "« Ça… »", "coding: cp1252 é"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_short_file_keeps_its_accents(encoding, name, end):
    file = {"format": "tablee.sheet", "game": "guild", "name": name, "sheet": {"concept": "mage"}}
    text = json.dumps(file, ensure_ascii=False, separators=(",", ":")) + end
    assert sheet_json.decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["DéDé", "LéA", "AàB"])
@pytest.mark.parametrize("indent", [None, 2])
def test_an_odd_name_at_the_very_start_keeps_its_accents(encoding, name, indent):
    text = json.dumps({"name": name, "format": "tablee.sheet"}, ensure_ascii=False, indent=indent)
    assert sheet_json.decoded(text.encode(encoding)) == text


def test_bytes_that_fit_no_accepted_encoding_are_refused():
    with pytest.raises(Refusal) as refused:
        through_a_new_table(GAMES["guild"], '{"name": "Hélène!"}'.encode("mac-roman"))
    assert "Save the file as UTF-8" in explain(
        refused.value, "en", Bench(GAMES["guild"]).rulebook.texts
    )


def test_the_guide_gives_a_plug_in_the_same():
    guide = (Path(__file__).parents[3] / "docs/program/games.md").read_text("utf-8")
    blocks, module = re.findall(r"```python\n(.*?)```", guide, re.S), {"__name__": __name__}
    exec(blocks[0] + next(each for each in blocks if "SheetFormat" in each), module)
    bench = Bench(module["TravellingPearls"]())
    ama = bench.join("Ama")
    diver = bench.do(ama, "take_example", example="pearls.nacre")[0].character
    bench.do(ama, "pearls.dive", depth=3, faces=[6])
    content = through_a_new_table(bench.rulebook.game, exported(bench, diver))
    assert json.loads(content)["sheet"] == {"pearls": 5}
