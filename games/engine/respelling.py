"""Keeps a respelled roll, such as `2 dés 6` logged as `2d6`, from alarming older devices.

A first-release device wants `expr` to name its dice with a `d`, and to be what was asked for,
letter for letter. No spelling of such a roll gives it both.
"""

from collections.abc import Iterable
from typing import Any

from tablee.events.audit.claims import squeezed
from tablee.events.codec import Body
from tablee.events.table import Rolled
from tablee.games import notation


def respelled_roll(drafts: Iterable[Body]) -> Rolled | None:
    """A command's first roll, which is the one that devices compare, if its letters changed."""
    for body in drafts:
        if body.sides:
            if isinstance(roll := body.event, Rolled) and roll.typed:
                return None if squeezed(roll.expr).startswith(squeezed(roll.typed)) else roll
            break
    return None


def spelling_of(roll: Rolled) -> str:
    """What to type for this roll so that it is not respelled."""
    return f"{roll.expr} # {roll.label}" if roll.label else roll.expr


def as_announced(args: dict[str, Any], roll: Rolled | None) -> dict[str, Any]:
    """The arguments of a GM's command as her intent gives them, for every device to compare."""
    if roll is None:
        return args
    if roll.mode != "inline":
        return args | {"expr": spelling_of(roll)}
    typed = notation.inline_formulas(args["text"], roll.notation or 1)[0]
    return args | {"text": args["text"].replace(f"[[{typed}]]", f"[[{spelling_of(roll)}]]", 1)}
