"""Commands that call for a roll or an opposition, before anyone declares a motivation."""

from collections.abc import Iterator
from functools import lru_cache

from tablee import games as t

from .characters import CHARACTERISTICS, idle
from .events import Asked, Opposed
from .pools import chances_against
from .projections import SHEETS

DIFFICULTIES = range(2, 7)
ABOUT = t.Text("about", 300, optional=True)
CHARACTERISTIC = t.Choice("characteristic", CHARACTERISTICS, default=CHARACTERISTICS[0])
DIFFICULTY = t.Number("difficulty", DIFFICULTIES[0], DIFFICULTIES[-1], default=4)
_OPPOSING = t.Choice("opposing", CHARACTERISTICS, optional=True)

commands = t.Commands()


@lru_cache(maxsize=512)
def _ask_odds(listed: tuple[tuple[str, tuple[tuple[str, int], ...]], ...]) -> t.Odds:
    """The odds of every roll that the GM could ask for, given each character's scores."""
    scores = {character: dict(own) for character, own in listed}
    return t.Odds(
        {"character": list(scores), "characteristic": CHARACTERISTICS, "difficulty": DIFFICULTIES},
        lambda character, characteristic, difficulty: chances_against(
            scores[character][characteristic], difficulty
        ),
    )


def _ask_forms(scene: t.Scene) -> Iterator[t.Form]:
    names, sheets = {each.id: each.name for each in idle(scene)}, scene[SHEETS]
    if not names:
        return
    odds = _ask_odds(tuple((each, tuple(sheets[each].scores.items())) for each in names))
    character = t.Choice("character", names, default=next(iter(names), None))
    yield t.Form([character, CHARACTERISTIC, DIFFICULTY, ABOUT], odds=odds)


@commands.add("gold.ask", t.GM_ONLY, "play", _ask_forms)
def ask_for_roll(
    act: t.Act, character: str, characteristic: str, difficulty: int, about: str
) -> None:
    begin(act, character, characteristic, difficulty, about)


def _group_forms(scene: t.Scene) -> Iterator[t.Form]:
    names = {
        each.id: each.name for each in idle(scene) if each.seat and scene.is_present(each.seat)
    }
    if len(names) > 1:
        everyone = t.Choices("characters", names, least=2, default=list(names))
        yield t.Form([CHARACTERISTIC, DIFFICULTY, everyone, ABOUT])


@commands.add("gold.ask_group", t.GM_ONLY, "play", _group_forms)
def ask_group(
    act: t.Act, characters: tuple[str, ...], characteristic: str, difficulty: int, about: str
) -> None:
    for each in characters:
        begin(act, each, characteristic, difficulty, about)


def begin(act: t.Act, character: str, characteristic: str, difficulty: int, about: str) -> str:
    check = t.ask(act, character)
    act.emit(Asked(check, character, characteristic, difficulty, about))
    return check


def _opposition_forms(scene: t.Scene) -> Iterator[t.Form]:
    names = {each.id: each.name for each in idle(scene)}
    if len(names) > 1:
        yield t.Form([t.Choices("sides", names, 2, 2), CHARACTERISTIC, _OPPOSING, ABOUT])


@commands.add("gold.oppose", t.GM_ONLY, "play", _opposition_forms)
def oppose(
    act: t.Act, sides: tuple[str, str], characteristic: str, opposing: str | None, about: str
) -> None:
    challenge(act, *sides, characteristic, opposing, about)


def _challenge_forms(scene: t.Scene) -> Iterator[t.Form]:
    free = idle(scene)
    for each in free:
        if each.seat == scene.seat.id:
            others = {other.id: other.name for other in free if other is not each}
            opponent = t.Choice("opponent", others, default=next(iter(others), None))
            fields = [opponent, CHARACTERISTIC, _OPPOSING, ABOUT]
            blocked = None if others else t.Refusal("no_opponent")
            yield t.Form(fields, {"character": each.id}, each.name, blocked)


@commands.add("gold.challenge", t.PLAYERS, "play", _challenge_forms)
def challenge(
    act: t.Act, character: str, opponent: str, characteristic: str, opposing: str | None, about: str
) -> None:
    check, break_ties = t.ask(act, character, opponent), act.option("gold.break_ties")
    opposing = opposing or characteristic
    act.emit(Opposed(check, character, characteristic, opponent, opposing, break_ties, about))
