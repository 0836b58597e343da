"""The Python client. The browser's is in `web/`."""

from tablee.events.audit.archive import BadArchive
from tablee.events.audit.verdicts import Proof
from tablee.events.signing import Receipt
from tablee.games.rerun.findings import Unchecked

from .bots.bot import Bot, Move
from .client import Client
from .http.adventures import export_adventure, import_adventure
from .http.archives import (
    delete_campaign,
    export_archive,
    fork_campaign,
    import_archive,
    save_archive,
    save_campaign,
)
from .http.binder import entry_history, list_entries, read_entry, write_entry
from .http.campaigns import Invitation, Seat, create_campaign, join, reissue_link
from .http.definitions import ask_odds, export_definition, import_definition
from .http.disputes import luck_report, roll_file
from .http.gm_links import GmLink, add_gm_link, revoke_gm_link
from .http.hooks import (
    Hook,
    add_hook,
    list_hooks,
    remove_hook,
    set_discord_id,
    subscribe_to_push,
    unsubscribe_from_push,
)
from .http.maps import add_map, fetch_map_picture, fetch_map_tile, read_map, read_reach
from .http.memory import Found, Passage, read_journal, search
from .http.messages import fetch_picture, send_picture
from .http.replays import (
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
from .http.seats import Claim, claim_seat, make_code, use_code
from .proofs.archive import Epoch, LoggedKey, Report, verify_archive
from .proofs.keys import Key
from .shared.wire import Event, Refused

__all__ = [
    "BadArchive",
    "Bookmark",
    "Bot",
    "Claim",
    "Client",
    "claim_seat",
    "make_code",
    "use_code",
    "Epoch",
    "Evening",
    "Event",
    "Found",
    "Frame",
    "GmLink",
    "Hook",
    "Passage",
    "read_journal",
    "search",
    "Invitation",
    "Key",
    "LoggedKey",
    "Move",
    "Proof",
    "Receipt",
    "Refused",
    "Report",
    "Seat",
    "Unchecked",
    "add_gm_link",
    "add_hook",
    "add_map",
    "fetch_map_picture",
    "fetch_map_tile",
    "read_map",
    "read_reach",
    "create_campaign",
    "delete_campaign",
    "ask_odds",
    "export_definition",
    "import_definition",
    "export_adventure",
    "entry_history",
    "export_archive",
    "export_chronicle",
    "fetch_picture",
    "fork_campaign",
    "import_adventure",
    "import_archive",
    "join",
    "list_bookmarks",
    "list_entries",
    "list_evenings",
    "list_hooks",
    "luck_report",
    "read_entry",
    "recap",
    "reissue_link",
    "remove_hook",
    "replay_frames",
    "revoke_gm_link",
    "roll_file",
    "save_archive",
    "save_campaign",
    "send_picture",
    "set_discord_id",
    "subscribe_to_push",
    "unsubscribe_from_push",
    "verify_archive",
    "view_at",
    "write_entry",
]
