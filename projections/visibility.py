"""Which events a seat may see. Every record sent to a seat passes through this filter."""

from attrs import frozen

from tablee.events.record import GM, Audience, Record

from .table import Seat

ONLOOKER = Seat("", "", "spectator")
"""A seat that belongs to nobody, and sees only public events."""


def sees(seat: Seat, audience: Audience) -> bool:
    return audience is None or seat.id in audience or (seat.role == "gm" and GM in audience)


def as_seen_by(seat: Seat, record: Record) -> Record:
    """The record, or its placeholder: a hidden event keeps its place in the chain."""
    return record if sees(seat, record.audience) else record.placeholder()


@frozen
class Viewer:
    """Who reads a replay: a seat, perhaps `through` another. It sees only what both may see."""

    own: Seat
    through: Seat | None = None

    @property
    def seat(self) -> Seat:
        """The seat passed to the rules. For two seats it is `ONLOOKER`, who has no secrets."""
        return self.own if self.through in (None, self.own) else ONLOOKER

    def sees(self, audience: Audience) -> bool:
        return sees(self.own, audience) and sees(self.through or self.own, audience)

    def filter(self, record: Record) -> Record:
        return as_seen_by(self.through or self.own, as_seen_by(self.own, record))
