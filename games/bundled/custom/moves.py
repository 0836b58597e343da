"""The moves that can be made on an open roll."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from attrs import evolve, frozen

from tablee import games as t
from tablee.games.definitions.dice import MOST_DICE, face_of
from tablee.games.definitions.readings import Die
from tablee.games.definitions.rolls import Move, Result, Roll, answered
from tablee.games.definitions.scope import Values
from tablee.games.definitions.sheets import Sheet

from . import effects
from .events import Moved
from .projections import ROLLS, OpenRoll
from .rolling import reopen
from .table import refusing_mistakes, result_of, rules_of, sheet_of, sheets_of, targets_of
from .throwing import flat, stake_again, throw

commands = t.Commands()


@frozen
class _Chance:
    """A move that someone could make now. A move of the GM's reads the roller's sheet."""

    move: Move
    mover: t.Character | None
    values: Values
    dice: Sequence[int]
    is_open: bool
    """Whether all that her sheet decides allows it."""


def _movers(scene: t.Scene, rolled: OpenRoll, move: Move) -> list[t.Character | None]:
    who, roller = move.part.who, scene[t.CHARACTERS][rolled.character]
    if who in ("gm", "roller"):
        return [None if who == "gm" else roller]
    allies = [each for each in scene.characters() if each.seat and roller.seat and each != roller]
    return [*allies] if who == "ally" else [roller, *allies]


@t.memoized
def _chances(scene: t.Scene, check: str) -> list[_Chance]:
    rolled, found = scene[ROLLS].get(check), []
    if rolled is None or rolled.forced or not rules_of(scene).rolls[rolled.roll].moves:
        return []
    roll, result = result_of(scene, rolled)
    for move in roll.moves.values():
        if rolled.known.get(move.key, 0) >= move.part.limit:
            continue
        for mover in _movers(scene, rolled, move):
            whose = mover or scene[t.CHARACTERS][rolled.character]
            chance = _chance(roll, result, move, mover, sheet_of(scene, whose.id), not whose.seat)
            found += [chance] if chance else []
    return found


@lru_cache(maxsize=2048)
def _chance(
    roll: Roll, result: Result, move: Move, mover: t.Character | None, sheet: Sheet, is_secret: bool
) -> _Chance | None:
    values = roll.with_sheet(sheet, result.values)
    holds = bool(move.when.run(values))
    if not holds and not (is_secret and move.when.reads_sheet):
        return None
    dice = move.selection.among(result.dice, values) if move.selection else ()
    has_dice = not move.selection or bool(dice) or bool(move.more)
    certain = [each for each in move.costs if not each.depends_on("ask:move:")]
    is_open = holds and has_dice and not effects.unaffordable(certain, sheet, values)
    # Whether the table waits for the GM must not tell what her character's sheet holds.
    return (
        _Chance(move, mover, values, dice, is_open) if is_open or (is_secret and has_dice) else None
    )


def might_answer(scene: t.Scene, check: t.Check) -> Iterator[str]:
    for each in _chances(scene, check.id):
        yield (each.mover and each.mover.seat) or scene[t.TABLE].first_gm().id


def _forms(scene: t.Scene) -> Iterator[t.Form]:
    for rolled in scene[ROLLS].values():
        for each in _chances(scene, rolled.check):
            if each.is_open and (scene.controls(each.mover) if each.mover else scene.is_gm):
                yield _form(scene, rolled, each)


def _form(scene: t.Scene, rolled: OpenRoll, chance: _Chance) -> t.Form:
    move, mover = chance.move, chance.mover or scene[t.CHARACTERS][rolled.character]
    sheet = sheet_of(scene, mover.id)
    fields = [f for each in move.questions if (f := each.field(sheet, chance.values, {}))]
    if move.selection and move.selection.choose and chance.dice:
        options = {str(at): face_of(rolled.dice[at]) for at in chance.dice}
        most = max(1, min(len(options), move.selection.choose.run(chance.values)))
        fields.append(t.Choices("dice", options, 1, most))
    rolls = move.part.reroll or move.more
    roller = scene[t.CHARACTERS][rolled.character]
    is_own = mover.id == roller.id and not scene.is_gm
    return t.Form(
        fields,
        {"check": rolled.check, "character": mover.id, "move": move.id},
        move.name
        if is_own
        else f"{mover.name} · {move.name}" + f" → {roller.name}" * (mover != roller),
        override=bool(chance.mover) and scene.stands_in(mover),
        stakes={"dice": [each.value for each in rolled.dice]} if rolls else None,
    )


@commands.add("custom.move", t.GM_AND_PLAYERS, "play", _forms)
def make_move(
    act: t.Act, /, check: str, character: str, move: str, dice: Sequence[str] = (), **answers: Any
) -> None:
    rules, rolled, sheet = rules_of(act), act[ROLLS][check], sheet_of(act, character)
    roll, before = result_of(act, rolled)
    made = roll.moves[move]
    values = roll.with_sheet(sheet, before.values)
    allowed = made.selection.among(before.dice, values) if made.selection else []
    chosen = sorted(map(int, dice)) or allowed
    own, told = answered(made.questions, answers, sheet, values)
    effects.require(made.costs, sheet, values := values.plus(own))
    rerolled = chosen if made.part.reroll else []
    groups = {each.id: each for each in roll.groups}
    with refusing_mistakes(rules):
        again = (before.dice[at] for at in rerolled)
        kinds = [groups[each.group].kind(each.sides, before.values) for each in again]
        kinds += [
            k for group, count in made.more for k in group.kinds(before.values, count.run(values))
        ]
        roll.check_work(kinds, len(before.dice) - len(rerolled))
    if kinds and len(before.dice) + len(kinds) > 3 * MOST_DICE:
        raise t.Refusal("custom.too_many_dice")
    mover = None if made.part.who == "gm" else character
    act.emit(Moved(check, move, made.name, tuple(told), made.add.run(values), mover))
    effects.pay(act, character, made.costs, values)
    replaced = set(rerolled)
    staying = [each for at, each in enumerate(before.dice) if at not in replaced]
    stake_again(act, check, kinds, staying, before.dice if made.part.keep_better else ())

    def judge(thrown: list[list[Die]]) -> Result:
        lying = [[each] for each in before.dice]
        for at, its in zip(rerolled, thrown, strict=False):
            lying[at] = its
        for at in chosen if made.part.set_aside else ():
            lying[at] = [evolve(before.dice[at], kept=False, aside=True)]
        forced = made.outcome.id if made.outcome else None
        known = act[ROLLS][check].known
        after = roll.result(known, flat(lying + thrown[len(rerolled) :]), forced)
        if not made.part.keep_better:
            return after
        old = roll.result(known, before.dice, forced)
        return old.or_else(after, stands=roll.worth(old) > roll.worth(after))

    result = throw(act, roll, kinds, judge, heading_of(roll, rolled, forced=bool(made.outcome)))
    others = sheets_of(act, targets_of(roll, rolled.answers))
    values = roll.with_sheet(sheet_of(act, character), result.values, others).plus(own)
    effects.apply(act, made.effects, character, values, rolled.character, rolled.answers)
    reopen(act, rolled)


def heading_of(roll: Roll, rolled: OpenRoll, *, forced: bool) -> dict[str, Any]:
    return {
        "check": rolled.check,
        "character": rolled.character,
        "name": roll.name,
        "forced": forced,
    }
