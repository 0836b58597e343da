"""The order of play, and what happens each turn, round and evening."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tablee import games as t
from tablee.games.definitions.dice import MOST_DICE, Kind
from tablee.games.definitions.game import Rules
from tablee.games.definitions.rolls import TOTAL, Roll

from . import effects
from .events import OrderRolled, OrderRolledOn, Ranked
from .projections import CALLS, SCORES
from .table import refusing_mistakes, rules_at, rules_of, sheet_of
from .throwing import finished, flat

commands = t.Commands()


def _with_turns(scene: t.Scene) -> Rules | None:
    rules = rules_at(scene)
    return rules if rules and rules.definition.turns else None


def _enter_forms(scene: t.Scene) -> Iterator[t.Form]:
    if rules := _with_turns(scene):
        order = scene[t.TURNS].order
        if left := {each.id: each.name for each in scene.characters() if each.id not in order}:
            field = t.Choices("characters", left, 1, default=list(left))
            yield t.Form([field], stakes={} if rules.order_roll else None)


@commands.add("custom.enter", t.GM_ONLY, "play", _enter_forms)
def enter(act: t.Act, characters: Sequence[str]) -> None:
    rules, turns = rules_of(act), rules_of(act).definition.turns
    scores: Iterable[int | None] = [None] * len(characters)
    if rules.order_roll:
        scores = _rolled(act, rules.order_roll, characters)
    elif rules.order_by:
        scores = [rules.order_by.run(sheet_of(act, each).values) for each in characters]
    for character, score in zip(characters, scores, strict=True):
        act.emit(Ranked(character, score))
    order, sign = list(act[t.TURNS].order), -1 if turns and turns.lowest_first else 1
    known = {id_: sign * score for id_, score in act[SCORES].items()}
    # Insert rather than sort, to keep any order that the GM has set by hand.
    for each in characters:
        slower = (at for at, other in enumerate(order) if known.get(other, 0) < known[each])
        order.insert(next(slower, len(order)), each)
    act.emit(t.OrderSet(tuple(order)))


def _rolled(act: t.Act, roll: Roll, characters: Sequence[str]) -> list[int]:
    """Everyone's total, with the usual answers, and no cost, move or effect."""
    sheets = [sheet_of(act, each) for each in characters]
    knowns = [
        roll.known(sheet, {q.id: q.usual(sheet, sheet.values) for q in roll.questions}, {})[0]
        for sheet in sheets
    ]
    with refusing_mistakes(rules_of(act)):
        each_kinds = [roll.kinds(roll.before(known)) for known in knowns]
    kinds: list[Kind] = [kind for its in each_kinds for kind in its]
    if len(kinds) > 3 * MOST_DICE:
        raise t.Refusal("custom.too_many_dice")
    if first := tuple([act.roll(each.sides) for each in kinds]):
        act.emit(OrderRolled(roll.name, first))
    thrown, further = finished(act, kinds, first)
    if further:
        act.emit(OrderRolledOn(roll.name, further))
    dice = iter(thrown)
    return [
        roll.result(known, flat(list(islice(dice, len(its))))).values[TOTAL]
        for known, its in zip(knowns, each_kinds, strict=True)
    ]


def _end_forms(scene: t.Scene) -> Iterator[t.Form]:
    turns = scene[t.TURNS]
    for id_ in turns.active if _with_turns(scene) else ():
        if (each := scene[t.CHARACTERS].get(id_)) and scene.controls(each):
            refusals = (t.why_not_close(scene, it) for it in scene[t.CHECKS].values() if it.open)
            blocked = next(filter(None, refusals), None)
            cautions = [t.Caution("checks_closed")] if scene[CALLS] else []
            aim, override = {"turn": turns.turn}, scene.stands_in(each)
            yield t.Form((), aim, each.name, blocked, override, cautions=cautions)


@commands.add("custom.end_turn", t.GM_AND_PLAYERS, "play", _end_forms)
def end_turn(act: t.Act, turn: int) -> None:
    t.end_turn(act)


def _stop_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[t.TURNS].order and _with_turns(scene):
        yield t.Form()


@commands.add("custom.stop_turns", t.GM_ONLY, "play", _stop_forms)
def stop_turns(act: t.Act) -> None:
    act.emit(t.TurnsStopped())


def advance(act: t.Act) -> None:
    turns, everyone = act[t.TURNS], act[t.CHARACTERS]
    if not turns.order or turns.active or not _with_turns(act):
        return
    able = t.next_up(turns, lambda id_: id_ in everyone and act.is_present(everyone[id_].seat))
    for first in able[:1]:
        _expire(act, turns.order if first in turns.played else (), "round")
        t.start_turn(act, first)
        effects.apply(act, rules_of(act).each_turn, first, sheet_of(act, first).values)


def react(act: t.Act, event: t.Event) -> None:
    if isinstance(event, t.TurnEnded) and rules_at(act):
        _expire(act, event.characters, "turn")
    elif isinstance(event, t.TurnsStopped) and rules_at(act):
        _expire(act, act[t.CHARACTERS].keys(), "turn", "round")
    elif isinstance(event, t.EveningStarted) and (rules := rules_at(act)):
        _expire(act, act[t.CHARACTERS].keys(), "evening")
        players = [each.id for each in act.characters() if each.seat]
        for at, each in enumerate(players):
            own = [it for it in rules.each_evening if at == 0 or not it.is_for_all]
            effects.apply(act, own, each, sheet_of(act, each).values)


def _expire(act: t.Act, characters: Iterable[str], *moments: str) -> None:
    slots = [s for s in rules_of(act).sheets.slots.values() if s.kind == "condition"]
    in_play = {each.id for each in act.characters()}
    for slot in (each for each in slots if each.part.until in moments):
        for character in (each for each in characters if each in in_play):
            effects.change(act, character, slot, False)
