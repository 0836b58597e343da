"""A tick is not left on a line that shows other dice, another row or another card than came up."""

import json
import shutil
from copy import deepcopy

import msgpack
import pytest
from attrs import evolve

from support.definitions import OTHER_GAMES
from support.logs import rechained
from support.vectors import verdict
from support.verify import in_node, verdicts_in_node
from tablee.clients.bots.simulation import Simulation
from tablee.clients.installed import installed_library
from tablee.games.bundled.free import GAME as FREE
from tablee.games.definitions.starters import STARTERS, starter
from tablee.games.testing import Bench

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


def lines_in(records, *types):
    """Each line that has dice, with the earlier events of its command."""
    command = []
    for record in records:
        event = msgpack.unpackb(record.body) | {"seq": record.seq}
        command = command if "step" in event else []
        if event["type"] in types and "sides" in event:
            yield [event, command]
        command = [*command, event]


def forged(lines, *changes):
    for change in changes:
        for line, earlier in deepcopy(lines):
            change(line)
            yield [line, earlier]


def test_a_defined_roll_shows_what_its_faces_come_to():
    rulebook, honest = installed_library().rulebook("custom", ["luck"]), []
    for text in (
        *(starter(each, "en") for each in STARTERS),
        *map(json.dumps, OTHER_GAMES.values()),
    ):
        records = (each for commit in Simulation(rulebook, 1, text).play(100) for each in commit)
        honest += lines_in(records, "custom.rolled", "custom.rolled_on")
    staked = [e["data"] for _, earlier in honest for e in earlier if e["type"] == "custom.staked"]
    assert any(each["staying"] for each in staked) and any(each["fallback"] for each in staked)
    assert any(line["type"] == "custom.rolled_on" for line, _ in honest)
    lies = forged(
        [each for each in honest if each[0]["data"].get("shown")],
        lambda line: line["data"]["shown"][0].update(value=77),
        lambda line: line["data"]["shown"][-1].update(group="another"),
        lambda line: line["data"]["shown"].pop(),
        lambda line: line["data"].pop("shown"),
        lambda line: (line["data"]["dice"].append(1), line["sides"].append(line["sides"][-1])),
    )
    told = in_node(told=[*honest, *lies])
    assert all(told[: len(honest)]) and not any(told[len(honest) :])


def test_a_roll_on_a_table_shows_the_row_that_was_sealed():
    bench = Bench(FREE)
    for title, text in {
        "Loot": "d66\n11-36 é\n41-66 [[4d6kh3]] coins, [[2d4!]] gems and [[4dF]]",
        "Mood": "0-4 calm\n5-9 cross",
        "Odd": "65x no\n1x yes",
        "Road": "2d6\n2-7 [[Loot]] [[Mood]] [[Odd]]\n8-12 [[d%]] wolves",
    }.items():
        entry = bench.do(bench.gm, "write_entry", title=title, text=text, kind="table")[0].entry
    for _ in range(20):
        bench.do(bench.gm, "roll_table", entry=entry)
    honest = list(lines_in(bench.records, "table_rolled"))
    assert len({line["data"]["die"] for line, _ in honest}) == 8
    rows = [each for each in honest if "row" in each[0]["data"]]
    lies = [
        *forged(honest, lambda line: line["data"].update(text="a dragon")),
        *forged(honest, lambda line: line["data"].update(total=line["data"]["total"] + 1)),
        *forged(honest, lambda line: line["data"].update(title="Treasure")),
        *forged(rows, lambda line: line["data"]["row"]["texts"].insert(0, "")),
    ]
    assert in_node(told=honest + lies) == [True] * len(honest) + [False] * len(lies)


@pytest.mark.parametrize("command", ["turn_cards", "draw_cards"])
def test_a_card_under_another_name_is_a_fault(command):
    bench = Bench(FREE)
    anne = bench.join("Anne")
    bench.do(bench.gm, "add_deck", name="Deck")
    bench.do(anne, command)
    *before, last = bench.records
    body = msgpack.unpackb(last.body)
    body["data"]["cards"] = ["Joker"]
    logs = [bench.records, rechained([*before, evolve(last, body=msgpack.packb(body))])]
    found = [verdict(each) for each in logs]
    assert [each["fault"] for each in found] == [None, {"seq": last.seq, "code": "piece"}]
    assert verdicts_in_node(logs) == found
