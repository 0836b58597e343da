import pytest

from support.logs import ANNE, BRUNO, GM, Log, evening
from support.toy import SCORE, Scored
from tablee.events.codec import Codec
from tablee.events.table import Said
from tablee.games import Refusal
from tablee.games.engine.referee import MOST_DEVICES
from tablee.projections.evening import COUNTERS
from tablee.projections.projection import Projection
from tablee.projections.state import UNDO_DEPTH, Projector
from tablee.projections.table import LANES, TABLE


def replayed(log, records):
    projector = log.rulebook.projector
    return projector.replay(projector.initial, records)


def test_the_log_alone_gives_the_live_state():
    log = evening()
    assert replayed(log, log.records) == log.state


def test_folding_leaves_the_earlier_state_as_it_was():
    log = Log()
    before, described = log.state, log.state.describe()
    log.do(GM, "add_counter", name="Torches")
    log.do(ANNE, "toy.throw")
    assert before.describe() == described != log.state.describe()


def test_undo_strikes_all_of_a_command_and_leaves_seats_talk_and_lanes():
    log = Log()
    log.do(ANNE, "toy.score")
    log.do(ANNE, "toy.throw")
    log.do(BRUNO, "say", text="Non !")
    log.adopt(log.referee.join(log.state, "Chloé", "player"))
    lasting = log.state.lasting
    log.do(GM, "undo")
    assert (log.state[SCORE], log.state.lasting) == (1, lasting)
    log.do(GM, "undo")
    assert log.state[SCORE] == 0


@pytest.mark.parametrize("seat", [GM, ANNE, BRUNO])
def test_a_seat_that_never_saw_a_struck_roll_replays_to_the_same_table(seat):
    log = Log()
    log.do(GM, "add_counter", name="Torches", value=3)
    log.do(ANNE, "toy.score")
    log.do(ANNE, "roll", expr="1d6", mode="self")
    log.do(BRUNO, "say", text="[[1d6]]", to=[ANNE])
    tables = []
    for _ in range(4):
        log.do(GM, "undo")
        state = replayed(log, log.seen_by(seat))
        assert state.describe() == log.state.describe()
        tables.append((state[SCORE], len(state[COUNTERS])))
    assert tables == [(1, 1), (1, 1), (0, 1), (0, 0)]


def test_undo_goes_back_a_bounded_way():
    log = Log()
    for _ in range(UNDO_DEPTH + 5):
        log.do(ANNE, "toy.score")
    for _ in range(UNDO_DEPTH):
        log.do(GM, "undo")
    assert log.state[SCORE] == 5
    with pytest.raises(Refusal, match="nothing_to_undo"):
        log.do(GM, "undo")


def test_talk_stays_out_of_the_state():
    log = Log()
    before = log.state
    log.do(ANNE, "say", text="Bonsoir")
    assert (log.state.lasting, log.state.play, log.state.steps) == (before.lasting, before.play, ())


def test_a_seat_keeps_a_bounded_number_of_lanes_and_their_secrets():
    log = Log()
    for number in range(MOST_DEVICES + 3):
        log.adopt(log.referee.open_lane(log.state, ANNE, f"d{number}"))
    lanes = log.state[LANES].commitments
    kept = [f"{ANNE}/d{number}" for number in range(3, MOST_DEVICES + 3)]
    assert list(lanes) == [GM, ANNE, BRUNO, *kept]
    assert log.private.keys() == {f"lane:{lane}" for lane in lanes}


def test_seats_that_would_look_alike_are_numbered():
    log = Log()
    for name in ("anne", "Éloïse", "E\u0301loi\u0308se"):
        log.adopt(log.referee.join(log.state, name, "player"))
    names = [seat.name for seat in log.state[TABLE].seated()]
    assert names[3:] == ["anne (2)", "Éloïse", "E\u0301loi\u0308se (2)"]


def test_a_projection_and_its_events_agree_about_undo():
    with pytest.raises(ValueError, match="undo would rewind only one"):
        Projection("talk", int).on(Said)
    with pytest.raises(ValueError, match="undo would rewind only one"):
        Projection("score", int, lasting=True).on(Scored)


def test_two_projections_cannot_share_a_name():
    with pytest.raises(ValueError, match="share a name"):
        Projector([Projection("stress", int)], Codec([]))
