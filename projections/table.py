"""The lasting projections, which undo never rewinds: seats, dice lanes and sealed piles."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import attrgetter

from attrs import Factory, evolve, frozen

from tablee.events import table as e
from tablee.events.dice import FoldMark, Mark
from tablee.events.requests import NO_ROSTER, roster_digest
from tablee.events.value import value

from .projection import Projection, without


@frozen
class Seat:
    id: str
    name: str
    role: e.Role
    removed: bool = False
    bot: bool = False


@frozen
class Table:
    campaign: str = ""
    name: str = ""
    game: str = ""
    addons: tuple[str, ...] = ()
    key: bytes = b""
    seats: dict[str, Seat] = Factory(dict)
    """Every seat by id. Removed ones stay, so that the chronicle can still name them."""
    invite_generation: int = 0

    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.removed]

    def first_gm(self) -> Seat:
        """The GM who has been at the table longest, where the rules need a single one."""
        return next(seat for seat in self.seated() if seat.role == "gm")


@value
class Lanes:
    commitments: dict[str, bytes] = Factory(dict)
    """By lane, the hash of the secret for its next roll. The least recently used comes first."""
    intent: Mark | None = None
    """The mark of a witnessed roll that is announced and not yet made."""


_SEQ = attrgetter("seq")


@frozen
class Keys:
    """The roster: the keys that sign for the seats. Epochs keep it, as no copy gives a key away."""

    entries: tuple[e.Enrolled, ...] = ()
    digests: tuple[bytes, ...] = (NO_ROSTER,)
    """Of no entry, then of the first, and so on."""

    def of(self, seat: str) -> list[e.Enrolled]:
        return [each for each in self.entries if each.seat == seat]

    def digest_at(self, seq: int) -> bytes:
        return self.digests[bisect_right(self.entries, seq, key=_SEQ)]


@frozen
class Pile:
    sealing: str
    remaining: tuple[int, ...]
    replaced: tuple[str, ...] = ()
    """The ids of its earlier sealings that are not opened yet, oldest first."""


TABLE = Projection("table", Table, lasting=True)
LANES = Projection("lanes", Lanes, lasting=True)
ROSTER = Projection("tablee.roster", Keys, lasting=True)
PILES = Projection("piles", dict[str, Pile], lasting=True)


@TABLE.on(e.CampaignCreated)
def _created(_: Table, event: e.CampaignCreated) -> Table:
    return Table(event.campaign, event.name, event.game, event.addons, event.key)


@TABLE.on(e.EpochStarted)
def _moved(table: Table, event: e.EpochStarted) -> Table:
    return evolve(table, campaign=event.campaign, name=event.name, key=event.key)


@TABLE.on(e.SeatJoined)
def _joined(table: Table, event: e.SeatJoined) -> Table:
    seat = Seat(event.seat, event.name, event.role, bot=event.bot)
    return evolve(table, seats=table.seats | {seat.id: seat})


@TABLE.on(e.RoleChanged)
def _role_changed(table: Table, event: e.RoleChanged) -> Table:
    seat = evolve(table.seats[event.seat], role=event.role)
    return evolve(table, seats=table.seats | {seat.id: seat})


@TABLE.on(e.AddonAdded)
def _addon_added(table: Table, event: e.AddonAdded) -> Table:
    return evolve(table, addons=(*table.addons, event.addon))


@TABLE.on(e.SeatRemoved)
def _removed(table: Table, event: e.SeatRemoved) -> Table:
    seat = evolve(table.seats[event.seat], removed=True)
    return evolve(table, seats=table.seats | {seat.id: seat})


@TABLE.on(e.InviteRenewed)
def _renewed(table: Table, event: e.InviteRenewed) -> Table:
    return evolve(table, invite_generation=event.generation)


@LANES.on(e.LaneOpened)
def _lane_opened(lanes: Lanes, event: e.LaneOpened) -> Lanes:
    kept = without(lanes.commitments, event.replaces)
    return Lanes(kept | {event.lane: event.commitment}, lanes.intent)


@LANES.on(e.EpochStarted)
def _lanes_voided(_: Lanes, __: e.EpochStarted) -> Lanes:
    return Lanes()


@ROSTER.on(e.Enrolled)
def _enrolled(keys: Keys, event: e.Enrolled) -> Keys:
    return Keys((*keys.entries, event), (*keys.digests, roster_digest(keys.digests[-1], event)))


def after_marks(lanes: Lanes, marks: Iterable[Mark | FoldMark]) -> Lanes:
    """The lanes after these rolls. Marks are public, so hidden rolls count for every seat."""
    commitments, intent = lanes.commitments.copy(), lanes.intent
    for mark in marks:
        if mark.next is None:
            intent = mark
        else:
            commitments.pop(mark.lane, None)
            commitments[mark.lane], intent = mark.next, None
    return Lanes(commitments, intent)


@PILES.on(e.PileSealed)
def _sealed(piles: dict[str, Pile], event: e.PileSealed) -> dict[str, Pile]:
    before = piles.get(event.pile)
    replaced = (*before.replaced, before.sealing) if before else ()
    return piles | {event.pile: Pile(event.sealing, tuple(range(len(event.commitments))), replaced)}


@PILES.on(e.PileDrawn)
def _drawn(piles: dict[str, Pile], event: e.PileDrawn) -> dict[str, Pile]:
    pile = piles[event.pile]
    remaining = tuple(position for position in pile.remaining if position not in event.positions)
    return piles | {event.pile: evolve(pile, remaining=remaining)}


@PILES.on(e.PileOpened)
def _opened(piles: dict[str, Pile], event: e.PileOpened) -> dict[str, Pile]:
    return {
        name: evolve(pile, replaced=tuple(each for each in pile.replaced if each != event.sealing))
        for name, pile in piles.items()
    }
