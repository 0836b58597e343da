"""The builder's forms reach the whole format. tests/browser/test_definitions.py uses them."""

import json
import subprocess
from pathlib import Path

import pytest

from support.definitions import OTHER_GAMES
from tablee.games.definitions.format import schema
from tablee.games.definitions.game import Rules
from tablee.games.definitions.starters import STARTERS, starter
from tablee.games.definitions.trial import tried

GAMES = {
    f"{name}.{language}": json.loads(starter(name, language))
    for name in STARTERS
    for language in ("fr", "en")
} | {name: Rules(source).source for name, source in OTHER_GAMES.items()}


@pytest.fixture(scope="module")
def builder():
    script = Path(__file__).parents[1] / "support" / "builder.mjs"
    given = json.dumps({"games": list(GAMES.values())}).encode()
    return json.loads(subprocess.check_output(["node", script], input=given))


def keywords_in(shape):
    return {each for kind in shape.get("anyOf", [shape]) for each in kind.get("enum", ())}


def test_every_key_and_keyword_of_the_schema_has_a_control_and_words(builder):
    shapes = {name: shape["properties"] for name, shape in schema()["$defs"].items()}
    for implied in ("format", "version", "$schema"):
        del shapes["Definition"][implied]
    parts, words = builder["parts"], set(builder["words"])
    assert {name: set(keys) for name, keys in parts.items()} == {
        name: set(keys) for name, keys in shapes.items()
    }
    assert {key for keys in builder["tabs"].values() for key in keys} == set(shapes["Definition"])
    for part, keys in parts.items():
        for name, key in keys.items():
            assert {f"builder.{part}.{name}", f"builder.key.{name}"} & words, (part, name)
            assert {f"builder.{name}.{each or 'none'}" for each in key.get("values", ())} <= words
            if keywords := keywords_in(shapes[part][name]):
                assert set(key["values"]) - {""} == keywords
            if "of" in key:
                assert f'/{key["of"]}"' in json.dumps(shapes[part][name])


def test_the_starters_use_nothing_that_the_builder_lacks(builder):
    assert dict(zip(GAMES, builder["unreachable"], strict=True)) == {name: [] for name in GAMES}


def chances_in(source):
    """Each roll's odds, without their names."""
    trials = [tried(source, {"roll": at}, "en", lambda _: 1) for at in range(len(source["rolls"]))]
    assert trials[0]["mistakes"] == []
    odds = [each["trial"]["odds"] or {} for each in trials]
    return [[line["exact"] for lines in each.values() for line in lines] for each in odds]


@pytest.mark.parametrize("name", [f"{name}.fr" for name in STARTERS])
def test_a_game_is_the_same_once_every_part_is_renamed(builder, name):
    # Their ids are English, so a French name that was left behind would name nothing.
    renamed = builder["renamed"][list(GAMES).index(name)]
    assert renamed["sheet"][0]["name"].startswith("Nom n")
    assert chances_in(renamed) == chances_in(GAMES[name])
