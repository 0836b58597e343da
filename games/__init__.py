"""What may happen. This is all that a game or an add-on needs to import."""

from tablee.events.base import Event, LastingEvent, events_in
from tablee.events.play import (
    CharacterAdded,
    CharacterChanged,
    CharacterRetired,
    CheckAsked,
    CheckOpened,
    CheckSettled,
    CheckWithdrawn,
    EveningEnded,
    EveningStarted,
    OptionSet,
    OrderSet,
    StressChanged,
    TurnEnded,
    TurnsStopped,
    TurnStarted,
    TwistPlayed,
)
from tablee.events.record import GM, Audience
from tablee.events.table import Piece, RoleChanged, Struck
from tablee.projections.actions import TURNS
from tablee.projections.characters import CHARACTERS, Character
from tablee.projections.checks import CHECKS, Check
from tablee.projections.evening import SITTING
from tablee.projections.projection import Projection, without
from tablee.projections.stress import STRESS
from tablee.projections.table import PILES, TABLE, Seat

from .contract.act import Act
from .contract.fields import Choice, Choices, Field, Flag, Number, Order, Rows, Text
from .contract.forms import Form
from .contract.odds import Chances, Odds
from .contract.piles import draw, is_sealed, open_finished, open_whole, seal
from .contract.refusal import Refusal
from .contract.rules import (
    GM_AND_PLAYERS,
    GM_ONLY,
    PLAYERS,
    Commands,
    Effect,
    Game,
    Rules,
    Texts,
    example_texts,
    keyed,
)
from .contract.scene import Scene
from .contract.sheet_format import Example, SheetFormat, require_distinct
from .features.characters import creation_forms
from .features.checks import ask, close, close_all, foretold, open_check
from .features.turns import end_turn, join_order, leave_order, next_up, start_turn

__all__ = [
    "Act",
    "Audience",
    "CHARACTERS",
    "CHECKS",
    "Chances",
    "Character",
    "CharacterAdded",
    "CharacterChanged",
    "CharacterRetired",
    "Check",
    "CheckAsked",
    "CheckOpened",
    "CheckSettled",
    "CheckWithdrawn",
    "Choice",
    "Choices",
    "Commands",
    "Effect",
    "EveningEnded",
    "EveningStarted",
    "Event",
    "Example",
    "Field",
    "Flag",
    "Form",
    "GM",
    "GM_AND_PLAYERS",
    "GM_ONLY",
    "Game",
    "LastingEvent",
    "Number",
    "Odds",
    "OptionSet",
    "Order",
    "OrderSet",
    "PILES",
    "PLAYERS",
    "Piece",
    "Projection",
    "Refusal",
    "RoleChanged",
    "Rows",
    "Rules",
    "SITTING",
    "STRESS",
    "Scene",
    "Seat",
    "SheetFormat",
    "StressChanged",
    "Struck",
    "TABLE",
    "TURNS",
    "Text",
    "Texts",
    "TurnEnded",
    "TurnStarted",
    "TurnsStopped",
    "TwistPlayed",
    "ask",
    "close",
    "close_all",
    "creation_forms",
    "draw",
    "end_turn",
    "events_in",
    "example_texts",
    "foretold",
    "is_sealed",
    "join_order",
    "keyed",
    "leave_order",
    "next_up",
    "open_check",
    "open_finished",
    "open_whole",
    "require_distinct",
    "seal",
    "start_turn",
    "without",
]
