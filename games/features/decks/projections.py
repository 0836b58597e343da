"""Where the cards of each deck are. A seat's own log folds too, with only her hand in it."""

from collections import Counter

from attrs import Factory, evolve, frozen

from tablee.events.table import Piece
from tablee.projections.projection import Projection, without

from . import events as e


@frozen
class Deck:
    name: str
    pile: str
    size: int
    players_draw: bool
    cards: dict[str, str] = Factory(dict)
    """The name of each, by the value that is sealed."""
    counts: dict[str, int] = Factory(dict)
    """By seat, how many cards she holds."""
    hands: dict[str, tuple[Piece, ...]] = Factory(dict)
    discard: tuple[str, ...] = ()
    """Values, the latest last."""

    @property
    def left(self) -> int:
        return self.size - len(self.discard) - sum(self.counts.values())

    def held(self) -> list[Piece]:
        return [piece for hand in self.hands.values() for piece in hand]

    def names(self, pieces: tuple[Piece, ...]) -> tuple[str, ...]:
        return tuple(self.cards[piece.value] for piece in pieces)


Decks = dict[str, Deck]
DECKS = Projection("tablee.decks", Decks)


def _learnt(deck: Deck, event: e.CardsSeen | e.CardsDiscarded) -> Deck:
    """In a player's log, the name of one of the GM's cards comes only with the card."""
    names = {piece.value: name for piece, name in zip(event.pieces, event.cards, strict=True)}
    return deck if names.keys() <= deck.cards.keys() else evolve(deck, cards=deck.cards | names)


@DECKS.on(e.DeckAdded)
def _added(decks: Decks, event: e.DeckAdded) -> Decks:
    return decks | {event.deck: Deck(event.name, event.pile, event.size, event.players_draw)}


@DECKS.on(e.DeckFilled)
def _filled(decks: Decks, event: e.DeckFilled) -> Decks:
    cards = {str(at) if event.by_number else x: x for at, x in enumerate(event.cards, 1)}
    return decks | {event.deck: evolve(decks[event.deck], cards=cards)}


@DECKS.on(e.CardsDealt)
def _dealt(decks: Decks, event: e.CardsDealt) -> Decks:
    deck = decks[event.deck]
    counts = deck.counts | {event.seat: deck.counts.get(event.seat, 0) + event.count}
    return decks | {event.deck: evolve(deck, counts=counts)}


@DECKS.on(e.CardPassed)
def _passed(decks: Decks, event: e.CardPassed) -> Decks:
    deck = decks[event.deck]
    counts = Counter(deck.counts) + Counter([event.receiver]) - Counter([event.seat])
    return decks | {event.deck: evolve(deck, counts=dict(counts))}


@DECKS.on(e.CardsSeen)
def _seen(decks: Decks, event: e.CardsSeen) -> Decks:
    deck = _learnt(decks[event.deck], event)
    hands = {
        seat: kept
        for seat, hand in deck.hands.items()
        if (kept := tuple(each for each in hand if each not in event.pieces))
    }
    hands[event.seat] = hands.get(event.seat, ()) + event.pieces
    return decks | {event.deck: evolve(deck, hands=hands)}


@DECKS.on(e.CardsDiscarded)
def _discarded(decks: Decks, event: e.CardsDiscarded) -> Decks:
    deck = _learnt(decks[event.deck], event)
    deck = evolve(deck, discard=(*deck.discard, *(piece.value for piece in event.pieces)))
    if seat := event.seat:
        count = deck.counts[seat] - len(event.pieces)
        hand = tuple(each for each in deck.hands.get(seat, ()) if each not in event.pieces)
        counts = deck.counts | {seat: count} if count else without(deck.counts, seat)
        hands = deck.hands | {seat: hand} if hand else without(deck.hands, seat)
        deck = evolve(deck, counts=counts, hands=hands)
    return decks | {event.deck: deck}


@DECKS.on(e.DeckShuffled)
def _shuffled(decks: Decks, event: e.DeckShuffled) -> Decks:
    return decks | {event.deck: evolve(decks[event.deck], discard=())}


@DECKS.on(e.DeckRemoved)
def _removed(decks: Decks, event: e.DeckRemoved) -> Decks:
    return without(decks, event.deck)
