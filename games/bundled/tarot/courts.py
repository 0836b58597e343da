"""Commands for court cards, which are held in secret, then played or lent for a twist."""

from collections.abc import Iterator

from tablee import games as t

from .cards import CARDS
from .deck import discard_hand, shuffle
from .events import CourtLent, CourtPlayed, TwistKept, TwistWorded
from .projections import DECK, TWISTS

commands = t.Commands()


@t.memoized
def cards_of(scene: t.Scene, seat: str) -> list[str]:
    return sorted((piece.value for piece in scene[DECK].hands.get(seat, ())), key=CARDS.index)


@t.memoized
def _lent_to(scene: t.Scene, seat: str) -> list[str]:
    return [card for card, loan in scene[DECK].loans.items() if loan.borrower == seat]


def _play_forms(scene: t.Scene) -> Iterator[t.Form]:
    me = scene.seat.id
    if cards := cards_of(scene, me) + _lent_to(scene, me):
        yield t.Form(
            [t.Choice("card", cards, default=cards[0]), t.Text("wish", 300, optional=True)]
        )


@commands.add("tarot.play_court", t.GM_AND_PLAYERS, "play", _play_forms)
def play_court(act: t.Act, card: str, wish: str) -> None:
    deck, me = act[DECK], act.seat.id
    owner = deck.loans[card].owner if card in deck.loans else me
    piece = next(each for each in deck.hands[owner] if each.value == card)
    act.emit(CourtPlayed(act.new_id("t"), me, owner, card, piece, wish))
    act.emit(t.TwistPlayed(me, owner))


def _lend_forms(scene: t.Scene) -> Iterator[t.Form]:
    me = scene.seat.id
    if not (cards := cards_of(scene, me)):
        return
    if others := {seat.id: seat.name for seat in scene.players() if seat.id != me}:
        yield t.Form([t.Choice("card", cards, default=cards[0]), t.Choice("borrower", others)])


@commands.add("tarot.lend_court", t.GM_AND_PLAYERS, "play", _lend_forms)
def lend_court(act: t.Act, card: str, borrower: str) -> None:
    act.emit(CourtLent(act.seat.id, borrower, card))


def _word_forms(scene: t.Scene) -> Iterator[t.Form]:
    for twist, each in scene[TWISTS].waiting.items():
        text = t.Text("text", 1000, lines=True, default=each.wish or None)
        yield t.Form([text], {"twist": twist}, scene[t.TABLE].seats[each.seat].name)


@commands.add("tarot.word_twist", t.GM_ONLY, "play", _word_forms)
def word_twist(act: t.Act, twist: str, text: str) -> None:
    act.emit(TwistWorded(twist, act[TWISTS].waiting[twist].card, text))


def keep_twists(act: t.Act) -> None:
    for twist in act[TWISTS].lapsed if act.version("tarot") >= 2 else ():
        act.emit(TwistKept(twist))


@commands.add("tarot.recall", t.GM_ONLY, "table", t.Form(override=True))
def recall(act: t.Act) -> None:
    for seat in act[DECK].hands:
        discard_hand(act, seat)
    shuffle(act)
