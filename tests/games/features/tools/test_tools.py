"""Random tables, decks and saved rolls at every table, and the free table's initiative."""

import random

import pytest
import pytest_twisted
from attrs import evolve
from click.testing import CliRunner

from support.live import ADMIN_KEY
from support.past import LIBRARY
from support.random_play import answers
from tablee.clients import (
    export_adventure,
    export_archive,
    fork_campaign,
    import_adventure,
    list_entries,
    read_entry,
    write_entry,
)
from tablee.events.serialize import pack, unpack
from tablee.games import CHARACTERS, TURNS, Refusal
from tablee.games.definitions.starters import starter
from tablee.games.features.decks.projections import DECKS
from tablee.games.rerun import Rerun
from tablee.games.testing import Bench
from tablee.games.views.build import sections_of
from tablee.projections.evening import COUNTERS
from tablee.projections.table import PILES, TABLE
from tablee.projections.visibility import as_seen_by
from tablee.server.cli import main

ROAD = "d6\n1-3 [[2d4]] wolves with [[Loot]] %%and rabies%%\n4-5 A wyvern\n6 [[The count]] passes"


def table(game="free"):
    bench = Bench(LIBRARY.rulebook(game).game)
    return bench, bench.gm, bench.join("Anne"), bench.join("Bruno")


def write(bench, title, text, kind="table", seat=None):
    return bench.do(seat or bench.gm, "write_entry", title=title, text=text, kind=kind)[0].entry


def road(bench):
    write(bench, "Loot", "a ring\na crown")
    write(bench, "The count", "A vampire.", "character")
    return write(bench, "Road", ROAD)


def sent_to(bench, seat):
    records = (as_seen_by(bench[TABLE].seats[seat], each) for each in bench.records)
    return b"".join(each.body or b"" for each in records) + pack(bench.view(seat))


def findings(bench, records=None):
    rerun = Rerun(LIBRARY, whole=True)
    for record in records or bench.records:
        rerun.take(record, unpack(record.body))
    rerun.finish()
    return [*rerun.findings.differences, *rerun.findings.unchecked]


@pytest.mark.parametrize("game", ["free", "gold", "guild", "sagas", "tarot", "d20"])
def test_a_roll_follows_its_calls_and_shows_no_other_row(game):
    bench, gm, anne, _ = table(game)
    entry = road(bench)
    bench.do(gm, "start_evening")
    _, *throws = bench.do(gm, "roll_table", entry=entry, faces=[2, 3, 4, 1])
    assert [(each.die, each.total) for each in throws] == [("d6", 2), ("2d4", 7), ("d2", 1)]
    assert [each.text for each in throws] == [None, None, "7 wolves with a ring"]
    assert bench.do(gm, "roll_table", entry=entry, faces=[6])[1].text == "… passes"
    secret = bench.do(gm, "roll_table", entry=entry, mode="gm", faces=[6])
    assert secret[1].text == "The count passes"
    for word in (b"wyvern", b"crown", b"Loot", b"rabies", b"The count"):
        assert word not in sent_to(bench, anne)
    assert len(bench.do(gm, "undo")[0].seqs) == 2
    assert not findings(bench)


def test_verify_fails_a_row_that_was_not_sealed_for_that_total():
    bench, gm, *_ = table()
    bench.do(gm, "roll_table", entry=road(bench), faces=[4])
    last = bench.records[-1]
    forged = evolve(last, body=last.body.replace(b"wyvern", b"kitten"))
    assert "not the one that was sealed" in str(findings(bench, [*bench.records[:-1], forged]))


def test_a_player_rolls_what_she_was_shown_and_her_own_tables():
    bench, gm, anne, bruno = table()
    entry = road(bench)
    assert bench.refusal(anne, "roll_table", entry=entry) == "unknown_entry"
    bench.do(gm, "show_entry", entry=entry, to=[anne])
    assert bench.do(anne, "roll_table", entry=entry, faces=[1, 1, 1, 2])[-1].text.endswith("crown")
    assert bench.refusal(bruno, "roll_table", entry=entry) == "unknown_entry"
    prying = write(bench, "Mine", "[[Loot]]", seat=bruno)
    assert bench.refusal(bruno, "roll_table", entry=prying) == "table_unknown"
    write(bench, "Loot", "a sock", seat=bruno)
    assert bench.do(bruno, "roll_table", entry=prying)[-1].text == "a sock"


def test_what_any_row_could_run_into_is_refused_before_a_die():
    bench, gm, anne, _ = table()

    def refused(entry):
        with pytest.raises(Refusal) as refusal:
            bench.do(gm, "roll_table", entry=entry, faces=[])
        return refusal.value.code, refusal.value.details

    first = write(bench, "A", "1-5 x\n6 [[B]]")
    assert refused(first) == ("table_unknown", {"table": "A", "name": "B"})
    write(bench, "B", "x\n[[A]]")
    assert refused(first)[1]["tables"] == "A → B → A"
    write(bench, "Holed", "1 x\n3 y")
    assert refused(caller := write(bench, "C", "[[Holed]]"))[1]["table"] == "Holed"
    bench.do(gm, "show_entry", entry=caller, everyone=True)
    assert bench.refusal(anne, "roll_table", entry=caller) == "table_unready"
    write(bench, "T0", "x")
    doubling = [write(bench, f"T{n + 1}", f"[[T{n}]] [[T{n}]]") for n in range(30)]
    assert refused(doubling[-1])[0] == "table_too_deep"
    assert refused(write(bench, "Z", "[[1d6/0]]"))[0] == "dice_division_by_zero"
    assert refused(write(bench, "N", "x", "note"))[0] == "not_a_table"


def test_a_row_may_roll_twice_on_its_own_table_two_calls_deep():
    bench, gm, *_ = table()
    entry = write(bench, "Road", "1 a\n2 b\n3 [[Road]] and [[Road]]")
    assert bench.do(gm, "roll_table", entry=entry, faces=[3, 1, 2])[-1].text == "a and b"
    deepest = bench.do(gm, "roll_table", entry=entry, faces=[3, 3, 3, 2, 1])[-1]
    assert deepest.text == "↻ and ↻ and b and a"
    assert not findings(bench)


def test_a_clock_that_is_played_twice_stays_one_counter():
    bench, gm, *_ = table()
    clock = {"command": "add_clock", "args": {"name": "Dawn", "segments": 4}}
    bench.do(gm, "play_entry", play=[clock])
    bench.do(gm, "set_counter", value=3)
    assert bench.refusal(gm, "play_entry", play=[clock]) == "already_played"
    bench.do(gm, "play_entry", play=[clock, {"command": "set_scene", "args": {"title": "Mill"}}])
    assert [each.value for each in bench[COUNTERS].values()] == [3]


@pytest.mark.parametrize(("kind", "size"), [("cards_52", 52), ("cards_54", 54), ("cards_78", 78)])
@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_usual_deck_has_each_card_once(kind, size, language):
    bench, gm, *_ = table()
    bench.do(gm, "add_deck", name="Deck", kind=kind, language=language)
    while left := bench.view(gm)["decks"][0]["left"]:
        bench.do(gm, "turn_cards", count=min(left, 20))
    assert len(set(bench.view(gm)["decks"][0]["discard"])) == size
    assert bench.refusal(gm, "draw_cards") == "deck_empty"


def test_the_gms_own_cards_are_known_only_as_they_come():
    bench, gm, anne, bruno = table()
    bench.do(gm, "add_deck", name="Omens", cards="2x Storm\n\nRaven\nComet", players_draw=False)
    assert bench.refusal(anne, "draw_cards") == "not_offered"
    assert bench.refusal(gm, "deal_cards", count=3, to=[anne, bruno]) == "too_few_cards"
    bench.do(gm, "deal_cards", to=[anne])
    ((held,),) = (deck["hand"] for deck in bench.view(anne)["decks"])
    known = [name for name in ("Storm", "Raven", "Comet") if name.encode() in sent_to(bench, anne)]
    assert known == [held["name"]] and held["name"].encode() not in sent_to(bench, bruno)
    assert bench.view(gm)["decks"][0]["hands"] == {anne: 1}
    bench.do(anne, "pass_card", card=held["card"], to=gm)
    assert [bench.view(each)["decks"][0]["hand"] for each in (anne, gm)] == [[], [held]]
    assert bench.view(bruno)["decks"][0]["hands"] == {gm: 1}
    assert held["name"].encode() not in sent_to(bench, bruno)
    bench.do(gm, "play_card", card=held["card"])
    assert bench.view(bruno)["decks"][0]["discard"] == [held["name"]]


@pytest.mark.parametrize("seed", range(4))
def test_no_card_is_lost_or_doubled_whatever_is_played_undone_or_redone(seed):
    (bench, *seats), rng = table(), random.Random(seed)
    for _ in range(150):
        seat = rng.choice(seats)
        offers = [each for each in bench.offers(seat) if "deck" in each["args"]]
        offers += [each for each in bench.offers(seat) if each["command"] in ("undo", "redo")] * 2
        if not offers or rng.random() < 0.02:
            bench.do(bench.gm, "add_deck", name="D", cards="3x a\nb\nc\nd\ne\nf")
            continue
        offer = rng.choice(offers)
        args = answers(offer["fields"], rng) if offer["args"] else {}
        try:
            bench.do(seat, offer["command"], **offer["args"], **args)
        except Refusal as refusal:
            assert refusal.code == "too_few_cards"
        for deck in bench[DECKS].values():
            out = [*deck.discard, *(piece.value for piece in deck.held())]
            assert len(set(out)) == len(out) == 8 - len(bench[PILES][deck.pile].remaining)
    assert not findings(bench)
    for seat in seats:
        own = type(scene := bench.scene(seat))(bench.rulebook, bench.replayed(seat), scene.seat)
        assert sections_of(own).get("decks") == bench.view(seat).get("decks")


def test_the_hand_of_one_who_leaves_is_discarded():
    bench, gm, anne, _ = table()
    bench.do(gm, "add_deck", name="Deck")
    bench.do(anne, "draw_cards", count=2)
    bench.do(gm, "set_role", seat=anne, role="spectator")
    (deck,) = bench.view(gm)["decks"]
    assert (deck["hands"], len(deck["discard"]), deck["left"]) == ({}, 2, 50)


def test_a_saved_roll_is_checked_labelled_and_hers_alone():
    bench, gm, anne, _ = table()
    assert bench.refusal(anne, "save_roll", name="Axe", expr="1d6/0") == "dice_division_by_zero"
    bench.do(anne, "save_roll", name="Axe", expr="1d6")
    bench.do(anne, "save_roll", name="Axe", expr="1d8+2", mode="gm")
    bench.do(anne, "save_roll", name="Both", expr="1d20\n1d8")
    axe, both = bench.view(anne)["saved_rolls"]
    assert b"Axe" not in sent_to(bench, gm)
    (rolled,) = bench.do(anne, "roll", expr=axe["expr"], mode=axe["mode"], faces=[5])
    assert (rolled.total, rolled.label, rolled.mode) == (7, "Axe", "gm")
    assert len(bench.do(anne, "roll", expr=both["expr"])) == 2
    bench.do(anne, "forget_roll", saved="Axe")
    assert bench.view(anne)["saved_rolls"] == [both]


def test_the_free_table_has_characters_and_an_order_until_it_adopts_a_game():
    bench, gm, anne, bruno = table()
    ysolde = bench.do(anne, "free.make_character", name="Ysolde")[0].character
    odo = bench.do(bruno, "free.make_character", name="Odo")[0].character
    ogre = bench.do(gm, "add_npc", name="Ogre")[0].character
    assert bench.do(anne, "say", text="Halt!", voice=ysolde)[0].name == "Ysolde"
    bench.do(gm, "free.call_initiative")
    bench.do(anne, "free.roll_initiative", bonus=3, faces=[9])
    assert bench.refusal(anne, "free.roll_initiative") == "not_offered"
    bench.do(gm, "free.roll_for_npcs", faces=[15])
    bench.do(gm, "free.start_turns")
    bench.do(bruno, "free.give_initiative", score=13)
    assert bench[TURNS].order == (ogre, odo, ysolde)
    bench.do(gm, "free.end_turn")
    assert bench.refusal(anne, "free.end_turn") == "not_offered"
    bench.do(gm, "free.next_turn")
    bench.do(gm, "free.leave_initiative", character=ogre)
    bench.do(anne, "free.end_turn")
    assert (bench[TURNS].round, bench[TURNS].active) == (2, (odo,))
    bench.do(gm, "undo")
    assert bench[TURNS].active == (ysolde,)
    bench.do(gm, "custom.define", definition=starter("d20", "en"))
    assert not bench[TURNS].order and ysolde in bench[CHARACTERS]
    assert not [each for each in bench.offers(gm) if each["command"].startswith("free.")]
    assert not findings(bench)


@pytest_twisted.ensureDeferred
async def test_rolls_have_ticks_verify_strictly_and_travel(live, tmp_path):
    invitation, (seat,) = await live.table("free", "Anne")
    gm = await live.client(invitation.gm, receipts=tmp_path / "gm")
    anne = await live.client(seat, receipts=tmp_path / "anne")
    await write_entry(invitation.gm, title="Loot", kind="table", text="a ring\na crown")
    text = "d6\n1-6 [[2d4!]] wolves with [[Loot]]"
    entry = await write_entry(invitation.gm, title="Road", kind="table", text=text)
    holed = await write_entry(invitation.gm, title="Holed", kind="table", text="1 a wyvern\n3 b")
    assert "2" in (await read_entry(invitation.gm, holed))["table"]["problem"]
    await gm.do("add_deck", name="Omens", cards="3x Storm\nRaven")
    await gm.do("add_npc", name="Ogre")
    await gm.do("free.call_initiative")
    await gm.do("show_entry", entry=entry, everyone=True)
    await anne.do("save_roll", name="Hatchet", expr="1d6")
    for who, command, args in [
        (gm, "roll_table", {"entry": entry}),
        (anne, "roll_table", {"entry": entry}),
        (anne, "draw_cards", {"count": 2}),
        (gm, "turn_cards", {}),
        (gm, "free.roll_for_npcs", {}),
    ]:
        last = await who.do(command, **args)
        grades = set()
        async for event in anne.events():
            grades |= {(event.proof, event.signed)} if event.proof else set()
            if event.seq == last:
                break
        assert grades == {("proven", True)}, command
    await gm.do("undo")
    await gm.do("undo")

    for kind in ("full", "for_table"):
        archive = await export_archive(invitation.gm, **{kind: True})
        assert (b"wyvern" in archive, b"Hatchet" in archive) == (kind == "full",) * 2
        verified = CliRunner().invoke(main, ["verify", "--strict", "-"], input=archive)
        assert verified.exit_code == 0, verified.output
    story = CliRunner().invoke(main, ["chronicle", "-"], input=await export_archive(seat)).stdout
    assert story.count("wolves with a") == 2

    fork = await fork_campaign(live.url, ADMIN_KEY, invitation.gm.campaign)
    await (forked := await live.client(fork.gm)).do("draw_cards", count=2)
    assert forked.view["decks"][0]["left"] == 0
    other, _ = await live.table("guild")
    await import_adventure(other.gm, await export_adventure(invitation.gm))
    (copy,) = (each for each in await list_entries(other.gm) if each["title"] == "Road")
    await (await live.client(other.gm)).do("roll_table", entry=copy["id"])
    answer = await live.http("POST", "/api/tables/read", b'{"text": "a\\nb"}', seat.token)
    assert b'"die": "d2"' in answer.body
