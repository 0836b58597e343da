"""What a connection puts together from its messages is, after every command, a fresh view."""

import os
from collections import Counter
from copy import copy
from functools import cache
from random import Random

import pytest
from twisted.internet.task import Clock

from support.changes import Follower, check_in_the_page
from support.games import EVERY_GAME
from tablee.clients.bots.bot import Bot
from tablee.clients.installed import installed_library
from tablee.events.serialize import pack, unpack
from tablee.games import (
    CHARACTERS,
    GM,
    TABLE,
    Choice,
    Commands,
    Form,
    Game,
    Scene,
    ask,
    close_all,
    join_order,
    memoized,
    open_check,
    start_turn,
)
from tablee.games.engine.referee import Referee, Request, keep
from tablee.games.engine.rulebook import Rulebook
from tablee.games.features import FEATURES
from tablee.games.library import Position
from tablee.games.views.build import view
from tablee.projections.evening import COUNTERS
from tablee.server.campaign import view_cache as cache_module
from tablee.server.campaign.view_cache import QUIET_SECONDS, SentView, ViewCache
from tablee.server.campaign.workload import OutOfTime

LIBRARY = installed_library()
COMMANDS = int(os.environ.get("SOAK_VIEWS", 110))
ROLES = ("player", "player", "player", "spectator")
UPHEAVALS = ("undo", "redo", "set_role", "sagas.hide", "add_note", "step_away", "add_addon")


class Unhurried:
    """A workload that always has time."""

    is_busy = False

    def on_reactor(self, work):
        return work(lambda: None)


class Table:
    def __init__(self, rulebook, seed=0, clock=None):
        self.rulebook, self.private, self.random = rulebook, {}, Random(seed)
        self.view_cache = None
        self.adopt(self.referee.found("c", "Table", "GM", bytes(32)))
        for number, role in enumerate(ROLES):
            self.adopt(self.referee.join(self.state, f"Seat {number}", role))
        self.view_cache = ViewCache(
            clock or Clock(), Unhurried(), rulebook, self.state, self.invite
        )
        self.connections, self.followers = {}, {}

    @property
    def referee(self):
        return Referee(self.rulebook, lambda: 1, self.random.randbytes)

    def invite(self):
        return f"invite {self.state[TABLE].invite_generation}"

    def adopt(self, change):
        position = Position(LIBRARY, self.rulebook, change.state).at(change.state)
        self.rulebook, self.state = position.rulebook, position.state
        keep(self.private, change)
        if self.view_cache:
            self.view_cache.follow(self.rulebook, self.state)

    def do(self, seat, command, stakes=None, /, **args):
        request = Request(seat, command, args, stakes=stakes)
        self.adopt(self.referee.perform(self.state, self.private, request))

    def update(self, seat, language="fr"):
        """The sections that her connection is sent now. A new role takes a new connection."""
        seat = self.state[TABLE].seats[seat]
        shown, held = self.connections.setdefault((seat, language), (SentView(seat, language), {}))
        message = shown.update(self.view_cache)
        sections = unpack(message)["sections"] if message else {}
        held.update(sections)
        self._update_by_changes(seat, language, sections)
        return sections

    def _update_by_changes(self, seat, language, expected):
        """Beside each connection is one that asked for changes, and must end with the same."""
        shown, follower = self.followers.setdefault(
            (seat, language), (SentView(seat, language), Follower())
        )
        shown.wants_changes = True
        if (message := shown.update(self.view_cache)) or expected:
            follower.take(message, expected)

    def check(self, seat, language):
        """Returns her view."""
        held = self.connections.get((seat, language), (None, {}))[1]
        before = dict(held)
        sent = self.update(seat.id, language)
        held = self.connections[seat, language][1]
        fresh = unpack(pack(view(Scene(self.rulebook, self.state, seat), language)))
        if seat.role == "gm":
            steps = self.state.steps
            fresh |= {
                "invite": self.invite(),
                "undo": {"seq": steps[-1].seqs[-1] if steps else None},
                "strikes": {
                    "undo": steps[-1].seqs if steps else (),
                    "redo": self.state.struck[-1].seqs if self.state.struck else (),
                },
            }
        # A section that is gone is sent as nil.
        held = {name: value for name, value in held.items() if value is not None or name in fresh}
        # Packed, so that the order of maps counts too.
        assert {n: pack(v) for n, v in held.items()} == {n: pack(v) for n, v in fresh.items()}
        assert not [
            name for name in sent if name in before and pack(before[name]) == pack(sent[name])
        ]
        return fresh


def next_move(random, bot, views, done):
    """Mostly what play waits for, with anything at all and each upheaval in between."""
    seats = random.sample(list(views), len(views))
    if random.random() < 0.25:
        for name in sorted(UPHEAVALS, key=done.__getitem__):
            for seat in seats:
                if fit := [
                    o for o in views[seat]["offers"] if o["command"] == name and "fields" in o
                ]:
                    offer = random.choice(fit)
                    return seat, bot.take(offer | {"fields": []} if name == "redo" else offer)
    for seat in seats if random.random() < 0.7 else ():
        if move := bot.play(views[seat]["offers"]):
            return seat, move
    seat = next(seat for seat in seats if seat.role != "spectator")
    return seat, bot.explore([o for o in views[seat]["offers"] if o["command"] != "remove_seat"])


@pytest.mark.slow
@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_connection_holds_a_fresh_view_after_every_command(game):
    table, bot, done = Table(LIBRARY.rulebook(game), seed=1), Bot(1), Counter()
    random, views = table.random, {}
    for _ in range(COMMANDS):
        seats = table.state[TABLE].seated()
        # In any order, since the first to ask is the one for whom a shared part is made.
        views = {
            seat: table.check(seat, "en" if seat.id == "s3" else "fr")
            for seat in random.sample(seats, len(seats))
        }
        if random.random() < 0.1:
            # A slow reader, who skips the views in between.
            table.check(seats[1], "en")
        if random.random() < 0.03:
            table.view_cache.close()
        seat, move = next_move(random, bot, views, done)
        table.do(seat.id, move.command, move.offer.get("stakes_hash"), **move.args)
        done[move.command] += 1
    assert done.keys() >= {name for name in UPHEAVALS if name in table.rulebook.commands}
    followers = [follower for _, follower in table.followers.values()]
    check_in_the_page(followers)
    sent = sum(len(message) for each in followers for message in each.messages)
    assert sent < sum(len(pack(each.expected)) for each in followers) / 3


def test_a_view_that_runs_out_of_time_over_its_changes_loses_none():
    table = Table(LIBRARY.rulebook("free"))
    for number in range(5):
        table.do("s1", "add_npc", name=f"Garde {number}")
    table.update("s1")
    gm = table.state[TABLE].seats["s1"], "fr"
    shown, follower = table.followers[gm]
    table.do("s1", "add_npc", name="Ogre")
    expected = unpack(table.connections[gm][0].update(table.view_cache))

    def late():
        raise OutOfTime

    table.view_cache.workload.on_reactor = lambda work: work(late)
    with pytest.raises(OutOfTime):
        shown.update(table.view_cache)
    del table.view_cache.workload.on_reactor
    follower.take(shown.update(table.view_cache), expected["sections"])


def test_options_that_each_form_repeats_are_sent_once():
    def forms(scene):
        cast = {id_: each.name for id_, each in scene[CHARACTERS].items()}
        return [Form(aim={"character": id_}, fields=(Choice("target", cast),)) for id_ in cast]

    table, sizes = Table(game_of(forms=forms)), []
    for language in ("fr", "en"):
        for number in range(36):
            table.do("s1", "add_npc", name=f"Gobelin {number}")
        table.update("s2", language)
        sizes.append(len(table.followers[table.state[TABLE].seats["s2"], language][1].messages[0]))
    assert sizes[1] < 2 * sizes[0] < 40_000


def game_of(sections=lambda scene: {}, forms=lambda scene: (), does=lambda act: None, **members):
    commands = Commands()
    commands.add("probe.try", ("gm", "player"), "play", forms)(does)
    members |= {"name": "probe", "commands": tuple(commands), "sections": staticmethod(sections)}
    return Rulebook(FEATURES, type("Probe", (Game,), members)())


COUNTER_IDS = [f"n{seq}" for seq in range(30)]


def counted(scene):
    return len(scene[COUNTERS])


@cache
def own_name(scene):
    return scene.seat.name


@pytest.mark.parametrize(
    "secret",
    [
        lambda scene: scene.seat.id,
        memoized(lambda scene: scene.seat.id),
        memoized(lambda scene: len(scene[COUNTERS]) and scene.seat.id),
        memoized(lambda scene: [scene.is_gm, scene.memo(counted)]),
        lambda scene: [scene.item(COUNTERS, id_) and id_ for id_ in COUNTER_IDS],
        lambda scene: scene.is_gm,
        lambda scene: scene.sees((GM,)),
        lambda scene: scene.sees(("s2", GM)),
        lambda scene: scene.sees(("s3",)) and len(scene[COUNTERS]),
        lambda scene: len(scene.for_seat(scene[TABLE].seats["s2"])[COUNTERS]),
        lambda scene: len(scene.steps),
        lambda scene: copy(scene).seat.id,
        own_name,
    ],
)
def test_no_way_of_reading_a_scene_gives_a_seat_anothers_answer_or_an_old_one(secret):
    table = Table(
        game_of(
            lambda scene: {"probe": secret(scene)},
            lambda scene: [Form(subject=str(secret(scene)))],
        )
    )
    for _ in range(2):
        for seat in table.state[TABLE].seated():
            table.check(seat, "fr")
        table.do("s1", "add_counter", name="Torches")


def test_forms_are_listed_once_for_all_and_again_only_when_what_they_read_has_changed():
    runs = []
    table = Table(game_of(forms=lambda scene: runs.append(len(scene[COUNTERS])) or ()))
    for command in ("add_npc", "add_counter", "add_npc"):
        for seat in table.state[TABLE].seats:
            table.update(seat)
        table.do("s1", command, name="Torches")
    assert runs == [0, 1]


def test_a_seat_that_comes_late_makes_only_what_is_her_own():
    runs = []
    table = Table(
        game_of(
            lambda scene: {"probe": scene.seat.id},
            lambda scene: runs.append(len(scene[COUNTERS])) or (),
        )
    )
    table.update("s2")
    table.do("s1", "add_npc", name="Ogre")
    assert table.update("s3")["probe"] == "s3"
    table.do("s1", "add_counter", name="Torches")
    assert table.update("s4")["probe"] == "s4"
    assert runs == [0, 1]


def test_forms_stand_while_the_memos_that_they_used_come_out_the_same():
    runs, has_two = [], memoized(lambda scene: len(scene[COUNTERS]) > 1)
    table = Table(game_of(forms=lambda scene: runs.append(has_two(scene)) or ()))
    for _ in range(4):
        table.update("s2")
        table.do("s1", "add_counter", name="Torches")
    assert runs == [False, True]


@pytest.mark.parametrize(
    "results",
    [
        (True, 1),
        ([{"a": 1, "b": 2}], [{"b": 2, "a": 1}]),
        ([Form([Choice("target", "ab")])], [Form([Choice("target", "ba")])]),
    ],
)
def test_a_memo_that_is_equal_but_would_be_shown_otherwise_counts_as_changed(results):
    seen, result = [], memoized(lambda scene: results[len(scene[COUNTERS])])
    table = Table(game_of(forms=lambda scene: seen.append(result(scene)) or ()))
    for _ in results:
        table.update("s2")
        table.do("s1", "add_counter", name="Torches")
    assert repr(seen) == repr(list(results))


def test_a_turn_that_is_no_characters_fails_no_view():
    def storm(act):
        join_order(act, "the storm")
        join_order(act, "the tide")
        start_turn(act, "the storm")

    table = Table(game_of(forms=Form(), does=storm, lead=("probe.try",)))
    table.do("s1", "set_option", option="deadline.turn", value="1_day")
    table.do("s1", "probe.try")
    gm, player = (table.check(table.state[TABLE].seats[seat], "fr") for seat in ("s1", "s2"))
    assert player["awaited"] == ["move"]
    assert {"skip_turn", "set_order"} <= {offer["command"] for offer in gm["offers"]}


def test_nothing_is_kept_of_a_check_that_is_over():
    def throw(act):
        close_all(act)
        open_check(act, ask(act, *act[CHARACTERS]))

    table = Table(game_of(forms=Form(), does=throw, might_answer=lambda *_: ["s2"]))
    table.do("s1", "add_npc", name="Ogre")
    kept = []
    for _ in range(3):
        table.do("s1", "probe.try")
        assert table.update("s2")["checks"][0]["waiting"] == ["s2"]
        kept.append(sum(map(len, table.view_cache._views._cache.memos.values())))
    assert kept[0] == kept[-1]


def test_a_section_that_is_gone_is_sent_as_null_even_after_a_rest():
    table = Table(game_of(lambda scene: {} if scene[COUNTERS] else {"probe": 1}))
    assert table.update("s2")["probe"] == table.update("s3")["probe"] == 1
    table.do("s1", "add_counter", name="Torches")
    assert table.update("s2")["probe"] is None
    table.do("s1", "undo")
    assert table.update("s2")["probe"] == 1
    table.view_cache.close()
    table.do("s1", "add_counter", name="Torches")
    assert table.update("s2")["probe"] is None


def test_a_section_that_went_between_two_connections_is_dropped_unless_the_view_failed():
    follower, table = Follower(), {"table": {"name": "Crypte"}}
    for is_first in ({"first": True}, {}):
        for sections in (table | {"token.1": 5}, {}):
            follower.take(pack({"first": True, "sections": sections}), sections)
        follower.take(pack(is_first | {"sections": table}), table | {"token.1": None})
    check_in_the_page([follower])


def test_only_so_many_tables_keep_their_views_and_none_that_is_quiet(monkeypatch):
    for name, most in (("IN_PLAY", 3), ("LOOKED_AT", 2)):
        monkeypatch.setattr(cache_module, name, cache_module._Lru(most))
    clock = Clock()
    tables = [Table(LIBRARY.rulebook("free"), clock=clock) for _ in range(5)]

    def keeping():
        return [at for at, table in enumerate(tables) if table.view_cache._views]

    def play(table):
        table.do("s1", "add_counter", name="Torches")
        assert table.update("s2").keys() == {"counters"}

    for table in tables:
        table.update("s2")
    assert keeping() == [3, 4]
    for table in tables:
        play(table)
    assert keeping() == [2, 3, 4]
    clock.advance(QUIET_SECONDS)
    play(tables[0])
    assert keeping() == [0]


def gms_first_message(heroes, creatures):
    """In a SAGAS fight where every creature could react at anyone."""
    table = Table(LIBRARY.rulebook("sagas"))
    for number in range(heroes):
        table.adopt(table.referee.join(table.state, f"Joueuse {number}", "player"))
        seat = list(table.state[TABLE].seats)[-1]
        table.do(seat, "sagas.make_hero", seat=seat, name=f"Iris {number}", weapon="Arc")
    for command in ("make", *["add"] * (creatures // 5 - 1)):
        table.do("s1", f"sagas.{command}_creatures", name="Rat", count=5, weapon="Dent")
    cast = table.state[CHARACTERS].values()
    power = {"name": "Cri", "characteristic": "FOR", "condition": "slowed", "reaction": True}
    table.do("s1", "sagas.arm_creatures", creatures=[c.id for c in cast if not c.seat], **power)
    table.do("s1", "sagas.start_fight")
    for hero in (each for each in cast if each.seat):
        table.do(hero.seat, "sagas.roll_initiative", character=hero.id)
    table.update("s1")
    return table.followers[table.state[TABLE].seats["s1"], "fr"][1].messages[0]


def test_a_gms_view_grows_no_faster_than_the_cast():
    small, middling, large = (len(gms_first_message(2 * n, 10 * n)) for n in (1, 2, 3))
    assert large - middling < 1.15 * (middling - small)
