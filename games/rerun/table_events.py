"""Checks the table's own events, which are logged with no command that could be run again."""

from tablee.events import table as e
from tablee.events.codec import Body
from tablee.games.features.seat_claims import ClaimGranted
from tablee.projections.state import State
from tablee.projections.table import TABLE, Table

from .findings import Differs, Step

_BY_A_GM = (e.RoleChanged, e.SeatRemoved, e.AddonAdded, e.InviteRenewed, ClaimGranted)
_PUBLIC = (
    *(*_BY_A_GM, e.CampaignCreated, e.EpochStarted, e.SeatJoined, e.LaneOpened, e.Enrolled),
    *(e.LinkReissued, e.FullArchiveTaken, e.TableArchiveTaken, e.Revealed, e.IntentDropped),
    e.Forked,
)


def check_table_events(step: Step, before: State, after: State) -> None:
    """Raise `Differs` for one that no server writes."""
    has_cause, joined = step[0][1].cause is not None, set(before[TABLE].seats)
    for at, (record, body) in enumerate(step):
        event = body.event
        if at and (body.cause or isinstance(event, e.EpochStarted)):
            what = "it names a command" if body.cause else "it starts an epoch"
            raise Differs(f"{what} in the middle of another command", record.seq)
        if isinstance(event, e.Enrolled) and (reason := _wrong_entry(body, event, after[TABLE])):
            raise Differs(reason, record.seq)
        # The rules have answered for the other events of a command that was run again.
        if has_cause and not isinstance(event, e.LaneOpened | e.Enrolled):
            continue
        if body.to is not None and isinstance(event, _PUBLIC):
            raise Differs(f"{event.TYPE} is hidden from part of the table", record.seq)
        if isinstance(event, e.CampaignCreated) and record.seq > 1:
            raise Differs("it creates the campaign again", record.seq)
        if isinstance(event, _BY_A_GM) and _role_of(body.by, before[TABLE]) != "gm":
            raise Differs(f"{event.TYPE} comes from a seat that is not a GM's", record.seq)
        if isinstance(event, e.SeatJoined):
            if event.seat in joined:
                raise Differs("it gives a newcomer a seat that is taken", record.seq)
            joined.add(event.seat)


def _wrong_entry(body: Body, entry: e.Enrolled, table: Table) -> str | None:
    role = _role_of(entry.seat, table)
    if role is None or body.by != entry.seat:
        return "it enrols a key for a seat that is not its sender's, or not at the table"
    if entry.role != role or (entry.key and role == "spectator"):
        return "it enrols a seat in a role that it does not have"
    return None


def _role_of(seat: str | None, table: Table) -> str | None:
    found = table.seats.get(seat or "")
    return found.role if found and not found.removed else None
