"""The ten effects on the tarot game. Every bonus is +5, against 9 unless a test says otherwise."""

import pytest

from support.guild import only, types
from support.luck import CardTable
from tablee.games.bundled.luck.projections import TOKENS

COLOURS = ("green", "red", "white", "black", "blue")


@pytest.fixture
def table():
    """Everyone holds one of each."""
    table = CardTable()
    for name in table.seats:
        table.give(name, *COLOURS)
    return table


def refusal(table, name, colour):
    return table.refusal(name, "luck.play", colour=colour)


@pytest.mark.rule("L7")
def test_card_4_bonus_5_and_a_green_that_draws_a_7(table):
    table.draw("A", "cups.4")
    played = only(table.play("A", "green", "wands.7"), "luck.played")
    assert (played.colour, played.by_gm) == ("green", False)
    seen = table.attempt("B")
    assert (seen["total"], seen["result"]["card"]) == (12, "wands.7")
    assert list(seen["result"]["set_aside"]) == ["cups.4"]
    assert (table[TOKENS].discard, len(table.hand("A"))) == ({"green": 1}, 4)


def test_the_only_blue_is_spent_once(table):
    table.draw("A", 4)
    (offer,) = [each for each in table.offers("A", "luck.play") if each["args"]["colour"] == "blue"]
    table.do("A", "luck.play", **offer["args"])
    assert table.refusal("A", "luck.play", **offer["args"]) == "stale"
    assert table[TOKENS].discard == {"blue": 1}


@pytest.mark.rule("L8")
@pytest.mark.parametrize(
    ("first", "again", "standing"),
    [((6,), (2,), ("success", 2)), ((6,), (1,), ("success", 2))]
    + [((1, 1, 2), (3,), ("failure", -1)), ((2,), (10, 8), ("critical_success", 9))],
)
def test_a_players_green_keeps_the_better(table, first, again, standing):
    table.draw("A", *first)
    table.play("A", "green", *again)
    assert table.standing == standing


@pytest.mark.rule("L8")
@pytest.mark.parametrize(
    ("first", "again", "standing"),
    [((6,), 10, ("success", 2)), ((10, 9), 3, ("failure", -1)), ((6,), 1, ("failure", -3))],
)
def test_the_gms_green_keeps_the_worse_and_its_1_is_plain(table, first, again, standing):
    table.draw("A", *first)
    assert only(table.play("GM", "green", again), "luck.played").by_gm
    assert table.standing == standing


@pytest.mark.rule("L9")
def test_a_players_red_is_a_bare_success(table):
    table.draw("A", 1, 2)
    table.play("A", "red")
    assert table.standing == ("success", 0)


@pytest.mark.rule("L9")
def test_the_gms_red_takes_away_the_critical_and_its_extra_draw(table):
    table.draw("A", 10, 9)
    table.play("GM", "red")
    assert (table.standing, table.attempt()["total"]) == (("success", 6), 15)


@pytest.mark.rule("L10")
def test_a_players_white_is_a_green_for_someone_else_in_her_scene(table):
    table.do("GM", "move", movers=[table.ids["A"]], scene_name="La cave")
    table.draw("A", 2)
    assert refusal(table, "A", "white") == "not_offered"
    assert refusal(table, "B", "white") == "not_in_same_scene"
    table.do("GM", "move", movers=[table.ids["B"]], scene_name="La cave")
    table.play("B", "white", 8)
    assert table.standing == ("success", 4)


@pytest.mark.rule("L10")
def test_the_gms_white_fails_the_action_by_exactly_1(table):
    table.draw("A", 10, 9)
    table.play("GM", "white")
    assert table.standing == ("failure", -1)


@pytest.mark.rule("L11")
def test_a_players_black_fails_someone_elses_action(table):
    table.draw("A", 9)
    assert refusal(table, "A", "black") == "not_offered"
    table.play("B", "black")
    assert table.standing == ("failure", -1)


@pytest.mark.rule("L11")
def test_the_gms_black_bars_players_until_a_check_settles_and_earlier_tokens_stand(table):
    table.draw("A", 2)
    table.play("A", "red")
    table.play("GM", "black")
    assert (refusal(table, "A", "green"), table.waiting) == ("tokens_banned", ["GM"])
    events = table.do("GM", "pass")
    assert only(events, "tarot.settled").outcome == "success"
    table.draw("A", 2)
    assert "luck.played" in types(table.play("A", "green", 3))


@pytest.mark.rule("L12")
def test_a_players_blue_is_a_10_with_its_extra_draw_and_succeeds_whatever_the_total(table):
    table.draw("A", 2, difficulty=30)
    events = table.play("A", "blue", 8)
    assert only(events, "tarot.changed").total == 18
    assert only(events, "tarot.settled").outcome == "critical_success"


@pytest.mark.rule("L12")
def test_the_gms_blue_is_a_1_with_its_extra_draw_and_fails_whatever_the_total(table):
    table.draw("A", 9, difficulty=1)
    events = table.play("GM", "blue", 3)
    assert only(events, "tarot.changed").total == 4
    assert only(events, "tarot.settled").outcome == "critical_failure"


@pytest.mark.rule("L12")
def test_a_blue_alone_can_come_before_the_draw_and_the_first_one_locks_the_check(table):
    table.ask("A")
    assert refusal(table, "A", "red") == "not_offered"
    table.play("A", "blue")
    assert refusal(table, "GM", "blue") == "locked_by_blue"
    events = table.do("A", "tarot.draw", faces=table.cards(7))
    assert only(events, "tarot.drawn").values == (10, 7)
    assert only(events, "tarot.settled").outcome == "critical_success"


@pytest.mark.rule("L12")
def test_other_tokens_apply_in_the_order_played(table):
    table.draw("A", 2)
    outcomes = []
    for play in [("A", "red"), ("GM", "white"), ("A", "green", 7), ("B", "black")]:
        table.play(*play)
        outcomes.append(table.standing)
    assert outcomes == [("success", 0), ("failure", -1), ("success", 3), ("failure", -1)]


@pytest.mark.parametrize(
    ("cards", "name", "colour"),
    [((6,), "A", "red"), ((10, 2), "A", "green"), ((10, 2), "A", "blue"), ((2,), "B", "black")]
    + [((6,), "GM", "red"), ((2,), "GM", "white"), ((1, 2), "GM", "green"), ((1, 2), "GM", "blue")],
)
def test_a_token_that_could_change_nothing_stays_in_the_hand(table, cards, name, colour):
    table.draw("A", *cards)
    assert refusal(table, name, colour) == "no_effect"
    assert colour in table.hand(name)


def test_a_red_played_blind_on_a_success_does_not_lessen_it(table):
    table.draw("A", 10, 9, secret=True)
    table.play("A", "red")
    assert table.standing == ("critical_success", 10)


def test_the_gm_has_a_players_effects_for_her_own_characters(table):
    table.add_npc("Garde")
    table.do("GM", "tarot.attempt", character=table.ids["Garde"], faces=table.cards(2))
    table.play("GM", "red")
    assert table.standing == ("success", 0)


@pytest.mark.rule("C2")
@pytest.mark.parametrize("colour", COLOURS)
def test_a_check_waits_for_any_hand_whatever_its_colours(colour):
    table = CardTable()
    table.give("B", colour)
    table.draw("A", 5)
    assert table.waiting == ["B"]
    assert "tarot.settled" in types(table.do("B", "pass"))


def test_a_token_goes_on_the_open_check_that_it_names(table):
    table.draw("A", 8)
    table.draw("B", 8)
    table.play("GM", "white", character=table.ids["A"])
    assert [each["outcome"] for each in table.view("B")["tarot.attempts"]] == ["failure", "success"]


@pytest.mark.rule("L10")
def test_a_scenes_name_is_the_same_with_or_without_capitals(table):
    for name, typed in (("A", "La cave"), ("B", "la Cave")):
        table.do("GM", "move", movers=[table.ids[name]], scene_name=typed)
    table.draw("A", 2)
    table.play("B", "white", 8)
    assert table.standing == ("success", 4)


@pytest.mark.rule("L12")
@pytest.mark.parametrize("secret", [False, True])
def test_after_an_early_blue_the_odds_are_a_certainty(table, secret):
    table.ask("A", secret=secret)
    table.play("GM", "blue")
    odds = table.odds(table.seats["A"], "tarot.draw")
    assert {outcome for outcome in odds if odds[outcome]} == {"critical_failure"}
    assert sum(odds.values()) == 1
