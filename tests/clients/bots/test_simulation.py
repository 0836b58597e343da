"""Bots play every installed game, with and without each add-on, from the offers alone."""

import io
import json
from collections import Counter
from functools import cache

import pytest
from click.testing import CliRunner

from support.games import EVERY_GAME
from tablee.clients import verify_archive
from tablee.clients.bots.simulation import Simulation
from tablee.clients.installed import installed_die_sizes, installed_library
from tablee.events.audit.log import Auditor
from tablee.events.serialize import unpack
from tablee.games import TABLE, Scene
from tablee.games.views.build import view
from tablee.projections import snapshot
from tablee.projections.table import LANES
from tablee.projections.visibility import as_seen_by
from tablee.server.cli import main

pytestmark = pytest.mark.slow

LIBRARY = installed_library()
GAMES = [game for game in EVERY_GAME if game != "d20"]
TABLES = [(game, *addons) for game in GAMES for addons in [(), *zip(LIBRARY.addons)]]
COMMANDS = 5000
ONLY_BY_AN_ADDON = {"gold.rerolled", "guild.rerolled"}
ONLY_FROM_A_FILE = {"gold.mark_carried", "sagas.profile_written", "sagas.biography_written"}
NOT_WHERE_A_BLUE_REPLACES_THE_DRAW = {"luck.held", "luck.released"}


@cache
def play(table):
    game, *addons = table
    rulebook = LIBRARY.rulebook(game, addons)
    simulation = Simulation(rulebook, seed=1)
    commits = simulation.play(COMMANDS)
    records = [record for commit in commits for record in commit]
    return rulebook, simulation.state, records


@pytest.fixture(scope="module", params=TABLES, ids="+".join)
def played(request):
    return play(request.param)


@pytest.mark.parametrize("table", TABLES, ids="+".join)
def test_five_thousand_commands_reach_every_kind_of_event_of_the_game(table):
    rulebook, _, records = play(table)
    reached = {unpack(record.body)["type"] for record in records}
    expected = {event.TYPE for event in rulebook.game.events} | {"said", "rolled", "struck"}
    expected -= ONLY_FROM_A_FILE | {each for each in expected if each.startswith("custom.")}
    # Only a game that has twists brings out all that an add-on can do.
    if "twist_played" in reached:
        expected |= {event.TYPE for addon in rulebook.addons for event in addon.events}
        expected -= NOT_WHERE_A_BLUE_REPLACES_THE_DRAW
    assert expected - reached <= (set() if rulebook.addons else ONLY_BY_AN_ADDON)


def test_the_log_and_a_snapshot_each_give_the_live_state(played):
    rulebook, state, records = played
    projector = rulebook.projector
    assert projector.replay(projector.initial, records) == state
    stored = snapshot.dump(projector, state, rulebook.versions)
    assert snapshot.load(projector, stored, rulebook.versions) == state


def test_every_roll_is_proven_unless_its_own_command_sealed_the_pile(played):
    _, _, records = played
    auditor, sealed_at, proofs = Auditor(installed_die_sizes(), whole=True), 0, Counter()
    for record in records:
        proof = auditor.check(record)
        step = auditor.body.get("step", record.seq)
        if auditor.body["type"] == "pile_sealed":
            sealed_at = step
        if (proof, step) != ("late_seal", sealed_at):
            proofs[proof] += 1
    assert proofs.keys() == {None, "proven"}


def test_a_seats_view_holds_nothing_but_what_follows_from_the_events_that_it_saw(played):
    rulebook, state, records = played
    projector = rulebook.projector
    for seat in state[TABLE].seated()[:2]:
        whole = partial = projector.initial
        for record, following in zip(records, records[1:], strict=False):
            whole = projector.replay(whole, [record])
            partial = projector.replay(partial, [as_seen_by(seat, record)])
            ends_a_command = record.seq % 40 == 0 and "step" not in unpack(following.body)
            if ends_a_command and seat.id in whole[TABLE].seats:
                told, known = (view(Scene(rulebook, each, seat), "fr") for each in (whole, partial))
                assert told == known, f"at event {record.seq}, for {seat}"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_simulate_writes_a_full_archive_that_its_seed_alone_decides(tmp_path):
    for name, seed in (("one", 7), ("same", 7), ("other", 8)):
        arguments = "--game", "guild", "--commands", 150, "--seed", seed, "--out", tmp_path / name
        assert run("simulate", *arguments).exit_code == 0
    one, same, other = ((tmp_path / name).read_bytes() for name in ("one", "same", "other"))
    assert one == same != other
    assert run("verify", tmp_path / "one").exit_code == 0
    lines = map(json.loads, run("log", tmp_path / "one", "--json").stdout.splitlines())
    arrivals = ("campaign_created", "seat_joined", "intended")
    assert sum("step" not in line and line["type"] not in arrivals for line in lines) == 150


def test_simulate_names_an_unknown_game_and_writes_nothing(tmp_path):
    result = run("simulate", "--game", "chess", "--commands", 5, "--out", tmp_path / "none")
    assert result.exit_code == 1
    assert "chess" in result.stderr and "guild" in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("game", EVERY_GAME)
def test_play_goes_on_across_a_change_of_version_and_verifies_in_full(game):
    """A server is upgraded in mid-campaign."""
    latest = LIBRARY.rulebook(game, ["luck"])
    simulation, chunks = Simulation(latest.as_logged(None), seed=2), []
    for count, chunk in enumerate(simulation.archive(1000)):
        chunks.append(chunk)
        if count >= 500 and not simulation.state[LANES].intent:
            simulation._rulebook = simulation._referee.rulebook = latest
    assert simulation._rulebook is latest
    report = verify_archive(io.BytesIO(b"".join(chunks)))
    assert (report.differences, report.not_run) == ((), None)
    assert report.commands_run > 300
