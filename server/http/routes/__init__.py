"""The HTTP API. Importing a module adds its routes."""

from . import (
    adventures,
    archives,
    awaited,
    binder,
    campaigns,
    disputes,
    games,
    log,
    metrics,
    pictures,
    replay,
    search,
    sheets,
)
from .base import UPLOADS, Api

__all__ = ["UPLOADS", "Api"]
