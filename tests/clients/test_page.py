"""The page's modules import one way, and its core knows no game."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

from tablee.clients.installed import installed_library
from tablee.games.definitions.starters import STARTERS

WEB = (Path(__file__).parents[2] / "clients" / "web").resolve()
LAYERS = [
    "types",
    "lib",
    "net",
    "proofs",
    "table",
    "ui",
    "games",
    "screens",
    "features",
    "upgrade",
    "main",
    "worker",
]
SOURCES = {
    path: path.read_text("utf-8")
    for path in WEB.rglob("*")
    if path.suffix in (".js", ".ts", ".css") and path.parent.name != "built"
}


def imports_of(path):
    """Static, dynamic and type imports alike. A type's `.js` may stand for a `.d.ts`."""
    for name in re.findall(r'(?:from |import |import\()"(\.[^"]+\.js)"', SOURCES[path]):
        target = (path.parent / name).resolve()
        yield target if target.exists() else target.with_suffix(".d.ts")


GRAPH = {path: set(imports_of(path)) for path in SOURCES if path.suffix != ".css"}


def layer_of(path):
    return LAYERS.index(path.relative_to(WEB).parts[0].split(".")[0])


def test_there_is_no_import_circle():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(GRAPH)
    assert sum(map(len, GRAPH.values())) > len(GRAPH)


def test_no_module_imports_from_a_higher_layer():
    edges = [(path, target) for path, targets in GRAPH.items() for target in targets]
    assert [edge for edge in edges if layer_of(edge[0]) < layer_of(edge[1])] == []


def test_only_main_imports_the_list_of_features():
    assert [path.name for path in GRAPH if WEB / "features.js" in GRAPH[path]] == ["main.js"]


def test_the_core_names_no_game():
    library = installed_library()
    # The luck report, at `#luck`, is about every game's dice and not about the add-on.
    # Starters have plain words for names, and the builder is about every definition.
    names = "|".join({*library.games, *library.addons} - {*STARTERS})
    named = re.compile(rf"""["'`/^(|]({names})["'`.|(]""")
    found = [path for path, code in SOURCES.items() if named.search(code)]
    assert [path for path in found if path.parent.name not in ("disputes", "builder")] == []


def test_the_kit_is_exactly_what_the_manual_promises():
    manual = (WEB.parents[1] / "docs/program/page.md").read_text("utf-8")
    table = manual.partition("### The kit")[2].partition("\n## ")[0]
    promised = re.findall(r"`(\w+)", " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)))
    exported = ", ".join(re.findall(r"export \{ (.*) \}", SOURCES[WEB / "games/kit.js"]))
    assert sorted(promised) == sorted(exported.split(", "))
