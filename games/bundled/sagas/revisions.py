"""Changes to a result after its dice: an add-on's effect, a struck aid, or a ruling of the GM's."""

from collections.abc import Iterator

from attrs import evolve

from tablee import games as t

from . import contests, dice, harm
from .action_economy import first_of
from .characters import is_immune, is_shown
from .contests import inflicts, outcome_for, outcome_of, threshold
from .events import DamageRevised, Revised
from .projections import ATTACK, CONDITIONS, CONTEST, SHEETS, Attack, Contest

_REDRAWS = {t.Effect.REDRAW_KEEP_BETTER: dice.D20, t.Effect.REDRAW_KEEP_WORSE: 1}
"""The effects that roll another d20, each with the face that would serve it best."""

commands = t.Commands()


def _affected(contest: Contest, character: str, effect: t.Effect, drawn: int) -> tuple[int, int]:
    """Her face and total after the effect."""
    side, mark = contest.side(character), threshold(contest, character)
    outcome = outcome_for(contest, character)
    match effect:
        case t.Effect.REDRAW_KEEP_BETTER if drawn + side.bonus > side.total:
            return drawn, drawn + side.bonus
        case t.Effect.REDRAW_KEEP_WORSE if drawn + side.bonus < side.total:
            return drawn, drawn + side.bonus
        case t.Effect.BARE_SUCCESS if outcome != "success":
            return side.face, mark + 1
        case t.Effect.BARE_FAILURE if outcome != "failure":
            return side.face, mark - 1
        case t.Effect.RESOUNDING_SUCCESS:
            return dice.D20, max(dice.D20 + side.bonus, mark + 1, side.total)
        case t.Effect.CRITICAL_FAILURE:
            return 1, min(1 + side.bonus, mark - 1, side.total)
    return side.face, side.total


def refuse_effect(
    scene: t.Scene, check: t.Check, character: str, effect: t.Effect
) -> t.Refusal | None:
    contest = scene[CONTEST]
    if check.id != contest.check or not contest.outcome or character not in contest.characters:
        return t.Refusal("no_effect")
    face, total = _affected(contest, character, effect, _REDRAWS.get(effect, 0))
    after = contest.with_side(character, face=face, total=total)
    if effect in _REDRAWS:
        # A higher winning total still matters where it becomes the number to beat.
        changes = (outcome_of(after), inflicts(after)) != (
            contest.outcome,
            inflicts(contest),
        )
    else:
        changes = after != contest
    return None if changes else t.Refusal("no_effect")


def apply_effect(act: t.Act, character: str, effect: t.Effect) -> None:
    drawn = (act.roll(dice.D20),) if effect in _REDRAWS else ()
    face, total = _affected(act[CONTEST], character, effect, sum(drawn))
    _revise(act, character, effect.value, face, total, drawn)


def _revise(
    act: t.Act, character: str, cause: str, face: int, total: int, drawn: tuple[int, ...] = ()
) -> None:
    before = act[CONTEST]
    after = before.with_side(character, total=total)
    outcome = outcome_of(after)
    act.emit(Revised(before.check, character, cause, drawn, face, total, outcome))
    if not before.settled:
        contests.reopen(act)
    elif (outcome, inflicts(after)) != (before.outcome, inflicts(before)):
        if condition := act[CONDITIONS].get(before.check):
            harm.end(act, condition, "revised")
        if before.hold and before.outcome == "success":
            harm.apply(act, before.hold)
        contests.settle(act)


def _is_revisable(scene: t.Scene, latest: Contest | Attack) -> bool:
    rolled = latest.outcome if isinstance(latest, Contest) else latest.throws
    return bool(rolled) and all(is_shown(scene, each) for each in latest.characters)


def _advantage_is_from_aid(reasons: tuple[str, ...]) -> bool:
    others = [reason for reason in reasons if reason != "aided"]
    return dice.edge_of(reasons) == "advantage" and dice.edge_of(others) != "advantage"


def _strike_forms(scene: t.Scene) -> Iterator[t.Form]:
    contest, attack = scene[CONTEST], scene[ATTACK]
    aided = []
    if _is_revisable(scene, contest):
        aided = [
            s.character
            for s in contest.sides
            if _advantage_is_from_aid(s.reasons) and not s.revised
        ]
    elif (
        _is_revisable(scene, attack)
        and _advantage_is_from_aid(attack.reasons)
        and len(attack.throws) > 1
    ):
        aided = [attack.character]
    for character in aided:
        aim = {"check": contest.check or attack.check, "character": character}
        yield t.Form(aim=aim, subject=scene[t.CHARACTERS][character].name)


@commands.add("sagas.strike_aid", t.GM_ONLY, "play", _strike_forms)
def strike_aid(act: t.Act, check: str, character: str) -> None:
    """Cancel an aid: the second throw that it gave is dropped, and the first counts."""
    if check == act[CONTEST].check:
        side = act[CONTEST].side(character)
        _revise(act, character, "aid_struck", side.faces[0], side.faces[0] + side.bonus)
    else:
        _revise_damage(act, "aid_struck", act[ATTACK].throws[0])


def _revise_damage(act: t.Act, cause: str, amount: int) -> None:
    attack = evolve(act[ATTACK], amount=amount)
    if attack.lost is None:
        act.emit(DamageRevised(cause, amount))
        return
    sheet = act[SHEETS][attack.target]
    unhurt = min(sheet.max_hp, sheet.hp + attack.lost)
    immune = is_immune(act, attack.target, attack.power.damage_type)
    lost = 0 if immune else min(unhurt, attack.damage)
    act.emit(DamageRevised(cause, amount, lost))
    if unhurt - lost != sheet.hp:
        harm.set_hp(act, attack.target, unhurt - lost)


def _damage_forms(scene: t.Scene) -> Iterator[t.Form]:
    attack = scene[ATTACK]
    if _is_revisable(scene, attack):
        amount = t.Number("amount", 0, harm.MOST_HP, default=attack.amount)
        yield t.Form([amount], {"check": attack.check}, override=True)


@commands.add("sagas.set_damage", t.GM_ONLY, "play", _damage_forms)
def set_damage(act: t.Act, check: str, amount: int) -> None:
    _revise_damage(act, "ruling", amount)


def _total_forms(scene: t.Scene) -> Iterator[t.Form]:
    contest = scene[CONTEST]
    if _is_revisable(scene, contest):
        who = first_of("who", {each: scene[t.CHARACTERS][each].name for each in contest.characters})
        total = t.Number("total", -20, 60, examples=(3, 12, 21))
        yield t.Form([who, total], {"check": contest.check}, override=True)


@commands.add("sagas.set_total", t.GM_ONLY, "play", _total_forms)
def set_total(act: t.Act, check: str, who: str, total: int) -> None:
    _revise(act, who, "ruling", act[CONTEST].side(who).face, total)
