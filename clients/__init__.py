"""The Python client. The browser's is in `web/`."""

from .api import Invitation, Seat, create_campaign, export_archive, join, reissue_link
from .bot import Bot, Move
from .client import Client
from .wire import Event, Refused

__all__ = [
    "Bot",
    "Client",
    "Event",
    "Invitation",
    "Move",
    "Refused",
    "Seat",
    "create_campaign",
    "export_archive",
    "join",
    "reissue_link",
]
