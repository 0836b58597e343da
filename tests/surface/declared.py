"""The public surface that can be read off the code, as facts by subject."""

import inspect
import re
from enum import Enum
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import attrs
import click

from tablee import clients, games
from tablee.clients.installed import installed_library
from tablee.games import testing
from tablee.games.testing import Bench
from tablee.server.cli import main
from tablee.server.http.routes import Api
from tablee.server.http.texts import TEXTS

MODULES = (clients, games, testing)
FOR_THE_PAGE = {f"POST /api/{name}" for name in ("demos", "invite", "qr", "verify")}
FOR_THE_PAGE |= {"POST /api/cookie/*/seats", "GET /api/host", "GET /api/messages/*"}
# Its editors of games, random tables and sheets.
FOR_THE_PAGE |= {f"POST /api/{name}" for name in ("definitions/check", "definitions/read")}
FOR_THE_PAGE |= {"POST /api/tables/read", "GET /api/sheets/*/form", "GET /api/sheets/*/texts"}

# Handed to a program, which has no reason to build one.
NOT_BUILT = {
    *(clients.BadArchive, clients.Bookmark, clients.Epoch, clients.Evening, clients.Event),
    *(clients.Found, clients.Passage),
    *(clients.Frame, clients.Invitation, clients.Move, clients.Receipt, clients.Report),
    *(games.Act, games.Character, games.Check, games.Field, games.Piece, games.Scene, games.Seat),
    *(games.LogEntry, clients.Claim, clients.Key, clients.LoggedKey, clients.Unchecked),
    *(clients.GmLink, clients.Hook, games.Board, games.Grid, games.Token),
}
# Tablée's own code uses more of these classes than is promised.
ONLY = {
    clients.BadArchive: "",
    clients.Receipt: "seq head signature",
    games.Scene: "__getitem__ game is_gm seat sees knows option is_present players characters"
    " controls controlled stands_in has_text version item",
    games.Act: "emit roll new_id undone redone past",
    games.LogEntry: "seq at by to event",
    games.Projection: "on",
    games.Event: "TYPE VERSION upgrade",
    games.LastingEvent: "",
    games.Odds: "by chances",
    Bench: "__getitem__ gm state join do refusal view offers odds log read replayed scene",
    games.TABLE: "name game addons seats seated first_gm",
    games.TURNS: "order turn round active played previous",
    games.PILES: "sealing remaining",
    games.SITTING: "evening running away",
}
# These serve only the games and the bots that come with Tablée.
BUT = {games.Game: "definition own_grid", games.SheetFormat: "game", clients.Bot: "adapt"}
_PROTOCOLS = ("__getitem__", "__iter__", "__aenter__", "__aexit__")


def python():
    samples = _samples()
    for module in MODULES:
        for name in module.__all__:
            subject, value = f"python {module.__name__}.{name}", getattr(module, name)
            if isinstance(value, games.Projection):
                yield subject, []
                for kind in _classes_in(value.kind):
                    yield from _members(subject, kind, ONLY.get(value, "").split(), None)
            elif isinstance(value, type) and issubclass(value, Enum):
                yield subject, [f"{each.name} = {each.value}" for each in value]
            elif isinstance(value, type) and value.__module__.startswith("tablee."):
                yield subject, [*_bases(value), *_constructor(value)]
                sample = samples.get(value)
                yield from _members(subject, value, _promised_in(value, sample), sample)
            elif inspect.isfunction(value):
                yield subject, signature(value)
            else:
                yield subject, [repr(value)] if isinstance(value, str | tuple) else []


def _samples():
    """Attributes that are set in a constructor show on an instance alone."""
    bench = Bench(installed_library().games["free"])
    client = clients.Client(clients.Seat("http://127.0.0.1", "never sent"))
    samples = (bench, bench.scene(bench.gm), client, clients.Refused("", ""), games.Refusal(""))
    act = games.Act(bench.rulebook, bench.state, None, None, None)
    return {type(each): each for each in (*samples, act)}


def _bases(kind):
    public = [getattr(module, name) for module in MODULES for name in module.__all__]
    bases = [each for each in kind.__mro__[1:] if each in (*public, Exception)]
    return [f"is {each.__name__}" for each in bases]


def _constructor(kind):
    return [] if kind in NOT_BUILT or kind.__init__ is object.__init__ else signature(kind)


def _promised_in(kind, sample):
    if kind in ONLY:
        return ONLY[kind].split()
    if issubclass(kind, games.Field | games.Form | games.Event):
        return [each.name for each in attrs.fields(kind) if each.name[0] != "_"]
    names = [*vars(kind), *vars(kind).get("__annotations__", ()), *getattr(sample, "__dict__", ())]
    names = [name for name in names if name not in BUT.get(kind, "").split()]
    return [name for name in dict.fromkeys(names) if name[0] != "_" or name in _PROTOCOLS]


def _members(subject, kind, names, sample):
    for name in names:
        member = getattr(kind, name, None)
        if inspect.isfunction(member):
            yield f"{subject}.{name}", signature(member, skip=1)
        elif inspect.ismethod(member):
            yield f"{subject}.{name}", signature(member)
        elif hasattr(kind, name) or hasattr(sample, name) or name in kind.__annotations__:
            yield subject, [f".{name}"]


def signature(function, skip=0):
    """An optional argument is a fact of its own, so that one can be added and none moved."""
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    needed, facts = [], []
    for place, each in enumerate(parameters, 1):
        name = "_" if each.kind is each.POSITIONAL_ONLY else each.name
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            facts.append("*" if each.kind is each.VAR_POSITIONAL else "**")
        elif each.default is each.empty:
            needed.append(f"{name}=" if each.kind is each.KEYWORD_ONLY else name)
        else:
            where = "" if each.kind is each.KEYWORD_ONLY else f"{place}:"
            facts.append(where + name + f"={each.default!r}")
    if inspect.iscoroutinefunction(function):
        facts.append("awaited")
    if inspect.isasyncgenfunction(function):
        facts.append("async for")
    return [f"needs({', '.join(needed)})", *facts]


def command_line(command=main, path="tablee"):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    needed = [each.name.upper() for each in arguments if each.required]
    needed += sorted(
        each.opts[0] for each in command.params if each.required and each not in arguments
    )
    facts = [f"needs({', '.join(needed)})"]
    for each in command.params:
        name = each.name.upper() if each in arguments else each.opts[0]
        facts.append(name if each in arguments or each.is_flag else f"{name} …")
        if isinstance(each.default, str | int | float) and not isinstance(each.default, bool):
            facts.append(f"{name} default {each.default}")
        facts += [f"{name} {choice}" for choice in getattr(each.type, "choices", ())]
        facts += [f"{name} repeated"] * each.multiple + [f"${each.envvar}"] * bool(each.envvar)
    yield f"run {path}", facts
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_line(inner, f"{path} {name}")


def routes():
    """Each as `METHOD /path/*`, the page's own too."""
    return {
        f"{method} {re.sub(r'<[^>]*>', '*', rule.rule)}"
        for rule in Api.app.url_map.iter_rules()
        for method in (rule.methods or {"GET"}) - {"HEAD"}
    }


def rules():
    library = installed_library()
    for game in ("free", "gold", "guild", "sagas", "tarot"):
        rulebook = library.rulebook(game, ["luck"])
        for name, command in rulebook.commands.items():
            arguments = list(inspect.signature(command.run).parameters.values())[1:]
            named = [each.name for each in arguments if each.kind is not each.VAR_KEYWORD]
            yield f"command {name}", [*(f"by {role}" for role in command.roles), *named]
        for name, option in rulebook.options.items():
            values = [f"may be {value}" for value in getattr(option, "options", ())]
            yield f"option {name}", [option.KIND, f"default {option.default}", *values]
        for name, kind in rulebook.codec.types.items():
            yield f"event {name}", _event(kind)
        if format_ := rulebook.game.sheet_format:
            yield f"sheet {game}", list(_sheet(format_.fields))
        for key in (*rulebook.texts, *TEXTS):
            if key.startswith("refusal."):
                yield f"refusal {key.removeprefix('refusal.')}", []


def form_fields():
    """A command that takes `**parts` names its arguments in its forms alone."""
    for game in ("free", "gold", "sagas"):
        bench = Bench(installed_library().games[game])
        for name, command in _at_each_stage(bench):
            kinds = [each.kind for each in inspect.signature(command.run).parameters.values()]
            if inspect.Parameter.VAR_KEYWORD in kinds:
                for form in command.forms(bench.scene(bench.gm)):
                    yield f"command {name}", list(_names(form.fields))


def _at_each_stage(bench):
    """Its commands at a new table, once the cast stands on a map and, in SAGAS, in a fight."""
    gm, ana, commands = bench.gm, bench.join("Ana"), bench.rulebook.commands
    yield from commands.items()
    for offer in bench.offers(ana, "take_example"):
        bench.do(ana, "take_example", example=offer["fields"][0]["options"][0]["value"])
    if is_sagas := "sagas.start_fight" in commands:
        bench.do(gm, "sagas.make_creatures", name="Rat", weapon="Dents")
    map_ = bench.do(gm, "add_blank_map", title="Cave", fog=False)[0].map.id
    bench.do(gm, "show_map", map=map_)
    for column, character in enumerate(bench[games.CHARACTERS]):
        bench.do(gm, "add_token", map=map_, character=character, x=210 * column, y=0)
    yield from commands.items()
    if is_sagas:
        bench.do(gm, "sagas.start_fight")
        bench.do(ana, "sagas.roll_initiative")
        yield from commands.items()


def _names(fields, within=""):
    for each in fields:
        yield within + each.name
        yield from _names(getattr(each, "fields", ()), f"{within}{each.name}[].")


def _event(kind):
    """What a version needs is fixed, or its stored events could not be read."""
    hints = get_type_hints(kind)
    fields = [fact for each in attrs.fields(kind) for fact in _typed(each.name, hints[each.name])]
    needed = ", ".join(_needed(kind))
    return ["lasting" if kind.LASTING else "undoable", f"v{kind.VERSION} needs({needed})", *fields]


def _needed(kind, within=""):
    hints = get_type_hints(kind)
    for each in attrs.fields(kind):
        if each.default is attrs.NOTHING:
            yield within + each.name
        for inner in _classes_in(hints[each.name]):
            yield from _needed(inner, f"{within}{each.name}.")


def _classes_in(hint):
    if isinstance(hint, type) and attrs.has(hint):
        return [hint]
    return [kind for each in get_args(hint) for kind in _classes_in(each)]


def _typed(path, hint):
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Literal:
        yield from (f"{path}: {value!r}" for value in inner)
    elif origin in (Union, UnionType):
        yield from (fact for each in inner if each is not NoneType for fact in _typed(path, each))
    elif origin in (tuple, list):
        yield from (fact for each in inner if each is not ... for fact in _typed(f"{path}[]", each))
    elif origin:
        yield from _typed(f"{path}{{}}", inner[-1])
    elif attrs.has(hint):
        hints = get_type_hints(hint)
        for each in attrs.fields(hint):
            yield from _typed(f"{path}.{each.name}", hints[each.name])
    elif issubclass(hint, Enum):
        yield from (f"{path}: {each.value!r}" for each in hint)
    else:
        yield f"{path}: {hint.__name__}"


def _sheet(fields, within=""):
    for each in fields:
        yield f"{within}{each.name}: {each.KIND}"
        yield from _sheet(getattr(each, "fields", ()), f"{within}{each.name}[].")
