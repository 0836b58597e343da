"""The luck report: its test, its counts, and whose rolls it may show."""

import random
from collections import Counter

import pytest

from support.disputes import Reader, report_of
from support.guild import NO, Party
from support.logs import ANNE, BRUNO, GM, Log, evening
from tablee.clients.installed import installed_library
from tablee.events.serialize import from_plain, pack, to_plain, unpack
from tablee.games import TABLE, LogEntry
from tablee.games.engine.referee import Request
from tablee.games.reports.disputes.chi_squared import chi_squared, holm, p_value
from tablee.games.reports.disputes.dice_counts import Account, DiceCounts, Faces, Share, bars_of
from tablee.games.reports.disputes.fairness_report import luck_report
from tablee.projections.table import Seat, Table
from tablee.projections.visibility import as_seen_by


@pytest.mark.parametrize(
    ("statistic", "degrees", "p"),
    [
        *((3.841, 1, 0.05), (9.210, 2, 0.01), (6.251, 3, 0.1), (11.070, 5, 0.05)),
        *((20.515, 5, 0.001), (21.666, 9, 0.01), (18.307, 10, 0.05), (10.117, 19, 0.95)),
        *((43.820, 19, 0.001), (0, 5, 1), (1e6, 19, 0)),
    ],
)
def test_p_values_are_those_of_the_tables(statistic, degrees, p):
    assert p_value(statistic, degrees) == pytest.approx(p, rel=1e-3)


def test_the_statistic_and_the_correction():
    assert chi_squared([5, 8, 9, 8, 10, 20], [10] * 6) == pytest.approx(13.4)
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize("sides", ["F", 2, 20, 21, 37, 100, 999])
def test_every_face_is_counted_in_the_bar_that_names_it(sides):
    account, bars = Account(), bars_of(sides)
    for at, bar in enumerate(bars):
        for face in bar:
            account.throw(sides, face, physical=False)
        assert account.dice[str(sides)].bars[at] == len(bar)
    assert sum(map(len, bars)) == (3 if sides == "F" else sides)


def simulated(rng, throws, weights=None):
    """Six seats that have each thrown these dice so many times."""
    accounts = {f"s{number}": Account({"seen": 1, "marked": 1}) for number in range(6)}
    for seat, account in accounts.items():
        for sides, thrown in throws.items():
            bars = bars_of(sides)
            chances = weights if weights and seat == "s0" else list(map(len, bars))
            fallen = Counter(rng.choices(range(len(bars)), chances, k=thrown))
            account.dice[str(sides)] = Faces([fallen[at] for at in range(len(bars))])
    table = Table(seats={seat: Seat(seat, seat, "player") for seat in accounts})
    return luck_report(DiceCounts({"": Share(None, (), accounts)}), table, None, "en")


@pytest.mark.slow
def test_about_one_honest_table_in_a_hundred_is_flagged_even_at_the_fewest_throws():
    rng = random.Random(1)
    reports = [simulated(rng, {6: 30, 20: 100, 100: 50}) for _ in range(400)]
    assert {report["tests"] for report in reports} == {18}
    assert sum(report["verdict"] == "unusual" for report in reports) <= 10
    alone = [die["p"] for report in reports for seat in report["seats"] for die in seat["dice"]]
    assert sum(p < 0.05 for p in alone) / len(alone) == pytest.approx(0.05, abs=0.01)


def test_a_loaded_die_is_flagged_unless_it_was_thrown_too_seldom():
    rng, loaded = random.Random(1), [1, 1, 1, 1, 1, 2]
    report = simulated(rng, {6: 600}, loaded)
    assert [seat["dice"][0]["verdict"] for seat in report["seats"]] == [
        "unusual",
        *["ordinary"] * 5,
    ]
    (die,) = simulated(rng, {6: 29}, [0, 0, 0, 0, 0, 1])["seats"][0]["dice"]
    assert (die["p"], die["text"]) == (None, "Too few rolls to say: it takes 30.")


def thrown(report, seat):
    (own,) = (each for each in report["seats"] if each["seat"] == seat)
    return {(die["sides"], die["physical"]): die["thrown"] for die in own["dice"]}


def counts(report, seat):
    (own,) = (each for each in report["seats"] if each["seat"] == seat)
    return {what: number for what, number in own["counts"].items() if number}


def test_a_seat_counts_what_it_sees_and_the_public_marks_of_the_rest():
    log = evening()
    as_gm, as_bruno = report_of(log, GM), report_of(log, BRUNO)
    assert thrown(as_bruno, BRUNO) == {(8, False): 2}
    assert thrown(as_gm, BRUNO) == {(8, False): 2, (100, False): 1}
    assert thrown(as_bruno, ANNE) == {("F", False): 4, (6, False): 2, (20, False): 1}
    assert thrown(as_gm, ANNE) == {(6, False): 2}
    of_gm = {"rolls": 2, "hidden": 1, "struck": 1, "unwitnessed": 2, "dropped": 1}
    assert counts(as_bruno, GM) == of_gm
    assert counts(as_bruno, BRUNO) == {"rolls": 2, "hidden": 1, "absent": 1}
    for seat in (GM, ANNE, BRUNO):
        assert report_of(log, seat) == report_of(log, seat, log.seen_by(seat))


def test_a_revealed_roll_counts_once_for_all_and_physical_dice_apart():
    log = Log()

    def perform(command, args, **more):
        log.adopt(log.referee.perform(log.state, log.private, Request(GM, command, args, **more)))

    secret = log.do(GM, "roll", expr="2d6", mode="self")
    assert thrown(report_of(log, ANNE), GM) == {}
    perform("reveal", {"seq": secret}, past=(log.records[-1],))
    log.do(GM, "set_option", option="physical_dice", value=True)
    perform("roll", {"expr": "1d6"}, faces=(4,))
    assert Reader(log, ANNE).file(log.state.seq)["proof"]["grade"] == "physical"
    log.do(GM, "undo")
    for seat in (ANNE, GM, None):
        report = report_of(log, seat)
        assert thrown(report, GM) == {(6, False): 2, (6, True): 1}
        assert counts(report, GM) == {"rolls": 2, "entered": 1, "struck": 1, "unwitnessed": 1}


def test_overrides_draws_and_undo_in_a_game_and_a_count_that_was_put_away():
    party = Party("AB", installed_library().addons["luck"])
    roller = party.seats[party.up]
    party.roll(NO)
    party.override("guild.set_outcome", outcome="yes")
    party.do("GM", "undo")
    party.do("GM", "luck.deal")
    party.do("GM", "undo")
    report = report_of(party, roller)
    assert counts(report, roller) == {"rolls": 1, "overruled": 1}
    of_gm = counts(report, party.gm)
    assert (of_gm["overrides"], of_gm["struck"], thrown(report, party.gm)) == (1, 1, {})
    assert of_gm["drawn"] > 1

    luck, seat = DiceCounts(), party[TABLE].seats[roller]
    for record in party.records:
        luck = from_plain(unpack(pack(to_plain(luck))), DiceCounts)
        luck.add(LogEntry.of(as_seen_by(seat, record)))
    assert luck_report(luck, party[TABLE], seat, "en") == report
