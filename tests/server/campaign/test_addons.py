"""An add-on turned on in mid-campaign."""

import json

import pytest
import pytest_twisted
from attrs import frozen
from click.testing import CliRunner

from support.waiting import soon
from tablee.clients import Refused, export_archive
from tablee.games import GM_ONLY, Commands, Event, Form, Projection, Rules
from tablee.games.bundled.free import GAME
from tablee.games.library import Library
from tablee.server.cli import main


@frozen
class Rang(Event):
    TYPE = "bell.rang"


RINGS = Projection("bell", int)
RINGS.on(Rang)(lambda rings, _: rings + 1)
commands = Commands()
commands.add("bell.ring", GM_ONLY, "play", Form())(lambda act: act.emit(Rang()))


class Bell(Rules):
    name = "bell"
    events = (Rang,)
    projections = (RINGS,)
    commands = tuple(commands)

    def sections(self, scene):
        return {"bell": scene[RINGS]}


LIBRARY = Library([GAME, Bell()])


@pytest_twisted.ensureDeferred
async def test_it_plays_at_once_and_outlives_undo_restarts_and_export(live, tmp_path, monkeypatch):
    await live.restart(LIBRARY)
    invitation, _ = await live.table("free")
    gm = await live.client(invitation.gm)
    with pytest.raises(Refused, match="unknown_command"):
        await gm.do("bell.ring")
    await gm.do("add_counter", name="Torches")
    await gm.do("add_addon", addon="bell")
    await gm.do("undo")
    await gm.do("bell.ring")
    assert (gm.view["bell"], gm.view["counters"]) == (1, [])
    assert "add_addon" not in [offer["command"] for offer in gm.offers]

    await live.restart(LIBRARY)
    await soon(gm.do("bell.ring"))
    await live.stop()
    live.sql("DELETE FROM snapshots")
    await live.start(LIBRARY)
    await soon(gm.do("bell.ring"))
    assert gm.view["bell"] == 3

    (archive := tmp_path / "bell.tablee").write_bytes(await export_archive(invitation.gm))
    monkeypatch.setattr("tablee.clients.installed.load_library", lambda _: LIBRARY)
    state = json.loads(CliRunner().invoke(main, ["replay", str(archive), "--json"]).stdout)
    assert (state["bell"], state["table"]["addons"]) == (3, ["bell"])
