"""Decks for any table: 52 or 54 cards, a tarot's 78 or the GM's own, with hands and a discard."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tablee.events.base import Event, events_in
from tablee.events.table import Restored, Struck
from tablee.games.contract.rules import Act, Feature, Given, Preparable, Scene
from tablee.projections.projection import Projection

from . import dealing
from . import events as e
from .projections import DECKS, Deck
from .texts import TEXTS

_EVENTS = events_in(e)


def _shown(scene: Scene, id_: str, deck: Deck) -> dict[str, Any]:
    hand = deck.hands.get(scene.seat.id, ())
    return {
        "id": id_,
        "name": deck.name,
        "left": deck.left,
        "hands": deck.counts,
        "hand": [{"card": piece.value, "name": deck.cards[piece.value]} for piece in hand],
        "discard": [deck.cards[value] for value in deck.discard],
    }


def _unless_on_table(scene: Scene, args: Mapping[str, Any]) -> Iterator[Given]:
    if all(deck.name != args["name"] for deck in scene[DECKS].values()):
        yield "add_deck", args


def _changed_pile(event: Event) -> str | None:
    """The deck whose pile an event changes. A card that leaves a hand changes none."""
    is_from_hand = isinstance(event, e.CardsDiscarded) and event.seat
    return getattr(event, "deck", None) if type(event) in _EVENTS and not is_from_hand else None


class Decks(Feature):
    name = "tablee.decks"
    events = _EVENTS
    projections: Sequence[Projection[Any]] = (DECKS,)
    commands = tuple(dealing.commands)
    redoable_piles = dealing.PILES
    preparable = (Preparable("add_deck", (), lambda _: dealing.FIELDS, _unless_on_table),)
    texts = TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        decks = [_shown(scene, *each) for each in scene[DECKS].items()]
        return {"decks": decks} if decks else {}

    def react(self, act: Act, event: Event) -> None:
        if isinstance(event, (Struck, Restored)):
            changed = set(map(_changed_pile, act.undone if type(event) is Struck else act.redone))
            for id_ in act[DECKS]:
                if id_ in changed:
                    dealing.reseal(act, id_)

    def advance(self, act: Act) -> None:
        dealing.tidy(act)
