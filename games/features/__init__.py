"""Rules that every table has beside its game, each with events, state and words of its own."""

from tablee.games.contract.rules import Rules

from . import bookmarks, contests, gm_tools, physical_dice, pictures, reveals, sheet_files, waiting

FEATURES: tuple[Rules, ...] = tuple(
    module.RULES
    for module in (
        bookmarks,
        contests,
        reveals,
        physical_dice,
        gm_tools,
        waiting,
        pictures,
        sheet_files,
    )
)
