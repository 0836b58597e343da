"""A player contests a roll, and the GM's ruling closes the contest. Undo strikes neither."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from tablee.events.base import LastingEvent
from tablee.events.dice import Mark
from tablee.events.record import Record
from tablee.events.serialize import unpack
from tablee.games.contract.commands import BY_SEQ, GM_ONLY, PLAYERS, Commands
from tablee.games.contract.fields import Choice, Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.language import keyed
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.projection import Projection
from tablee.projections.visibility import as_seen_by

MOST_FOR_A_SEAT = 5
MOST_AT_A_TABLE = 100
LONGEST = 500
VERDICTS = ("roll_stands", "contest_upheld")


@frozen
class Contested(LastingEvent):
    TYPE = "contested"
    seq: int
    seat: str
    reason: str


@frozen
class Ruled(LastingEvent):
    """Closes every open contest of that roll. It changes nothing in play."""

    TYPE = "contest_ruled"
    seq: int
    verdict: str
    ruling: str


@frozen
class Contest:
    seq: int
    seat: str


@frozen
class OpenContests:
    open: tuple[Contest, ...] = ()


CONTESTS = Projection("contests", OpenContests, lasting=True)


@CONTESTS.on(Contested)
def _contested(contests: OpenContests, event: Contested) -> OpenContests:
    return OpenContests((*contests.open, Contest(event.seq, event.seat)))


@CONTESTS.on(Ruled)
def _ruled(contests: OpenContests, event: Ruled) -> OpenContests:
    return OpenContests(tuple(each for each in contests.open if each.seq != event.seq))


commands = Commands()


def is_roll(record: Record) -> bool:
    """Whether a record holds a roll. For a placeholder, only its public mark can tell."""
    if record.mark and Mark.from_bytes(record.mark).next:
        return True
    return record.body is not None and "sides" in unpack(record.body)


def _contest_forms(scene: Scene) -> Iterator[Form]:
    contests, blocked = scene[CONTESTS].open, None
    if sum(each.seat == scene.seat.id for each in contests) >= MOST_FOR_A_SEAT:
        blocked = Refusal("too_many_contests", most=MOST_FOR_A_SEAT)
    elif len(contests) >= MOST_AT_A_TABLE:
        blocked = Refusal("too_many_contests", most=MOST_AT_A_TABLE)
    yield Form([Number("seq", 1, 2**53), Text("reason", LONGEST, lines=True)], blocked=blocked)


@commands.add("contest", PLAYERS, "past", _contest_forms, recalls=BY_SEQ)
def contest(act: Act, seq: int, reason: str) -> None:
    if not any(is_roll(as_seen_by(act.seat, each.record)) for each in act.past):
        raise Refusal("not_a_roll", seq=seq)
    if Contest(seq, act.seat.id) in act[CONTESTS].open:
        raise Refusal("already_contested")
    act.emit(Contested(seq, act.seat.id, reason))


def _ruling_forms(scene: Scene) -> Iterator[Form]:
    for seq in dict.fromkeys(each.seq for each in scene[CONTESTS].open):
        yield Form([Choice("verdict", VERDICTS), Text("ruling", LONGEST, lines=True)], {"seq": seq})


@commands.add("rule_on_contest", GM_ONLY, "own", _ruling_forms)
def rule_on_contest(act: Act, seq: int, verdict: str, ruling: str) -> None:
    act.emit(Ruled(seq, verdict, ruling))


_TEXTS = keyed(
    command={
        "contest": ("Contester ce jet", "Contest this roll"),
        "rule_on_contest": ("Trancher", "Give the ruling"),
    },
    field={
        "verdict": ("Décision", "Decision"),
        "ruling": ("Motif de la décision", "Grounds for the ruling"),
    },
    term={
        "roll_stands": ("Le jet est maintenu", "The roll stands"),
        "contest_upheld": ("La contestation est fondée", "The contest is upheld"),
    },
    refusal={
        "not_a_roll": (
            "L’événement {seq} n’est pas un jet que vous puissiez voir.",
            "Event {seq} is not a roll that you can see.",
        ),
        "already_contested": (
            "Vous contestez déjà ce jet : l’arbitre doit trancher.",
            "You are contesting this roll already: the GM has yet to rule.",
        ),
        "too_many_contests": (
            "{most} contestations attendent déjà l’arbitre.",
            "{most} contests await the GM already.",
        ),
    },
    event={
        "contested": (
            "{seat:seat} conteste le jet nº\u00a0{seq} : {reason}",
            "{seat:seat} contests roll no. {seq}: {reason}",
        ),
        "contest_ruled": (
            "{by:seat} tranche sur le jet nº\u00a0{seq}. {verdict:verdict} : {ruling}",
            "{by:seat} rules on roll no. {seq}. {verdict:verdict}: {ruling}",
        ),
    },
)


class Contests(Feature):
    name = "tablee.contests"
    events = (Contested, Ruled)
    projections = (CONTESTS,)
    commands = tuple(commands)
    lead = ("rule_on_contest",)
    texts = _TEXTS

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        return {"contests": scene[CONTESTS].open}
