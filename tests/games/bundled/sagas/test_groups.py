"""The same check, asked of several heroes."""

from support.sagas import Arena, Meddler


def results(table):
    answers = table.view("A")["sagas.group"]["answers"]
    return {table.name(id_): (each["total"], each["outcome"]) for id_, each in answers.items()}


def test_each_rolls_once_in_any_order_and_the_results_last_until_another_check():
    table = Arena("ABC")
    table.do("GM", "ask_group", characteristic="DEX", difficulty=12)
    stakes = table.offer("A", "roll_in_group")["stakes_hash"]
    table.act("C", "roll_in_group", faces=[11])
    assert table.why_not("C", "roll_in_group") == "not_offered"
    assert table.offer("A", "roll_in_group")["stakes_hash"] == stakes
    assert table.view("A")["awaited"] == ["move"]
    table.act("A", "roll_in_group", faces=[10])
    table.act("B", "roll_in_group", faces=[20])
    assert results(table) == {"C": (12, "success"), "A": (11, "failure"), "B": (21, "success")}
    table.do("GM", "ask")
    assert table.view("A")["sagas.group"] is None


def test_a_revised_roll_shows_among_the_results():
    table = Arena("AB", Meddler())
    table.do("GM", "ask_group", edge="advantage")
    table.act("A", "roll_in_group", faces=[1, 2])
    assert table.why_not("B", "roll_in_group") == "others_may_answer"
    table.do("GM", "meddle", effect="bare_success")
    assert results(table) == {"A": (11, "success")}


def test_nobody_waits_for_one_who_has_fallen_or_once_the_gm_ends_it():
    table = Arena("ABC")
    table.do("GM", "ask_group")
    group = table.offer("A", "roll_in_group")["args"]["group"]
    table.harm("B", 99)
    assert table.view("A")["sagas.group"]["waiting"] == [table.id("A"), table.id("C")]
    table.do("GM", "end_group")
    assert table.why_not("A", "roll_in_group", group=group) == "stale"
