"""The binder's rules: writing, showing, moving, removing and playing entries."""

# ruff: noqa: E501

import pytest

from support.games import EVERY_GAME
from tablee.clients.installed import installed_library
from tablee.games import CHARACTERS, SITTING, LogEntry, Refusal
from tablee.games.bundled.gold.projections import LADDER
from tablee.games.bundled.guild.projections import TRIAL
from tablee.games.bundled.sagas.projections import GRID, POWERS
from tablee.games.features.binder.index import INDEX, content_of
from tablee.games.features.binder.playing import fields_of, preparable
from tablee.games.features.binder.writing import NewEntry
from tablee.games.features.pictures import Image
from tablee.games.testing import Bench
from tablee.projections.table import TABLE

GAMES = installed_library().games


def table(game="free"):
    bench = Bench(GAMES[game])
    return bench, bench.gm, bench.join("Anne"), bench.join("Bruno")


def write(bench, title, text="", seat=None, **more):
    return bench.do(seat or bench.gm, "write_entry", title=title, text=text, **more)[0].entry


def edit(bench, entry, seat=None, **parts):
    revision = bench.read(INDEX).entries[entry].versions[-1]
    return bench.do(seat or bench.gm, "write_entry", entry=entry, revision=revision, **parts)


def binder(bench, seat):
    """By title, what the seat reads now."""
    seen = bench.read(INDEX).seen_by(bench[TABLE].seats[seat])
    found = [bench.records[each.versions[-1] - 1] for _, each in seen if not each.removed]
    return {each.title: each.text for each in map(content_of, map(LogEntry.of, found))}


def play(bench, *commands):
    held = [{"command": command, "args": args} for command, args in commands]
    return bench.do(bench.gm, "play_entry", play=held)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("a %%secret%% b", "a  b"),
        ("a %%secret\n\nand more", "a"),
        ("a `%%secret` more%% b %%again", "a ` b"),
        ("a <!-- secret --> b <!-- again", "a  b"),
        ("a <!-- %% --> secret %% --> b", "a  b"),
        ("see [[Crypt]], [[crypt#Door]] or [[Deep/Crypt.md]]", "see …, … or …"),
        ("see [[Crypt|the cellar]], [[Crypt\\|it]], [there](Deep/Crypt.md)", "see the cellar, it, there"),
        ("a ![[Crypt]] b ![[traitor.png|300]] c ![](traitor%20(1).png) d", "a  b  c  d"),
        ("see [Crypt](Deep/Crypt.md), [[Deep/Crypt|crypt]] or [[#Door]]", "see …, … or Door"),
        ("see [[Crypt|Crypt]]", "see Crypt"),
        ("see [[My plot]] or [[My plot|this]]", "see … or this"),
        ("[[Nowhere]] and [the web](https://example.org/a)", "Nowhere and [the web](https://example.org/a)"),
    ],
)  # fmt: skip
def test_readers_get_no_passage_and_no_title_of_an_unshown_entry(written, read):
    bench, gm, anne, bruno = table()
    write(bench, "Crypt", folder="Deep")
    write(bench, "My plot", own=True)
    write(bench, "Nowhere", seat=bruno)
    bench.do(gm, "show_entry", entry=write(bench, "Inn %%of thieves%%", written), everyone=True)
    assert binder(bench, anne) == {"Inn": read}


def test_a_link_works_once_all_its_readers_have_its_target_even_under_a_new_title():
    bench, gm, anne, bruno = table()
    odile, inn = (
        write(bench, "Odile the vampire"),
        write(bench, "Inn", "Ask [[Odile the vampire]]."),
    )
    bench.do(gm, "show_entry", entry=inn, everyone=True)
    edit(bench, odile, title="Odile")
    bench.do(gm, "show_entry", entry=odile, to=[anne])
    assert binder(bench, bruno) == {"Inn": "Ask …."}
    bench.do(gm, "show_entry", entry=odile, everyone=True)
    assert binder(bench, bruno) == {"Inn": f"Ask [[{odile}|Odile]].", "Odile": ""}


def test_readers_follow_edits_of_the_open_part_alone_and_can_lose_the_entry():
    bench, gm, anne, bruno = table()
    inn = write(bench, "Inn", "Warm. %%Cursed.%%")
    bench.do(gm, "show_entry", entry=inn, to=[anne])
    assert [each.seats for each in bench.do(gm, "show_entry", entry=inn, to=[anne, bruno])] == [
        (bruno,)
    ]
    assert [each.TYPE for each in edit(bench, inn, text="Warm. %%Blessed.%%")] == ["entry_written"]
    bench.do(gm, "show_entry", entry=inn, to=[bruno])
    edit(bench, inn, text="Cold.")
    assert (binder(bench, anne), binder(bench, bruno)) == ({}, {"Inn": "Cold."})
    assert bench.refusal(gm, "show_entry", entry=inn, to=[bruno]) == "same_readers"
    bench.do(gm, "remove_entry", entry=inn)
    assert binder(bench, bruno) == binder(bench, gm) == {}
    edit(bench, inn)
    assert (binder(bench, gm), binder(bench, bruno)) == ({"Inn": "Cold."}, {})


def test_only_the_pictures_of_the_open_part_are_logged_again_and_once():
    bench, gm, anne, _ = table()
    pictures = {"a.png": Image(b"open"), "b.png": Image(b"secret")}
    new = NewEntry("Inn", text="![](a.png) %%![[b.png]]%% ![[a.png]]", pictures=pictures)
    inn = bench.do(gm, "write_entries", entries=[new])[-1].entry
    picture, shown = bench.do(gm, "show_entry", entry=inn, to=[anne])
    assert picture.image == b"open" and "a.png" not in shown.text
    assert edit(bench, inn, text="Now ![[a.png]]")[-1].pictures == shown.pictures


def test_an_edit_of_an_old_version_is_refused_and_nobody_touches_anothers_notes():
    bench, gm, anne, bruno = table()
    inn, diary = write(bench, "Inn"), write(bench, "Diary", seat=anne)
    first = bench.read(INDEX).entries[inn].versions[-1]
    edit(bench, inn, text="Mine")
    assert bench.refusal(gm, "write_entry", entry=inn, revision=first, text="X") == "entry_changed"
    for seat, entry in ((gm, diary), (bruno, diary), (anne, inn), (anne, "b999")):
        assert bench.refusal(seat, "write_entry", entry=entry, revision=1) == "unknown_entry"
        assert bench.refusal(seat, "remove_entry", entry=entry) == "unknown_entry"
    assert bench.refusal(gm, "show_entry", entry=diary, everyone=True) == "unknown_entry"
    assert (binder(bench, gm), binder(bench, anne)) == ({"Inn": "Mine"}, {"Diary": ""})


def test_a_folder_moves_and_goes_with_what_is_under_it():
    bench, gm, anne, _ = table()
    for folder in ("Act 1", " Act 1 / Caves/", "Act 10"):
        write(bench, "Page", folder=folder)
    write(bench, "Hers", seat=anne, folder="Act 1")
    bench.do(gm, "move_folder", folder="Act 1", into="Done/One")
    bench.do(gm, "remove_folder", folder="Done/One/Caves")
    left = [each.folder for each in bench.read(INDEX).entries.values() if not each.removed]
    assert left == ["Done/One", "Act 10", "Act 1"]


def test_first_release_notes_and_handouts_are_entries_until_and_after_an_edit_in_the_binder():
    bench, gm, anne, bruno = table()
    note = bench.do(anne, "add_note", text="Debts\nTen crowns")[0].note
    letter = bench.do(gm, "write_handout", title="Letter", text="Flee", to=[anne])[0].handout
    bench.do(gm, "show_handout", handout=letter, to=[bruno])
    assert binder(bench, anne) == {"Debts": "Debts\nTen crowns", "Letter": "Flee"}
    assert binder(bench, gm) == binder(bench, bruno) == {"Letter": "Flee"}
    edit(bench, note, anne, text="Paid")
    edit(bench, letter, text="Stay")
    assert binder(bench, anne) == {"Debts": "Paid", "Letter": "Stay"}
    assert binder(bench, bruno) == {"Letter": "Stay"}
    assert bench.view(anne)["notes"] == bench.view(anne)["handouts"] == []


def test_many_entries_are_written_at_once_and_leave_state_and_views_as_they_were():
    bench, gm, _, _ = table("sagas")
    before, view = bench.state, bench.view(gm)
    with pytest.raises(Refusal, match="too_long"):
        bench.do(gm, "write_entries", entries=[NewEntry("Fine"), NewEntry("x" * 201)])
    bench.do(gm, "write_entries", entries=[NewEntry(f"Page {n}") for n in range(2100)])
    assert len(binder(bench, gm)) == 2100 and bench.view(gm) == view
    assert (bench.state.lasting, bench.state.play) == (before.lasting, before.play)


def test_an_encounter_is_one_step_whose_arguments_no_player_gets():
    bench, gm, anne, _ = table("sagas")
    bite = {"name": "Bite", "damage": "1d4", "characteristic": "dex"}
    bones = {"name": "Skeleton", "count": 2, "weapon": "Axe", "squares": "c2, D3", "powers": [bite]}
    ghost = {"name": "Ghost", "weapon": "Chill", "hidden": True}
    before = bench.state.play
    play(
        bench,
        ("set_scene", {"title": "Crypt"}),
        ("sagas.lay_grid", {}),
        ("sagas.add_creatures", bones),
        ("sagas.add_creatures", ghost),
    )
    cast = {each.name: id_ for id_, each in bench[CHARACTERS].items()}
    assert [bench[GRID].squares[cast[f"Skeleton {n}"]] for n in (1, 2)] == ["C2", "D3"]
    assert [each.name for each in bench[POWERS][cast["Skeleton 2"]].values()] == ["Axe", "Bite"]
    assert not any(b"Ghost" in each.body for each in bench.records if each.audience is None)
    assert bench.replayed(anne)[SITTING].scene.title == "Crypt"
    bench.do(gm, "undo")
    assert bench.state.play == before


def test_each_game_plays_what_it_prepares():
    bench, *_ = table("gold")
    dangers = [{"harm": "setback", "words": "Wet"}] * len(bench[LADDER].dangers)
    play(bench, ("gold.word_dangers", {"dangers": dangers}), ("gold.make_npc", {"name": "Troll"}))
    assert bench[LADDER].dangers[0].words == "Wet" and len(bench[CHARACTERS]) == 1

    for game, command, args in (
        ("tarot", "tarot.ask", {"about": "The ford"}),
        ("guild", "guild.start_trial", {"name": "The ford", "difficulty": 4}),
    ):
        bench, gm, anne, bruno = table(game)
        with pytest.raises(Refusal, match=r"not_offered|adventure_first"):
            play(bench, (command, args))
        for seat in (anne, bruno):
            example = bench.offers(seat, "take_example")[0]["fields"][0]["options"][0]["value"]
            bench.do(seat, "take_example", example=example)
        if game == "tarot":
            assert [each.TYPE for each in play(bench, (command, args))].count("tarot.asked") == 2
    bench.do(anne, "guild.found", name="Lanterns", motto="Onward")
    play(bench, ("guild.start_adventure", {"title": "North"}), (command, args))
    assert (bench[TRIAL].name, bench[TRIAL].difficulty) == ("The ford", 4)


@pytest.mark.parametrize("game", [each for each in EVERY_GAME if each != "d20"])
def test_what_can_be_prepared_has_its_words(game):
    bench, gm, *_ = table(game)
    scene = bench.scene(gm)
    for command, it in preparable(scene).items():
        assert scene.has_text(f"command.{command}")
        for name in (each.name for each in fields_of(scene, it) if not each.label):
            assert scene.has_text(f"field.{name}") or scene.has_text(f"field.{command}.{name}")


@pytest.mark.parametrize(
    ("held", "code"),
    [
        ("set_scene", "bad_prepared"),
        ([{"set_scene": {"title": "X"}}], "bad_prepared"),
        ([{"command": "set_scene", "args": {"title": 1.5}}], "bad_prepared"),
        ([{"command": "set_scene", "args": {"__proto__": 1}}], "bad_prepared"),
        ([{"command": "set_scene", "args": {"title": "X", "txet": "Y"}}], "unknown_argument"),
        ([{"command": "set_scene"}], "missing_argument"),
        ([{"command": "add_npc", "args": {"name": "X"}}] * 41, "too_much_prepared"),
    ],
)
def test_bad_prepared_commands_are_refused_when_written_and_when_played(held, code):
    bench, gm, *_ = table()
    assert bench.refusal(gm, "write_entry", title="X", play=held) == code
    assert bench.refusal(gm, "play_entry", play=held) == code


def test_a_command_that_this_game_cannot_prepare_is_kept_and_never_given():
    bench, gm, anne, _ = table()
    held = [{"command": "remove_seat", "args": {"seat": anne}}]
    write(bench, "From elsewhere", play=held)
    assert bench.refusal(gm, "play_entry", play=held) == "not_preparable"


def test_a_clock_is_a_counter_with_segments():
    bench, gm, anne, _ = table()
    play(bench, ("add_clock", {"name": "Ritual", "segments": 4, "value": 1}))
    bench.do(gm, "set_counter", value=2)
    (counter,) = bench.view(anne)["counters"]
    assert (counter["value"], bench.view(anne)["segments"]) == (2, {counter["id"]: 4})
    bench.do(gm, "remove_counter")
    assert "segments" not in bench.view(anne)
