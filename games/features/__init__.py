"""What every table has beside its game: one list of versioned features, handed to the engine.

The order of `FEATURES` is that of offers and of reactions, on which old logs depend: add to its
end, and never reorder it. docs/architecture.md says how to add a feature or mend one.
"""

from tablee.games.contract.rules import Feature

from .addons import Addons
from .binder import Binder
from .bookmarks import Bookmarks
from .camps import Camps
from .characters import Characters
from .checks import Checks
from .contests import Contests
from .counters import Counters
from .decks import Decks
from .evening_titles import EveningTitles
from .evenings import Evenings
from .gm_tools import GmTools
from .hooks import Hooks
from .journal import Journal
from .left_rolls import LeftRolls
from .maps import Maps
from .messages import Messages
from .physical_dice import PhysicalDice
from .pictures import Pictures
from .proposals import Proposals
from .redo import Redo
from .reveals import Reveals
from .saved_rolls import SavedRolls
from .seat_claims import SeatClaims
from .seats import Seats
from .sheet_files import SheetFiles
from .tables import Tables
from .talk import Notation, Talk
from .turns import TurnOrder
from .undo import Undo
from .votes import Votes
from .waiting import Waiting


class Core(Feature):
    """The version of what is decided outside any feature, such as the checking of arguments."""

    name = "tablee.core"
    version = 2


FEATURES: tuple[Feature, ...] = (
    *(Core(), Notation(), Bookmarks(), Contests(), Reveals(), PhysicalDice(), GmTools()),
    *(Waiting(), Pictures(), SheetFiles(), Talk(), Checks(), TurnOrder(), Votes(), Counters()),
    *(Characters(), Evenings(), Seats(), Addons(), Undo()),
    *(Redo(), LeftRolls()),
    Camps(),
    Binder(),
    Proposals(),
    *(EveningTitles(), Journal()),
    SeatClaims(),
    Messages(),
    Hooks(),
    Maps(),
    *(Tables(), Decks(), SavedRolls()),
)
