"""A bot plays any game, as a player or as the GM, from its offers alone."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import frozen

from .words import ANY_WORDS, WORDS

Offer = dict[str, Any]
FOR_PEOPLE = ("pause", "resume", "set_role")
"""Commands that bots never give: the X card, and changing who runs the table."""
_SMALL_RANGE = 6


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
    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)
        self._unused: dict[tuple[str, ...], list[str]] = {}
        self._tried: Counter[tuple[str, str | None]] = Counter()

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
        if not awaited:
            return None
        return self.explore(extras if extras and self._one_in(4) else awaited)

    def explore(self, offers: Sequence[Offer]) -> Move:
        """A random move among the offers open to bots. Those tried least are the likeliest."""
        open_ = list(filter(is_for_bots, offers))
        kinds = [(offer["command"], offer["args"].get("option")) for offer in open_]
        forms = Counter(kinds)
        weights = [1 / (1 + self._tried[kind]) / forms[kind] for kind in kinds]
        (index,) = self._random.choices(range(len(open_)), weights)
        self._tried[kinds[index]] += 1
        return self.take(open_[index])

    def take(self, offer: Offer, *, in_full: bool = False) -> Move:
        """The offer, with its form filled in at random; `in_full` leaves no field out."""
        # Undo's one field names the event to strike, and must not be filled in at random.
        fields = [] if offer["command"] == "undo" else offer["fields"]
        return Move(offer["command"], offer["args"] | self._fill(fields, "", in_full), offer)

    def _next_phrase(self, words: tuple[str, ...]) -> str:
        """A random phrase. All are used before any repeats, so that names seldom collide."""
        if not self._unused.get(words):
            self._unused[words] = self._random.sample(words, len(words))
        return self._unused[words].pop()

    def _one_in(self, count: int) -> bool:
        return self._random.randrange(count) == 0

    def _fill(
        self, fields: Sequence[dict[str, Any]], within: str, in_full: bool = False
    ) -> dict[str, Any]:
        return {
            field["name"]: self._answer(field, within + field["name"])
            for field in fields
            if in_full or not (field.get("optional") or "default" in field) or self._one_in(2)
        }

    def _answer(self, field: dict[str, Any], name: str) -> Any:
        random, options = self._random, [option["value"] for option in field.get("options", ())]
        if "examples" in field:
            return random.choice(field["examples"])
        match field["kind"]:
            case "flag":
                return self._one_in(2)
            case "number" if name == "value" and self._one_in(2):
                # Favour an option's minimum, which is what makes a bag or a budget run out.
                return field["least"]
            case "number":
                centre = min(max(field.get("default", 0), field["least"]), field["most"])
                least = max(field["least"], centre - _SMALL_RANGE)
                return random.randint(least, min(field["most"], centre + _SMALL_RANGE))
            case "choice":
                return random.choice(options)
            case "choices":
                most = min(field["most"], len(options))
                return random.sample(options, random.randint(field["least"], most))
            case "order":
                return random.sample(options, len(options))
            case "rows":
                count = random.randint(field["least"], min(field["most"], field["least"] + 2))
                return [self._fill(field["fields"], f"{name}.") for _ in range(count)]
        words = self._next_phrase(WORDS.get(name) or WORDS.get(field["name"], ANY_WORDS)).split()
        return " ".join(words[: field.get("max_words")])[: field["max_length"]]
