"""The commands that every table has."""

import pytest

from support.guild import only
from tablee.games import TABLE
from tablee.games.bundled.free import GAME
from tablee.games.features.counters import MOST_COUNTERS
from tablee.games.testing import Bench
from tablee.projections.state import UNDO_DEPTH
from tablee.projections.visibility import as_seen_by

GM, A, B, SPECTATOR = EVERYONE = ("s1", "s2", "s3", "s4")


@pytest.fixture
def table():
    bench = Bench(GAME)
    seats = bench.gm, bench.join("A"), bench.join("B"), bench.join("S", "spectator")
    assert seats == EVERYONE
    return bench


def readers(table, record):
    return {id_ for id_, seat in table[TABLE].seats.items() if as_seen_by(seat, record).body}


def counters(table):
    return {counter["name"]: counter["value"] for counter in table.view(SPECTATOR)["counters"]}


@pytest.mark.parametrize("seat", EVERYONE)
def test_anyone_talks_to_the_table_in_her_own_spelling(table, seat):
    text = "Éloïse d’Œuf\n<b>arrive</b> 🎲"
    assert only(table.do(seat, "say", text=text), "said").text == text
    assert readers(table, table.records[-1]) == set(EVERYONE)


@pytest.mark.parametrize("to", [[B], [GM], [A], [B, SPECTATOR]])
def test_a_whisper_and_its_rolls_are_for_its_sender_and_those_named(table, to):
    table.do(A, "say", text="Psst [[1d6]]", to=to)
    assert [readers(table, record) for record in table.records[-2:]] == [{A, *to}] * 2


def test_a_whisper_to_a_seat_that_is_gone_is_refused_rather_than_said_aloud(table):
    table.do(GM, "remove_seat", seat=B)
    assert table.refusal(A, "say", text="Psst", to=[B]) == "not_a_choice"


@pytest.mark.parametrize(
    ("mode", "seen_by"),
    [(None, EVERYONE), ("public", EVERYONE), ("gm", (A, GM)), ("blind", (GM,)), ("self", (A,))],
)
def test_each_mode_of_roll_has_its_audience(table, mode, seen_by):
    views, start = [table.view(seat) for seat in (A, B)], len(table.records)
    table.do(A, "roll", expr="1d20", mode=mode)
    assert [readers(table, record) for record in table.records[start:]] == [set(seen_by)]
    assert [table.view(seat) for seat in (A, B)] == views


def test_undo_strikes_the_latest_roll_or_game_command_and_leaves_talk_and_seats(table):
    table.do(GM, "add_counter", name="Torches", value=3)
    counter = table.state.seq
    table.do(A, "roll", expr="1d6")
    roll = table.state.seq
    table.do(A, "say", text="Oups")
    late = table.join("Late")

    assert only(table.do(GM, "undo"), "struck").seqs == (roll,)
    assert counters(table) == {"Torches": 3}
    assert only(table.do(GM, "undo"), "struck").seqs == (counter,)
    assert counters(table) == {}
    assert table.refusal(GM, "undo") == "nothing_to_undo"
    assert late in table[TABLE].seats
    assert table.log()[roll - 1].event.TYPE == "rolled"
    assert table.replayed() == table.state


def test_the_second_of_two_undos_aimed_at_one_roll_is_stale(table):
    table.do(A, "roll", expr="1d6")
    table.do(A, "roll", expr="1d6")
    seq = table.state.seq
    table.do(GM, "undo", seq=seq)
    assert table.refusal(GM, "undo", seq=seq) == "stale"


def test_struck_dice_are_never_dealt_again(table):
    (first,) = table.do(A, "roll", expr="10d1000")
    table.do(GM, "undo")
    (second,) = table.do(A, "roll", expr="10d1000")
    assert first.dice != second.dice


def test_undo_goes_back_so_far_and_no_further(table):
    table.do(GM, "add_counter", name="Pas")
    for value in range(1, UNDO_DEPTH + 6):
        table.do(GM, "set_counter", value=value)
    for _ in range(UNDO_DEPTH):
        table.do(GM, "undo")
    assert table.refusal(GM, "undo") == "nothing_to_undo"
    assert counters(table) == {"Pas": 5}
    assert table.replayed() == table.state


def test_counters_are_added_set_and_removed_each_on_its_own(table):
    torches = only(table.do(GM, "add_counter", name="Torches", value=3), "counter_set").counter
    gold = only(table.do(GM, "add_counter", name="Or"), "counter_set").counter
    table.do(GM, "set_counter", counter=gold, value=-20)
    assert counters(table) == {"Torches": 3, "Or": -20}
    table.do(GM, "remove_counter", counter=torches)
    assert counters(table) == {"Or": -20}
    assert table.refusal(GM, "set_counter", counter=torches, value=1) == "not_offered"


def test_counters_are_limited_in_number(table):
    for number in range(MOST_COUNTERS):
        table.do(GM, "add_counter", name=str(number))
    assert table.refusal(GM, "add_counter", name="De trop") == "too_many"


def test_a_removed_seat_does_nothing_more_and_undo_does_not_bring_it_back(table):
    table.do(GM, "remove_seat", seat=A)
    assert table.refusal(GM, "undo") == "nothing_to_undo"
    assert table.refusal(A, "say", text="Hé") == "seat_removed"
    assert table.refusal(GM, "remove_seat", seat=GM) == "not_offered"


def test_two_seats_never_share_a_name(table):
    seat = table.join("a")
    assert table[TABLE].seats[seat].name == "a (2)"


def test_each_renewed_invite_is_a_new_one(table):
    assert [table.do(GM, "renew_invite")[0].generation for _ in range(2)] == [1, 2]


def test_a_player_steps_away_for_herself_alone(table):
    assert table.refusal(A, "step_away", seat=B) == "not_offered"
    table.do(A, "step_away")
    assert table.view(B)["sitting"]["away"] == [A]
    table.do(A, "come_back")
    assert table.view(B)["sitting"]["away"] == []


@pytest.mark.parametrize(
    "command", ["undo", "add_counter", "add_npc", "remove_seat", "renew_invite", "start_evening"]
)
def test_a_player_cannot_do_what_is_the_gms(table, command):
    assert table.refusal(A, command) == "forbidden"


def test_a_spectator_only_talks_or_plays_the_x_card(table):
    offered = [offer["command"] for offer in table.view(SPECTATOR)["offers"]]
    assert offered == ["pause", "say", "edit_message", "retract_message"]
    assert table.refusal(SPECTATOR, "roll", expr="1d6") == "forbidden"


def test_a_command_of_another_game_is_unknown(table):
    assert table.refusal(A, "guild.roll") == "unknown_command"
