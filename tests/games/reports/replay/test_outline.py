import pytest

from support.past import ANNE, BRUNO, GM, Played
from tablee.games import LogEntry, Refusal
from tablee.games.reports.replay import outline as module
from tablee.games.reports.replay.outline import Outline
from tablee.projections.table import TABLE
from tablee.projections.visibility import as_seen_by


def outline_of(records):
    outline = Outline()
    for record in records:
        outline.add(LogEntry.of(record))
    return outline


def starts(played):
    evenings = outline_of(played.records).evenings()
    assert [each.first for each in evenings] == [1] + [each.last + 1 for each in evenings[:-1]]
    assert evenings[-1].last == played.state.seq
    return [each.first for each in evenings]


def test_the_buttons_part_evenings_and_an_undone_one_does_not():
    played = Played()
    played.do(GM, "start_evening")
    played.do(GM, "end_evening")
    played.chat(15)
    second = played.do(GM, "start_evening")
    played.do(GM, "end_evening")
    third = played.do(GM, "start_evening")
    assert starts(played) == [1, second, third]
    played.do(GM, "undo")
    assert starts(played) == [1, second]


def test_silence_parts_evenings_and_a_word_between_two_goes_with_the_later():
    played = Played()
    played.chat(12)
    played.wait(48)
    word = played.do(BRUNO, "say", text="Jeudi ?")
    played.wait(72)
    thursday = played.now
    played.chat(12)
    played.wait(3)
    played.chat(12)
    assert starts(played) == [1, word]
    assert outline_of(played.records).evening(2).started == thursday


def test_days_of_preparing_make_no_evening():
    played = Played()
    played.chat(12)
    first = played.state.seq + 1
    for _ in range(3):
        played.wait(24)
        for _ in range(12):
            played.do(GM, "say", text="Le passeur ment", to=[ANNE])
    played.wait(24)
    thursday = played.now
    played.chat(12)
    assert starts(played) == [1, first]
    assert outline_of(played.records).evening(2).started == thursday


def test_an_evening_left_open_is_parted_by_silence_unless_it_is_only_being_ended():
    played = Played()
    played.do(GM, "start_evening")
    played.wait(24 * 7)
    resumed = played.state.seq + 1
    played.chat(12)
    bedtime = played.records[-1].at
    played.wait(10)
    played.do(GM, "end_evening")
    assert starts(played) == [1, resumed]
    assert outline_of(played.records).evening(2).ended == bedtime


def test_play_by_post_is_gathered_and_endless_play_is_cut(monkeypatch):
    played = Played()
    for _ in range(25):
        played.chat(1)
        played.wait(9)
    assert len(starts(played)) == 3
    monkeypatch.setattr(module, "MOST_EVENTS", 30)
    endless = Played()
    endless.chat(70)
    assert starts(endless) == [1, 31, 61]


def test_every_seat_finds_the_same_evenings():
    played = Played()
    for _ in range(2):
        for _ in range(10):
            played.do(ANNE, "roll", expr="1d6", mode="self")
        played.wait(5)
    bruno = played.state[TABLE].seats[BRUNO]
    seen = outline_of(as_seen_by(bruno, each) for each in played.records).evenings()
    assert seen == outline_of(played.records).evenings()
    assert len(seen) == 2


def test_a_bookmark_outlasts_undo_and_goes_at_its_author_s_word_or_the_gm_s():
    played = Played()
    roll = played.do(ANNE, "roll", expr="1d20")
    play = played.state.play
    own = played.do(ANNE, "bookmark", name="Le jet", seq=roll)
    here = played.do(BRUNO, "bookmark", name="Ici")
    assert played.state.play is play
    played.do(GM, "undo")
    marks = outline_of(played.records).bookmarks
    assert [(each.id, each.seq, each.name) for each in marks] == [
        (own, roll, "Le jet"),
        (here, here, "Ici"),
    ]
    for command, args, code in [
        ("remove_bookmark", {"seq": own}, "forbidden"),
        ("remove_bookmark", {"seq": roll}, "no_such_bookmark"),
        ("bookmark", {"name": "Demain", "seq": 999}, "no_such_moment"),
    ]:
        with pytest.raises(Refusal) as refused:
            played.do(BRUNO, command, **args)
        assert refused.value.code == code
    played.do(ANNE, "remove_bookmark", seq=own)
    played.do(GM, "remove_bookmark", seq=here)
    assert outline_of(played.records).bookmarks == []
