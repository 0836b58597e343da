"""Chat, whispers and free rolls."""

from collections.abc import Iterator, Mapping

from tablee.events.record import GM, Audience
from tablee.events.table import Rolled, Said
from tablee.games import notation
from tablee.games.contract.commands import EVERYONE, GM_AND_PLAYERS, Commands
from tablee.games.contract.fields import Choice, Choices, Field, Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.read_model import LogEntry
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, RecallToCheck, Scene
from tablee.projections.characters import CHARACTERS, Character
from tablee.projections.table import TABLE

from .whispers import hides_a_shortcut

LONGEST_MESSAGE = 10_000
NARRATOR = "narrator"
_MODES = ("public", "gm", "blind", "self")

commands = Commands()


def address_fields(scene: Scene) -> list[Field]:
    """Whom a message is for, who speaks it, and which message it answers."""
    seats = {seat.id: seat.name for seat in scene[TABLE].seated()}
    fields: list[Field] = [Choices("to", seats)]
    if voices := _voices(scene):
        fields.append(Choice("voice", voices, optional=True))
    # 0 answers nothing. As the one example, it keeps bots from answering at random.
    return [*fields, Number("reply", 0, 2**53, optional=True, examples=(0,))]


def _say_forms(scene: Scene) -> Iterator[Form]:
    yield Form([Text("text", LONGEST_MESSAGE, lines=True), *address_fields(scene)])


def _voices(scene: Scene) -> dict[str, str | None]:
    """The voices that a seat may speak in. Not a hidden character's, which would give her away."""
    if scene.seat.role == "spectator":
        return {}
    voices: dict[str, str | None] = {NARRATOR: None} if scene.is_gm else {}
    for each in scene.controlled():
        if not scene.stands_in(each) and scene.game.audience(scene, each.id) is None:
            voices[each.id] = each.name
    return voices


def refuse_shortcuts(act: Act, text: str) -> None:
    names = (seat.name for seat in act[TABLE].seated())
    if act.version(Talk.name) >= 2 and hides_a_shortcut(text, names):
        raise Refusal("whisper_shortcut")


def recalled_message(act: Act) -> LogEntry:
    """The first event that the command recalls, if it is a message that the seat may read."""
    if not (act.past and act.past[0].type == Said.TYPE and act.sees(act.past[0].to)):
        raise Refusal("no_such_message")
    return act.past[0]


def audience_of(act: Act, to: tuple[str, ...], reply: int | None) -> Audience:
    """Who reads a message. A reply to a whisper must stay among its readers, or give it away."""
    audience = tuple(dict.fromkeys((act.seat.id, *to))) if to else None
    if reply and (act.past or reply >= act.seq):
        readers = recalled_message(act).to
        if readers and not (audience and set(audience) <= set(readers)):
            raise Refusal("reply_to_whisper")
    return audience


ANSWERED = RecallToCheck(lambda _, args, __: [args["reply"] or 0], argument="reply")


@commands.add("say", EVERYONE, "talk", _say_forms, recalls=ANSWERED)
def say(
    act: Act, text: str, to: tuple[str, ...], reply: int | None, voice: str | None = None
) -> None:
    refuse_shortcuts(act, text)
    version = act.version(notation.NAME)
    typed = notation.inline_formulas(text, version) if act.seat.role != "spectator" else []
    speaker = act[CHARACTERS].get(voice or "")
    expressions = notation.parse_inline(typed, _values(act, speaker), version) if typed else []
    audience = audience_of(act, to, reply)
    _refuse_secrets_aloud(expressions, audience)
    act.emit(Said(text, voice, speaker.name if speaker else None, reply or None), audience)
    for expression in expressions:
        _roll(act, expression, "inline", audience, version)


EXPR = Text("expr", notation.LONGEST, lines=True)
MODE = Choice("mode", _MODES, default="public")
_ROLL = Form([EXPR, MODE], stakes={})


def audience_in(scene: Scene, mode: str) -> Audience:
    """Who sees a roll that this seat makes in that mode."""
    me = scene.seat.id
    return None if mode == "public" else {"gm": (me, GM), "blind": (GM,), "self": (me,)}[mode]


def rolls_of(scene: Scene, expr: str, mode: str) -> list[notation.Expression]:
    """What `roll` would roll for this seat. Raises `Refusal`."""
    expressions = notation.parse_lines(expr, _values(scene), scene.version(notation.NAME))
    _refuse_secrets_aloud(expressions, audience_in(scene, mode))
    return expressions


@commands.add("roll", GM_AND_PLAYERS, "talk", _ROLL)
def roll(act: Act, expr: str, mode: str) -> None:
    audience, version = audience_in(act, mode), act.version(notation.NAME)
    for expression in rolls_of(act, expr, mode):
        _roll(act, expression, mode, audience, version)


def _refuse_secrets_aloud(expressions: list[notation.Expression], audience: Audience) -> None:
    for expression in expressions:
        if expression.asks_for_secrecy and audience is None:
            raise Refusal("dice_secret")


def _roll(
    act: Act, expression: notation.Expression, mode: str, audience: Audience, version: int
) -> None:
    result = expression.roll(act)
    event = Rolled(
        expression.respelled or expression.formula,
        mode,
        result.total,
        result.dice,
        result.dropped,
        expression.label,
        expression.values or None,
        version if version > 1 else None,
        expression.formula if expression.respelled else None,
        result.verdict,
        result.compared,
    )
    act.emit(event, audience)


def _values(scene: Scene, speaker: Character | None = None) -> Mapping[str, int]:
    """The values that a roll may name: the speaker's, or those of the seat's newest character."""
    mine = (each for each in scene[CHARACTERS].values() if each.seat == scene.seat.id)
    own = [each for each in mine if not each.retired and scene.knows(each.id)]
    if speaker and speaker in own:
        return scene.game.values(scene, speaker)
    return scene.game.values(scene, own[-1]) if own else {}


class Talk(Feature):
    name = "tablee.talk"
    version = 2
    commands = tuple(commands)


class Notation(Feature):
    """The dice notation, which is versioned apart from the commands that use it."""

    name = notation.NAME
    version = max(notation.PARSERS)
