"""Changes to a staked roll: a struck motivation, a ruling of the GM's, or an add-on's effect."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from tablee import games as t

from .asking import DIFFICULTY
from .characters import motivation_labels, own_sides, side_form
from .dangers import settle
from .events import DifficultySet, Judged, Keep, MotivationStruck, Rerolled, Shifted
from .pools import FACES, FATES, Pool, Result, Shift, judge, ranked
from .projections import ROLLS, Roll, Throw, throws_without
from .rolls import throw

_KEEPS: dict[t.Effect, Keep] = {
    t.Effect.REDRAW_KEEP_BETTER: "better",
    t.Effect.REDRAW_KEEP_WORSE: "worse",
}
_FAVOURABLE = (t.Effect.REDRAW_KEEP_BETTER, t.Effect.BARE_SUCCESS, t.Effect.RESOUNDING_SUCCESS)
_WIDEST_MARGIN = FACES - 1

commands = t.Commands()


def _kept_dice(throws: Sequence[Throw]) -> Pool:
    kept = throws[0].dice if throws else ()
    for later in throws[1:]:
        kept = (max if later.keep == "better" else min)(kept, later.dice, key=ranked)
    return kept


def _result(roll: Roll) -> Result:
    return judge([side.dice for side in roll.sides], roll.difficulty, roll.break_ties, roll.shifts)


def _judge_again(act: t.Act, check: str) -> None:
    roll = act[ROLLS][check]
    if not roll.outcome:
        return
    first, result = roll.sides[0].character, _result(roll)
    changed = result != roll.result(first)
    if changed:
        act.emit(Judged(check, first, result.margin, result.outcome))
    if roll.settled:
        settle(act, act[ROLLS][check])
    elif changed:
        t.open_check(act, check)


def _strike_forms(scene: t.Scene) -> Iterator[t.Form]:
    for roll, side in own_sides(scene, lambda roll, side: side.motivations and not roll.past):
        claim = t.Choice("motivation", motivation_labels(side.motivations))
        yield side_form(scene, roll, side, [claim], override=False)


@commands.add("gold.strike_motivation", t.GM_ONLY, "play", _strike_forms)
def strike_motivation(act: t.Act, check: str, character: str, motivation: str) -> None:
    kept = _kept_dice(throws_without(act[ROLLS][check].side(character), motivation))
    act.emit(MotivationStruck(check, character, motivation, kept))
    _judge_again(act, check)


def _difficulty_forms(scene: t.Scene) -> Iterator[t.Form]:
    for roll, side in own_sides(scene, lambda roll, _: roll.difficulty and not roll.past):
        field = t.Number("difficulty", DIFFICULTY.least, DIFFICULTY.most, default=roll.difficulty)
        yield side_form(scene, roll, side, [field], override=bool(roll.outcome))


@commands.add("gold.set_difficulty", t.GM_ONLY, "play", _difficulty_forms)
def set_difficulty(act: t.Act, check: str, character: str, difficulty: int) -> None:
    act.emit(DifficultySet(check, character, difficulty))
    _judge_again(act, check)


def _margin_forms(scene: t.Scene) -> Iterator[t.Form]:
    for roll, side in own_sides(scene, lambda roll, _: roll.outcome and not roll.past):
        margin = roll.result(side.character).margin
        field = t.Number("margin", -_WIDEST_MARGIN, _WIDEST_MARGIN, default=margin)
        yield side_form(scene, roll, side, [field], override=True)


@commands.add("gold.set_margin", t.GM_ONLY, "play", _margin_forms)
def set_margin(act: t.Act, check: str, character: str, margin: int) -> None:
    act.emit(Shifted(check, character, "ruling", margin))
    _judge_again(act, check)


def refuse_effect(roll: Roll, character: str, effect: t.Effect) -> t.Refusal | None:
    """Refuse an effect unless it could move the side's result in the effect's own direction."""
    if roll.settled or all(side.character != character for side in roll.sides):
        return t.Refusal("no_effect")
    if not roll.outcome:
        return None if effect in FATES and not roll.shifts else t.Refusal("no_effect")
    index, favourable = roll.index(character), effect in _FAVOURABLE
    if effect in _KEEPS:
        extreme = (FACES if favourable else 1,) * len(roll.sides[index].dice)
        changed = roll.with_side(character, dice=extreme)
    else:
        changed = evolve(roll, shifts=(*roll.shifts, Shift(index, effect)))
    now, then = roll.result(character), _result(changed).seen_from(index)
    return None if (then > now if favourable else then < now) else t.Refusal("no_effect")


def apply_effect(act: t.Act, roll: Roll, character: str, effect: t.Effect) -> None:
    if effect in _KEEPS:
        side, keep = roll.side(character), _KEEPS[effect]
        dice = throw(act, len(side.dice))
        kept = _kept_dice((*side.throws, Throw(dice, keep)))
        act.emit(Rerolled(roll.check, character, dice, keep, kept))
    else:
        act.emit(Shifted(roll.check, character, effect.value))
    _judge_again(act, roll.check)
