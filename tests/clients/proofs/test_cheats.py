"""A host who chooses dice, or rewrites a request once it knows them, gets no tick anywhere.

The GM and Anne roll, with a key or without. Bruno looks on with a key, and Carl without.
"""

import pytest
from pytest_twisted import async_fixture, ensureDeferred

from support import dishonest
from support.waiting import soon

TICK = "proven", True
SHEET = {
    "attributes": [{"name": "Force", "score": 2}, {"name": "Ruse", "score": 0}],
    "skills": [],
}


class Table:
    def __init__(self, live, folder, has_key):
        self.live, self.folder, self.has_key = live, folder, has_key

    async def open(self, game):
        invitation, seats = await self.live.table(game, "Anne", "Bruno", "Carl")
        keyed = self.has_key, self.has_key, True, False
        self.clients = []
        for seat, has_key in zip([invitation.gm, *seats], keyed, strict=True):
            receipts = self.folder / f"{seat.id}.json" if has_key else None
            self.clients.append(await self.live.client(seat, after=0, receipts=receipts))
        self.gm, self.anne, self.bruno, self.carl = self.clients
        if game == "tarot":
            await self.anne.do("tarot.make_character", name="Ysolde", **SHEET)
        # Even the key of a friend who is at the table must not help the host.
        await self.grades()
        for client in self.clients:
            await client.accept(next(each for each in client.keys if each.seat == self.bruno.seat))

    async def grades(self, cheat=None, roller=None, command="roll", **args):
        """For each client, the grade of the first roll that follows."""
        if cheat:
            await self.gm.do("say", text=f"!{cheat}")
        if roller:
            await roller.do(command, **args)
        last, grades = await self.gm.do("say", text="Voilà"), []
        for client in self.clients:
            events = []
            while not events or events[-1].seq < last:
                events.append(await soon(client.next_event()))
            rolls = [(each.proof, each.signed) for each in events if each.data.get("dice")]
            grades += rolls[:1]
        return grades

    def is_caught(self, grades):
        """No tick anywhere, and no `proven` on the device that asked."""
        assert len(grades) == 4 and TICK not in grades
        assert grades[1][0] != "proven" or self.anne.alarms
        # Without her key, others have only the server's word, and are told so.
        assert not self.has_key or "proven" not in [proof for proof, _ in grades]


@async_fixture(params=[True, False], ids=["key", "no key"])
async def table(request, live, tmp_path, monkeypatch):
    dishonest.install(monkeypatch.setattr)
    return Table(live, tmp_path, request.param)


@pytest.mark.parametrize(
    ("game", "command", "args"),
    [("free", "roll", {"expr": "1d20"}), ("tarot", "tarot.attempt", {})],
)
@ensureDeferred
async def test_dice_or_cards_chosen_on_her_base_lane(table, game, command, args):
    await table.open(game)
    honest = await table.grades(None, table.anne, command, **args)
    assert honest == [("proven", table.has_key)] * 4
    table.is_caught(await table.grades("answer_with_an_earlier_seq", table.anne, command, **args))
    assert "answer to another command" in table.anne.alarms[0]


@ensureDeferred
async def test_a_roll_in_her_name_that_she_never_asked_for(table):
    await table.open("free")
    grades = await table.grades("roll_for_anne", table.bruno, expr="1d6")
    # A seat with no key may have rolled from another device: that stays the server's word.
    assert grades == [("unsigned" if table.has_key else "proven", False)] * 4


@ensureDeferred
async def test_a_roll_in_her_name_with_a_key_that_the_host_made(table):
    await table.open("free")
    grades = await table.grades("roll_for_anne_with_a_key_of_its_own", table.bruno, expr="1d6")
    # If the seat had no key, the host now plays it, and only she can tell.
    others = ("new_key", True) if table.has_key else TICK
    assert grades == [others, ("new_key", True), others, others]


@pytest.mark.parametrize(
    "cheat",
    [
        "invent_shares_after_a_later_head",
        "invent_shares_after_making_spectators",
        "invent_shares_after_hanging_up",
        "invent_a_player_and_her_share",
    ],
)
@ensureDeferred
async def test_the_gms_dice_chosen_by_inventing_shares(table, cheat):
    await table.open("free")
    assert await table.grades(None, table.gm, expr="1d20") == [("proven", table.has_key)] * 4
    grades = await table.grades(cheat, table.gm, expr="1d20")
    assert TICK not in grades
    assert {proof for proof, _ in grades[1:]} <= {"unsigned", "left_out"}


@pytest.mark.parametrize(
    ("game", "cheat", "command", "args"),
    [
        ("free", "make_the_bonus_a_label", "roll", {"expr": "1d20+5"}),
        ("free", "split_the_bonus", "roll", {"expr": "1d20+12"}),
        ("tarot", "use_another_attribute", "tarot.attempt", {"attribute": "Force"}),
        ("tarot", "raise_the_stakes_in_secret", "tarot.attempt", {}),
    ],
)
@ensureDeferred
async def test_a_request_rewritten_once_its_dice_are_known(table, game, cheat, command, args):
    await table.open(game)
    table.is_caught(await table.grades(cheat, table.anne, command, **args))
    assert [bool(each.alarms) for each in table.clients] == [
        table.has_key or each is table.anne for each in table.clients
    ]


@ensureDeferred
async def test_stakes_raised_in_secret_under_the_hash_that_she_sent(table):
    await table.open("tarot")
    cheat = "raise_the_stakes_in_secret_and_log_the_old_ones"
    grades = await table.grades(cheat, table.anne, "tarot.attempt")
    table.is_caught(grades)
    assert grades[1][0] == "stakes_moved"
