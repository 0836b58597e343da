"""The odds in an offer are those of the dice that it goes on to roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from support.guild import YES_AND, Party


def offered_odds(party, command, *ticked):
    (offer,) = party.offers(party.up, command)
    row = list(product(*offer["odds"]["by"].values())).index(ticked)
    return {outcome: Fraction(*chance) for outcome, chance in offer["odds"]["table"][row].items()}


def thrown_odds(party, command, **claims):
    outcomes = Counter()
    for faces in product(range(1, 7), repeat=2):
        party.do(party.up, command, faces=faces, **claims)
        outcomes[party.outcome] += Fraction(1, 36)
        party.do("GM", "undo")
    return outcomes


@pytest.mark.rule("G6")
@pytest.mark.parametrize(("concept", "items"), list(product((False, True), (0, 1))))
@pytest.mark.parametrize("group", [False, True])
def test_a_roll_shows_its_exact_odds_for_each_claim(concept, items, group):
    party = Party()
    party.play(YES_AND, boost_next=True)
    party.do("GM", "guild.ask", modifier=1, group=group)
    claimed = [party.item("B", "Corde").id][:items]
    thrown = thrown_odds(party, "guild.roll", concept=concept, items=claimed)
    assert Counter(offered_odds(party, "guild.roll", concept, items)) == thrown


@pytest.mark.rule("G20")
@pytest.mark.parametrize("suits", [False, True])
def test_an_animal_shows_its_own_odds(suits):
    party = Party(kits={"A": ("Corde", "Épée", ("Furet", "animal"))})
    thrown = thrown_odds(party, "guild.send_animal", suits=suits)
    assert Counter(offered_odds(party, "guild.send_animal", suits)) == thrown
