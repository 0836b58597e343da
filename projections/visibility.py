"""The one filter. Whatever leaves the server for a seat has passed through here."""

from ..events.record import GM, Audience, Record
from .table import Seat


def sees(seat: Seat, audience: Audience) -> bool:
    return audience is None or seat.id in audience or (seat.role == "gm" and GM in audience)


def as_seen_by(seat: Seat, record: Record) -> Record:
    """The record, or its placeholder: a hidden event keeps its place in the chain."""
    return record if sees(seat, record.audience) else record.placeholder()
