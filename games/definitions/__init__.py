"""Games as data: reading a definition, and working out its sheets, rolls and odds.

Nothing here knows of a campaign. `games/bundled/custom` plays a definition at a table.
"""
