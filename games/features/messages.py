"""Editing and retracting a message, and sending one with a picture.

The log keeps the first words: a later event, for the same audience, says what became of them.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import Factory, define

from tablee.events.table import MessageEdited, MessageRetracted, Said
from tablee.games import notation
from tablee.games.contract.commands import EVERYONE, GM_AND_PLAYERS, Commands
from tablee.games.contract.fields import Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.language import keyed
from tablee.games.contract.read_model import LogEntry, ReadModel
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, Recall, Scene
from tablee.projections.characters import CHARACTERS

from . import talk
from .pictures.storage import Image, Upload, log

commands = Commands()


@define
class Revisions:
    latest: dict[int, int] = Factory(dict)
    """By the seq of a message, that of its latest edit or its retraction."""

    def add(self, entry: LogEntry) -> None:
        if entry.type in (MessageEdited.TYPE, MessageRetracted.TYPE):
            self.latest[entry.data["seq"]] = entry.seq


REVISIONS = ReadModel("tablee.revisions", Revisions, Revisions.add)


def _with_latest(scene: Scene, args: Mapping[str, Any], revisions: Revisions) -> Iterable[int]:
    return args["seq"], revisions.latest.get(args["seq"], args["seq"])


_RECALL = Recall(_with_latest, REVISIONS)
_SEQ = Number("seq", 1, 2**53)
_TEXT = Text("text", talk.LONGEST_MESSAGE, lines=True, optional=True)


def _standing(act: Act) -> LogEntry:
    """The message that the command names, unless it has been retracted."""
    message = talk.recalled_message(act)
    if act.past[-1].type == MessageRetracted.TYPE:
        raise Refusal("message_retracted")
    return message


def _formulas(act: Act, text: str) -> list[str]:
    return list(notation.inline_formulas(text, act.version(notation.NAME)))


@commands.add("edit_message", EVERYONE, "past", Form([_SEQ, _TEXT]), recalls=_RECALL)
def edit_message(act: Act, seq: int, text: str) -> None:
    message = _standing(act)
    if message.by != act.seat.id:
        raise Refusal("not_your_message")
    if not (text or "picture" in message.data):
        raise Refusal("missing_argument", field="text")
    talk.refuse_shortcuts(act, text)
    # Each formula is shown with the roll that stood in its place, so it must be the same formula.
    if (formulas := _formulas(act, text)) and formulas != _formulas(act, message.data["text"]):
        raise Refusal("edit_rolls")
    act.emit(MessageEdited(seq, text), message.to)


@commands.add("retract_message", EVERYONE, "past", Form([_SEQ]), recalls=_RECALL)
def retract_message(act: Act, seq: int) -> None:
    message = _standing(act)
    if message.by != act.seat.id and not act.is_gm:
        raise Refusal("not_your_message")
    act.emit(MessageRetracted(seq), message.to)


def _picture_forms(scene: Scene) -> Iterator[Form]:
    yield Form([Upload("picture"), _TEXT, *talk.address_fields(scene)])


@commands.add("send_picture", GM_AND_PLAYERS, "past", _picture_forms, recalls=talk.ANSWERED)
def send_picture(
    act: Act,
    picture: Image,
    text: str,
    to: tuple[str, ...],
    reply: int | None,
    voice: str | None = None,
) -> None:
    talk.refuse_shortcuts(act, text)
    # An upload carries no nonce, so its dice could not be proven.
    if _formulas(act, text):
        raise Refusal("picture_rolls")
    audience, speaker = talk.audience_of(act, to, reply), act[CHARACTERS].get(voice or "")
    seq = log(act, picture, audience)
    act.emit(Said(text, voice, speaker.name if speaker else None, reply or None, seq), audience)


class Messages(Feature):
    name = "tablee.messages"
    read_models = (REVISIONS,)
    commands = tuple(commands)
    texts = keyed(
        command={
            "edit_message": ("Modifier", "Edit"),
            "retract_message": ("Retirer", "Retract"),
            "send_picture": ("Joindre une image", "Attach a picture"),
        },
        field={"reply": ("En réponse à", "In reply to")},
        event={
            "message_edited": (
                "{by:seat} modifie un message[ : {text}]",
                "{by:seat} edits a message[: {text}]",
            ),
            "message_retracted": ("{by:seat} retire un message.", "{by:seat} retracts a message."),
        },
        refusal={
            "no_such_message": (
                "Ce message n’existe pas, ou ne vous est pas destiné.",
                "There is no such message, or it is not meant for you.",
            ),
            "not_your_message": ("Ce message n’est pas le vôtre.", "This message is not yours."),
            "message_retracted": ("Ce message a été retiré.", "This message has been retracted."),
            "reply_to_whisper": (
                "Ce message était chuchoté : on n’y répond qu’à ceux qui l’ont lu.",
                "That message was whispered: a reply can go only to those who read it.",
            ),
            "edit_rolls": (
                "Les jets faits restent faits : gardez toutes les formules, ou aucune.",
                "Rolls that were made stand: keep all the formulas as they are, or none.",
            ),
            "picture_rolls": (
                "Un message avec une image ne lance pas de dés : envoyez le jet à part.",
                "A message with a picture rolls no dice: send the roll apart.",
            ),
        },
    )
