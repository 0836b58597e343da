"""What may happen. This is all that a game or an add-on needs to import."""

from ..events.base import Event, LastingEvent, events_in
from ..events.play import (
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
from ..events.record import GM, Audience
from ..events.table import Piece, RoleChanged, Struck
from ..projections.characters import CHARACTERS, Character
from ..projections.checks import CHECKS, Check
from ..projections.projection import Projection, without
from ..projections.sitting import SITTING
from ..projections.stress import STRESS
from ..projections.table import PILES, TABLE, Seat
from ..projections.turns import TURNS
from .act import Act
from .common.characters import creation_forms
from .common.checks import ask, close, close_all, foretold, open_check
from .common.turns import end_turn, join_order, leave_order, next_up, start_turn
from .contract import (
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
from .fields import Choice, Choices, Field, Flag, Number, Order, Rows, Text
from .forms import Form
from .odds import Chances, Odds
from .piles import draw, is_sealed, open_finished, open_whole, seal
from .refusal import Refusal
from .scene import Scene
from .sheet_format import Example, SheetFormat, require_distinct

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
