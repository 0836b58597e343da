"""An evening's title and summary. The outline of the replay gathers them from the log."""

from attrs import frozen

from tablee.events.base import LastingEvent
from tablee.games.contract.commands import BY_SEQ, GM_ONLY, Commands
from tablee.games.contract.fields import Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.language import keyed
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature

LONGEST_TITLE = 80
LONGEST_SUMMARY = 5000


@frozen
class EveningTitled(LastingEvent):
    TYPE = "evening_titled"
    title: str
    summary: str
    seq: int | None = None
    """An event of that evening, unless it is the latest. Undo can change an evening's number."""


commands = Commands()
_FIELDS = [
    Text("title", LONGEST_TITLE, optional=True),
    Text("summary", LONGEST_SUMMARY, lines=True, optional=True),
    Number("seq", 1, 2**53, optional=True),
]


@commands.add("title_evening", GM_ONLY, "past", Form(_FIELDS), recalls=BY_SEQ)
def title_evening(act: Act, title: str, summary: str, seq: int | None) -> None:
    if seq is not None and not act.past:
        raise Refusal("no_such_moment", seq=seq)
    act.emit(EveningTitled(title, summary, seq))


class EveningTitles(Feature):
    name = "tablee.evening_titles"
    events = (EveningTitled,)
    commands = tuple(commands)
    texts = keyed(
        command={"title_evening": ("Titrer et résumer la soirée", "Title and sum up the evening")},
        field=dict.fromkeys(("summary", "title_evening.summary"), ("Résumé", "Summary")),
        event={"evening_titled": ("", "")},
    )
