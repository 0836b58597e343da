"""A game, its add-ons and the commands that every table has, put together."""

import re
from collections.abc import Sequence

from tablee.events import play, table
from tablee.events.base import events_in
from tablee.events.codec import Codec
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import LANGUAGES, Game, Rules, Texts
from tablee.games.contract.texts import TEXTS
from tablee.games.features import FEATURES
from tablee.games.features.common import COMMANDS
from tablee.projections.state import Projector

_COMMON_RANKS = dict.fromkeys(("vote", "break_tie", "come_back"), "lead") | dict.fromkeys(
    ("change_character", "retire_character"), "minor"
)


class Rulebook:
    def __init__(
        self, game: Game, addons: Sequence[Rules] = (), spare: Sequence[Rules] = ()
    ) -> None:
        """`spare` are the add-ons that the GM could still turn on."""
        self.spare = [rules.name for rules in spare]
        self.game = game
        self.addons = tuple(addons)
        self.versions = {rules.name: rules.version for rules in (game, *addons)}
        self.rules = (game, *addons, *FEATURES)
        self.reacting = [each for each in self.rules if type(each).react is not Rules.react]
        self.advancing = [each for each in self.rules if type(each).advance is not Rules.advance]
        own = [command for rules in self.rules for command in rules.commands]
        self.commands = {command.name: command for command in (*own, *COMMANDS)}
        if len(self.commands) < len(own) + len(COMMANDS):
            raise ValueError("two commands share a name")
        self.ranks = dict(_COMMON_RANKS)
        for rules in self.rules:
            self.ranks |= dict.fromkeys(rules.lead, "lead") | dict.fromkeys(rules.minor, "minor")
        self.options = {option.name: option for rules in self.rules for option in rules.options}
        self.texts = {key: text for rules in self.rules for key, text in rules.texts.items()}
        titles = {f"term.{each.name}": title_of(each) for each in (*addons, *spare)}
        self.texts = {**TEXTS, **titles, **self.texts}
        events = [event for rules in self.rules for event in rules.events]
        self.codec = Codec((*events_in(table), *events_in(play), *events))
        projections = [each for rules in self.rules for each in rules.projections]
        self.projector = Projector(projections, self.codec)


def title_of(rules: Rules) -> tuple[str, str]:
    return rules.texts.get(f"game.{rules.name}", (rules.name, rules.name))


def in_language(texts: Texts, language: str) -> dict[str, str]:
    return {key: pair[LANGUAGES.index(language)] for key, pair in texts.items()}


def explain(refusal: Refusal, language: str, texts: Texts = TEXTS) -> str:
    def text(key: str, fallback: str) -> str:
        return texts[key][LANGUAGES.index(language)] if key in texts else fallback

    details = {name: str(value) for name, value in refusal.details.items()}
    if "field" in details:
        details["field"] = text(f"field.{details['field']}", details["field"])
    template = text(f"refusal.{refusal.code}", refusal.code)
    return re.sub(r"\{(\w+)\}", lambda slot: details.get(slot[1], ""), template)
