"""The commands of two optional rules: rest, which clears Stress, and tokens of camaraderie."""

from collections.abc import Iterator

from tablee.games import GM_ONLY, PLAYERS, Act, Choice, Commands, Form, Number, Refusal, Scene, Text

from .events import Rested, TokenGiven, TokensSet
from .party import add_stress, adventurers, names, standing
from .projections import CAMARADERIE, GUILD

SMALL_PARTY = 4

commands = Commands()


def _rest_forms(scene: Scene) -> Iterator[Form]:
    if scene.option("guild.rest") and scene[GUILD].adventure is not None:
        seats = {each.seat for each in adventurers(scene) if scene.is_present(each.seat)}
        blocked = Refusal("party_too_large", most=SMALL_PARTY) if len(seats) > SMALL_PARTY else None
        yield Form([Number("amount", 1, 2, default=1)], blocked=blocked)


@commands.add("guild.rest", GM_ONLY, "table", _rest_forms)
def rest(act: Act, amount: int) -> None:
    act.emit(Rested(amount))
    for each in standing(act):
        add_stress(act, each.id, -amount, "rest")


def _put_forms(scene: Scene) -> Iterator[Form]:
    if scene.option("guild.camaraderie"):
        yield Form([Number("count", 1, 50, default=5)])


@commands.add("guild.put_tokens", GM_ONLY, "table", _put_forms)
def put_tokens(act: Act, count: int) -> None:
    act.emit(TokensSet(act[CAMARADERIE].table + count))


def _give_forms(scene: Scene) -> Iterator[Form]:
    if not scene.option("guild.camaraderie"):
        return
    if others := names(each for each in adventurers(scene) if each.seat != scene.seat.id):
        blocked = None if scene[CAMARADERIE].table else Refusal("no_tokens_left")
        yield Form([Choice("to", others), Text("why", optional=True)], blocked=blocked)


@commands.add("guild.give_token", PLAYERS, "table", _give_forms)
def give_token(act: Act, to: str, why: str) -> None:
    act.emit(TokenGiven(to, why))
