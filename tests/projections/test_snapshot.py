import random

from attrs import field, frozen

from support.logs import ANNE, GM, Log, evening
from support.toy import SCORE
from tablee.events.fast_decode import from_packed
from tablee.events.serialize import pack
from tablee.projections import snapshot
from tablee.projections.projection import Projection
from tablee.projections.state import UNDO_DEPTH, Projector

LOG = evening()
PROJECTOR, RULES = LOG.rulebook.projector, LOG.rulebook.versions
DUMP = snapshot.dump(PROJECTOR, LOG.state, RULES)


def test_a_snapshot_taken_at_any_event_leads_to_the_same_state():
    state = PROJECTOR.initial
    for record in LOG.records:
        state = PROJECTOR.replay(state, [record])
        loaded = snapshot.load(PROJECTOR, snapshot.dump(PROJECTOR, state, RULES), RULES)
        assert loaded == state
        assert PROJECTOR.replay(loaded, LOG.records[record.seq :]) == LOG.state


def test_a_projection_that_msgspec_would_build_otherwise_is_built_by_its_class():
    @frozen
    class Cry:
        text: str = field(converter=str.upper)

    assert from_packed(pack({"text": "hé"}), Cry).text == "HÉ"
    assert from_packed(pack({"a": True}), dict[str, int]) == {"a": 1}


def test_a_snapshot_does_not_grow_with_the_log():
    log, sizes = Log(), []
    for _ in range(2):
        for _ in range(3 * UNDO_DEPTH):
            log.do(ANNE, "toy.score")
            log.do(GM, "say", text="Encore")
        sizes.append(len(snapshot.dump(log.rulebook.projector, log.state, RULES)))
    assert sizes[1] < 1.01 * sizes[0]


def test_a_damaged_snapshot_is_not_used():
    damaged = [b"", DUMP[:32], DUMP[:-1], DUMP + b"\0"]
    for at in random.Random(1).sample(range(len(DUMP)), 200):
        damaged.append(DUMP[:at] + bytes([DUMP[at] ^ 1]) + DUMP[at + 1 :])
    assert {snapshot.load(PROJECTOR, each, RULES) for each in damaged} == {None}


def test_a_snapshot_of_other_rules_is_not_used():
    assert snapshot.load(PROJECTOR, DUMP, {"toy": 2}) is None


def test_a_snapshot_of_another_release_is_not_used(monkeypatch):
    monkeypatch.setattr(snapshot, "__version__", "99")
    assert snapshot.load(PROJECTOR, DUMP, RULES) is None


def test_a_snapshot_of_projections_of_another_shape_is_not_used():
    @frozen
    class Score:
        points: int = 0

    def load_with(*projections):
        others = [each for rules in LOG.rulebook.rules[1:] for each in rules.projections]
        return snapshot.load(Projector((*projections, *others), PROJECTOR.codec), DUMP, RULES)

    assert load_with(SCORE) == LOG.state
    assert load_with(Projection("toy", Score)) is None
    assert load_with() is None


def test_a_snapshot_holds_whether_its_process_first_loaded_one_or_first_saved_one():
    @frozen
    class Score:
        points: "int" = 0

    projections = (Projection("score", Score),)
    loads_first, saves_first = (Projector(projections, PROJECTOR.codec) for _ in range(2))
    assert snapshot.load(loads_first, b"", RULES) is None
    saved = snapshot.dump(saves_first, saves_first.initial, RULES)
    assert snapshot.load(loads_first, saved, RULES) == saves_first.initial
