"""Help: raising a comrade's outcome by one step, for 1 Stress or by sacrificing oneself."""

from collections.abc import Iterator

from tablee import games as t

from .events import Helped
from .outcomes import Shift, shifted
from .party import add_stress, can_play, controlled, is_exhausted
from .projections import PARTY, ROLL
from .rolls import fall, flashback_fields

_HOW = t.Text("how", 300, optional=True)

commands = t.Commands()


def why_not_help(scene: t.Scene, helper: str) -> t.Refusal | None:
    roll = scene[ROLL]
    if not roll.dice:
        return t.Refusal("no_dice_to_help")
    if roll.outcome == "yes_and":
        return t.Refusal("already_best")
    if any(shift.how == "exactly" for shift in roll.shifts):
        return t.Refusal("outcome_fixed")
    if helper in roll.helpers:
        return t.Refusal("already_helped")
    if roll.helpers and scene.option("guild.single_help"):
        return t.Refusal("one_help_only")
    return None


def might_help(scene: t.Scene, helper: t.Character) -> bool:
    """Whether the check waits for her. Even when exhausted she could, by sacrificing herself."""
    is_comrade = helper.id != scene[ROLL].character and can_play(scene, helper.id)
    return is_comrade and not why_not_help(scene, helper.id)


def _forms(scene: t.Scene, *, sacrifice: bool) -> Iterator[t.Form]:
    roll = scene[ROLL]
    if roll.settled or roll.outcome is None:
        return
    fields = [_HOW, *flashback_fields(scene)]
    for each in controlled(scene):
        exhausted = is_exhausted(scene, each.id)
        if each.id == roll.character or scene[PARTY][each.id].out or (sacrifice and not exhausted):
            continue
        tired = t.Refusal("exhausted") if exhausted and not sacrifice else None
        yield t.Form(
            fields,
            aim={"check": roll.check, "character": each.id},
            subject=each.name,
            blocked=why_not_help(scene, each.id) or tired,
            override=scene.stands_in(each),
        )


def _raise_outcome(act: t.Act, helper: str, how: str, flashback: str, *, sacrifice: bool) -> None:
    roll = act[ROLL]
    assert roll.outcome is not None
    outcome = shifted(roll.outcome, [Shift("step_up")])
    act.emit(Helped(roll.check, helper, how, sacrifice, outcome, flashback or None))
    # Reopen the check: someone who passed may want to help now that the outcome is better.
    t.open_check(act, roll.check)


@commands.add("guild.help", t.GM_AND_PLAYERS, "play", lambda at: _forms(at, sacrifice=False))
def help_(act: t.Act, check: str, character: str, how: str, flashback: str = "") -> None:
    _raise_outcome(act, character, how, flashback, sacrifice=False)
    add_stress(act, character, 1, "help")


@commands.add("guild.sacrifice", t.GM_AND_PLAYERS, "play", lambda at: _forms(at, sacrifice=True))
def sacrifice(act: t.Act, check: str, character: str, how: str, flashback: str = "") -> None:
    _raise_outcome(act, character, how, flashback, sacrifice=True)
    fall(act, character)
