"""Scenes, notes, voices and roles, which every table has."""

import random

import pytest

from support.guild import Party, only, types
from support.random_play import pick
from support.sagas import Arena
from tablee.clients import Bot
from tablee.clients.installed import installed_die_sizes, installed_library
from tablee.events.audit.log import Auditor
from tablee.games import TABLE
from tablee.games.bundled.luck import ADDON as LUCK
from tablee.games.bundled.luck.projections import TOKENS
from tablee.games.features.gm_tools.notes import LONGEST_NOTE, MOST_NOTES
from tablee.games.testing import Bench
from tablee.projections.table import LANES
from tablee.projections.visibility import as_seen_by


def stage(party):
    sitting = party.view("B")["sitting"]
    return sitting["scene"] and sitting["scene"]["title"], sitting["apart"]


def test_a_scene_is_shown_to_all_until_the_next_its_end_or_an_undo():
    party = Party()
    party.do("GM", "set_scene", title="Le gué", text="L’eau monte.")
    assert party.view("A")["sitting"]["scene"] == {"title": "Le gué", "text": "L’eau monte."}
    party.do("GM", "set_scene", title="Le col")
    party.do("GM", "undo")
    assert stage(party) == ("Le gué", {})
    party.do("GM", "end_scene")
    assert stage(party) == (None, {})
    assert party.refusal("A", "set_scene", title="Chez moi") == "forbidden"


def test_those_apart_rejoin_the_main_scene_by_its_title_or_when_it_comes_to_them():
    party = Party()
    a, b = party.ids["A"], party.ids["B"]
    party.do("GM", "set_scene", title="Le gué")
    party.do("GM", "move", movers=[a, b], scene_name="La cave")
    party.do("GM", "move", movers=[b], scene_name="le Gué")
    party.do("GM", "set_scene", title="Le col")
    assert stage(party) == ("Le col", {a: "La cave"})
    party.do("GM", "set_scene", title="La Cave")
    assert stage(party) == ("La Cave", {})


def test_a_note_is_for_its_writer_alone_and_outlasts_undo():
    party = Party()
    party.do("GM", "add_counter", name="Torches")
    party.do("A", "add_note", text="Le maire ment")
    party.do("GM", "undo")
    assert [note["text"] for note in party.view("A")["notes"]] == ["Le maire ment"]
    for name in ("GM", "B"):
        seat = party[TABLE].seats[party.seats[name]]
        assert "maire" not in repr((party.view(name), [as_seen_by(seat, r) for r in party.records]))
    note = party.view("A")["notes"][0]["note"]
    assert party.refusal("GM", "erase_note", note=note, revision=1) == "stale"


def test_two_devices_do_not_overwrite_a_note_and_notes_are_bounded():
    party = Party()
    note = only(party.do("A", "add_note", text="Un"), "note_written").note
    party.do("A", "edit_note", note=note, revision=1, text="Deux")
    assert party.refusal("A", "edit_note", note=note, revision=1, text="Trois") == "stale"
    assert party.refusal("A", "add_note", text="x" * (LONGEST_NOTE + 1)) == "too_long"
    for _ in range(MOST_NOTES - 1):
        party.do("A", "add_note", text="Encore")
    assert party.refusal("A", "add_note", text="Trop") == "too_many"
    party.do("A", "erase_note", note=note, revision=2)
    party.do("A", "add_note", text="Enfin")
    assert len(party.view("A")["notes"]) == MOST_NOTES


def test_each_speaks_as_her_own_characters_and_the_gm_as_narrator_too():
    arena = Arena()
    a, goblin = arena.id("A"), arena.id("G")
    said = only(arena.do("A", "say", text="En garde", voice=a), "said")
    assert (said.voice, said.name) == (a, "A")
    assert only(arena.do("GM", "say", text="Grr", voice=goblin), "said").name == "G"
    assert only(arena.do("GM", "say", text="Il pleut", voice="narrator"), "said").name is None
    for seat, voice in (("B", a), ("GM", a), ("A", goblin), ("A", "narrator")):
        assert arena.refusal(seat, "say", text="Coucou", voice=voice) == "not_a_choice"
    arena.make("Troll", hidden=True)
    assert arena.refusal("GM", "say", text="Grr", voice=arena.id("Troll")) == "not_a_choice"
    arena.do("A", "say", text="Pizza ?")
    assert b"voice" not in arena.records[-1].body


def test_the_last_gm_stays_until_she_has_named_another():
    party = Party()
    gm, a = party.gm, party.seats["A"]
    assert party.refusal("GM", "set_role", seat=gm, role="player") == "last_gm"
    assert party.refusal("A", "set_role", seat=a, role="gm") == "forbidden"
    party.do("GM", "set_role", seat=a, role="gm")
    party.do("A", "set_role", seat=gm, role="player")
    assert party.refusal("GM", "undo") == "forbidden"
    assert party.refusal("A", "set_role", seat=a, role="spectator") == "last_gm"
    assert party.refusal("A", "remove_seat", seat=a) == "not_offered"


def test_a_co_gm_plays_her_own_character_with_no_override_and_a_spectator_is_passed_over():
    party = Party()
    party.do("GM", "set_role", seat=party.seats["A"], role="gm")
    assert party.decide() == "A"
    party.do("GM", "set_role", seat=party.seats["B"], role="spectator")
    assert party.up == "C"


def test_a_spectator_who_is_seated_gets_a_lane_that_proves_her_rolls():
    party = Party()
    guest = party.join("S", "spectator")
    party.do("GM", "set_role", seat=guest, role="player")
    assert guest in party[LANES].commitments
    assert types(party.do(guest, "roll", expr="1d6")) == ["rolled"]
    assert "no_nonce" in set(map(Auditor(installed_die_sizes(), whole=True).check, party.records))


def test_a_hand_of_tokens_does_not_change_roles_and_two_gms_get_one_share():
    party = Party("ABC", LUCK)
    party.do("GM", "set_role", seat=party.seats["C"], role="gm")
    party.do("C", "luck.deal")
    a, b, c = (party.seats[name] for name in "ABC")
    assert party[TOKENS].sizes == {a: 3, b: 3, c: 4}
    party.do("GM", "set_role", seat=a, role="gm")
    assert party[TOKENS].sizes == {b: 3, c: 4}
    assert sum(party[TOKENS].discard.values()) == 3


@pytest.mark.slow
@pytest.mark.parametrize("game", ["guild", "gold", "sagas", "tarot"])
def test_offers_hold_and_play_goes_on_however_roles_change(game):
    bench, rng, bot = Bench(installed_library().games[game], LUCK), random.Random(3), Bot(3)
    for name in "ABCD":
        bench.join(name)
    for step in range(120):
        seats = bench[TABLE].seated()
        if step % 12 == 11:
            gm = next(seat.id for seat in seats if seat.role == "gm")
            seat, move = gm, bot.take(rng.choice(bench.offers(gm, "set_role")))
        else:
            seat = rng.choice(seats).id
            move = bot.play(bench.offers(seat))
        if move:
            bench.do(seat, move.command, **move.args)
        else:
            seat, command, args = pick(bench, [each.id for each in seats], rng)
            if command != "remove_seat":
                bench.do(seat, command, **args)
        waiting = {seat for check in bench.view(bench.gm)["checks"] for seat in check["waiting"]}
        assert all(bench[TABLE].seats[seat].role != "spectator" for seat in waiting)
    assert bench.replayed() == bench.state
