"""The rules: what may happen at a table. A game or an add-on imports this module alone."""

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
from tablee.events.table import Piece, Restored, RoleChanged, Struck
from tablee.projections.actions import TURNS
from tablee.projections.characters import CHARACTERS, Character
from tablee.projections.checks import CHECKS, Check
from tablee.projections.evening import SITTING
from tablee.projections.projection import Projection, without
from tablee.projections.stress import STRESS
from tablee.projections.table import PILES, TABLE, Seat

from .contract.commands import GM_AND_PLAYERS, GM_ONLY, PLAYERS, Commands
from .contract.examples import Adventure, Example, example_texts
from .contract.fields import (
    Choice,
    Choices,
    Field,
    Flag,
    Number,
    Order,
    Rows,
    Text,
    Values,
    require_distinct,
)
from .contract.forms import Caution, Form
from .contract.language import Texts, keyed
from .contract.memos import memoized
from .contract.odds import Chance, Chances, Odds
from .contract.piles import draw, is_sealed, open_finished, open_whole, seal
from .contract.read_model import LogEntry, ReadModel
from .contract.refusal import Refusal
from .contract.rules import Act, Effect, Game, Preparable, Recall, Rules, Scene, SheetFormat
from .features.camps import CAMPS, CampSet
from .features.characters import creation_forms
from .features.checks import ask, close, close_all, foretold, open_check, why_not_close
from .features.maps.board import Board, board, clear_table, lay_sheet, put_token
from .features.maps.grid import Grid
from .features.maps.model import Token
from .features.turns import end_turn, join_order, leave_order, next_up, start_turn

__all__ = [
    "Act",
    "Adventure",
    "Audience",
    "Board",
    "CAMPS",
    "CHARACTERS",
    "CHECKS",
    "CampSet",
    "Caution",
    "Chance",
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
    "Grid",
    "LastingEvent",
    "LogEntry",
    "Number",
    "Odds",
    "OptionSet",
    "Order",
    "OrderSet",
    "PILES",
    "PLAYERS",
    "Piece",
    "Preparable",
    "Projection",
    "ReadModel",
    "Recall",
    "Refusal",
    "Restored",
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
    "Token",
    "TurnEnded",
    "TurnStarted",
    "TurnsStopped",
    "TwistPlayed",
    "Values",
    "ask",
    "board",
    "clear_table",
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
    "lay_sheet",
    "leave_order",
    "memoized",
    "next_up",
    "open_check",
    "open_finished",
    "open_whole",
    "put_token",
    "require_distinct",
    "seal",
    "start_turn",
    "why_not_close",
    "without",
]
