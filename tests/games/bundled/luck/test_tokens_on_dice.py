"""The ten effects on the guild game, and on a made-up one with two sides and hidden characters."""

import pytest
from attrs import frozen

from support.guild import NO, NO_AND, YES, YES_AND, YES_BUT, only
from support.luck import LUCK, LuckyParty
from tablee.games import (
    CHARACTERS,
    GM,
    GM_ONLY,
    CharacterAdded,
    Commands,
    Event,
    Form,
    Game,
    ask,
    open_check,
)
from tablee.games.testing import Bench


@pytest.mark.parametrize(
    ("name", "colour", "first", "again", "outcome"),
    [
        pytest.param("A", "green", NO, YES, "yes", marks=pytest.mark.rule("L8")),
        pytest.param("A", "green", YES, NO_AND, "yes", marks=pytest.mark.rule("L8")),
        pytest.param("GM", "green", YES, NO, "no", marks=pytest.mark.rule("L8")),
        pytest.param("GM", "green", YES_BUT, YES, "yes_but", marks=pytest.mark.rule("L8")),
        pytest.param("A", "red", NO_AND, (), "yes_but", marks=pytest.mark.rule("L9")),
        pytest.param("GM", "red", YES_AND, (), "yes", marks=pytest.mark.rule("L9")),
        pytest.param("B", "white", NO, YES, "yes", marks=pytest.mark.rule("L10")),
        pytest.param("GM", "white", YES_AND, (), "no", marks=pytest.mark.rule("L10")),
        pytest.param("B", "black", YES, (), "no", marks=pytest.mark.rule("L11")),
        pytest.param("A", "blue", NO, (), "yes_and", marks=pytest.mark.rule("L12")),
        pytest.param("GM", "blue", YES, (), "no_and", marks=pytest.mark.rule("L12")),
    ],
)
def test_each_token_on_two_dice(name, colour, first, again, outcome):
    party = LuckyParty()
    party.give(name, colour)
    party.roll(first)
    party.do(name, "luck.play", colour=colour, faces=again)
    assert (party.outcome, party.hand(name)) == (outcome, [])


@pytest.mark.rule("L8")
def test_two_ones_forced_by_the_gms_green_are_a_plain_no():
    party = LuckyParty()
    party.give("GM", "green")
    party.roll(YES)
    party.do("GM", "luck.play", colour="green", faces=NO_AND)
    assert party.outcome == "no"


@pytest.mark.rule("L11")
def test_the_gms_black_lasts_for_the_round():
    party = LuckyParty()
    party.give("GM", "black")
    party.give("B", "red")
    party.do("GM", "luck.play", colour="black")
    party.roll(YES)
    party.do("GM", "settle")
    party.roll(NO)
    assert party.refusal("B", "luck.play", colour="red") == "tokens_banned"
    party.do("GM", "settle")
    party.do("GM", "guild.consequences")
    party.decide()
    party.roll(NO)
    party.do("B", "luck.play", colour="red")
    assert (party.round, party.outcome) == (2, "yes_but")


@frozen
class Bent(Event):
    TYPE = "duel.bent"
    character: str
    effect: str


duel_commands = Commands()


@duel_commands.add("duel.begin", GM_ONLY, "play", Form())
def begin(act):
    """The hero fights a rival and a ghost; the ghost also acts alone."""
    act.emit(CharacterAdded("hero", "Hero", act.players()[0].id))
    act.emit(CharacterAdded("rival", "Rival"))
    act.emit(CharacterAdded("ghost", "Ghost"))
    for sides in (("hero", "rival"), ("hero", "ghost"), ("ghost",)):
        open_check(act, ask(act, *sides))


@duel_commands.add("duel.lurk", GM_ONLY, "play", Form())
def lurk(act):
    ask(act, "ghost")


class Duel(Game):
    name = "duel"
    events = (Bent,)
    commands = tuple(duel_commands)

    def audience(self, scene, character):
        return (GM,) if character == "ghost" else None

    def takes_effects(self, scene, check):
        return True

    def refuse_effect(self, scene, check, character, effect):
        assert scene.knows(character) and character in scene[CHARACTERS]

    def apply_effect(self, act, check, character, effect):
        act.emit(Bent(character, effect.value), self.audience(act, character))


@pytest.fixture
def duel():
    bench = Bench(Duel(), LUCK)
    bench.player = bench.join("A")
    for seat in (bench.gm, bench.player):
        for colour in ("red", "black", "blue"):
            bench.do(bench.gm, "luck.give_token", recipient=seat, colour=colour, reason="Test")
    bench.do(bench.gm, "duel.begin")
    return bench


def test_each_side_of_an_opposition_takes_its_own_tokens_until_a_blue(duel):
    bent = only(duel.do(duel.player, "luck.play", colour="black"), "duel.bent")
    assert bent == Bent("rival", "bare_failure")
    bent = only(duel.do(duel.gm, "luck.play", colour="blue", character="rival"), "duel.bent")
    assert bent == Bent("rival", "resounding_success")
    assert len(duel.view(duel.gm)["checks"]) == 2


def test_a_hidden_character_is_neither_offered_nor_named(duel):
    assert "ghost" not in repr(duel.view(duel.player))
    assert duel.view(duel.gm)["checks"][-1]["waiting"] == [duel.gm]
    codes = {
        duel.refusal(duel.player, "luck.play", colour="black", character=character)
        for character in ("ghost", "nobody")
    }
    assert codes == {"not_offered"}
    start = len(duel.records)
    duel.do(duel.gm, "luck.play", colour="red", character="ghost")
    public = [body for body in duel.log()[start:] if body.to is None]
    assert public and "ghost" not in repr(public)


@pytest.mark.rule("L12")
def test_a_blue_that_waits_for_a_hidden_characters_dice_does_not_name_her(duel):
    check = only(duel.do(duel.gm, "duel.lurk"), "check_asked").check
    start = len(duel.records)
    assert only(duel.do(duel.gm, "luck.play", colour="blue", check=check), "luck.held")
    public = [body for body in duel.log()[start:] if body.to is None]
    assert public and "ghost" not in repr(public)
    assert "ghost" not in repr(duel.view(duel.player))


@pytest.mark.rule("L10")
def test_a_hidden_character_cannot_be_moved_to_a_scene(duel):
    (offer,) = duel.offers(duel.gm, "move")
    assert [option["value"] for option in offer["fields"][0]["options"]] == ["hero", "rival"]
