"""The d20 checks: a plain check, an opposition, an escape. Each side rolls its own die."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from tablee import games as t

from . import attacks, dice, harm
from .action_economy import actors, budget_of, first_of, why_not_now, why_unable, why_wait
from .characters import characteristics_of, conditions_of, is_standing, names, standing
from .events import EscapeRolled, Rolled, Settled, Staked
from .model import Condition, Outcome, Power, Side
from .projections import CONDITIONS, CONTEST, FIGHT, SHEETS, Contest
from .sheets import known_characteristics

ABOUT = t.Text("about", optional=True)
DIFFICULTY = t.Number("difficulty", 1, 40, default=10, examples=(8, 12, 16))
EDGE = t.Choice("edge", ("advantage", "disadvantage"), optional=True)

commands = t.Commands()
first = t.Commands()
"""Commands offered above the Actions, since taking an Action forfeits them."""


def side_of(
    scene: t.Scene, character: str, characteristic: str, granted: str | None = None
) -> Side:
    return Side(character, characteristic, scene[SHEETS][character].bonus(characteristic), granted)


def opposition(scene: t.Scene, character: str, target: str, power: Power) -> Contest:
    assert power.characteristic is not None and power.against is not None
    sides = side_of(scene, character, power.characteristic), side_of(scene, target, power.against)
    return Contest(kind="opposition", sides=sides, power=power)


def threshold(contest: Contest, character: str) -> int:
    """The number that her total is compared with: a difficulty, or another side's total."""
    if opponent := contest.opponent(character):
        return opponent.total
    mark = contest.hold.to_beat if contest.hold else contest.difficulty
    assert mark is not None
    return mark


def outcome_for(contest: Contest, character: str) -> Outcome:
    margin = contest.side(character).total - threshold(contest, character)
    if margin:
        return "success" if margin > 0 else "failure"
    level: dict[str, Outcome] = {"plain": "success", "opposition": "tie", "escape": "failure"}
    return level[contest.kind]


def outcome_of(contest: Contest) -> Outcome:
    return outcome_for(contest, contest.characters[0])


def reasons_of(scene: t.Scene, contest: Contest, character: str) -> tuple[str, ...]:
    opponent = contest.opponent(character)
    holder = contest.hold.source if contest.hold else None
    against = opponent.character if opponent else holder
    power = contest.power if character == contest.characters[0] else None
    return dice.reasons_for(scene, character, against, power, contest.side(character).granted)


def chances(scene: t.Scene, contest: Contest, character: str) -> t.Chances:
    side, opponent = contest.side(character), contest.opponent(character)
    edge = dice.edge_of(reasons_of(scene, contest, character))
    if opponent and not opponent.faces:
        their_edge = dice.edge_of(reasons_of(scene, contest, opponent.character))
        return dice.chances_opposed(side.bonus - opponent.bonus, edge, their_edge)
    level = threshold(contest, character) - side.bonus
    if opponent:
        return dice.chances_to_beat(level, edge)
    return dice.chances_to_reach(level + (contest.kind == "escape"), edge)


def stakes_of(scene: t.Scene, contest: Contest, character: str) -> dict[str, object]:
    return {"contest": contest, "reasons": reasons_of(scene, contest, character)}


def stake(act: t.Act, contest: Contest) -> None:
    """Ask for the check, and log what is at stake before any die."""
    t.close_all(act)
    act.emit(
        Staked(
            t.ask(act, *contest.characters),
            contest.kind,
            contest.characters[0],
            contest.sides,
            contest.about,
            contest.difficulty,
            contest.power,
            contest.hold,
        )
    )


def throw(act: t.Act, character: str) -> None:
    contest = act[CONTEST]
    check, side = contest.check, contest.side(character)
    edge = dice.log_edge(act, check, character, reasons_of(act, contest, character))
    faces, face, dropped = dice.roll_d20(act, edge)
    bonus, total = side.bonus, face + side.bonus
    after = contest.with_side(character, faces=faces, total=total)
    outcome = outcome_of(after) if all(each.faces for each in after.sides) else None
    if hold := contest.hold:
        mark, freed = threshold(contest, character), outcome == "success"
        act.emit(
            EscapeRolled(check, character, hold.id, faces, face, bonus, total, mark, freed, dropped)
        )
    else:
        name = side.characteristic
        act.emit(Rolled(check, character, name, faces, face, bonus, total, outcome, dropped))
    if outcome:
        reopen(act)


def reopen(act: t.Act) -> None:
    contest = act[CONTEST]
    t.open_check(act, contest.check, {s.character: (s.characteristic,) for s in contest.sides})


def inflicts(contest: Contest) -> Condition | None:
    """The condition that the contest inflicts if its result stands, or None."""
    if not contest.power or outcome_of(contest) != "success":
        return None
    winner, loser = contest.sides
    condition = harm.inflicted(contest.check, winner.character, loser.character, contest.power)
    # Only what lasts several turns can be escaped; someone À terre just stands up.
    if condition is None or condition.turns == 1 or condition.kind == "prone":
        return condition
    return evolve(condition, to_beat=winner.total, characteristic=loser.characteristic)


def settle(act: t.Act) -> None:
    contest = act[CONTEST]
    outcome = outcome_of(contest)
    act.emit(Settled(contest.check, contest.characters[0], outcome))
    if outcome != "success":
        return
    if contest.hold and contest.hold.id in act[CONDITIONS]:
        harm.end(act, contest.hold, "escaped")
    if condition := inflicts(contest):
        harm.apply(act, condition)
    if contest.power and contest.power.damage:
        attacker, target = contest.characters
        attacks.stake(act, attacker, target, contest.power)


def yet_to_roll(scene: t.Scene) -> list[str]:
    contest = scene[CONTEST]
    sides = contest.sides if contest.check and contest.check in scene[t.CHECKS] else ()
    return [side.character for side in sides if not side.faces]


def _chances_of_asked(scene: t.Scene, contest: Contest, character: str) -> t.Chances:
    return t.foretold(scene, contest.check, character, chances(scene, contest, character))


def _roll_forms(scene: t.Scene) -> Iterator[t.Form]:
    contest = scene[CONTEST]
    for character in yet_to_roll(scene):
        if scene.controls(each := scene[t.CHARACTERS][character]):
            yield t.Form(
                aim={"check": contest.check, "character": character},
                subject=each.name,
                override=scene.stands_in(each),
                stakes=stakes_of(scene, contest, character),
                odds=t.Odds({}, partial(_chances_of_asked, scene, contest, character)),
            )


@commands.add("sagas.roll", t.GM_AND_PLAYERS, "play", _roll_forms)
def roll(act: t.Act, check: str, character: str) -> None:
    throw(act, character)


def _ask_forms(scene: t.Scene) -> Iterator[t.Form]:
    if able := names(standing(scene)):
        characteristics = known_characteristics(scene)
        # Bots oppose the last character to any other, since nobody can oppose herself.
        *others, last = able
        fields = [
            evolve(first_of("who", able), examples=tuple(others)),
            first_of("characteristic", characteristics),
            DIFFICULTY,
            t.Choice("opponent", able, optional=True, examples=(last if others else None,)),
            t.Choice("against", characteristics, optional=True),
            EDGE,
            ABOUT,
        ]
        yield t.Form(fields, blocked=why_wait(scene))


@commands.add("sagas.ask", t.GM_ONLY, "play", _ask_forms)
def ask_for_check(
    act: t.Act,
    who: str,
    characteristic: str,
    difficulty: int,
    opponent: str | None,
    against: str | None,
    edge: str | None,
    about: str,
) -> None:
    if opponent == who and act.version("sagas") >= 2:
        raise t.Refusal("own_opponent")
    side = side_of(act, who, characteristic, edge)
    if opponent is None or opponent == who:
        stake(act, Contest(sides=(side,), about=about, difficulty=difficulty))
    else:
        sides = side, side_of(act, opponent, against or characteristic)
        stake(act, Contest(kind="opposition", sides=sides, about=about))


def _attempt_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in actors(scene):
        own = {name: name for name in characteristics_of(scene, each.id)}
        blocked = why_unable(scene, each.id) or why_not_now(scene, each.id)
        fields = [first_of("characteristic", own), DIFFICULTY, ABOUT]
        yield t.Form(fields, {"character": each.id}, each.name, blocked)


@commands.add("sagas.attempt", t.PLAYERS, "play", _attempt_forms)
def attempt(act: t.Act, character: str, characteristic: str, difficulty: int, about: str) -> None:
    side = side_of(act, character, characteristic)
    stake(act, Contest(sides=(side,), about=about, difficulty=difficulty))


def escapable(scene: t.Scene, character: str) -> list[Condition]:
    """The conditions that she can try to escape: in a fight, once each, before any Action."""
    budget, counted = budget_of(scene, character), scene[FIGHT].on
    if not is_standing(scene, character) or (counted and budget.spent):
        return []
    holds = (each for each in conditions_of(scene, character) if each.to_beat is not None)
    return [each for each in holds if not (counted and each.id in budget.tried)]


def _escape(scene: t.Scene, hold: Condition) -> Contest:
    assert hold.characteristic is not None
    side = side_of(scene, hold.character, hold.characteristic)
    return Contest(kind="escape", sides=(side,), hold=hold)


def _escape_forms(scene: t.Scene) -> Iterator[t.Form]:
    if all(each.to_beat is None for each in scene[CONDITIONS].values()):
        return
    # Outside a fight no creature is active, but the GM can still roll its escapes.
    loose = [] if scene[FIGHT].on or not scene.is_gm else [c for c in standing(scene) if not c.seat]
    for each in (*actors(scene), *loose):
        for hold in escapable(scene, each.id):
            contest, holder = _escape(scene, hold), scene[t.CHARACTERS][hold.source or each.id]
            yield t.Form(
                aim={"turn": scene[t.TURNS].turn, "condition": hold.id},
                subject=f"{each.name} / {holder.name}",
                blocked=why_not_now(scene, each.id),
                override=scene.stands_in(each),
                stakes=stakes_of(scene, contest, each.id),
                odds=t.Odds({}, partial(chances, scene, contest, each.id)),
            )


@first.add("sagas.escape", t.GM_AND_PLAYERS, "play", _escape_forms)
def escape(act: t.Act, turn: int, condition: str) -> None:
    hold = act[CONDITIONS][condition]
    stake(act, _escape(act, hold))
    throw(act, hold.character)
