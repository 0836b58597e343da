"""The commands of two optional rules: rest, which clears Stress, and tokens of camaraderie."""

from collections.abc import Iterator

from tablee import games as t

from .events import Rested, TokenGiven, TokensSet
from .party import add_stress, adventurers, names, standing
from .projections import CAMARADERIE, GUILD

SMALL_PARTY = 4

commands = t.Commands()


def _rest_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene.option("guild.rest") and scene[GUILD].adventure is not None:
        seats = {each.seat for each in adventurers(scene) if scene.is_present(each.seat)}
        blocked = (
            t.Refusal("party_too_large", most=SMALL_PARTY) if len(seats) > SMALL_PARTY else None
        )
        yield t.Form([t.Number("amount", 1, 2, default=1)], blocked=blocked)


@commands.add("guild.rest", t.GM_ONLY, "table", _rest_forms)
def rest(act: t.Act, amount: int) -> None:
    act.emit(Rested(amount))
    for each in standing(act):
        add_stress(act, each.id, -amount, "rest")


def _put_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene.option("guild.camaraderie"):
        yield t.Form([t.Number("count", 1, 50, default=5)])


@commands.add("guild.put_tokens", t.GM_ONLY, "table", _put_forms)
def put_tokens(act: t.Act, count: int) -> None:
    act.emit(TokensSet(act[CAMARADERIE].table + count))


def _give_forms(scene: t.Scene) -> Iterator[t.Form]:
    if not scene.option("guild.camaraderie"):
        return
    if others := names(each for each in adventurers(scene) if each.seat != scene.seat.id):
        blocked = None if scene[CAMARADERIE].table else t.Refusal("no_tokens_left")
        yield t.Form([t.Choice("to", others), t.Text("why", optional=True)], blocked=blocked)


@commands.add("guild.give_token", t.PLAYERS, "table", _give_forms)
def give_token(act: t.Act, to: str, why: str) -> None:
    act.emit(TokenGiven(to, why))
