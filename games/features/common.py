"""The commands that every table has, whatever its game."""

from . import addons, characters, checks, counters, evenings, seats, talk, turns, undo, votes

COMMANDS = tuple(
    command
    for module in (talk, checks, turns, votes, counters, characters, evenings, seats, addons, undo)
    for command in module.commands
)
