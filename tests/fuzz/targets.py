"""Our parsers as functions of bytes. Each returns if the input is taken or cleanly refused.

An input is `HEADER` bytes that choose a setting, then the bytes under test.
"""

import io
import json
import tempfile
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from functools import cache
from random import Random
from unittest.mock import patch

import click
from attrs import evolve, frozen
from twisted.internet.defer import succeed

from support.definitions import OTHER_GAMES
from support.games import EVERY_GAME
from support.logs import rechained
from support.random_play import pick
from tablee.clients.bots.simulation import CAMPAIGN, Simulation
from tablee.clients.installed import installed_library
from tablee.events.audit.archive import ArchiveWriter
from tablee.events.dice import DiceStream, Opening, faces_of
from tablee.events.serialize import pack
from tablee.games import Refusal, notation
from tablee.games.contract.language import LANGUAGES
from tablee.games.definitions.starters import STARTERS, starter
from tablee.games.definitions.trial import tried
from tablee.games.engine.rulebook import explain
from tablee.games.library import Position
from tablee.games.reports.source import at_once
from tablee.games.testing import Bench
from tablee.server.campaign.recall import recall
from tablee.server.cli import main
from tablee.server.readmodels.stored import StoredLog
from tablee.server.websocket import inbound

HEADER = 4
LIBRARY = installed_library()
_FORMULAS = (
    *("2D6 + 1", "1d20+FOR # Discrétion +2", "4d6k3", "(3dF*2)/d%", "1d20+2 avantage"),
    *("10d10!>=9cs>=8", "2d6ro<2rr1dl1", "1d6x2", "1000d1000000", "2d6\u00a0−\u00a01 dégâts"),
    *(
        "6#4d6 garder 3",
        "Perception : 2 dés 6 adv",
        "{1d8!!,d66}kh1>=7",
        "/r 5d10 t8 f1\n1W20 DD 9",
    ),
    *("[[1d20+[[1d4]]]] [[1d8[feu]]]", "ceil(4d10min2!p/2)x5; max(1d6,2)"),
)
_READERS = (
    *(("verify",), ("log",), ("log", "--json"), ("replay", "--json")),
    *(("evenings",), ("chronicle",), ("luck",)),
)
_RAW, _BODY, _MARK, _TIME = range(4)


@frozen
class Target:
    run: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


def _explained(refusal, texts):
    assert f"refusal.{refusal.code}" in texts, refusal.code
    pack([explain(refusal, language, texts) for language in LANGUAGES])


@cache
def _tables():
    """Each game at many moments, and the command that came next at each."""
    tables = []
    for game in map(LIBRARY.games.get, EVERY_GAME):
        bench, random = Bench(game, *LIBRARY.addons.values()), Random(0)
        seats = [bench.gm, bench.join("Anne"), bench.join("Bruno")]
        for _ in range(40):
            seat, command, args = pick(bench, seats, random)
            tables.append((bench, bench.state, dict(bench._private), seat, command, args))
            bench.do(seat, command, **args)
    return tables


def _message_seeds():
    other = {"token": "a", "after": 0, "device": "a", "before": 1, "faces": [1, 2]}
    other |= {"commitment": bytes(32), "stakes": bytes(32), "lang": "en"}
    seeds = []
    for at, (*_, command, args) in enumerate(_tables()):
        message = {"t": "do", "id": "a", "command": command, "args": args, "nonce": bytes(16)}
        seeds.append(at.to_bytes(HEADER) + pack(message if at % 10 else message | other))
    return seeds


@frozen
class _Past:
    records: list

    def read(self, campaign, after, limit):
        return succeed(self.records[after : after + limit])

    def snapshot(self, campaign, name):
        return succeed(None)

    def save_snapshot(self, campaign, snapshot, name):
        return succeed(None)


def _message(data):
    """From the socket's bytes all the way through a game's rules."""
    bench, state, private, seat, *_ = _tables()[int.from_bytes(data[:HEADER]) % len(_tables())]
    try:
        message = inbound.read(data[HEADER:])
        inbound.language_of(message.get("lang"))
        with suppress(Refusal):
            inbound.hello(message)
        request = inbound.request(message, seat, None)
        if bench.rulebook.recalls_for(request.command, request.args):
            log = StoredLog(_Past(bench.records), "", Position(LIBRARY, bench.rulebook, state))
            request = at_once(recall(log, request))
        bench._referee.perform(state, private, request)
    except Refusal as refusal:
        _explained(refusal, bench.rulebook.texts)


def _notation(data):
    try:
        typed, values = data[HEADER:].decode(errors="ignore"), {"FOR": 2, "Été": -3}
        formulas = notation.inline_formulas(typed, 2)
        rolls = notation.parse_inline(formulas, values, 2) or notation.parse_lines(typed, values)
    except Refusal as refusal:
        _explained(refusal, _tables()[0][0].rulebook.texts)
    else:
        # Not even a refusal may come once dice are rolled.
        dice = DiceStream(Opening(bytes(32), data[:HEADER], None), None)
        results = [roll.roll(dice) for roll in rolls]
        assert all(abs(result.total) <= 2**53 for result in results)
        assert sum(len(result.dice) for result in results) <= 1000
        # `verify` and the odds read the formula without its label.
        logged = notation.parse(rolls[0].formula, rolls[0].values)
        assert logged.root == rolls[0].root
        notation.tails(logged, results[0].total)


@cache
def _logs():
    """A short campaign of each game, and the key that signs it."""
    runs = [Simulation(LIBRARY.rulebook(game, LIBRARY.addons), 0) for game in EVERY_GAME]
    return [([each for commit in run.play(20) for each in commit], run._signer) for run in runs]


def _signed(records, signer):
    writer, last = ArchiveWriter(CAMPAIGN, None, signer), records[-1]
    return writer.start() + writer.add(records) + writer.finish(last.seq, last.head)


def _archive_seeds():
    seeds = []
    for game, (records, signer) in enumerate(_logs()):
        seeds.append(bytes([0, _RAW, game, 0]) + _signed(records[:4], signer))
        seeds.append(bytes([1, _TIME, game, 3]) + bytes(8))
        for at, record in enumerate(records[:256]):
            seeds.append(bytes([at, _BODY, game, at]) + record.body)
            if record.mark:
                seeds.append(bytes([at, _MARK, game, at]) + record.mark)
    return seeds


def _archive(data):
    """Raw bytes, or one event rewritten by a forger who makes the hashes and signatures fit."""
    reader, part, game, at = data[:HEADER].ljust(HEADER, b"\0")
    (records, signer), given = _logs()[game % len(_logs())], data[HEADER:]
    if part % 4 != _RAW:
        at %= len(records)
        change = {"body": given}, {"mark": given}, {"at": int.from_bytes(given[:8])}
        forged = evolve(records[at], **change[part % 4 - 1])
        given = _signed(rechained([*records[:at], forged, *records[at + 1 : at + 4]]), signer)
    command, *flags = _READERS[reader % len(_READERS)]
    with (
        tempfile.NamedTemporaryFile() as file,
        patch("tablee.clients.installed.load_library", lambda _: LIBRARY),
        redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")),
        suppress(click.ClickException),
    ):
        file.write(given)
        file.flush()
        main([command, file.name, *flags], standalone_mode=False)


@cache
def _drafts():
    return [*(json.loads(starter(name, "fr")) for name in STARTERS), *OTHER_GAMES.values()]


def _leaves(value):
    """Each map or list in a draft, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _leaves(value[key])


def _definition_seeds():
    return [
        bytes([draft, *divmod(at, 256), as_json]) + text.encode()
        for draft, source in enumerate(_drafts())
        for at, (part, key) in enumerate(_leaves(source))
        for as_json in [key not in ("formula", "when", "total", "add", "count", "max", "amount")]
        if len(text := json.dumps(part[key]) if as_json else str(part[key])) < 200
        if not (as_json and key in ("id", "about", "name"))
    ]


def _definition(data):
    """One value of a definition is replaced, by a formula or JSON. If it passes, it is rolled."""
    draft, high, low, as_json = data[:HEADER].ljust(HEADER, b"\0")
    source, given = (
        deepcopy(_drafts()[draft % len(_drafts())]),
        data[HEADER:].decode(errors="replace"),
    )
    leaves = list(_leaves(source))
    part, key = leaves[(256 * high + low) % len(leaves)]
    part[key] = given
    with suppress(ValueError, RecursionError):
        part[key] = json.loads(given) if as_json % 2 else given
    random = Random(data)
    wanted = {"roll": random.randrange(3)}
    json.dumps(
        tried(source, wanted, LANGUAGES[low % 2], lambda sides: random.choice(faces_of(sides)))
    )


def _formula(data):
    """A formula as the total of a small roll. If it passes, it is rolled."""
    sheet = [
        {"name": "Niveau", "min": 1},
        {"name": "Sac", "kind": "list", "columns": [{"name": "Poids"}]},
    ]
    roll = {
        "name": "Jet",
        "dice": [{"name": "Dé", "count": 2, "sides": 4}],
        "total": data[HEADER:].decode(errors="replace"),
    }
    source = {"format": "tablee.game", "name": "Essai", "sheet": sheet, "rolls": [roll]}
    json.dumps(tried(source, {"sheet": {"sac": [{"name": "Corde"}]}}, "fr", lambda _: 3))


_TOTALS = (
    *("si 3 <= Dé <= 5 et non Niveau ≠ 2 alors 1,5 × Dé sinon −1", "ceil(Dé / Niveau) mod 3"),
    *("meilleur(Dé > 1; 2) + somme(Sac.Poids) + nombre(dés = pire(Dé))", "if(Dé, Niveau.max, 2)"),
)
TARGETS = {
    "formulas": Target(_formula, lambda: [bytes(HEADER) + each.encode() for each in _TOTALS]),
    "definitions": Target(_definition, _definition_seeds),
    "messages": Target(_message, _message_seeds),
    "notation": Target(_notation, lambda: [bytes(HEADER) + each.encode() for each in _FORMULAS]),
    "archives": Target(_archive, _archive_seeds),
}
