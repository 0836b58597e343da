"""Asking for a check and drawing for it. Each character has one at a time; there are no turns."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from attrs import evolve

from tablee import games as t

from .cards import OUTCOMES, Outcome, Result, value_of
from .chances import chances, left_after
from .deck import turn_card, turn_extras
from .effects import fated_card, public_outcome
from .events import Asked, DifficultyHidden, Drawn, Staked
from .projections import ATTEMPTS, DECK, SHEETS, Attempt, Sheet

HARDEST = 30
LARGEST_MODIFIER = 10
NOTHING = "tarot.nothing"
"""The choice of no skill, or of no attribute on a blank sheet."""

_ABOUT = t.Text("about", 300, optional=True)

commands = t.Commands()


@t.memoized
def _unsettled(scene: t.Scene, character: str) -> Attempt | None:
    attempts = scene[ATTEMPTS].values()
    return next((it for it in attempts if it.character == character and not it.settled), None)


@t.memoized
def _free(scene: t.Scene) -> list[t.Character]:
    present = (each for each in scene.characters() if scene.is_present(each.seat))
    return [each for each in present if not _unsettled(scene, each.id)]


def _terms(scene: t.Scene) -> list[t.Field]:
    return [
        _ABOUT,
        t.Number("difficulty", 1, HARDEST, default=scene.option("tarot.difficulty")),
        t.Number("modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER, default=0),
        t.Flag("secret"),
    ]


def _ask_forms(scene: t.Scene) -> Iterator[t.Form]:
    if free := {each.id: each.name for each in _free(scene)}:
        yield t.Form([t.Choice("character", free, default=next(iter(free))), *_terms(scene)])


def _ask_everyone(scene: t.Scene, args: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    if not (heroes := [each.id for each in _free(scene) if each.seat]):
        raise t.Refusal("not_offered")
    return [("tarot.ask", args | {"character": each}) for each in heroes]


PREPARABLE = t.Preparable("tarot.ask", ("trial",), _terms, _ask_everyone)
"""A check for every player's character who is free to make one."""


@commands.add("tarot.ask", t.GM_ONLY, "play", _ask_forms)
def ask_for_check(
    act: t.Act, character: str, about: str, difficulty: int, modifier: int, secret: bool
) -> None:
    check = t.ask(act, character)
    act.emit(Asked(check, character, about, modifier, secret, None if secret else difficulty))
    if secret:
        act.emit(DifficultyHidden(check, difficulty), (t.GM,))


def _group_forms(scene: t.Scene) -> Iterator[t.Form]:
    free = {each.id: each.name for each in _free(scene) if each.seat}
    if len(free) > 1:
        yield t.Form([*_terms(scene), t.Choices("characters", free, least=2, default=list(free))])


@commands.add("tarot.ask_group", t.GM_ONLY, "play", _group_forms)
def ask_group(
    act: t.Act,
    characters: tuple[str, ...],
    about: str,
    difficulty: int,
    modifier: int,
    secret: bool,
) -> None:
    for each in characters:
        ask_for_check(act, each, about, difficulty, modifier, secret)


def _labelled(names: Iterable[str]) -> dict[str, str | None]:
    return {name: None if name == NOTHING else name for name in names}


@t.memoized
def _choosing(scene: t.Scene, character: str, needed: int | None, fate: Outcome | None) -> t.Form:
    """Her choice of an attribute and a skill, with the odds of reaching a number if it is known."""
    sheet = scene.item(SHEETS, character) or Sheet()
    attributes = _labelled(sheet.attributes or [NOTHING])
    skills = _labelled([NOTHING, *sheet.skills])
    fields = (
        t.Choice("attribute", attributes, default=next(iter(attributes))),
        t.Choice("skill", skills, default=NOTHING),
    )
    left = None if scene.option("tarot.d10") else left_after(scene[DECK].discard)

    def chances_with(attribute: str, skill: str) -> t.Chances:
        if fate:
            return {outcome: Fraction(outcome == fate) for outcome in OUTCOMES}
        assert needed is not None
        bonus = sheet.attributes.get(attribute, 0) + sheet.skills.get(skill, 0)
        return chances(left, needed - bonus)

    odds = t.Odds({"attribute": list(attributes), "skill": list(skills)}, chances_with)
    return t.Form(fields, odds=odds if fate or needed is not None else None)


def _form(scene: t.Scene, who: t.Character, asked: Attempt | None) -> t.Form:
    modifier, fate = (asked.modifier, asked.fate) if asked else (0, None)
    difficulty = seen_difficulty(scene, asked) if asked else scene.option("tarot.difficulty")
    choosing = _choosing(scene, who.id, None if difficulty is None else difficulty - modifier, fate)
    # The stakes' hash is logged with the dice, where a secret difficulty could be guessed from it.
    public = None if asked and asked.secret else difficulty
    sheet = scene.item(SHEETS, who.id) or Sheet()
    return t.Form(
        choosing.fields if asked else (*choosing.fields, _ABOUT),
        {"character": who.id, "check": asked.check} if asked else {"character": who.id},
        who.name,
        override=scene.stands_in(who),
        stakes={"difficulty": public, "modifier": modifier, "fate": fate, "sheet": sheet},
        odds=choosing.odds,
    )


def seen_difficulty(scene: t.Scene, attempt: Attempt) -> int | None:
    return attempt.difficulty if not attempt.secret or scene.is_gm else None


def _draw_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in scene.controlled():
        if (asked := _unsettled(scene, each.id)) and not asked.result:
            yield _form(scene, each, asked)


@commands.add("tarot.draw", t.GM_AND_PLAYERS, "play", _draw_forms)
def draw_for(act: t.Act, character: str, check: str, attribute: str, skill: str) -> None:
    sheet, asked = act[SHEETS].get(character, Sheet()), act[ATTEMPTS][check]
    skill_bonus = sheet.skills.get(skill, 0)
    bonus = sheet.attributes.get(attribute, 0) + skill_bonus + asked.modifier
    named = [None if name == NOTHING else name for name in (attribute, skill)]
    act.emit(Staked(check, character, bonus, skill_bonus, *named))
    card = fated_card(asked.fate) if asked.fate else turn_card(act, character)
    result = Result(card, turn_extras(act, character, card), imposed=asked.fate)
    values = tuple(map(value_of, (card, *result.extras)))
    outcome = public_outcome(act[ATTEMPTS][check], result)
    swing = (result.points - result.value or None) if act.version("tarot") >= 2 else None
    act.emit(Drawn(check, character, values, bonus, result, result.points + bonus, outcome, swing))
    t.open_check(act, check, {character: (skill,)} if skill != NOTHING else None)


@t.memoized
def _own_form(scene: t.Scene, who: t.Character) -> t.Form:
    return _form(scene, who, None)


def _attempt_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in scene.controlled():
        live = _unsettled(scene, each.id)
        if live is None:
            yield _own_form(scene, each)
        elif live.result:
            is_mended = scene.version("tarot") >= 2
            blocked = t.why_not_close(scene, scene[t.CHECKS][live.check]) if is_mended else None
            form = _own_form(scene, each)
            yield evolve(form, blocked=blocked) if blocked else form


@commands.add("tarot.attempt", t.GM_AND_PLAYERS, "play", _attempt_forms)
def attempt(act: t.Act, character: str, attribute: str, skill: str, about: str) -> None:
    if earlier := _unsettled(act, character):
        t.close(act, act[t.CHECKS][earlier.check])
    check = t.ask(act, character)
    act.emit(Asked(check, character, about, 0, False, act.option("tarot.difficulty")))
    draw_for(act, character, check, attribute, skill)
