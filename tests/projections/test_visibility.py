import pytest

from tablee.events.record import GM, NO_HEAD, chain
from tablee.projections.table import Seat
from tablee.projections.visibility import as_seen_by

SEATS = [Seat("s1", "A", "gm"), Seat("s2", "gm", "player"), Seat("s22", "C", "spectator")]


@pytest.mark.parametrize(
    ("audience", "readers"),
    [
        (None, ["s1", "s2", "s22"]),
        ((), []),
        ((GM,), ["s1"]),
        (("s2",), ["s2"]),
        (("s22",), ["s22"]),
        (("s2", GM), ["s1", "s2"]),
    ],
)
def test_a_body_is_for_its_audience_and_the_rest_get_a_placeholder(audience, readers):
    record = chain(NO_HEAD, 1, 0, b"", b"salt", b"body", audience)
    for seat in SEATS:
        assert as_seen_by(seat, record) == (record if seat.id in readers else record.placeholder())
