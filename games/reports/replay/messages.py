"""A message as it now stands, after its edits or its retraction."""

from attrs import frozen

from tablee.events.table import MessageEdited, MessageRetracted, Said
from tablee.games.contract.read_model import LogEntry
from tablee.games.features.messages import Revisions
from tablee.games.reports.source import LogSource
from tablee.projections.visibility import Viewer


@frozen
class Message:
    by: str
    voice: str | None
    name: str | None
    text: str
    """Empty once it is retracted."""
    edited: bool
    retracted: bool


async def message_at(
    log: LogSource, viewer: Viewer, revisions: Revisions, seq: int
) -> Message | None:
    """None unless event `seq` is a message that the viewer may read."""
    first = await _entry(log, viewer, seq)
    if not first or first.type != Said.TYPE:
        return None
    latest = await _entry(log, viewer, revisions.latest.get(seq, 0)) or first
    data, text = first.data, latest.data.get("text", "")
    edited, retracted = latest.type == MessageEdited.TYPE, latest.type == MessageRetracted.TYPE
    return Message(first.by or "", data.get("voice"), data.get("name"), text, edited, retracted)


async def _entry(log: LogSource, viewer: Viewer, seq: int) -> LogEntry | None:
    found = await log.read(seq - 1, 1) if seq > 0 else []
    return LogEntry.of(viewer.filter(found[0])) if found else None
