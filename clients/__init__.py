"""The Python client. The browser's is in `web/`."""

from ..events.archive import BadArchive
from ..events.proof import Proof
from ..events.signing import Receipt
from .api import Invitation, Seat, create_campaign, join, reissue_link
from .archives import export_archive, fork_campaign, import_archive, save_archive, save_campaign
from .bot import Bot, Move
from .client import Client
from .disputes import luck_report, roll_file
from .replays import (
    Bookmark,
    Evening,
    Frame,
    export_chronicle,
    list_bookmarks,
    list_evenings,
    recap,
    replay_frames,
    view_at,
)
from .verifying import Epoch, Report, verify_archive
from .wire import Event, Refused

__all__ = [
    "BadArchive",
    "Bookmark",
    "Bot",
    "Client",
    "Epoch",
    "Evening",
    "Event",
    "Frame",
    "Invitation",
    "Move",
    "Proof",
    "Receipt",
    "Refused",
    "Report",
    "Seat",
    "create_campaign",
    "export_archive",
    "export_chronicle",
    "fork_campaign",
    "import_archive",
    "join",
    "list_bookmarks",
    "list_evenings",
    "luck_report",
    "recap",
    "reissue_link",
    "replay_frames",
    "roll_file",
    "save_archive",
    "save_campaign",
    "verify_archive",
    "view_at",
]
