"""Rules that every table has beside its game, each with events, state and words of its own."""

from ..contract import Rules
from . import bookmarks, comfort, contests, gm_tools, physical_dice, pictures, reveals, sheet_files

FURNITURE: tuple[Rules, ...] = tuple(
    module.RULES
    for module in (
        bookmarks,
        contests,
        reveals,
        physical_dice,
        gm_tools,
        comfort,
        pictures,
        sheet_files,
    )
)
