"""Who sits at the table, and the commitments and sealings that bind its chance. Never rewound."""

from collections.abc import Iterable

from attrs import Factory, evolve, frozen

from tablee.events.dice import FoldMark, Mark
from tablee.events.table import (
    AddonAdded,
    CampaignCreated,
    EpochStarted,
    InviteRenewed,
    LaneOpened,
    PileDrawn,
    PileOpened,
    PileSealed,
    Role,
    RoleChanged,
    SeatJoined,
    SeatRemoved,
)
from tablee.events.value import value

from .projection import Projection, without


@frozen
class Seat:
    id: str
    name: str
    role: Role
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
    """Removed seats stay, so that the chronicle can still name them."""
    invite_generation: int = 0

    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.removed]

    def first_gm(self) -> Seat:
        """The GM who has been at the table longest, where the rules need a single one."""
        return next(seat for seat in self.seated() if seat.role == "gm")


@value
class Lanes:
    commitments: dict[str, bytes] = Factory(dict)
    """By lane, the least recently used first."""
    intent: Mark | None = None


@frozen
class Pile:
    sealing: str
    remaining: tuple[int, ...]
    replaced: tuple[str, ...] = ()
    """Its earlier sealings that are not opened yet, oldest first."""


TABLE = Projection("table", Table, lasting=True)
LANES = Projection("lanes", Lanes, lasting=True)
PILES = Projection("piles", dict[str, Pile], lasting=True)


@TABLE.on(CampaignCreated)
def _created(_: Table, event: CampaignCreated) -> Table:
    return Table(event.campaign, event.name, event.game, event.addons, event.key)


@TABLE.on(EpochStarted)
def _moved(table: Table, event: EpochStarted) -> Table:
    return evolve(table, campaign=event.campaign, name=event.name, key=event.key)


@TABLE.on(SeatJoined)
def _joined(table: Table, event: SeatJoined) -> Table:
    seat = Seat(event.seat, event.name, event.role, bot=event.bot)
    return evolve(table, seats=table.seats | {seat.id: seat})


@TABLE.on(RoleChanged)
def _role_changed(table: Table, event: RoleChanged) -> Table:
    seat = evolve(table.seats[event.seat], role=event.role)
    return evolve(table, seats=table.seats | {seat.id: seat})


@TABLE.on(AddonAdded)
def _addon_added(table: Table, event: AddonAdded) -> Table:
    return evolve(table, addons=(*table.addons, event.addon))


@TABLE.on(SeatRemoved)
def _removed(table: Table, event: SeatRemoved) -> Table:
    seat = evolve(table.seats[event.seat], removed=True)
    return evolve(table, seats=table.seats | {seat.id: seat})


@TABLE.on(InviteRenewed)
def _renewed(table: Table, event: InviteRenewed) -> Table:
    return evolve(table, invite_generation=event.generation)


@LANES.on(LaneOpened)
def _lane_opened(lanes: Lanes, event: LaneOpened) -> Lanes:
    kept = without(lanes.commitments, event.replaces)
    return Lanes(kept | {event.lane: event.commitment}, lanes.intent)


@LANES.on(EpochStarted)
def _lanes_voided(_: Lanes, __: EpochStarted) -> Lanes:
    return Lanes()


def after_marks(lanes: Lanes, marks: Iterable[Mark | FoldMark]) -> Lanes:
    """Marks are in the public header, so a log with placeholders has the same lanes."""
    commitments, intent = lanes.commitments.copy(), lanes.intent
    for mark in marks:
        if mark.next is None:
            intent = mark
        else:
            commitments.pop(mark.lane, None)
            commitments[mark.lane], intent = mark.next, None
    return Lanes(commitments, intent)


@PILES.on(PileSealed)
def _sealed(piles: dict[str, Pile], event: PileSealed) -> dict[str, Pile]:
    before = piles.get(event.pile)
    replaced = (*before.replaced, before.sealing) if before else ()
    return piles | {event.pile: Pile(event.sealing, tuple(range(len(event.commitments))), replaced)}


@PILES.on(PileDrawn)
def _drawn(piles: dict[str, Pile], event: PileDrawn) -> dict[str, Pile]:
    pile = piles[event.pile]
    remaining = tuple(position for position in pile.remaining if position not in event.positions)
    return piles | {event.pile: evolve(pile, remaining=remaining)}


@PILES.on(PileOpened)
def _opened(piles: dict[str, Pile], event: PileOpened) -> dict[str, Pile]:
    return {
        name: evolve(pile, replaced=tuple(each for each in pile.replaced if each != event.sealing))
        for name, pile in piles.items()
    }
