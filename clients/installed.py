"""Finding the installed games and add-ons, ours too, through the `tablee.games` entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from twisted.logger import Logger

from tablee.events.audit.claims import DieSizes
from tablee.games.contract.language import LANGUAGES
from tablee.games.contract.rules import Game, Rules
from tablee.games.engine.rulebook import Rulebook
from tablee.games.features import FEATURES
from tablee.games.library import Library

_log = Logger()


class _NoGame(Game):
    name = ""


def _sound(name: str, rules: object) -> Rules:
    """The rules, once checked for faults that would break the list of games or a table later."""
    if not isinstance(rules, Rules):
        raise TypeError(f"the entry point gives {rules!r}, not an instance of Game or Rules")
    if rules.name != name:
        raise ValueError(f"the entry point must be called {rules.name!r}, as its rules are")
    for key, pair in rules.texts.items():
        is_pair = isinstance(pair, tuple | list) and len(pair) == len(LANGUAGES)
        if not is_pair or not all(isinstance(text, str) for text in (key, *pair)):
            raise TypeError(f"the text {key!r} must be a pair: French, English")
    if any(key.partition(".")[0] != name for key in rules.audited_dice):
        raise ValueError(f"the keys of audited_dice must be {name!r}, or types under it")
    if isinstance(rules, Game):
        Rulebook(FEATURES, rules)
    else:
        Rulebook(FEATURES, _NoGame(), [rules])
    return rules


def installed_library() -> Library:
    """Made once in a process, since a library keeps its rulebooks, which are slow to make."""
    return load_library(_entries())


@cache
def _entries() -> tuple[EntryPoint, ...]:
    return tuple(entry_points(group="tablee.games"))


@cache
def installed_die_sizes() -> DieSizes:
    """What a device checks dice against. It never takes a server's word for their size."""
    return installed_library().die_sizes


@cache
def load_library(entries: tuple[EntryPoint, ...]) -> Library:
    """A broken plug-in is logged and left out. Ours load first, so that none is displaced."""
    found: dict[str, Rules] = {}
    for entry in sorted(entries, key=lambda each: not each.value.startswith("tablee.")):
        try:
            if entry.name in found:
                raise ValueError("another game or add-on has this name")
            found[entry.name] = _sound(entry.name, entry.load())
        except (Exception, SystemExit):
            _log.failure("The game {name} cannot be loaded, and is left out", name=entry.name)
    return Library(found[name] for name in sorted(found))
