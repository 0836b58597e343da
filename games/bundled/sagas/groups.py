"""The same plain check, asked of several heroes. Each rolls when she likes, a check of her own."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import Factory, evolve, frozen

from tablee import games as t

from . import contests
from . import events as e
from .action_economy import first_of, why_wait
from .characters import heroes, is_standing, names, standing
from .model import Outcome
from .projections import CONTEST, Contest
from .sheets import known_characteristics


@frozen
class Answer:
    check: str
    total: int = 0
    outcome: Outcome | None = None


@frozen
class Group:
    asked: e.GroupAsked | None = None
    answers: dict[str, Answer] = Factory(dict)
    """By character."""


GROUP = t.Projection("sagas.group", Group)


@GROUP.on(e.GroupAsked, e.GroupEnded)
def _asked(_: Group, event: e.GroupAsked | e.GroupEnded) -> Group:
    return Group(event if isinstance(event, e.GroupAsked) else None)


@GROUP.on(e.GroupAnswered)
def _answered(group: Group, event: e.GroupAnswered) -> Group:
    return evolve(group, answers=group.answers | {event.character: Answer(event.check)})


@GROUP.on(e.Rolled, e.Revised)
def _rolled(group: Group, event: e.Rolled | e.Revised) -> Group:
    answer = group.answers.get(event.character)
    if not answer or answer.check != event.check:
        return group
    result = Answer(event.check, event.total, event.outcome)
    return evolve(group, answers=group.answers | {event.character: result})


def _yet_to_roll(scene: t.Scene) -> list[str]:
    group = scene[GROUP]
    asked = group.asked.characters if group.asked else ()
    return [each for each in asked if each not in group.answers and is_standing(scene, each)]


def section(scene: t.Scene) -> dict[str, Any] | None:
    """The group's results, while someone has yet to roll or the latest check is one of them."""
    group, waiting = scene[GROUP], _yet_to_roll(scene)
    if waiting or any(each.check == scene[CONTEST].check for each in group.answers.values()):
        return {"asked": group.asked, "answers": group.answers, "waiting": waiting}
    return None


commands = t.Commands()


def _contest(scene: t.Scene, character: str) -> Contest:
    asked = scene[GROUP].asked
    assert asked is not None
    side = contests.side_of(scene, character, asked.characteristic, asked.edge)
    return Contest(sides=(side,), about=asked.about, difficulty=asked.difficulty)


def _roll_forms(scene: t.Scene) -> Iterator[t.Form]:
    asked = scene[GROUP].asked
    for character in _yet_to_roll(scene):
        if asked and scene.controls(each := scene[t.CHARACTERS][character]):
            contest = _contest(scene, character)
            yield t.Form(
                aim={"group": asked.group, "character": character},
                subject=each.name,
                blocked=why_wait(scene),
                override=scene.stands_in(each),
                stakes=contests.stakes_of(scene, contest, character),
                odds=t.Odds({}, partial(contests.chances, scene, contest, character)),
            )


@commands.add("sagas.roll_in_group", t.GM_AND_PLAYERS, "play", _roll_forms)
def roll_in_group(act: t.Act, group: str, character: str) -> None:
    contests.stake(act, _contest(act, character))
    act.emit(e.GroupAnswered(character, act[CONTEST].check))
    contests.throw(act, character)


def _ask_forms(scene: t.Scene) -> Iterator[t.Form]:
    able = names(each for each in heroes(standing(scene)) if scene.is_present(each.seat))
    if len(able) > 1:
        fields = [
            first_of("characteristic", known_characteristics(scene)),
            contests.DIFFICULTY,
            t.Choices("characters", able, least=2, default=list(able)),
            contests.EDGE,
            contests.ABOUT,
        ]
        cautions = [t.Caution("sagas.group_replaced")] if _yet_to_roll(scene) else []
        yield t.Form(fields, blocked=why_wait(scene), cautions=cautions)


@commands.add("sagas.ask_group", t.GM_ONLY, "play", _ask_forms)
def ask_group(
    act: t.Act,
    characters: tuple[str, ...],
    characteristic: str,
    difficulty: int,
    edge: str | None,
    about: str,
) -> None:
    t.close_all(act)
    act.emit(e.GroupAsked(act.new_id("g"), characters, characteristic, difficulty, edge, about))


def _end_forms(scene: t.Scene) -> Iterator[t.Form]:
    if (asked := scene[GROUP].asked) and _yet_to_roll(scene):
        yield t.Form(aim={"group": asked.group})


@commands.add("sagas.end_group", t.GM_ONLY, "play", _end_forms)
def end_group(act: t.Act, group: str) -> None:
    act.emit(e.GroupEnded(group))
