"""The smallest game that has a sealed pile."""

from attrs import frozen

from tablee.games import (
    GM_AND_PLAYERS,
    GM_ONLY,
    PILES,
    Commands,
    Event,
    Form,
    Game,
    Piece,
    draw,
    open_whole,
    seal,
)

DECK = ("sun", "moon", "moon", "star")

commands = Commands()


@frozen
class Dealt(Event):
    TYPE = "cards.dealt"
    pieces: tuple[Piece, ...]


@commands.add("cards.shuffle", GM_ONLY, "play", Form())
def shuffle(act):
    seal(act, "deck", DECK)


@commands.add("cards.draw", GM_AND_PLAYERS, "play", Form(stakes={}))
def deal(act):
    act.emit(Dealt(draw(act, "deck", 2)), (act.seat.id,))


@commands.add("cards.shuffle_and_draw", GM_AND_PLAYERS, "play", Form(stakes={}))
def shuffle_and_deal(act):
    shuffle(act)
    deal(act)


@commands.add("cards.show", GM_ONLY, "play", Form())
def show(act):
    open_whole(act, act[PILES]["deck"].sealing)


class CardGame(Game):
    name = "cards"
    events = (Dealt,)
    commands = tuple(commands)
