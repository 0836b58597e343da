"""Bots play each game with luck, and every viewer replays it."""

import pytest

from support.past import LIBRARY
from tablee.clients.bots.simulation import Simulation
from tablee.events.record import GM
from tablee.events.serialize import pack, unpack
from tablee.games.contract.rules import Scene
from tablee.games.library import Position
from tablee.games.reports.chronicle import Style
from tablee.games.reports.replay.frames import FrameBuilder
from tablee.games.reports.replay.story import Story
from tablee.games.views.build import sections_of
from tablee.projections.table import TABLE
from tablee.projections.visibility import ONLOOKER, Viewer


@pytest.fixture(scope="module", params=["guild", "gold", "sagas", "tarot", "free"])
def campaign(request):
    """Its rules, its records, and the state that each commit left."""
    rulebook = LIBRARY.rulebook(request.param, ["luck"])
    simulation, records, states = Simulation(rulebook, 4), [], {}
    for commit in simulation.play(130):
        records += commit
        states[simulation.state.seq] = simulation.state
    return rulebook, records, states


def frames_of(rulebook, records, viewer):
    builder = FrameBuilder(Position(LIBRARY, rulebook, rulebook.projector.initial), viewer)
    return [*builder.add(records), *builder.flush()]


def seats_of(states):
    seats = states[max(states)][TABLE].seats.values()
    return sorted(seats, key=lambda seat: seat.role != "gm")


@pytest.mark.slow
def test_each_frame_shows_what_the_seat_was_shown_then(campaign):
    rulebook, records, states = campaign
    seat, view = seats_of(states)[2], {}
    frames = frames_of(rulebook, records, Viewer(seat))
    assert [frame.records[-1].seq for frame in frames] == list(states)
    story = Story(rulebook.texts, "en", Style())
    for frame in frames:
        view |= frame.sections
        then = sections_of(Scene(rulebook, states[frame.records[-1].seq], seat))
        # A section that is gone is sent as None.
        assert view == dict.fromkeys(view) | then
        assert all("{" not in line.text for line in story.lines(frame))


def test_no_byte_depends_on_what_either_seat_may_not_see(campaign):
    """A replay of the whole log equals one of a log from which every such body was first cut."""
    rulebook, records, states = campaign
    gm, *players = seats_of(states)
    cut_from_gm = cut_from_player = 0
    for through in (*players[:2], ONLOOKER):
        known = []
        for record in records:
            to = unpack(record.body).get("to")
            for_gm, for_her = to is None or bool({gm.id, GM} & {*to}), not to or through.id in to
            cut_from_gm += for_her and not for_gm
            cut_from_player += for_gm and not for_her
            known.append(record if for_gm and for_her else record.placeholder())
        whole, cut = (
            [pack(frame.to_wire()) for frame in frames_of(rulebook, log, Viewer(gm, through))]
            for log in (records, known)
        )
        assert whole == cut
        assert not any(
            record.salt in b"".join(whole)
            for record, kept in zip(records, known, strict=True)
            if kept.body is None and not is_revealed(record, records)
        )
    assert cut_from_gm and cut_from_player


def is_revealed(record, records):
    return any(record.salt in later.body for later in records[record.seq :] if not later.audience)
