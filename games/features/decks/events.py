"""These fields are a storage format. `cards` are names, and `pieces` the same cards as sealed."""

from attrs import frozen

from tablee.events.base import Event
from tablee.events.table import Piece


@frozen
class DeckAdded(Event):
    TYPE = "deck_added"
    deck: str
    name: str
    pile: str
    size: int
    players_draw: bool


@frozen
class DeckFilled(Event):
    """For the GMs alone if the cards are their own, which are then sealed by number."""

    TYPE = "deck_filled"
    deck: str
    cards: tuple[str, ...]
    by_number: bool


@frozen
class CardsDealt(Event):
    """What all know of cards that go to a hand."""

    TYPE = "cards_dealt"
    deck: str
    name: str
    seat: str
    count: int


@frozen
class CardPassed(Event):
    """What all know of a card that goes from one hand to another."""

    TYPE = "card_passed"
    deck: str
    name: str
    seat: str
    receiver: str


@frozen
class CardsSeen(Event):
    """For the seat whose hand they join, and for any that passed them."""

    TYPE = "cards_seen"
    deck: str
    seat: str
    cards: tuple[str, ...]
    pieces: tuple[Piece, ...]


@frozen
class CardsDiscarded(Event):
    """Cards that go face up to the discard: from a seat's hand, or else from the top."""

    TYPE = "cards_discarded"
    deck: str
    name: str
    cards: tuple[str, ...]
    pieces: tuple[Piece, ...]
    seat: str | None = None


@frozen
class DeckShuffled(Event):
    TYPE = "deck_shuffled"
    deck: str
    name: str


@frozen
class DeckRemoved(Event):
    TYPE = "deck_removed"
    deck: str
    name: str
