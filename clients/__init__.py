"""The Python client. The browser's is in `web/`."""

from .api import Invitation, Seat, create_campaign, export_archive, join, reissue_link
from .client import Client
from .wire import Event, Refused

__all__ = [
    "Client",
    "Event",
    "Invitation",
    "Refused",
    "Seat",
    "create_campaign",
    "export_archive",
    "join",
    "reissue_link",
]
