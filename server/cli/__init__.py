"""The `tablee` command. Importing a module adds its commands."""

from . import disputes, replay, seat, serve, simulate, stores, transfer, verify  # noqa: F401
from .base import main

__all__ = ["main"]
