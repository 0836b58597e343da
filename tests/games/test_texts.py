"""Whatever an installed game can show has a French and an English text."""

import ast
import random
import re
import sys
from importlib.metadata import entry_points
from pathlib import Path

import attrs
import pytest

import tablee.games
from support.games import EVERY_GAME
from support.random_play import pick
from tablee.games import TABLE, Game
from tablee.games.bundled.free import GAME as FREE
from tablee.games.testing import Bench

INSTALLED = {entry.name: entry.load() for entry in entry_points(group="tablee.games")}
CORE = Path(tablee.games.__file__).parent
CORE_FOLDERS = ("contract", "engine", "features", "notation", "views")
FIELDS = {"Text", "Number", "Flag", "Choice", "Choices", "Order", "Rows"}


@pytest.fixture(params=[*EVERY_GAME, "luck"])
def bench(request):
    rules = INSTALLED[request.param]
    return Bench(rules) if isinstance(rules, Game) else Bench(FREE, rules)


def untold(bench, family, names):
    texts = bench.rulebook.texts
    return {name for name in names if not all(texts.get(f"{family}.{name}", ("",)))}


def named_in_calls(bench, callees):
    """Read from the source, so that a path which play seldom takes is covered too."""
    own = Path(
        sys.modules[type((bench.rulebook.game, *bench.rulebook.addons)[-1]).__module__].__file__
    ).parent
    folders = (own, CORE, *(each for name in CORE_FOLDERS for each in (CORE / name).glob("**/")))
    sources = (file.read_text("utf-8") for folder in folders for file in folder.glob("*.py"))
    return {
        node.args[0].value
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).removeprefix("t.") in callees
        if node.args and isinstance(node.args[0], ast.Constant)
    }


def slots(text):
    return set(re.findall(r"\{(\w+)(?::\w+)?\}", text))


def test_the_game_its_commands_and_its_options(bench):
    rulebook = bench.rulebook
    assert not untold(bench, "game", [rulebook.game.name])
    assert not untold(bench, "about", [rulebook.game.name])
    assert not untold(bench, "command", rulebook.commands)
    assert not untold(bench, "option", rulebook.options)


def test_every_field(bench):
    names = named_in_calls(bench, FIELDS) - set(bench.rulebook.options)
    assert {"text", "reason"} <= names
    assert not untold(bench, "field", names)


def test_every_refusal(bench):
    codes = named_in_calls(bench, {"Refusal", "Unclear"})
    assert {"stale", "dice_tail"} <= codes
    assert not untold(bench, "refusal", codes)


def test_every_caution(bench):
    assert not untold(bench, "caution", named_in_calls(bench, {"Caution"}))


def test_every_event_has_a_line_that_names_only_its_own_values(bench):
    for name, event in bench.rulebook.codec.types.items():
        french, english = bench.rulebook.texts[f"event.{name}"]
        assert bool(french) == bool(english), name
        assert slots(french) <= {"by", *attrs.fields_dict(event)}, name


def test_both_languages_show_the_same_values(bench):
    texts = bench.rulebook.texts
    assert [
        key for key, (french, english) in texts.items() if slots(french) != slots(english)
    ] == []


@pytest.mark.slow
def test_every_listed_choice_aim_and_obstacle_that_play_offers(bench):
    rng, terms, aims, codes = random.Random(0), set(), set(), set()
    for name in "ABC":
        bench.join(name)
    for _ in range(400):
        seats = [seat.id for seat in bench[TABLE].seated()]
        seat, command, args = pick(bench, seats, rng)
        for offer in bench.view(seat)["offers"]:
            aims |= set(offer["args"])
            codes |= {offer["blocked"]["code"]} if "blocked" in offer else set()
            fields = offer.get("fields", [])
            for field in fields + [column for row in fields for column in row.get("fields", [])]:
                terms |= {each["value"] for each in field.get("options", []) if not each["label"]}
        bench.do(seat, command, **args)
    assert "blind" in terms
    assert not untold(bench, "term", terms)
    assert not untold(bench, "field", aims)
    assert not untold(bench, "refusal", codes)
