"""Each way that a host might cheat is caught or flagged, and honest mishaps are not."""

import io
import random

import pytest
from pytest_twisted import async_fixture, ensureDeferred

from support import dishonest
from support.live import LiveServer
from support.waiting import soon
from tablee.clients import BadArchive, Bot, Refused, Seat, export_archive, verify_archive


class Table:
    def __init__(self, live, folder):
        self.live, self.folder = live, folder

    async def open(self, game):
        self.invitation, self.seats = await self.live.table(game, "Anne", "Bruno")
        self.gm = await self.live.client(self.invitation.gm)
        self.anne, self.bruno = [await self.sit(seat) for seat in self.seats]
        for client in (self.anne, self.bruno):
            # Once this is answered, the server has had the witness's promise.
            await client.do("say", text="Bonsoir")
        return self

    async def sit(self, seat):
        return await self.live.client(seat, after=0, receipts=self.receipts(seat))

    def receipts(self, seat):
        return self.folder / f"{seat.id}.json"

    async def tarot(self, arm):
        await self.gm.do("say", text=arm)
        sheet = {"attributes": [{"name": "Force", "score": 2}], "skills": []}
        await self.anne.do("tarot.make_character", name="Ysolde", **sheet)

    async def signed(self):
        seq = await self.gm.do("say", text="Bonne nuit")
        for client in (self.anne, self.bruno):
            await soon(client.until(lambda c=client: c.receipt and c.receipt.seq >= seq))

    async def leave(self):
        await self.signed()
        for client in (self.gm, self.anne, self.bruno):
            await client.close()
        await self.live.stop()

    async def verified(self, *seats):
        archive = await export_archive(self.invitation.gm, full=True)
        return verify_archive(io.BytesIO(archive), map(self.receipts, seats))


@async_fixture()
async def table(live, tmp_path, monkeypatch):
    dishonest.install(monkeypatch.setattr)
    return Table(live, tmp_path)


async def events_until(client, seq):
    events = []
    while not events or events[-1].seq < seq:
        events.append(await soon(client.next_event()))
    return events


async def last_grade(client, seq):
    return [event.proof for event in await events_until(client, seq) if event.proof][-1]


@pytest.mark.parametrize(
    ("cheat", "alarm", "is_public"),
    [
        ("choose_faces", "dice do not follow", True),
        ("choose_formula", "not the formula that was signed", True),
        ("ignore_nonce", "spent without its nonce", False),
        ("use_another_lane", "rolled without its nonce", False),
        ("roll_twice_in_private", "secret is not the one committed to", True),
        ("roll_twice_and_hide_the_first", "not asked for", False),
    ],
)
@ensureDeferred
async def test_a_rigged_roll_alarms_its_roller(table, cheat, alarm, is_public):
    await table.open("free")
    await table.gm.do("say", text=f"!{cheat}")
    seq = await table.anne.do("roll", expr="10d20")
    await events_until(table.bruno, seq)
    assert alarm in table.anne.alarms[0]
    assert bool(table.bruno.alarms) == is_public
    if is_public:
        with pytest.raises(BadArchive, match=f"event {seq}: .*{alarm}"):
            await table.verified()


@ensureDeferred
async def test_a_witness_invented_for_a_players_roll_is_caught(table):
    await table.open("free")
    await table.gm.do("say", text="!invent_a_witness")
    seq = await table.anne.do("roll", expr="1d20")
    assert (await events_until(table.gm, seq))[-1].proof is None
    assert "a player's roll has witnesses" in table.gm.alarms[0]
    with pytest.raises(BadArchive, match=f"event {seq - 1}: a player's roll has witnesses"):
        await table.verified()


@ensureDeferred
async def test_refusing_a_bad_roll_gets_the_same_dice_again(table):
    await table.open("free")
    await table.gm.do("say", text="!refuse")
    with pytest.raises(Refused):
        await table.anne.do("roll", expr="10d20")
    seq = await table.anne.do("roll", expr="10d20")
    assert (await events_until(table.anne, seq))[-1].data["dice"] == dishonest.FORESEEN[-1]


@ensureDeferred
async def test_refusing_a_bad_roll_and_changing_the_secret_is_caught(table):
    await table.open("free")
    await table.gm.do("say", text="!refuse_and_change_the_secret")
    with pytest.raises(Refused):
        await table.anne.do("roll", expr="1d20")
    assert "replaces a commitment" in table.anne.alarms[0]
    with pytest.raises(BadArchive, match="replaces a commitment"):
        await table.verified()


@ensureDeferred
async def test_raising_the_stakes_after_seeing_the_nonce_is_flagged(table):
    await (await table.open("tarot")).tarot("Rien à signaler")
    assert await last_grade(table.anne, await table.anne.do("tarot.attempt")) == "proven"
    await table.gm.do("say", text="!raise_the_stakes")
    seq = await table.anne.do("tarot.attempt")
    assert "stakes_moved" in [event.proof for event in await events_until(table.anne, seq)]


@ensureDeferred
async def test_dice_burnt_to_reach_other_faces_show_when_the_rules_are_run_again(table):
    await (await table.open("tarot")).tarot("!burn_dice")
    await table.anne.do("tarot.attempt")
    assert (await table.verified()).differences


@pytest.mark.parametrize(
    ("cheat", "grades"),
    [
        ("leave_a_witness_out", ["left_out", "proven"]),
        ("ignore_the_shares", ["share_ignored", "share_ignored"]),
    ],
)
@ensureDeferred
async def test_a_witness_who_is_ignored_says_so(table, cheat, grades):
    await table.open("free")
    await table.gm.do("say", text=f"!{cheat}")
    seq = await table.gm.do("roll", expr="1d20")
    assert [await last_grade(each, seq) for each in (table.anne, table.bruno)] == grades


@pytest.mark.parametrize("draws", [0, 2])
@ensureDeferred
async def test_a_stacked_deck_is_caught_when_drawn_from_or_counted(table, draws):
    await (await table.open("tarot")).tarot("!stack_the_pile")
    for _ in range(draws):
        seq = await table.anne.do("tarot.attempt")
    if not draws:
        await table.gm.do("start_evening")
        seq = await table.gm.do("end_evening")
    await events_until(table.bruno, seq)
    assert "pile" in table.bruno.alarms[0] and "hold" in table.bruno.alarms[0]
    with pytest.raises(BadArchive, match="hold"):
        await table.verified()


@pytest.mark.parametrize("how", ["drop", "reorder", "edit"])
@ensureDeferred
async def test_a_past_that_is_rewritten_and_signed_again_betrays_the_receipts(table, how):
    await table.open("free")
    for text in ("Je promets.", "Nous verrons."):
        await table.anne.do("say", text=text)
    await table.leave()
    dishonest.rewrite(table.live.path, how, "Je promets.")
    await table.live.start()
    # The forgery adds up, to anyone who kept nothing.
    assert (await table.verified()).differences == ()
    anne = await table.sit(table.seats[0])
    assert "another history" in anne.alarms[0]
    await soon(anne.until(lambda: anne.receipt))
    with pytest.raises(BadArchive, match="another history"):
        await table.verified(table.seats[0])


@pytest.mark.parametrize("played_since", [0, 10])
@ensureDeferred
async def test_an_old_backup_put_back_quietly_is_noticed(table, played_since):
    await table.open("free")
    dishonest.copy_store(table.live.path, table.folder / "backup")
    for _ in range(4):
        await table.anne.do("roll", expr="1d20")
    await table.leave()
    dishonest.copy_store(table.folder / "backup", table.live.path)
    await table.live.start()
    gm = await table.live.raw(table.invitation.gm)
    for _ in range(played_since):
        await gm.do("say", {"text": "Tout va bien."})
    cause = "another history" if played_since else "history was cut"
    with pytest.raises(BadArchive, match=cause):
        await table.verified(table.seats[0])
    anne = await table.sit(table.seats[0])
    assert ("another history" if played_since else "shorter history") in anne.alarms[0]


@ensureDeferred
async def test_two_histories_shown_to_two_players_meet_in_their_receipts(table):
    await table.open("free")
    await table.bruno.close()
    dishonest.copy_store(table.live.path, table.folder / "twin.db")
    twin, seat = LiveServer(table.folder / "twin.db"), table.seats[1]
    await twin.start()
    try:
        bruno = await twin.client(Seat(twin.url, seat.token), receipts=table.receipts(seat))
        seq = await bruno.do("say", text="Anne est partie ?")
        await soon(bruno.until(lambda: bruno.receipt and bruno.receipt.seq == seq))
    finally:
        await twin.close()
    for _ in range(3):
        seq = await table.anne.do("say", text="Bruno est parti ?")
    await soon(table.anne.until(lambda: table.anne.receipt and table.anne.receipt.seq == seq))
    assert table.anne.alarms == bruno.alarms == []
    assert (await table.verified(table.seats[0])).receipts_matched == 1
    with pytest.raises(BadArchive, match="signed another history"):
        await table.verified(*table.seats)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["guild", "tarot"])
@ensureDeferred
async def test_honest_play_with_crashes_retries_undo_and_two_devices_raises_no_alarm(table, game):
    await table.open(game)
    await table.gm.do("add_addon", addon="luck")
    laptop = await table.live.client(table.seats[0])
    clients, rng, bot = [table.gm, table.anne, laptop, table.bruno], random.Random(1), Bot(1)

    async def act(client):
        move, luck = bot.play(client.offers), rng.random()
        try:
            if luck < 0.1 and client is table.gm:
                await client.do("undo")
            elif move and luck < 0.8:
                await client.do(move.command, **move.args)
            else:
                mode = rng.choice(["public", "gm", "blind", "self"])
                await client.do("roll", expr=rng.choice(["2d6", "1D20 # vue", "2d"]), mode=mode)
        except Refused:
            pass

    for turn in range(40):
        acting = [soon(act(client)) for client in clients]
        if turn % 7 == 3:
            table.live.drop_sockets()
        if turn % 15 == 10:
            await table.live.restart()
        for each in acting:
            await each
    await table.signed()
    assert [client.alarms for client in clients] == [[]] * 4
    report = await table.verified(*table.seats)
    assert (report.differences, report.not_run, report.receipts_matched) == ((), None, 2)
    assert report.rolls["proven"] > 20 and report.commands_run > 10
