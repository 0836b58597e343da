"""The bundled games are written as a stranger's would be: against the public names alone."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tablee import games
from tablee.games import bundled

PACKAGES = sorted(each.parent for each in Path(bundled.__file__).parent.glob("*/__init__.py"))
each_game = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)


def imports(file):
    """`(module, name)` for each import, wherever it stands. A relative module keeps its dots."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((each.name, None) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (("." * node.level + (node.module or ""), each.name) for each in node.names)


@each_game
def test_a_game_takes_from_tablee_only_the_public_names_of_tablee_games(package):
    files = list(package.rglob("*.py"))
    taken = {each for f in files for each in imports(f) if each[0].startswith(("tablee", ".."))}
    used = {
        name for f in files for name in re.findall(r"(?<![\w.’'])t\.(\w+)", f.read_text("utf-8"))
    }
    # The game that plays definitions also reads them, and the free table is that game with none.
    also = {"custom": "tablee.games.definitions.", "free": "tablee.games.bundled.custom"}
    taken = {each for each in taken if not each[0].startswith(also.get(package.name, "?"))}
    assert taken <= {("tablee", "games")}
    assert used - set(games.__all__) == set()


@each_game
def test_the_modules_of_a_game_import_in_no_circle(package):
    modules = {file.stem: file for file in package.glob("*.py")}
    graph = {
        stem: {
            module[1:] or (name if name in modules else "__init__")
            for module, name in imports(file)
            if module.startswith(".")
        }
        for stem, file in modules.items()
    }
    assert set(TopologicalSorter(graph).static_order()) == modules.keys()
