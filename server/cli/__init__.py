"""The `tablee` command. Importing a module adds its commands."""

from . import (
    adventure,
    disputes,
    games,
    gms,
    replay,
    seat,
    serve,
    simulate,
    stores,
    transfer,
    verify,
)
from .base import main

__all__ = ["main"]
