"""A command counts once, however often it is sent and from however many tabs."""

from pytest_twisted import ensureDeferred

from support.guild_table import adventure, roll_open_to_help, take
from support.live import writer_held
from support.waiting import eventually


def stress(socket):
    return [character["stress"] for character in socket.view["characters"]]


@ensureDeferred
async def test_help_whose_answer_was_lost_costs_one_stress_even_across_a_restart(live):
    gm, anne, bruno = await adventure(live, "Anne", "Bruno")
    await roll_open_to_help(gm, anne)
    await bruno.sync()
    args = bruno.offer("guild.help")["args"] | {"how": "je tiens la corde"}
    with writer_held(live.store) as waiting:
        bruno.start("guild.help", args, id="help")
        await eventually(waiting)
        await bruno.close()
    await gm.until(lambda: gm.bodies("guild.helped"))
    for _ in range(2):
        again = await live.raw(bruno.seat)
        answer = await again.answer(again.start("guild.help", args, id="help"))
        assert answer == {"t": "done", "id": "help", "seq": gm.seqs[-1]}
        assert (stress(again), live.count_events()) == ([0, 1], gm.seqs[-1])
        await live.restart()


@ensureDeferred
async def test_a_retry_that_would_be_accepted_again_is_not_run_again(live):
    gm, anne = await live.raw_table("free", "Anne")
    for _ in range(3):
        anne.start("roll", {"expr": "1d6"}, id="same", nonce=bytes(16))
    await anne.until(lambda: len(anne.all("done")) == 3)
    assert {answer["seq"] for answer in anne.all("done")} == {live.count_events()} == {6}
    assert (await gm.do("say", {"text": "a"}, id="same"))["type"] == "said"


@ensureDeferred
async def test_a_retried_undo_strikes_one_command(live):
    (gm,) = await live.raw_table("free")
    for name in ("Torches", "Vivres"):
        await gm.do("add_counter", {"name": name})
    assert await gm.do("undo", id="undo") == await gm.do("undo", id="undo")
    assert [counter["name"] for counter in gm.view["counters"]] == ["Torches"]


@ensureDeferred
async def test_a_refusal_does_not_use_up_its_id(live):
    (gm,) = await live.raw_table("free")
    assert (await gm.refusal("undo", id="undo"))["code"] == "nothing_to_undo"
    await gm.do("roll", {"expr": "1d6"})
    assert (await gm.do("undo", id="undo"))["type"] == "struck"


@ensureDeferred
async def test_two_tabs_that_end_the_same_turn_end_one(live):
    gm, *_ = await adventure(live, "Anne", "Bruno", "Chloé")
    tabs, turn = [gm, await live.raw(gm.seat)], gm.view["turns"]["turn"]
    ids = [tab.start("skip_turn", {"turn": turn, "reason": "absente"}) for tab in tabs]
    answers = [await tab.answer(id) for tab, id in zip(tabs, ids, strict=True)]
    assert sorted(answer.get("code", "done") for answer in answers) == ["done", "stale"]
    assert [tab.view["turns"]["turn"] for tab in tabs] == [turn + 1] * 2


@ensureDeferred
async def test_two_devices_that_both_help_pay_once_and_agree(live):
    gm, anne, laptop, _ = await adventure(live, "Anne", "Bruno", "Chloé")
    await roll_open_to_help(gm, anne)
    devices = [await live.raw(laptop.seat, device="phone"), laptop]
    args = devices[0].offer("guild.help")["args"] | {"how": "à deux mains"}
    ids = [device.start("guild.help", args) for device in devices]
    answers = [await device.answer(id) for device, id in zip(devices, ids, strict=True)]
    assert sorted(answer["t"] for answer in answers) == ["done", "refused"]
    assert devices[0].view == devices[1].view
    assert stress(laptop) == [0, 1, 0]


@ensureDeferred
async def test_a_roll_whose_stakes_have_changed_is_refused_before_any_die(live):
    gm, anne, _ = await adventure(live, "Anne", "Bruno")
    seen = anne.offer("guild.roll")
    await take(gm, "guild.ask", modifier=-2)
    refused = await anne.refusal("guild.roll", seen["args"], stakes=seen["stakes_hash"])
    assert refused["code"] == "stakes_changed"
    assert not any("mark" in event for event in anne.events)
    await anne.do("guild.roll", seen["args"], stakes=anne.offer("guild.roll")["stakes_hash"])
    assert anne.bodies("guild.rolled")[0]["data"]["bonus"] == -2
