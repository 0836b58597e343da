"""Tablée: an event-sourced server for tabletop role-playing games.

The public Python surface is what `tablee.clients`, `tablee.games` and `tablee.games.testing`
list in `__all__`, with the members that the manual names. Every other module is private.
"""

__version__ = "0.2.0"
