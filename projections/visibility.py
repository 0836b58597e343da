"""The one filter. Whatever leaves the server for a seat has passed through here."""

from attrs import frozen

from tablee.events.record import GM, Audience, Record

from .table import Seat

ONLOOKER = Seat("", "", "spectator")
"""Nobody's seat: it sees what the whole table sees."""


def sees(seat: Seat, audience: Audience) -> bool:
    return audience is None or seat.id in audience or (seat.role == "gm" and GM in audience)


def as_seen_by(seat: Seat, record: Record) -> Record:
    """The record, or its placeholder: a hidden event keeps its place in the chain."""
    return record if sees(seat, record.audience) else record.placeholder()


@frozen
class Viewer:
    """A seat that looks back, perhaps through another's eyes. That never widens an audience."""

    own: Seat
    through: Seat | None = None

    @property
    def seat(self) -> Seat:
        """The one that rules are shown. They hand a seat its secrets by id, so two get no id."""
        return self.own if self.through in (None, self.own) else ONLOOKER

    def sees(self, audience: Audience) -> bool:
        return sees(self.own, audience) and sees(self.through or self.own, audience)

    def filter(self, record: Record) -> Record:
        return as_seen_by(self.through or self.own, as_seen_by(self.own, record))
