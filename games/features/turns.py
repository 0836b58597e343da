"""The order of play, through arrivals and absences. A game decides when a turn is over."""

from collections.abc import Callable, Iterator

from tablee.events.play import OrderSet, TurnEnded, TurnStarted
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Order
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.actions import TURNS, Turns
from tablee.projections.characters import CHARACTERS

from .checks import close_all

commands = Commands()


def next_up(turns: Turns, can_play: Callable[[str], bool]) -> list[str]:
    """Who has yet to play this round, in order; when nobody has, everyone, for the next one."""
    able = [character for character in turns.order if can_play(character)]
    return [character for character in able if character not in turns.played] or able


def start_turn(act: Act, *characters: str, in_order: bool = True) -> None:
    """Start a turn. With `in_order`, those who were passed over wait for the next round."""
    turns = act[TURNS]
    new_round = not turns.round or characters[0] in turns.played
    before = turns.order[: turns.order.index(characters[0])] if in_order else ()
    passed_over = tuple(each for each in before if new_round or each not in turns.played)
    act.emit(TurnStarted(turns.turn + 1, turns.round + new_round, characters, passed_over))


def end_turn(act: Act, *, skipped: bool = False) -> None:
    close_all(act)
    act.emit(TurnEnded(act[TURNS].turn, act[TURNS].active, skipped))


def skip(act: Act) -> None:
    end_turn(act, skipped=True)


def join_order(act: Act, character: str) -> None:
    act.emit(OrderSet((*act[TURNS].order, character)))


def leave_order(act: Act, character: str) -> None:
    if character in act[TURNS].order:
        act.emit(OrderSet(tuple(each for each in act[TURNS].order if each != character)))


def _names(scene: Scene, actors: tuple[str, ...]) -> dict[str, str]:
    """The names of those who take turns, by id. One that is no character keeps its id."""
    everyone = scene[CHARACTERS]
    return {each: everyone[each].name if each in everyone else each for each in actors}


def _skip_forms(scene: Scene) -> Iterator[Form]:
    turns = scene[TURNS]
    if turns.active:
        names = ", ".join(_names(scene, turns.active).values())
        yield Form(aim={"turn": turns.turn}, subject=names, override=True)


@commands.add("skip_turn", GM_ONLY, "play", _skip_forms)
def skip_turn(act: Act, turn: int) -> None:
    skip(act)


def _order_forms(scene: Scene) -> Iterator[Form]:
    names = _names(scene, scene[TURNS].order)
    if len(names) > 1:
        yield Form([Order("order", names)], override=True)


@commands.add("set_order", GM_ONLY, "table", _order_forms)
def set_order(act: Act, order: tuple[str, ...]) -> None:
    act.emit(OrderSet(order))


class TurnOrder(Feature):
    name = "tablee.turns"
    commands = tuple(commands)
    stale_aims = ("turn",)
