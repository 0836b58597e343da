"""Any value can be made of any other by a change. test_view_cache.py does so with real games."""

import os
from random import Random

from pytest_twisted import ensureDeferred

from support.changes import Follower, check_in_the_page
from tablee.events.serialize import pack
from tablee.games.contract.packing import pack_plain
from tablee.games.views.cache import never
from tablee.server.campaign.changes import Changes

VALUES = int(os.environ.get("SOAK_VIEWS", 110))
LEAVES = (None, True, False, 0, 1, -1, 2.5, "", "é" * 60, b"\x91" * 120, [], {}, [[]], [1])
KEYS = ("a", "b", "c", "d", "7", "", "__proto__", "constructor", "length")


def any_value(random, depth):
    if not depth or random.random() < 0.2:
        return random.choice(LEAVES)
    if random.random() < 0.5:
        return [any_value(random, depth - 1) for _ in range(random.randrange(7))]
    return {key: any_value(random, depth - 1) for key in random.sample(KEYS, random.randrange(7))}


def altered(random, value):
    if not (value and isinstance(value, list | dict)) or random.random() < 0.03:
        return any_value(random, 3)
    items = list(value.items() if isinstance(value, dict) else enumerate(value))
    for _ in range(random.randint(1, 3)):
        at, to, luck = random.randrange(len(items)), random.randrange(len(items)), random.random()
        if luck < 0.5:
            items[at] = items[at][0], altered(random, items[at][1])
        elif luck < 0.75:
            twin = altered(random, items[at][1]) if luck < 0.7 else items[at][1]
            items.insert(at + 1, (random.choice(KEYS), twin))
        elif luck < 0.85:
            items.insert(to, items.pop(at))
        elif len(items) > 1:
            del items[at]
    return dict(items) if isinstance(value, dict) else [inner for _, inner in items]


def test_any_value_is_made_again_from_its_change():
    random, followers, as_changes = Random(1), [], 0
    for _ in range(VALUES):
        follower, old, value = Follower(), None, any_value(random, 4)
        for _ in range(6):
            change = Changes().of_section(old, pack(value), never)
            parts = {"changes": {"it": change}} if change else {"sections": {"it": value}}
            follower.take(pack_plain({"sections": {}} | parts), {"it": value})
            old, value, as_changes = pack(value), altered(random, value), as_changes + bool(change)
        followers.append(follower)
    assert as_changes > VALUES
    check_in_the_page(followers)


@ensureDeferred
async def test_only_a_client_that_asks_is_sent_changes(live):
    gm, anne = await live.raw_table("free", "Anne")
    asking = await live.raw(anne.seat, changes=True)
    for number in range(8):
        await gm.do("add_npc", {"name": f"Garde {number}"})
    for each in (anne, asking):
        await each.sync()
    assert all(each.keys() == {"t", "seq", "sections"} for each in anne.all("view"))
    last = anne.view["characters"][-1]
    assert asking.all("view")[-1]["changes"]["characters"] == [0, 7, None, last]
