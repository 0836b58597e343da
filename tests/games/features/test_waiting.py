"""Who is awaited, standing answers, deadlines and the X card, as the rules see them."""

import pytest

from support.guild import NO, Party, only, types
from support.sagas import Arena
from tablee.clients import Bot
from tablee.games.features.waiting.deadlines import CLOCKS


def awaited(bench):
    return {name: why for name in bench.seats if (why := bench.view(name)["awaited"])}


def clocks(bench):
    return [(clock.kind, clock.seconds) for clock in bench[CLOCKS].running]


def expire(bench):
    return bench.do("GM", "expire", reason="délai")


@pytest.fixture
def timed():
    party = Party()
    party.do("GM", "set_option", option="deadline.turn", value="1_day")
    party.do("GM", "set_option", option="deadline.check", value="1_hour")
    return party


def test_the_wait_goes_from_the_player_to_the_helpers_to_the_gm():
    party = Party()
    assert awaited(party) == {"A": ["turn"]}
    party.roll(NO)
    assert awaited(party).keys() - {"GM"} == {"B", "C"}
    party.do("B", "pass")
    party.do("C", "pass")
    assert awaited(party).keys() == {"GM"}


def test_a_vote_awaits_each_player_once_and_nobody_who_is_away():
    party = Party()
    party.do("C", "step_away")
    party.do("GM", "open_vote", question="Où ?", answers=[{"answer": "Ici"}, {"answer": "Là"}])
    assert awaited(party) == {"A": ["turn", "vote"], "B": ["vote"]}
    party.do("A", "vote", answer="Ici")
    assert awaited(party) == {"A": ["turn"], "B": ["vote"]}
    party.do("B", "vote", answer="Là")
    assert awaited(party) == {"A": ["turn"], "GM": ["vote"]}


def test_between_fights_a_player_who_merely_could_act_is_not_awaited():
    arena = Arena()
    assert awaited(arena).keys() == {"GM"}
    assert awaited(arena.fight("AGB")) == {"A": ["turn"]}


def test_never_wait_for_me_passes_now_and_from_then_on_until_it_is_taken_back():
    party = Party()
    party.roll(NO)
    party.do("B", "set_standing", answer="pass", value=True)
    assert party.waiting == ["C"]
    party.do("GM", "undo")
    party.do("GM", "undo")
    party.do("C", "set_standing", answer="pass", value=True)
    assert "check_settled" in types(party.roll(NO))
    party.do("GM", "undo")
    party.do("C", "set_standing", answer="pass", value=False)
    party.roll(NO)
    assert party.waiting == ["C"]
    assert party.replayed() == party.state


@pytest.mark.parametrize("also", [None, "pass", "away"])
def test_always_parry_is_played_by_the_rules_for_as_long_as_she_has_reactions(also):
    arena = Arena("AB", armour=2, foes="GHIJ").fight("GHIJAB")
    arena.do("B", "set_standing", answer="pass", value=True)
    arena.do("A", "set_standing", answer="sagas.parry", value=True)
    if also == "pass":
        arena.do("A", "set_standing", answer="pass", value=True)
    elif also == "away":
        arena.do("A", "step_away")
    before, parried = arena.hp("A"), []
    for foe in "GHIJ":
        parried.append("sagas.parried" in types(arena.attack(foe, "A", [3])))
        assert arena.waiting == []
        arena.end()
    assert parried[0] and not parried[-1]
    assert before - arena.hp("A") == 12 - 2 * sum(parried)


def test_a_standing_answer_is_not_offered_where_the_game_has_none():
    assert Party().refusal("A", "set_standing", answer="sagas.parry", value=True) == "not_offered"


def test_a_clock_runs_for_the_turn_then_the_check_and_never_on_the_gms_time(timed):
    assert clocks(timed) == [("turn", 86_400)]
    running = timed[CLOCKS]
    timed.do("GM", "add_counter", name="Torches")
    assert timed[CLOCKS] is running
    timed.roll(NO)
    assert clocks(timed) == [("check", 3600)]
    assert "check_settled" in types(expire(timed))
    assert (timed.up, clocks(timed)) == ("A", [])
    timed.do("GM", "guild.consequences")
    assert (timed.up, clocks(timed)) == ("B", [("turn", 86_400)])


def test_an_expiry_counts_once_and_undo_gives_the_whole_time_again(timed):
    (first,) = timed[CLOCKS].running
    assert only(expire(timed), "turn_ended").skipped
    assert timed.refusal("GM", "expire", clock=first.id, reason="délai") == "stale"
    timed.do("GM", "undo")
    (again,) = timed[CLOCKS].running
    assert (timed.up, again.target) == ("A", first.target)
    assert again.since > first.since


def test_clocks_stop_after_a_round_that_no_person_played_in_until_one_does(timed):
    def run_out():
        return types(timed.do("GM", "expire", reason="time is up"))

    run_out()
    timed.do("GM", "add_counter", name="Torches")
    assert ["deadlines_stopped" in run_out() for _ in range(3)] == [False, False, True]
    timed.do("A", "say", text="Il y a quelqu’un ?")
    assert (timed.up, clocks(timed)) == ("B", [])
    timed.do("GM", "skip_turn", reason="Absent")
    assert clocks(timed) == [("turn", 86_400)] and timed.replayed() == timed.state


def test_the_x_card_stops_clocks_and_bots_names_nobody_and_counts_once(timed):
    start = len(timed.records)
    timed.do("B", "pause", pause=0)
    assert (clocks(timed), awaited(timed), Bot().play(timed.offers("A"))) == ([], {}, None)
    assert timed.refusal("B", "pause", pause=0) == "stale"
    timed.do("C", "resume", pause=1)
    assert timed.refusal("B", "pause", pause=0) == "stale"
    assert clocks(timed) == [("turn", 86_400)]
    assert {(body.by, body.cause) for body in timed.log()[start:]} == {(None, None)}
    timed.do("GM", "undo")
    assert timed.view("A")["pause"] == {"count": 1, "on": False}


def test_a_bot_never_plays_the_x_card_nor_hands_the_table_over():
    party, bot = Party(), Bot(1)
    offers = party.offers("GM")
    tried = {bot.explore(offers).command for _ in range(600)}
    assert {offer["command"] for offer in offers} >= {"pause", "set_role"}
    assert {"set_scene", "add_note"} <= tried and not tried & {"pause", "set_role"}
