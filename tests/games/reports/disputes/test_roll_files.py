"""The file of a roll: complete, in order, and no more than its reader may see."""

import json
import random
from contextlib import suppress

import pytest

from support.disputes import Reader, report_of, texts
from support.guild import NO, Party
from support.logs import ANNE, BRUNO, GM, another_face, evening, rechained, with_body
from support.random_play import pick
from tablee.clients import Bot
from tablee.clients.installed import installed_die_sizes, installed_library
from tablee.events.audit.log import Auditor
from tablee.games import CHARACTERS, Refusal
from tablee.games.reports.disputes.texts import TEXTS
from tablee.games.testing import Bench

LIBRARY = installed_library()


def seq_of(log, kind):
    return max(each.seq for each in log.records if kind.encode() in each.body[: len(kind) + 8])


def chances(file):
    return {each["outcome"]: each["chance"] for each in file["odds"]["outcomes"]}


def test_a_guild_roll_is_told_from_the_asking_to_the_ruling():
    party = Party("AB")
    roller, helper = party.up, next(name for name in "AB" if name != party.up)
    party.do("GM", "guild.ask", about="Sauter le fossé", modifier=-1)
    party.do(helper, "say", text="Rien à voir")
    offered = party.odds(roller, "guild.roll", concept=True)
    party.roll(NO, concept=True)
    seq = seq_of(party, "guild.rolled")
    party.do(helper, "guild.help", how="Je la pousse")
    party.do("GM", "undo")
    party.override("guild.set_outcome", outcome="yes")
    party.do(helper, "contest", seq=seq, reason="Et mon aide ?")
    assert Reader(party).file(seq)["open"] == [seq]
    party.do("GM", "rule_on_contest", seq=seq, verdict="roll_stands", ruling="Inutile")

    file = Reader(party, party.seats[helper]).file(seq)
    assert file["summary"] == [f"GM asked for this roll, and {roller} rolled."]
    assert [line["type"] for line in file["before"]] == ["guild.asked", "guild.staked"]
    assert "Sauter le fossé (−1)" in file["before"][0]["text"]
    assert texts(file["dice"]) == [f"2d6 for {roller}: 2 3"]
    told = [(line["type"], line["struck"], line["override"]) for line in file["after"]]
    assert told[:2] == [("guild.helped", True, None), ("stress_changed", True, None)]
    assert told[told.index(("struck", False, None)) + 1] == (
        "guild.shifted",
        False,
        "Décision de table",
    )
    assert chances(file) == {outcome: float(chance) for outcome, chance in offered.items()}
    assert [line["type"] for line in file["contests"]] == ["contested", "contest_ruled"]
    assert (file["open"], file["struck"]) == ([], False)
    assert "Rien à voir" not in json.dumps(file, ensure_ascii=False)
    # The faces were scripted, which is just what a dishonest server would do.
    assert file["proof"]["grade"] == "failed"


def play(game, seed, commands):
    """Also gives the odds that each roll's offer showed, by the seq at which its command began."""
    bench, rng = Bench(LIBRARY.games[game], LIBRARY.addons["luck"], seed=seed), random.Random(seed)
    seats, bot, offered = [bench.gm, bench.join("A"), bench.join("B")], Bot(seed), {}
    for _ in range(commands):
        seat, command, args = pick(bench, seats, rng)
        if rng.random() < 0.8 and (move := bot.play(bench.offers(seat))):
            command, args = move.command, move.args
        if command in ("remove_seat", "set_role", "hand_over", "pause"):
            continue
        if any({"odds", "stakes"} <= each.keys() for each in bench.offers(seat, command)):
            with suppress(KeyError):
                offered[bench.state.seq + 1] = bench.odds(seat, command, **args)
        bench.do(seat, command, **args)
        if rng.random() < 0.1 and bench.offers(bench.gm, "undo"):
            bench.do(bench.gm, "undo")
    return bench, offered


@pytest.mark.slow
@pytest.mark.parametrize("game", ["guild", "gold", "sagas", "tarot"])
def test_every_roll_of_random_play_has_its_odds_and_the_grade_of_a_whole_audit(game):
    bench, offered = play(game, 3, 160)
    full, player, auditor = (
        Reader(bench),
        Reader(bench, "s2"),
        Auditor(installed_die_sizes(), whole=True),
    )
    grades = {record.seq: auditor.check(record) for record in bench.records}
    hidden = {record.seq for record in player.records if record.body is None}
    with_odds = struck = 0
    for record in (each for each in bench.records if each.mark):
        file, seen = full.file(record.seq), player.file(record.seq, "fr")
        start, last = (file["proof"]["stretch"][end] for end in ("first", "last"))
        whole = {grades[seq] for seq in range(start, last + 1)} - {None}
        assert file["proof"]["grade"] in whole
        assert seen["proof"]["grade"] in (file["proof"]["grade"], "sealed")
        struck += file["struck"]
        assert file["dice"] and file["result"]
        if start in offered:
            assert chances(file) == {name: float(each) for name, each in offered[start].items()}
            assert chances(seen) in (chances(file), {})
            with_odds += bool(chances(seen))
        parts = ("before", "dice", "result", "after")
        assert not hidden & {line["seq"] for part in parts for line in seen[part]}
    assert with_odds >= 5
    assert report_of(bench)["counts"]["struck"] == struck > 0


def tarot_draw(difficulty, *, secret, seed=0):
    bench = Bench(LIBRARY.games["tarot"], seed=seed)
    anne, bruno = bench.join("Anne"), bench.join("Bruno")
    (offer,) = [each for each in bench.offers(anne) if each["command"].startswith("tarot.")]
    move = Bot(0).take(offer)
    bench.do(anne, move.command, **move.args)
    (character,) = bench[CHARACTERS]
    bench.do(bench.gm, "tarot.ask", character=character, difficulty=difficulty, secret=secret)
    return bench, anne, bruno


@pytest.mark.parametrize("by_gm", [False, True])
def test_a_secret_difficulty_gives_odds_to_the_gm_alone(by_gm):
    bench, anne, bruno = tarot_draw(13, secret=True)
    offered = bench.odds(bench.gm, "tarot.draw")
    if by_gm:
        bench.do(bench.gm, "tarot.draw", reason="Elle est partie")
    else:
        bench.do(anne, "tarot.draw")
    seq = seq_of(bench, "tarot.drawn")
    as_gm = Reader(bench, bench.gm).file(seq)
    assert chances(as_gm) == {outcome: float(chance) for outcome, chance in offered.items()}
    assert "Secret difficulty: 13." in texts(as_gm["before"])
    for seat in (anne, bruno):
        file = Reader(bench, seat).file(seq)
        assert file["odds"]["kind"] == "none"
        assert "13" not in " ".join(texts(file["before"]))


def test_a_court_card_stays_in_its_hand_and_the_odds_are_found_all_the_same():
    for seed in range(30):
        bench, anne, bruno = tarot_draw(9, secret=False, seed=seed)
        if "tarot.court_seen" in [event.TYPE for event in bench.do(anne, "tarot.draw")]:
            break
    own, other = (Reader(bench, seat).file(seq_of(bench, "tarot.drawn")) for seat in (anne, bruno))
    assert "tarot.court_seen" in [line["type"] for line in own["result"]]
    assert "tarot.court_seen" not in [line["type"] for line in other["result"]]
    assert chances(other) == chances(own) != {}


def test_each_kind_of_proof_and_of_hidden_roll():
    log = evening()
    rolls = [each.seq for each in log.records if each.mark and b"intended" not in each.body]
    files = [Reader(log, ANNE).file(seq) for seq in rolls]
    assert [file["proof"]["grade"] for file in files] == [
        *("proven", "proven", "sealed", "no_nonce", "unnamed", "unwitnessed", "proven"),
        *("sealed", "dropped"),
    ]
    blind, struck = files[2], files[7]
    assert (blind["roller"], blind["hidden"], blind["dice"]) == (BRUNO, True, [])
    assert Reader(log, BRUNO).file(blind["seq"]) == blind
    assert Reader(log, GM).file(blind["seq"])["dice"][0]["sides"] == [100]
    assert struck["struck"] and texts(struck["after"]) == ["Arbitre undoes this roll."]

    second = Reader(log, BRUNO).file(files[1]["seq"] + 1)
    assert (second["dice"][0]["label"], second["proof"]["grade"]) == ("4dF", "proven")
    for seq in (0, 1, second["seq"], second["seq"] - 2, 10**9):
        with pytest.raises(Refusal, match="not_a_roll"):
            Reader(log, GM).file(seq)

    log.records = rechained(with_body(log.records, rolls[0], another_face))
    assert "do not follow from the secret" in Reader(log).file(rolls[0])["proof"]["text"]


def test_the_gm_can_open_a_contested_roll_of_which_she_sees_nothing():
    bench = Bench(LIBRARY.games["free"])
    anne, bruno = bench.join("Anne"), bench.join("Bruno")
    bench.do(anne, "say", text="[[1d6]] [[1d8]]", to=[bruno])
    bench.do(bruno, "contest", seq=(seq := bench.state.seq), reason="Un d8 ?")
    file = Reader(bench, bench.gm).file(seq)
    assert (file["hidden"], file["open"], file["proof"]["grade"]) == (True, [seq], "sealed")


def test_what_comes_long_after_is_found_without_reading_what_lies_between():
    party = Party("AB")
    party.do(party.up, "guild.roll")
    seq = seq_of(party, "guild.rolled")
    party.do("GM", "roll", expr="1d20", mode="self")
    secret = party.state.seq
    for number in range(2000):
        party.do("A", "say", text=str(number))
    party.do("GM", "undo")
    party.do("GM", "reveal", seq=secret)
    party.override("guild.set_outcome", outcome="no_and")
    party.do("A", "contest", seq=seq, reason="Si tard ?")

    reader = Reader(party, party.seats["B"])
    file = reader.file(seq)
    assert "guild.shifted" in [line["type"] for line in file["after"]]
    assert file["open"] == [seq]
    assert reader.records_read < 600
    revealed = reader.file(secret)
    assert [line["type"] for line in revealed["after"]] == ["struck", "revealed"]
    assert (revealed["odds"]["kind"], revealed["proof"]["grade"]) == ("exact", "unwitnessed")
    assert revealed["dice"] == Reader(party, party.gm).file(secret)["dice"] != []


def test_both_languages_show_the_same_values():
    def slots(text):
        return sorted(part.partition("}")[0] for part in text.split("{")[1:])

    assert [key for key, pair in TEXTS.items() if slots(pair[0]) != slots(pair[1])] == []
