"""The guide to adding a game names all that a game can use."""

import re
from pathlib import Path

import pytest

import tablee.games
from tablee.games import Game, Rules
from tablee.games.testing import Bench

GUIDE = (Path(__file__).parents[3] / "docs/program/games.md").read_text("utf-8")
NAMED = set(re.findall(r"`(\w+)[`(]", GUIDE.partition("\n## Reference\n")[2]))


def test_every_exported_name_is_in_the_reference():
    assert set(tablee.games.__all__) - NAMED == set()


@pytest.mark.parametrize("kind", [Rules, Game, Bench])
def test_every_public_member_is_in_the_reference(kind):
    assert {name for name in vars(kind) if not name.startswith("_")} - NAMED == set()
