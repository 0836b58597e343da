"""Declaring motivations, which accepts their danger, and throwing the dice.

Of two opposed sides the first declares, and the last declares and throws both pools in one command.
These are two commands because only one that is sure to roll may bring a nonce.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from attrs import evolve

from tablee import games as t

from .asking import ABOUT, CHARACTERISTIC, DIFFICULTIES, DIFFICULTY, begin
from .characters import CHARACTERISTICS, motivation_labels, own_sides, side_form, why_busy
from .events import Judged, Rolled, SideRolled, Staked
from .pools import FACES, FATES, OUTCOMES, TIE, Pool, chances_against, chances_opposed, judge
from .projections import LADDER, ROLLS, SHEETS, Roll, Side

commands = t.Commands()


def _motivations(scene: t.Scene, character: str) -> t.Choices:
    return t.Choices("motivations", motivation_labels(scene[SHEETS][character].motivations))


def _has_to_declare(scene: t.Scene, side: Side) -> bool:
    return side.score is None and bool(scene[SHEETS][side.character].motivations)


def _size(scene: t.Scene, side: Side) -> int:
    if side.score is None:
        return scene[SHEETS][side.character].scores[side.characteristic]
    return side.score + len(side.motivations)


def _odds(scene: t.Scene, roll: Roll, side: Side, fields: Sequence[t.Choices]) -> t.Odds:
    """The side's odds. An opponent who has yet to declare is counted with no motivation."""
    size, difficulty = _size(scene, side), roll.difficulty
    by = {each.name: range(len(each.options) + 1) for each in fields}
    if roll.shifts:
        (shift,) = roll.shifts
        fate = FATES[t.Effect(shift.effect)] * (1 if roll.sides[shift.side] == side else -1)
        signs = (sign for sign in OUTCOMES if sign != TIE or difficulty is None)
        certain: t.Chances = {OUTCOMES[sign]: Fraction(sign == fate) for sign in signs}
        return t.Odds(by, lambda **_: certain)
    if difficulty is not None:
        return t.Odds(by, lambda motivations=0: chances_against(size + motivations, difficulty))
    other = _size(scene, roll.sides[1 - roll.index(side.character)])
    return t.Odds(
        by, lambda motivations=0: chances_opposed(size + motivations, other, roll.break_ties)
    )


def _side_forms(scene: t.Scene, *, throws: bool) -> Iterator[t.Form]:
    def is_due(roll: Roll, side: Side) -> bool:
        if roll.outcome:
            return False
        undeclared = [each for each in roll.sides if _has_to_declare(scene, each)]
        is_last = undeclared in ([], [side])
        return is_last == throws and (is_last or side in undeclared)

    for roll, side in own_sides(scene, is_due):
        fields = [_motivations(scene, side.character)] if _has_to_declare(scene, side) else []
        stakes = {
            "difficulty": roll.difficulty,
            "pools": [_size(scene, each) for each in roll.sides],
            "dangers": scene[LADDER].dangers,
            "shifts": roll.shifts,
        }
        odds = _odds(scene, roll, side, fields)
        yield side_form(scene, roll, side, fields, stakes=stakes if throws else None, odds=odds)


def _declaration_forms(scene: t.Scene) -> Iterator[t.Form]:
    # This form has no stakes, so its aim names the wording of the dangers that were shown.
    for form in _side_forms(scene, throws=False):
        yield evolve(form, aim={**form.aim, "wording": scene[LADDER].wording})


@commands.add("gold.declare", t.GM_AND_PLAYERS, "play", _declaration_forms)
def declare(
    act: t.Act, check: str, character: str, wording: int, motivations: tuple[str, ...]
) -> None:
    _stake(act, check, character, motivations)


@commands.add("gold.roll", t.GM_AND_PLAYERS, "play", lambda scene: _side_forms(scene, throws=True))
def roll_dice(act: t.Act, check: str, character: str, motivations: tuple[str, ...] = ()) -> None:
    for side in act[ROLLS][check].sides:
        if side.score is None:
            _stake(act, check, side.character, motivations if side.character == character else ())
    roll = act[ROLLS][check]
    if roll.difficulty is None:
        _throw_both(act, roll)
    else:
        dice = throw(act, _size(act, roll.sides[0]))
        result = judge([dice], roll.difficulty, False)
        act.emit(Rolled(check, character, dice, roll.difficulty, result.margin, result.outcome))
        if (fated := judge([dice], roll.difficulty, False, roll.shifts)) != result:
            act.emit(Judged(check, character, fated.margin, fated.outcome))
    t.open_check(act, check, {side.character: (side.characteristic,) for side in roll.sides})


def _stake(act: t.Act, check: str, character: str, motivations: tuple[str, ...]) -> None:
    score = _size(act, act[ROLLS][check].side(character))
    dangers = act[LADDER].dangers[: len(motivations)]
    harm, words = (dangers[-1].harm, dangers[-1].words) if dangers else (None, None)
    act.emit(Staked(check, character, score, motivations, dangers, harm, words))


def throw(act: t.Act, size: int) -> Pool:
    return tuple(act.roll(FACES) for _ in range(size))


def _throw_both(act: t.Act, roll: Roll) -> None:
    for side in roll.sides:
        act.emit(SideRolled(roll.check, side.character, throw(act, _size(act, side))))
    pools = [side.dice for side in act[ROLLS][roll.check].sides]
    result = judge(pools, None, roll.break_ties, roll.shifts)
    act.emit(Judged(roll.check, roll.sides[0].character, result.margin, result.outcome))


@lru_cache(maxsize=512)
def _attempt_odds(listed: tuple[tuple[str, int], ...], most: int) -> t.Odds:
    scores = dict(listed)
    return t.Odds(
        {
            "characteristic": CHARACTERISTICS,
            "difficulty": DIFFICULTIES,
            "motivations": range(most + 1),
        },
        lambda characteristic, difficulty, motivations: chances_against(
            scores[characteristic] + motivations, difficulty
        ),
    )


@t.memoized
def _attempt_form(scene: t.Scene, who: t.Character, busy: t.Refusal | None) -> t.Form:
    scores, motivations = scene[SHEETS][who.id].scores, _motivations(scene, who.id)
    return t.Form(
        [ABOUT, CHARACTERISTIC, DIFFICULTY, motivations],
        {"character": who.id},
        who.name,
        busy,
        stakes={"scores": scores, "dangers": scene[LADDER].dangers},
        odds=_attempt_odds(tuple(scores.items()), len(motivations.options)),
    )


def _attempt_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in scene.controlled():
        if not scene[SHEETS][each.id].dead:
            yield _attempt_form(scene, each, why_busy(scene, each.id))


@commands.add("gold.attempt", t.PLAYERS, "play", _attempt_forms)
def attempt(
    act: t.Act,
    character: str,
    about: str,
    characteristic: str,
    difficulty: int,
    motivations: tuple[str, ...],
) -> None:
    roll_dice(act, begin(act, character, characteristic, difficulty, about), character, motivations)
