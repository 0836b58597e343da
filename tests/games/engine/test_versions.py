"""Adding a feature or mending a rule leaves every older log checked in full."""

import io
import re
from pathlib import Path

import pytest
from attrs import frozen

from support.cards import CardGame
from support.logs import ANNE, GM, Log, archive_of, rechained, with_body
from support.played import LIBRARY, played
from tablee import games as t
from tablee.clients import verify_archive
from tablee.events.serialize import unpack
from tablee.games import notation
from tablee.games.contract.rules import Feature
from tablee.games.features import FEATURES
from tablee.games.features.counters import Counters
from tablee.games.features.talk import Notation
from tablee.games.library import Library

FORMAT_1 = Path(__file__).parents[2] / "fixtures/format_1"
OURS = [*LIBRARY.games.values(), *LIBRARY.addons.values()]
FREE = LIBRARY.games["free"]


@frozen
class Greeted(t.Event):
    TYPE = "greeted"


class Greetings(Feature):
    """A feature of a later release, which follows up old events and has its say in old epochs."""

    name = "tablee.greetings"
    events = (Greeted,)
    greeted = t.Projection("greeted", bool)
    greeted.on(Greeted)(lambda *_: True)
    projections = (greeted,)

    def react(self, act, event):
        if isinstance(event, t.CharacterAdded):
            act.emit(Greeted())

    def advance(self, act):
        if not act[self.greeted]:
            act.emit(Greeted())


class MendedCounters(Counters):
    version = 2

    def react(self, act, event):
        if event.TYPE == "counter_set" and event.value < 0 and act.version(self.name) >= 2:
            act.emit(type(event)(event.counter, event.name, 0))


@frozen
class Flipped(t.Event):
    TYPE = "coin.flipped"
    dice: tuple[int, ...]
    won: bool


def coin(version, **members):
    """A game that wins on heads, until version 2 has it win on tails."""
    commands = t.Commands()

    @commands.add("coin.flip", t.PLAYERS, "play", t.Form(stakes={}))
    def flip(act):
        face = act.roll(2)
        act.emit(Flipped((face,), face == min(act.version("coin"), 2)))

    members |= {"name": "coin", "version": version, "events": (Flipped,), "commands": (*commands,)}
    return type("Coin", (t.Game,), members)()


def replacing(later):
    return [later if each.name == later.name else each for each in FEATURES]


@pytest.fixture
def release(monkeypatch):
    """Installs other rules for `verify`, and has a log go on under them."""

    def install(rules, features=FEATURES, log=None):
        library = Library(rules, features)
        monkeypatch.setattr("tablee.clients.proofs.archive.installed_library", lambda: library)
        if log:
            position = library.start(log.records[0]).after(log.records)
            log.rulebook = log.referee.rulebook = position.rulebook
            log.state = position.state

    return install


def verified(archive):
    report = verify_archive(io.BytesIO(archive))
    assert (report.differences, report.not_run) == ((), None)
    return report


def last_body(log):
    return unpack(log.records[-1].body)


@pytest.mark.parametrize("rules", [*OURS, *FEATURES], ids=lambda each: each.name)
def test_our_own_rules_decide_every_version_that_they_have_had(rules):
    assert rules.oldest_version == 1


def test_a_new_feature_leaves_older_archives_checked_in_full(release):
    archives = [played("guild"), *(each.read_bytes() for each in FORMAT_1.glob("*.full.tablee"))]
    before = [verified(each) for each in archives]
    release(OURS, [*FEATURES, Greetings()])
    assert [verified(each) for each in archives] == before
    assert len(before) == 3 and all(each.commands_run for each in before)


def test_a_new_feature_decides_from_its_first_command_on(release):
    log = Log(FREE)
    log.do(GM, "add_npc", name="Avant")
    release(OURS, [*FEATURES, Greetings()], log)
    seq = log.do(GM, "add_npc", name="Après")
    assert last_body(log)["type"] == "greeted"
    logged = unpack(log.records[-2].body)["cause"]["rules"]
    assert logged == {"free": 1, "tablee.greetings": 1, "tablee.release": 2}
    assert verified(log.archive()).commands_run == 2
    (left_out,) = verify_archive(io.BytesIO(archive_of(log.records[: seq - 1]))).differences
    assert "the rules go on with a greeted" in left_out


def test_an_epoch_is_run_again_under_the_features_that_it_had(release):
    log = Log(CardGame())
    log.do(GM, "cards.shuffle")
    log.move()
    release([CardGame()], [*FEATURES, Greetings()], log)
    verified(log.archive())
    log.move()
    assert "greeted" in [unpack(each.body)["type"] for each in log.records]
    verified(log.archive())


def test_a_mended_feature_checks_each_command_as_its_version_decided_it(release):
    log = Log(FREE)
    log.do(GM, "add_counter", name="Dettes", value=-3)
    release(OURS, replacing(MendedCounters()), log)
    log.do(GM, "add_counter", name="Torches", value=-3)
    assert last_body(log)["data"]["value"] == 0
    assert verified(log.archive()).commands_run == 2
    release(OURS)
    assert verify_archive(io.BytesIO(log.archive())).not_run.startswith("1 commands")


def test_a_mended_game_checks_its_old_commands_and_still_finds_a_forged_one(release):
    log = Log(coin(1))
    old = log.do(ANNE, "coin.flip")
    release([coin(2, oldest_version=1)], log=log)
    log.do(ANNE, "coin.flip")
    assert verified(log.archive()).commands_run == 2
    forged = with_body(log.records, old, lambda b: b["data"].update(won=not b["data"]["won"]))
    (found,) = verify_archive(io.BytesIO(archive_of(rechained(forged)))).differences
    assert found.startswith(f"event {old}: in coin.flipped, the rules give won")


def test_a_game_that_keeps_no_old_version_is_left_unchecked_and_not_accused(release):
    log = Log(coin(1))
    log.do(ANNE, "coin.flip")
    release([coin(2)])
    report = verify_archive(io.BytesIO(log.archive()))
    assert report.differences == () and "another version" in report.not_run


class Doubling(notation.PARSERS[2]):
    """A notation in which every formula, and the brackets around one, mean something else."""

    inline = staticmethod(re.compile(r"<(.+?)>").findall)

    def _dice(self, dice, count):
        return super()._dice(dice, 2 * count)


def test_a_roll_is_added_up_by_the_notation_that_read_it(release, monkeypatch):
    def play():
        log.do(ANNE, "say", text="[[1d6]] <1d8>")
        log.do(ANNE, "roll", expr="1d20")
        return len(last_body(log)["data"]["dice"]), last_body(log)["data"].get("notation")

    log = Log(FREE)
    assert play() == (1, 2)
    with monkeypatch.context() as later:
        later.setitem(notation.PARSERS, 3, Doubling)
        release(OURS, replacing(type("Later", (Notation,), {"version": 3})()), log)
        assert play() == (2, 3)
        assert [verified(log.archive(seat)).free_rolls_run for seat in (None, GM)] == [4, 4]


def test_a_roll_may_name_the_values_that_an_older_version_gave(release):
    def values(self, scene, character):
        return {"FOR": scene.version("coin")}

    def enlist(act):
        act.emit(t.CharacterAdded("c", "Nacre", act.seat.id))

    def game(version):
        rules, commands = coin(version, oldest_version=1, values=values), t.Commands()
        commands.add("coin.enlist", t.PLAYERS, "play", t.Form())(enlist)
        rules.commands = tuple(commands)
        return rules

    log = Log(game(1))
    log.do(ANNE, "coin.enlist")
    log.do(ANNE, "roll", expr="1d20+FOR")
    release([game(2)], log=log)
    log.do(ANNE, "roll", expr="1d20+FOR")
    assert last_body(log)["data"]["values"] == {"FOR": 2}
    assert verified(log.archive()).free_rolls_run == 2
