"""The `tablee` command. Importing a module adds its commands."""

from . import (  # noqa: F401
    disputes,
    moving,
    replaying,
    seated,
    serving,
    simulating,
    stores,
    verifying,
)
from .base import main

__all__ = ["main"]
