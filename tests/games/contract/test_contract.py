"""Rules that the core has never heard of, written against `tablee.games` alone."""

from collections import Counter
from operator import attrgetter

import pytest
from attrs import frozen

from support.guild import NO, NO_AND, YES, YES_AND, YES_BUT, Party, only, types
from tablee.clients.installed import installed_die_sizes
from tablee.events.audit.log import Auditor
from tablee.events.pieces import piece_commitment
from tablee.games import (
    CHARACTERS,
    CHECKS,
    GM,
    GM_AND_PLAYERS,
    GM_ONLY,
    PILES,
    PLAYERS,
    TABLE,
    CharacterAdded,
    Choice,
    Commands,
    Effect,
    Event,
    Form,
    Game,
    Number,
    Piece,
    Projection,
    Rules,
    Text,
    ask,
    draw,
    join_order,
    open_whole,
    seal,
    start_turn,
)
from tablee.games.testing import Bench
from tablee.projections.visibility import as_seen_by


@frozen
class CharmsCounted(Event):
    TYPE = "charms.counted"
    seat: str
    count: int


CHARMS = Projection("charms", dict[str, int])
CHARMS.on(CharmsCounted)(lambda charms, event: charms | {event.seat: event.count})

charm_commands = Commands()


@charm_commands.add("charms.take", GM_AND_PLAYERS, "table", Form())
def take_charms(act):
    act.emit(CharmsCounted(act.seat.id, 2))


def charm_forms(scene):
    for check in scene[CHECKS].values():
        if check.open and scene[CHARMS].get(scene.seat.id):
            yield Form([Choice("effect", list(Effect))], {"check": check.id}, stakes={})


@charm_commands.add("charms.play", GM_AND_PLAYERS, "play", charm_forms)
def play_charm(act, check, effect):
    target = act[CHECKS][check], act[CHECKS][check].characters[0], Effect(effect)
    if refusal := act.game.refuse_effect(act, *target):
        raise refusal
    act.emit(CharmsCounted(act.seat.id, act[CHARMS][act.seat.id] - 1))
    act.game.apply_effect(act, *target)


class Charms(Rules):
    """An add-on that knows no game: each charm buys any effect on an open check."""

    name = "charms"
    events = (CharmsCounted,)
    projections = (CHARMS,)
    commands = tuple(charm_commands)

    def might_answer(self, scene, check):
        return [seat for seat, count in scene[CHARMS].items() if count]


def charmed(faces, players="ABC", **claims):
    party = Party(players, Charms())
    party.do("GM", "charms.take")
    party.roll(faces, **claims)
    return party


@pytest.mark.parametrize(
    ("effect", "first", "second", "outcome"),
    [
        (Effect.REDRAW_KEEP_BETTER, NO, YES, "yes"),
        (Effect.REDRAW_KEEP_BETTER, YES_BUT, NO_AND, "yes_but"),
        (Effect.REDRAW_KEEP_BETTER, (6, 1), (1, 6), "yes_but"),
        (Effect.REDRAW_KEEP_WORSE, YES, NO, "no"),
        (Effect.REDRAW_KEEP_WORSE, YES_BUT, YES_AND, "yes_but"),
        (Effect.BARE_SUCCESS, NO_AND, (), "yes_but"),
        (Effect.BARE_FAILURE, YES_AND, (), "no"),
        (Effect.NO_CRITICAL, YES_AND, (), "yes"),
        (Effect.RESOUNDING_SUCCESS, NO_AND, (), "yes_and"),
        (Effect.CRITICAL_FAILURE, YES_AND, (), "no_and"),
    ],
)
def test_each_effect_has_its_meaning_on_a_guild_check(effect, first, second, outcome):
    party = charmed(first)
    party.do("GM", "charms.play", effect=effect, faces=second)
    assert only(party.do("GM", "settle"), "guild.settled").outcome == outcome
    assert [body.event.dice for body in party.log() if body.sides] == [
        faces for faces in (first, second) if faces
    ]
    assert party.replayed() == party.state


@pytest.mark.parametrize(
    ("effect", "faces"),
    [
        (Effect.REDRAW_KEEP_BETTER, YES_AND),
        (Effect.REDRAW_KEEP_WORSE, NO_AND),
        (Effect.BARE_SUCCESS, YES_BUT),
        (Effect.BARE_SUCCESS, YES),
        (Effect.BARE_FAILURE, NO_AND),
        (Effect.NO_CRITICAL, YES),
        (Effect.RESOUNDING_SUCCESS, YES_AND),
        (Effect.CRITICAL_FAILURE, NO_AND),
    ],
)
def test_an_effect_that_could_change_nothing_is_refused_and_costs_nothing(effect, faces):
    party = charmed(faces)
    assert party.refusal("GM", "charms.play", effect=effect, faces=[]) == "no_effect"
    assert party[CHARMS] == {party.gm: 2}


def test_a_redraw_keeps_the_bonus_and_the_help():
    party = charmed(NO, concept=True)
    party.help("B")
    party.do("GM", "charms.play", effect=Effect.REDRAW_KEEP_BETTER, faces=(3, 3))
    assert party.outcome == "yes"


def test_help_does_not_lift_a_critical_failure():
    party = charmed(YES)
    party.do("GM", "charms.play", effect=Effect.CRITICAL_FAILURE)
    assert party.refusal("B", "guild.help", how="Quand même") == "outcome_fixed"


def test_an_add_on_keeps_open_a_check_that_the_game_would_settle():
    party = charmed(YES_AND, "A")
    assert party.waiting == ["GM"]
    assert "check_settled" in types(party.do("GM", "pass"))


def test_a_new_outcome_asks_again_those_who_passed():
    party = charmed(YES)
    party.do("B", "pass")
    party.do("GM", "charms.play", effect=Effect.BARE_FAILURE)
    assert party.waiting == ["GM", "B", "C"]


def test_the_last_answer_settles_the_check_with_its_effects_applied_once():
    party = Party("A", Charms())
    party.do("GM", "charms.take")
    party.start_trial(difficulty=5)
    party.roll(NO)
    party.do("GM", "charms.play", effect=Effect.RESOUNDING_SUCCESS)
    assert party.trial.difficulty == 5
    party.do("GM", "charms.play", effect=Effect.NO_CRITICAL)
    assert (party.is_open, party.trial.difficulty) == (False, 4)


@frozen
class Dealt(Event):
    TYPE = "spies.dealt"
    seat: str
    pieces: tuple[Piece, ...]


@frozen
class Plotted(Event):
    TYPE = "spies.plotted"
    plot: str | None = None


HANDS = Projection("spies.hands", dict[str, tuple[Piece, ...]])
HANDS.on(Dealt)(lambda hands, event: hands | {event.seat: hands.get(event.seat, ()) + event.pieces})

DECK = [f"card-{number:02}" for number in range(20)] + ["card-joker"] * 2

spy_commands = Commands()


@spy_commands.add("spies.shuffle", GM_ONLY, "table", Form())
def shuffle(act):
    seal(act, "deck", DECK)


@spy_commands.add("spies.draw", PLAYERS, "play", Form([Number("count", 1, 22)], stakes={}))
def draw_cards(act, count):
    act.emit(Dealt(act.seat.id, draw(act, "deck", count)), (act.seat.id,))


@spy_commands.add("spies.show", GM_ONLY, "table", Form())
def show_deck(act):
    open_whole(act, act[PILES]["deck"].sealing)


@spy_commands.add("spies.plot", PLAYERS, "play", Form([Text("plot")]))
def plot_(act, plot):
    act.emit(Plotted())
    act.emit(Plotted(plot), (act.seat.id, GM))


@spy_commands.add("spies.lurk", GM_ONLY, "table", Form([Text("name")]))
def lurk(act, name):
    character = act.new_id("mole")
    act.emit(CharacterAdded(character, name), (GM,))
    join_order(act, character)
    start_turn(act, character)
    ask(act, character)


class Spies(Game):
    """A game of secrets: hands of cards, plots, and characters that only the GM knows of."""

    name = "spies"
    events = (Dealt, Plotted)
    projections = (HANDS,)
    commands = tuple(spy_commands)

    def sections(self, scene):
        return {"hand": [piece.value for piece in scene[HANDS].get(scene.seat.id, ())]}

    def audience(self, scene, character):
        return (GM,) if scene[CHARACTERS][character].seat is None else None


def spies(seed=0):
    bench = Bench(Spies(), seed=seed)
    seats = bench.join("A"), bench.join("B")
    bench.do(bench.gm, "spies.shuffle")
    return bench, *seats


def all_told_to(bench, seat):
    records = [as_seen_by(bench[TABLE].seats[seat], record) for record in bench.records]
    return repr([record.to_wire() for record in records]) + repr(bench.view(seat))


def test_every_piece_is_drawn_once_and_matches_what_was_sealed():
    bench, a, b = spies()
    for seat, count in ((a, 5), (b, 1), (a, 7), (b, 9)):
        bench.do(seat, "spies.draw", count=count)
    held = sorted(bench[HANDS][a] + bench[HANDS][b], key=attrgetter("position"))
    sealed = only([body.event for body in bench.log()], "pile_sealed")

    assert Counter(piece.value for piece in held) == Counter(DECK)
    assert bench[PILES]["deck"].remaining == ()
    assert tuple(map(piece_commitment, held)) == sealed.commitments
    assert len(set(sealed.commitments)) == len(DECK)
    assert only(bench.do(bench.gm, "spies.show"), "pile_opened").pieces == tuple(held)
    auditor = Auditor(installed_die_sizes(), whole=True)
    assert len([record for record in bench.records if auditor.check(record)]) == 4


def test_only_the_drawer_sees_a_piece_and_nobody_the_rest():
    bench, a, b = spies()
    (piece,) = only(bench.do(a, "spies.draw", count=1), "spies.dealt").pieces
    assert bench.view(a)["hand"] == [piece.value]
    # The sealing lists every card once, in no order but the alphabet's.
    listed = only([body.event for body in bench.log()], "pile_sealed").among
    assert list(listed) == sorted(set(DECK))
    assert {card for card in DECK if all_told_to(bench, a).count(card) > 1} == {piece.value}
    assert {all_told_to(bench, seat).count(card) for card in DECK for seat in (b, bench.gm)} == {1}


def test_two_campaigns_shuffle_and_draw_independently():
    def first_draw(seed, faces):
        bench, a, _ = spies(seed)
        positions = only(bench.do(a, "spies.draw", count=6, faces=faces), "pile_drawn").positions
        return positions, tuple(bench.view(a)["hand"])

    assert len({first_draw(seed, None)[0] for seed in range(8)}) == 8
    assert len({first_draw(seed, [1] * 6)[1] for seed in range(8)}) == 8


def test_an_undone_draw_does_not_put_a_seen_position_back():
    bench, a, _ = spies()
    (seen,) = only(bench.do(a, "spies.draw", count=1), "pile_drawn").positions
    bench.do(bench.gm, "undo")
    assert bench.view(a)["hand"] == []
    assert seen not in bench[PILES]["deck"].remaining


def test_a_secret_argument_stays_out_of_other_seats_records():
    bench, a, b = spies()
    bench.do(a, "spies.plot", plot="poison")
    assert "spies.plotted" in all_told_to(bench, b)
    assert "poison" not in all_told_to(bench, b)
    assert "poison" in all_told_to(bench, bench.gm)
    *_, caused = [body for body in bench.log() if body.cause]
    assert (caused.cause.args, caused.to) == ({"plot": "poison"}, (a,))


def test_a_hidden_character_stays_out_of_views_and_its_name_out_of_records():
    bench, a, _ = spies()
    mole = only(bench.do(bench.gm, "spies.lurk", name="Taupe"), "character_added").character
    known = bench.view(bench.gm)
    assert known["turns"]["active"] == known["checks"][0]["characters"] == [mole]
    assert mole not in repr(bench.view(a))

    bench.do(bench.gm, "change_character", name="Taupe grise")
    bench.do(bench.gm, "retire_character")
    assert "Taupe" not in all_told_to(bench, a)


def test_an_add_on_cannot_take_the_name_of_a_command():
    class Twin(Rules):
        name = "twin"
        commands = Spies.commands

    with pytest.raises(ValueError, match="share a name"):
        Bench(Spies(), Twin())
