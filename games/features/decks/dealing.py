"""The commands of decks. The sealed pile always holds what is in no hand and not in the discard."""

from collections.abc import Iterator

from attrs import evolve

from tablee.events.record import GM
from tablee.events.table import Piece
from tablee.games.contract.commands import GM_AND_PLAYERS, GM_ONLY, Commands
from tablee.games.contract.fields import Choice, Choices, Flag, Number, Text
from tablee.games.contract.forms import Caution, Form
from tablee.games.contract.language import LANGUAGES
from tablee.games.contract.piles import draw, is_sealed, open_finished, seal
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Scene
from tablee.projections.projection import without
from tablee.projections.table import TABLE

from . import events as e
from .cards import KINDS, own_cards, usual_cards
from .projections import DECKS, Deck

PILES = tuple(f"tablee.deck.{number}" for number in range(1, 13))
"""One for each deck in play. A removed deck's is used again, so the state does not grow."""
MOST_AT_ONCE = 20
FIELDS = (
    Text("name", 60),
    Choice("kind", KINDS, default=KINDS[0], examples=KINDS[:1]),
    Text("cards", 20_000, lines=True, optional=True),
    Choice("language", LANGUAGES, default=LANGUAGES[0]),
    Flag("players_draw", default=True),
)

commands = Commands()


def reseal(act: Act, id_: str) -> None:
    deck = act[DECKS][id_]
    out = {*deck.discard, *(piece.value for piece in deck.held())}
    seal(act, deck.pile, [value for value in deck.cards if value not in out], deck.held())


def _discard(act: Act, id_: str, pieces: tuple[Piece, ...], seat: str | None) -> None:
    deck = act[DECKS][id_]
    act.emit(e.CardsDiscarded(id_, deck.name, deck.names(pieces), pieces, seat))


def _discard_hands(act: Act, id_: str) -> None:
    for seat, hand in act[DECKS][id_].hands.items():
        _discard(act, id_, hand, seat)


def tidy(act: Act) -> None:
    """Discard the hands of those who left, and seal and open what is due."""
    for id_, deck in act[DECKS].items():
        for seat, hand in deck.hands.items():
            holder = act[TABLE].seats[seat]
            if holder.removed or holder.role == "spectator":
                _discard(act, id_, hand, seat)
        if not is_sealed(act, deck.pile):
            reseal(act, id_)
        open_finished(act, deck.pile, act[DECKS][id_].held())


def _add_forms(scene: Scene) -> Iterator[Form]:
    full = len(scene[DECKS]) >= len(PILES)
    yield Form(FIELDS, blocked=Refusal("too_many", most=len(PILES)) if full else None)


@commands.add("add_deck", GM_ONLY, "own", _add_forms)
def add_deck(act: Act, name: str, kind: str, cards: str, language: str, players_draw: bool) -> None:
    """Cards that are written make it her own, whatever its `kind`."""
    is_own = kind == "cards_own" or bool(cards)
    names = own_cards(cards) if is_own else usual_cards(kind, language)
    taken = {deck.pile for deck in act[DECKS].values()}
    id_, pile = act.new_id("d"), next(each for each in PILES if each not in taken)
    act.emit(e.DeckAdded(id_, name, pile, len(names), players_draw))
    act.emit(e.DeckFilled(id_, names, is_own), (GM,) if is_own else None)
    reseal(act, id_)


def _drawing(id_: str, deck: Deck, *fields: Choices) -> Form:
    count = Number("count", 1, max(1, min(deck.left, MOST_AT_ONCE)), default=1)
    blocked = None if deck.left else Refusal("deck_empty")
    return Form([count, *fields], {"deck": id_}, deck.name, blocked, stakes={})


def _draw_forms(scene: Scene) -> Iterator[Form]:
    for id_, deck in scene[DECKS].items():
        if deck.players_draw or scene.is_gm:
            yield _drawing(id_, deck)


@commands.add("draw_cards", GM_AND_PLAYERS, "own", _draw_forms)
def draw_cards(act: Act, deck: str, count: int) -> None:
    deal_cards(act, deck, count, (act.seat.id,))


@commands.add("turn_cards", GM_AND_PLAYERS, "own", _draw_forms)
def turn_cards(act: Act, deck: str, count: int) -> None:
    _discard(act, deck, draw(act, act[DECKS][deck].pile, count), None)


def _holders(scene: Scene) -> dict[str, str]:
    return {each.id: each.name for each in scene[TABLE].seated() if each.role != "spectator"}


def _deal_forms(scene: Scene) -> Iterator[Form]:
    for id_, deck in scene[DECKS].items():
        yield _drawing(id_, deck, Choices("to", _holders(scene), 1))


@commands.add("deal_cards", GM_ONLY, "own", _deal_forms)
def deal_cards(act: Act, deck: str, count: int, to: tuple[str, ...]) -> None:
    found = act[DECKS][deck]
    if count * len(to) > found.left:
        raise Refusal("too_few_cards", left=found.left)
    for seat in to:
        pieces = draw(act, found.pile, count)
        act.emit(e.CardsDealt(deck, found.name, seat, count))
        act.emit(e.CardsSeen(deck, seat, found.names(pieces), pieces), (seat,))


def _play_forms(scene: Scene) -> Iterator[Form]:
    for id_, deck in scene[DECKS].items():
        if hand := deck.hands.get(scene.seat.id):
            cards = {piece.value: deck.cards[piece.value] for piece in hand}
            yield Form([Choice("card", cards)], {"deck": id_}, deck.name)


@commands.add("play_card", GM_AND_PLAYERS, "own", _play_forms)
def play_card(act: Act, deck: str, card: str) -> None:
    hand = act[DECKS][deck].hands[act.seat.id]
    _discard(act, deck, tuple(each for each in hand if each.value == card), act.seat.id)


def _pass_forms(scene: Scene) -> Iterator[Form]:
    for form in _play_forms(scene):
        if others := without(_holders(scene), scene.seat.id):
            yield evolve(form, fields=[*form.fields, Choice("to", others)])


@commands.add("pass_card", GM_AND_PLAYERS, "own", _pass_forms)
def pass_card(act: Act, deck: str, card: str, to: str) -> None:
    found, giver = act[DECKS][deck], act.seat.id
    pieces = tuple(each for each in found.hands[giver] if each.value == card)
    act.emit(e.CardPassed(deck, found.name, giver, to))
    act.emit(e.CardsSeen(deck, to, found.names(pieces), pieces), (giver, to))


def _shuffle_forms(scene: Scene) -> Iterator[Form]:
    for id_, deck in scene[DECKS].items():
        cautions = [Caution("hands_shown", when={"hands": [True]})] if deck.counts else []
        yield Form([Flag("hands")], {"deck": id_}, deck.name, cautions=cautions)


@commands.add("shuffle_deck", GM_ONLY, "own", _shuffle_forms)
def shuffle_deck(act: Act, deck: str, hands: bool) -> None:
    if hands:
        _discard_hands(act, deck)
    act.emit(e.DeckShuffled(deck, act[DECKS][deck].name))
    reseal(act, deck)


def _remove_forms(scene: Scene) -> Iterator[Form]:
    for id_, deck in scene[DECKS].items():
        cautions = [Caution("hands_shown")] if deck.counts else []
        yield Form((), {"deck": id_}, deck.name, cautions=cautions)


@commands.add("remove_deck", GM_ONLY, "own", _remove_forms)
def remove_deck(act: Act, deck: str) -> None:
    found = act[DECKS][deck]
    _discard_hands(act, deck)
    act.emit(e.DeckRemoved(deck, found.name))
    # Replacing its last sealing is what lets that one be opened and counted.
    seal(act, found.pile, ())
    open_finished(act, found.pile, ())
