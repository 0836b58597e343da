"""The guild and its members: its sheet, their concepts, their votes and their tokens."""

import pytest

from support.guild import KIT, NO, Party, only, rows, types
from tablee.games.bundled.guild import GAME
from tablee.games.bundled.guild.projections import CAMARADERIE, GUILD
from tablee.games.testing import Bench


def sheet(concept):
    return {"name": "A", "concept": concept, "ability": "ninja", "items": rows(*KIT)}


def answers(*texts):
    return [{"answer": text} for text in texts]


def voting(players="ABC"):
    party = Party(players)
    party.do("B", "open_vote", question="Par où ?", answers=answers("Est", "Nord", "Sud"))
    return party


@pytest.mark.rule("G15")
def test_there_is_one_guild_with_a_name_and_a_motto_before_any_adventure():
    bench = Bench(GAME)
    player = bench.join("A")
    assert bench.refusal(bench.gm, "guild.start_adventure", title="Tôt") == "no_guild"
    assert bench.refusal(player, "guild.found", name="Les Lanternes") == "missing_argument"
    bench.do(player, "guild.found", name="Les Lanternes", motto="Jamais dans le noir")
    assert (bench[GUILD].name, bench[GUILD].motto) == ("Les Lanternes", "Jamais dans le noir")
    assert bench.refusal(player, "guild.found", name="Autre", motto="Autre") == "not_offered"
    assert bench.refusal(bench.gm, "guild.start_adventure", title="Tôt") == "no_adventurers"


@pytest.mark.rule("G15")
def test_the_guilds_sheet_grows_over_adventures():
    party = Party()
    party.do("A", "guild.write_entry", text="Un local à la cave")
    party.do("GM", "guild.end_adventure", summary="Les grenouilles sont sauvées")
    party.do("GM", "guild.start_adventure", title="La suite")
    party.do("B", "guild.rename", motto="Toujours plus clair")

    guild = party.view("C")["guild"]
    assert (guild["name"], guild["motto"]) == ("Les Lanternes", "Toujours plus clair")
    assert [(entry["adventure"], entry["text"]) for entry in guild["entries"]] == [
        (None, "Un local à la cave"),
        ("Le marais", "Les grenouilles sont sauvées"),
    ]
    party.do("GM", "guild.erase_entry", entry=guild["entries"][0]["id"])
    assert [entry.adventure for entry in party[GUILD].entries] == ["Le marais"]


@pytest.mark.rule("G16")
@pytest.mark.parametrize(
    "concept",
    ["Nonne", "Vieille  guerrière gobeline coriace", "Porte-étendard d’élite qu'on sous-estime"],
)
def test_a_concept_has_up_to_four_words_which_only_spaces_part(concept):
    party = Party("", start=False)
    events = party.do(party.join("A"), "guild.make_adventurer", **sheet(concept))
    assert only(events, "guild.sheet_written").concept == concept


@pytest.mark.rule("G16")
@pytest.mark.parametrize(
    ("concept", "code"),
    [
        ("Très vieille guerrière gobeline coriace", "too_many_words"),
        ("Très\u00a0vieille guerrière gobeline coriace", "too_many_words"),
        ("  ", "missing_argument"),
    ],
)
def test_a_concept_of_five_words_or_none_is_refused(concept, code):
    party = Party("", start=False)
    assert party.refusal(party.join("A"), "guild.make_adventurer", **sheet(concept)) == code


@pytest.mark.rule("G3")
def test_hands_are_raised_in_the_open_and_the_most_win():
    party = voting()
    party.do("A", "vote", answer="Est")
    assert party.view("C")["vote"]["hands"] == {party.seats["A"]: "Est"}
    party.do("B", "vote", answer="Nord")
    closed = only(party.do("C", "vote", answer="Nord"), "vote_closed")
    assert (closed.answer, closed.hands, closed.by_gm) == ("Nord", 2, False)
    assert party.up == "A"


@pytest.mark.rule("G3")
def test_a_tie_goes_to_the_gm_who_has_no_hand_otherwise():
    party = voting("AB")
    assert party.refusal("GM", "vote", answer="Est") == "forbidden"
    party.do("A", "vote", answer="Est")
    assert types(party.do("B", "vote", answer="Nord")) == ["voted", "vote_tied"]
    assert party.refusal("GM", "break_tie", answer="Sud") == "not_a_choice"
    closed = only(party.do("GM", "break_tie", answer="Nord"), "vote_closed")
    assert (closed.answer, closed.by_gm) == ("Nord", True)


@pytest.mark.rule("G3")
def test_a_player_has_one_hand_and_the_gm_can_close_the_vote_early():
    party = voting()
    party.do("A", "vote", answer="Est")
    party.do("A", "vote", answer="Sud")
    closed = only(party.do("GM", "close_vote"), "vote_closed")
    assert (closed.answer, closed.hands) == ("Sud", 1)


@pytest.mark.rule("G3")
def test_a_vote_does_not_wait_for_a_player_who_left():
    party = voting("AB")
    party.do("A", "vote", answer="Est")
    assert only(party.do("B", "step_away"), "vote_closed").answer == "Est"


@pytest.mark.rule("G3")
def test_one_vote_runs_at_a_time_between_two_answers_at_least():
    lone = {"question": "Alors ?", "answers": answers("Oui")}
    assert Party().refusal("A", "open_vote", **lone) == "wrong_count"
    assert voting().refusal("A", "open_vote", **lone) == "vote_running"


@pytest.mark.rule("G24")
def test_a_player_takes_a_token_from_the_table_and_gives_it_to_another():
    party = Party(options=["camaraderie"])
    assert party.refusal("A", "guild.put_tokens") == "forbidden"
    party.do("GM", "guild.put_tokens", count=1)
    assert party.refusal("B", "guild.give_token", to=party.ids["B"]) == "not_a_choice"

    assert types(party.do("B", "guild.give_token", to=party.ids["A"])) == ["guild.token_given"]
    assert (party[CAMARADERIE].table, party[CAMARADERIE].held) == (0, {party.ids["A"]: 1})
    assert party.refusal("C", "guild.give_token", to=party.ids["A"]) == "no_tokens_left"


@pytest.mark.rule("G24")
def test_tokens_do_nothing():
    party = Party(options=["camaraderie"])
    party.do("GM", "guild.put_tokens", count=2)
    offers = party.offers("A")
    party.do("B", "guild.give_token", to=party.ids["A"])
    assert party.offers("A") == offers
    party.roll(NO)
    assert party.bonus == 0


@pytest.mark.rule("G24")
def test_there_are_no_tokens_without_the_option():
    assert Party().refusal("GM", "guild.put_tokens") == "not_offered"
