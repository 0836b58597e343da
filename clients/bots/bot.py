"""A bot plays any game, as a player or as the GM, from its offers alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from attrs import frozen

from tablee.games.contract.language import LANGUAGES

from .answers import Answers

Offer = dict[str, Any]
FOR_PEOPLE = (
    *("pause", "resume", "set_role", "grant_claim", "decline_claim"),
    *("add_deck", "save_roll"),
)
"""Commands that bots never give: the X card, changing who runs the table or has a seat, and setting
up tools that no game waits for."""
_ENDING = "guild.end_adventure"
"""Play never waits for it, yet without it an exhausted party would fail for ever."""
_MOVES_IN_AN_ADVENTURE = 16
"""The GM's moves. She makes up to as many more while ending it would lose something."""


@frozen
class Move:
    command: str
    args: dict[str, Any]
    offer: Offer


def is_awaited(command: str, rank: str | None) -> bool:
    return rank == "lead" or command == "pass"


def is_for_bots(offer: Offer) -> bool:
    return not ("blocked" in offer or offer["place"] == "past" or offer["command"] in FOR_PEOPLE)


class Bot:
    def __init__(self, seed: int | None = None, *, language: str = LANGUAGES[0]) -> None:
        if language not in LANGUAGES:
            raise ValueError(f"a bot speaks {' or '.join(LANGUAGES)}, not {language!r}")
        self._random = Random(seed)
        self._answers = Answers(self._random, language)
        self._tried: Counter[tuple[str, str | None]] = Counter()
        self._moves_in_adventure = 0

    def adapt(self, language: str, names: Iterable[str]) -> None:
        """From now on speak this language, and give none of these names to a character."""
        self._answers.language = language
        self._answers.avoid(names)

    def play(self, offers: Sequence[Offer]) -> Move | None:
        """A move if play is waiting for this seat; None otherwise, or while play is paused."""
        if any(offer["command"] == "resume" for offer in offers):
            return None
        own = [offer for offer in offers if not offer.keys() & {"override", "blocked"}]
        awaited = [offer for offer in own if is_awaited(offer["command"], offer.get("rank"))]
        extras = [
            offer
            for offer in own
            if offer["place"] == "play" and "." in offer["command"] and "rank" not in offer
        ]
        # In a game from a definition, play goes on by rolls that nobody is asked for.
        awaited = awaited or [offer for offer in own if "odds_on_request" in offer]
        if not awaited:
            return None
        if ending := next((offer for offer in own if offer["command"] == _ENDING), None):
            self._moves_in_adventure += 1
            if self._moves_in_adventure > _MOVES_IN_AN_ADVENTURE * (1 + ("cautions" in ending)):
                return self.take(ending)
        return self.explore(extras if extras and self._random.randrange(4) == 0 else awaited)

    def explore(self, offers: Sequence[Offer]) -> Move:
        """A random move among the offers open to bots. Those tried least are the likeliest."""
        self._answers.avoid(offer["subject"] for offer in offers if "subject" in offer)
        open_ = list(filter(is_for_bots, offers))
        kinds = [(offer["command"], offer["args"].get("option")) for offer in open_]
        forms = Counter(kinds)
        weights = [1 / (1 + self._tried[kind]) / forms[kind] for kind in kinds]
        (index,) = self._random.choices(range(len(open_)), weights)
        self._tried[kinds[index]] += 1
        return self.take(open_[index])

    def take(self, offer: Offer, *, in_full: bool = False) -> Move:
        """The offer, with its form filled in at random; `in_full` leaves no field out."""
        command = offer["command"]
        if command == _ENDING:
            self._moves_in_adventure = 0
        # Undo's one field names the event to strike, and must not be filled in at random.
        fields = [] if command == "undo" else offer["fields"]
        answers = self._answers.fill(fields, command.rpartition(".")[2], in_full)
        return Move(command, offer["args"] | answers, offer)
