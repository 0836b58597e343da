"""The Actions that need no dice (wait, save, analyse, improvise, prepare), and the aid Reaction."""

from collections.abc import Iterator

from tablee import games as t

from . import action_economy as economy
from . import attacks, contests, harm
from .action_economy import actors, first_of, turn_form
from .characters import (
    has,
    heroes,
    in_camp,
    is_standing,
    is_visible,
    names,
    shown,
    standing,
)
from .events import Acted, Aided, Analysed, Answered, Prepared, Waited
from .model import MOVE
from .moves import move_cost
from .projections import ACTIONS, ATTACK, HELPERS, POWERS, QUESTIONS
from .ranges import in_range

_HOW = t.Text("how", optional=True)
_QUESTION, _TEXT = t.Text("question", 300), t.Text("text", 300)

commands = t.Commands()


def _wait_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in actors(scene) if economy.is_fighting(scene) else ():
        again = scene.option("sagas.wait_once") and economy.budget_of(scene, each.id).waited
        blocked = economy.why_not_act(scene, each.id, 1) or (
            t.Refusal("already_waited") if again else None
        )
        yield turn_form(scene, each, [], blocked)


@commands.add("sagas.wait", t.GM_AND_PLAYERS, "play", _wait_forms)
def wait(act: t.Act, turn: int, character: str) -> None:
    economy.pay(act, character)
    act.emit(Waited(character))


@t.memoized
def _dying(scene: t.Scene) -> list[t.Character]:
    return [each for each in heroes(shown(scene)) if not is_standing(scene, each.id)]


def _save_forms(scene: t.Scene) -> Iterator[t.Form]:
    dying = _dying(scene)
    for each in heroes(actors(scene)) if dying else ():
        touches = in_range(scene, each.id, "contact")
        near = names(ally for ally in dying if is_visible(scene, ally.id) and touches(ally.id))
        blocked = economy.why_not_act(scene, each.id, 1) or (
            None if near else t.Refusal("no_target")
        )
        yield turn_form(scene, each, [first_of("ally", near)], blocked)


@commands.add("sagas.save", t.GM_AND_PLAYERS, "play", _save_forms)
def save(act: t.Act, turn: int, character: str, ally: str) -> None:
    economy.pay(act, character)
    act.emit(Acted(character, "saves", target=ally))
    harm.restore(act, ally, 1)


def _analyse_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in heroes(actors(scene)):
        waiting = t.Refusal("question_pending") if each.id in scene[QUESTIONS] else None
        blocked = economy.why_not_act(scene, each.id, 1) or waiting
        yield turn_form(scene, each, [_QUESTION], blocked)


@commands.add("sagas.analyse", t.GM_AND_PLAYERS, "play", _analyse_forms)
def analyse(act: t.Act, turn: int, character: str, question: str) -> None:
    economy.pay(act, character)
    act.emit(Analysed(character, question))


def _answer_forms(scene: t.Scene) -> Iterator[t.Form]:
    for character, question in scene[QUESTIONS].items():
        yield t.Form([t.Text("answer", 1000, lines=True)], {"character": character}, question)


@commands.add("sagas.answer", t.GM_ONLY, "play", _answer_forms)
def answer_question(act: t.Act, character: str, answer: str) -> None:
    act.emit(Answered(character, act[QUESTIONS][character], answer))


def _improvise_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in actors(scene) if economy.is_fighting(scene) else ():
        yield turn_form(scene, each, [_TEXT], economy.why_not_act(scene, each.id, 1))


@commands.add("sagas.improvise", t.GM_AND_PLAYERS, "play", _improvise_forms)
def improvise(act: t.Act, turn: int, character: str, text: str) -> None:
    economy.pay(act, character)
    act.emit(Acted(character, "acts", text))


def _costs(scene: t.Scene, character: str) -> dict[str, tuple[str | None, int]]:
    """The name and cost of all that she could pay for with Actions."""
    powers = scene[POWERS].get(character, {}).values()
    costs: dict[str, tuple[str | None, int]] = {
        each.id: (each.name, each.cost) for each in powers if not each.reaction
    }
    if not has(scene, character, "immobilised"):
        costs[MOVE] = None, move_cost(scene, character)
    return costs


def _prepare_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in actors(scene) if economy.is_fighting(scene) else ():
        if economy.why_not_act(scene, each.id, 1):
            continue
        budget, left = economy.budget_of(scene, each.id), economy.actions_left(scene, each.id)
        begun = budget.preparing and budget.preparing.what
        options = {
            what: name
            for what, (name, cost) in _costs(scene, each.id).items()
            if what != begun and left < cost <= left + ACTIONS + budget.waited
        }
        if options:
            yield turn_form(scene, each, [first_of("what", options)], None)


@commands.add("sagas.prepare", t.GM_AND_PLAYERS, "play", _prepare_forms)
def prepare(act: t.Act, turn: int, character: str, what: str) -> None:
    (name, cost), paid = _costs(act, character)[what], economy.actions_left(act, character)
    economy.pay(act, character, paid)
    act.emit(Prepared(character, what, name or what, paid, cost, turn))


def _interrupt_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in shown(scene):
        if economy.budget_of(scene, each.id).preparing:
            yield t.Form(aim={"character": each.id}, subject=each.name)


@commands.add("sagas.interrupt", t.GM_ONLY, "play", _interrupt_forms)
def interrupt(act: t.Act, character: str) -> None:
    harm.interrupt(act, character, "by_gm")


@t.memoized
def _aidable(scene: t.Scene) -> list[tuple[list[t.Character], list[t.Character]]]:
    """For each camp, those who are active or about to roll, and those who could aid them."""
    about_to_roll = {*scene[t.TURNS].active, *contests.yet_to_roll(scene)}
    if attacks.awaits_dice(scene):
        about_to_roll.add(scene[ATTACK].character)
    everyone, aided, found = standing(scene), scene[HELPERS], []
    for camp in (in_camp(scene, "ally", everyone), in_camp(scene, "enemy", everyone)):
        if allies := [each for each in camp if each.id in about_to_roll and each.id not in aided]:
            found.append((allies, [each for each in camp if each.id not in about_to_roll]))
    return found


def _aid_forms(scene: t.Scene) -> Iterator[t.Form]:
    for allies, helpers in _aidable(scene):
        aim: dict[str, str | int] = {"turn": scene[t.TURNS].turn}
        yield from economy.reaction_forms(
            scene, helpers, aim, first_of("ally", names(allies)), _HOW
        )


@commands.add("sagas.aid", t.GM_AND_PLAYERS, "play", _aid_forms)
def aid(act: t.Act, turn: int, character: str, ally: str, how: str) -> None:
    economy.pay_reaction(act, character)
    act.emit(Aided(character, ally, how))
