"""What a failure costs: the dangers that the GM words, sacrifice, harm and healing."""

from collections.abc import Iterator
from typing import Any

from attrs import asdict, evolve

from tablee import games as t

from . import events
from .characters import living, motivation_labels, own_sides, side_form, why_busy
from .events import Danger, Harm
from .projections import LADDER, ROLLS, SHEETS, USUAL_DANGERS, Mark, Roll, Side

HARMS: tuple[Harm, ...] = ("death", "wound", "setback")
"""From worst to mildest."""
_HARM = t.Choice("harm", HARMS, default="wound")
_WORDS = t.Text("words", optional=True)

commands = t.Commands()


def threat(scene: t.Scene, roll: Roll, side: Side) -> Danger | None:
    """The danger that this side faces if the result stands, or None."""
    if roll.settled:
        return side.peril
    return _incurred(scene, roll, side) if roll.outcome else None


def _incurred(scene: t.Scene, roll: Roll, side: Side) -> Danger | None:
    failed = roll.result(side.character).outcome == "failure"
    can_suffer = not side.resolved and not scene[SHEETS][side.character].dead
    return side.dangers[-1] if failed and side.dangers and can_suffer else None


def might_sacrifice(scene: t.Scene, roll: Roll) -> Iterator[str]:
    """The players whom the check waits for. The GM can sacrifice after it settles."""
    for side in roll.sides:
        seat = scene[t.CHARACTERS][side.character].seat
        if seat and threat(scene, roll, side) and not side.offering:
            yield seat


def settle(act: t.Act, roll: Roll) -> None:
    """Log each side's result and danger. Run again when the GM corrects a settled roll."""
    for side in roll.sides:
        result, danger = roll.result(side.character), _incurred(act, roll, side)
        harm, words = (danger.harm, danger.words) if danger else (None, None)
        act.emit(
            events.Settled(roll.check, side.character, result.margin, result.outcome, harm, words)
        )
        if danger and side.offering:
            _record_loss(
                act, roll.check, side.character, side.offering.motivation, side.offering.loss
            )


def _record_loss(act: t.Act, check: str, character: str, motivation: str, loss: str) -> None:
    act.emit(events.Sacrificed(check, character, act.new_id("m"), motivation, loss))


def _sacrifice_forms(scene: t.Scene) -> Iterator[t.Form]:
    in_danger = own_sides(scene, lambda roll, side: threat(scene, roll, side) and not side.offering)
    for roll, side in in_danger:
        invoked = motivation_labels(side.motivations)
        motivation = t.Choice("motivation", invoked, default=side.motivations[0])
        yield side_form(scene, roll, side, [motivation, t.Text("loss")])


@commands.add("gold.sacrifice", t.GM_AND_PLAYERS, "play", _sacrifice_forms)
def sacrifice(act: t.Act, check: str, character: str, motivation: str, loss: str) -> None:
    if act[ROLLS][check].settled:
        _record_loss(act, check, character, motivation, loss)
    else:
        # Only an offer for now: if the result changes and the danger goes, nothing is lost.
        act.emit(events.SacrificeOffered(check, character, motivation, loss))


def _harm_forms(scene: t.Scene) -> Iterator[t.Form]:
    for roll, side in own_sides(scene, lambda _, side: side.peril):
        assert side.peril is not None
        no_worse = HARMS[HARMS.index(side.peril.harm) :]
        fields = [t.Choice("harm", no_worse, default=side.peril.harm), _WORDS]
        yield side_form(scene, roll, side, fields, override=False)


@commands.add("gold.confirm_harm", t.GM_ONLY, "play", _harm_forms)
def confirm_harm(act: t.Act, check: str, character: str, harm: Harm, words: str) -> None:
    peril = act[ROLLS][check].side(character).peril
    worded = peril.words if peril and peril.harm == harm else ""
    act.emit(events.Harmed(character, act.new_id("m"), harm, words or worded, check))


@commands.add(
    "gold.spare",
    t.GM_ONLY,
    "play",
    lambda at: (evolve(each, fields=()) for each in _harm_forms(at)),
)
def spare(act: t.Act, check: str, character: str) -> None:
    act.emit(events.Spared(check, character))


def _wording_forms(scene: t.Scene) -> Iterator[t.Form]:
    rows = [asdict(danger) for danger in scene[LADDER].dangers]
    yield t.Form([t.Rows("dangers", (_HARM, _WORDS), len(rows), len(rows), default=rows)])


@commands.add("gold.word_dangers", t.GM_ONLY, "play", _wording_forms)
def word_dangers(act: t.Act, dangers: tuple[dict[str, Any], ...]) -> None:
    worded = tuple(Danger(**row) for row in dangers)
    act.emit(events.DangersWorded(worded, usual=worded == USUAL_DANGERS))


@commands.add(
    "gold.usual_dangers",
    t.GM_ONLY,
    "play",
    lambda scene: [] if scene[LADDER].dangers == USUAL_DANGERS else [t.Form()],
)
def usual_dangers(act: t.Act) -> None:
    act.emit(events.DangersWorded(USUAL_DANGERS, usual=True))


@t.memoized
def _inflict_form(_: t.Scene, who: t.Character, busy: t.Refusal | None) -> t.Form:
    return t.Form([_HARM, _WORDS], {"character": who.id}, who.name, busy, override=True)


def _inflict_forms(scene: t.Scene) -> Iterator[t.Form]:
    return (_inflict_form(scene, each, why_busy(scene, each.id)) for each in living(scene))


@commands.add("gold.inflict", t.GM_ONLY, "sheet", _inflict_forms)
def inflict(act: t.Act, character: str, harm: Harm, words: str) -> None:
    act.emit(events.Harmed(character, act.new_id("m"), harm, words))


def _erasing_forms(scene: t.Scene, *kinds: str, override: bool) -> Iterator[t.Form]:
    for each in scene.characters():
        marks = [mark for mark in scene[SHEETS][each.id].marks if mark.kind in kinds]
        if not marks:
            continue
        if _is_replaced(scene, each):
            marks = [mark for mark in marks if mark.kind != "death"]
        # Marks with no words are listed by their kind, since they are interchangeable.
        labels = {_option_for(mark): mark.words or None for mark in marks}
        field = t.Choice("mark", labels, default=next(iter(labels), None))
        blocked = None if labels else t.Refusal("has_another_character")
        yield t.Form([field], {"character": each.id}, each.name, blocked, override)


def _is_replaced(scene: t.Scene, character: t.Character) -> bool:
    """Whether she is dead, and her player has a living character."""
    if scene.version("gold") < 2 or not (character.seat and scene[SHEETS][character.id].dead):
        return False
    return any(each.seat == character.seat for each in living(scene))


def _option_for(mark: Mark) -> str:
    return mark.id if mark.words else mark.kind


@commands.add(
    "gold.erase", t.GM_ONLY, "sheet", lambda at: _erasing_forms(at, "death", "loss", override=True)
)
@commands.add(
    "gold.heal",
    t.GM_ONLY,
    "sheet",
    lambda at: _erasing_forms(at, "wound", "setback", override=False),
)
def _erase(act: t.Act, character: str, mark: str) -> None:
    found = next(each for each in act[SHEETS][character].marks if _option_for(each) == mark)
    act.emit(events.MarkErased(character, found.id, found.kind, found.words))
