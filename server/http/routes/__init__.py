"""The HTTP API. Importing a module adds its routes."""

from . import (
    admin,
    adventures,
    archives,
    awaited,
    binder,
    campaigns,
    cookie,
    definitions,
    disputes,
    games,
    journal,
    log,
    maps,
    metrics,
    pictures,
    replay,
    search,
    seats,
    sending,
    sheets,
)
from .base import UPLOADS, Api

__all__ = ["UPLOADS", "Api"]
