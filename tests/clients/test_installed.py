"""A broken plug-in is left out, and the other games load."""

import sys
from importlib.metadata import EntryPoint
from types import SimpleNamespace

import pytest

from tablee.clients.installed import load_library
from tablee.games import CHECKS, Game, Rules
from tablee.games.bundled.free import GAME as FREE

OURS = EntryPoint("free", "tablee.games.bundled.free:GAME", "tablee.games")


def rules(base=Game, **members):
    return type("Plugin", (base,), {"name": "plugin", **members})()


@pytest.mark.parametrize(
    ("name", "loaded"),
    [
        ("plugin", Game),
        ("plugin", Game()),
        ("plugin", rules(name="other")),
        ("plugin", rules(texts={"game.plugin": "One language"})),
        ("plugin", rules(events=(int,))),
        ("plugin", rules(Rules, projections=(CHECKS,))),
        ("free", rules(name="free")),
    ],
)
def test_a_broken_plugin_is_logged_and_left_out(name, loaded, monkeypatch, logged_failures):
    monkeypatch.setitem(sys.modules, "plugin", SimpleNamespace(GAME=loaded))
    library = load_library.__wrapped__([EntryPoint(name, "plugin:GAME", "tablee.games"), OURS])
    assert library.games == {"free": FREE}
    assert logged_failures.pop()["name"] == name
