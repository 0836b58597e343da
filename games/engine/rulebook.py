"""The rulebook of a table: its game, its add-ons and the features, each at a version."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, TypeVar

from tablee.events import play, table
from tablee.events.base import events_in
from tablee.events.codec import Codec
from tablee.games.contract.forms import Caution
from tablee.games.contract.language import LANGUAGES, Texts
from tablee.games.contract.read_model import ReadModel
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Command, Feature, Game, RecallToCheck, Rules, TableRules
from tablee.games.contract.texts import TEXTS
from tablee.projections.state import Projector

from .releases import FIRST, as_written, in_full

R = TypeVar("R", bound=Rules)
N = TypeVar("N", Command, ReadModel[Any])


class Rulebook(TableRules):
    __hash__ = object.__hash__

    def __init__(
        self,
        features: Sequence[Feature],
        game: Game,
        addons: Sequence[Rules] = (),
        spare: Sequence[Rules] = (),
    ) -> None:
        """`spare` are the add-ons that the GM could still turn on."""
        self.game, self.addons, self._features = game, tuple(addons), features
        self.spare = [rules.name for rules in spare]
        self._all = every = (game, *addons, *features)
        self._decide_with({rules.name: rules.version for rules in every})
        self.options = {option.name: option for rules in every for option in rules.options}
        self.read_models = _by_name(
            "read models", [m for rules in every for m in rules.read_models]
        )
        recalls = {name: command.recalls for name, command in self.commands.items()}
        self.checking = {n: r.argument for n, r in recalls.items() if isinstance(r, RecallToCheck)}
        """By command, the argument for which it recalls an event."""
        self.recalling = {n for n, r in recalls.items() if r and n not in self.checking}
        self.stale_aims = {aim for rules in every for aim in rules.stale_aims}
        self.further_dice = [kind.TYPE for rules in every for kind in rules.further_dice]
        self.ranks = {}
        for rules in every:
            self.ranks |= dict.fromkeys(rules.lead, "lead") | dict.fromkeys(rules.minor, "minor")
        titles = {f"term.{each.name}": title_of(each) for each in (*addons, *spare)}
        # A game keeps its own words where a feature newer than format 1 has the same key.
        newer = [each for each in features if each.name not in FIRST]
        ranked = (*newer, *(each for each in every if each not in newer))
        texts = {key: text for rules in ranked for key, text in rules.texts.items()}
        self.texts = {**TEXTS, **titles, **texts}
        events = [event for rules in every for event in rules.events]
        self.codec = Codec((*events_in(table), *events_in(play), *events))
        projections = [each for rules in every for each in rules.projections]
        self.projector = Projector(projections, self.codec)

    def as_logged(self, logged: Mapping[str, int] | None) -> "Rulebook | None":
        """This rulebook at the versions that a log names, or None if it cannot decide as they did.

        A log that names none at all is taken to mean the oldest.
        """
        if logged == self.logged_versions:
            return self
        logged = logged or {each.name: _oldest(each) for each in (self.game, *self.addons)}
        versions = in_full(logged)
        known = {each.name: range(_oldest(each), each.version + 1) for each in self._all}
        names_the_game = all(each.name in versions for each in (self.game, *self.addons))
        if not names_the_game or any(v not in known.get(name, ()) for name, v in versions.items()):
            return None
        earlier = copy(self)
        earlier._decide_with(versions)
        return earlier

    def recalls_for(self, command: str, args: Mapping[str, object]) -> bool:
        """Whether past events must be read before this command is decided."""
        argument = self.checking.get(command)
        return bool(args.get(argument)) if argument else command in self.recalling

    def behind(self, logged: Mapping[str, int]) -> str | None:
        """The name of some rules that a log has at a later version than these, if there is one."""
        return next((n for n, v in logged.items() if v > self.versions.get(n, 0)), None)

    def _decide_with(self, versions: Mapping[str, int]) -> None:
        """Set what depends on versions. Events and projections do not: they only ever grow."""
        self.versions = versions
        self.logged_versions = as_written(versions)
        """What is logged with each command."""
        self.rules = [each for each in self._all if each.name in versions]
        self.commands = _by_name("commands", [c for rules in self.rules for c in rules.commands])
        self.reacting = _defining("react", self.rules)
        self.advancing = _defining("advance", self.rules)
        self.showing = _defining("sections", self.rules)
        self.answering = _defining("might_answer", self.rules)
        self.foretelling = _defining("foretells", self.rules)
        self.concluding = _defining("conclude", [f for f in self._features if f.name in versions])


def _oldest(rules: Rules) -> int:
    return rules.oldest_version or rules.version


def _by_name(what: str, named: Sequence[N]) -> dict[str, N]:
    found = {each.name: each for each in named}
    if len(found) < len(named):
        raise ValueError(f"two {what} share a name")
    return found


def _defining(method: str, rules: Sequence[R]) -> list[R]:
    """Those that override a method, so that a command calls no method that does nothing."""
    empty = getattr(Feature, method)
    return [each for each in rules if getattr(getattr(each, method), "__func__", None) is not empty]


def title_of(rules: Rules) -> tuple[str, str]:
    return rules.texts.get(f"game.{rules.name}", (rules.name, rules.name))


def in_language(texts: Texts, language: str) -> dict[str, str]:
    return {key: pair[LANGUAGES.index(language)] for key, pair in texts.items()}


def explain(refusal: Refusal, language: str, texts: Texts = TEXTS) -> str:
    return worded("refusal", refusal, language, texts)


def worded(family: str, about: Refusal | Caution, language: str, texts: Texts) -> str:
    """The text `<family>.<code>`, with its details filled in."""

    def text(key: str, fallback: str) -> str:
        return texts[key][LANGUAGES.index(language)] if key in texts else fallback

    # A detail that is a sentence comes once for each language, as `name.fr` and `name.en`.
    details = {name.removesuffix(f".{language}"): str(v) for name, v in about.details.items()}
    if "field" in details:
        details["field"] = text(f"field.{details['field']}", details["field"])
    template = text(f"{family}.{about.code}", about.code)
    return re.sub(r"\{(\w+)\}", lambda slot: details.get(slot[1], ""), template)
