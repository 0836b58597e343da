"""A player proposes a change to her sheet, and the GM answers."""

import pytest

from tablee.clients.installed import installed_library
from tablee.events.serialize import unpack
from tablee.games import CHARACTERS
from tablee.games.features.proposals import sheet_of
from tablee.games.reports.chronicle import Narrator
from tablee.games.testing import Bench


class Table(Bench):
    """Ana and Bob, each with an example character."""

    def __init__(self, game):
        game = installed_library().games[game]
        super().__init__(game)
        self.ana, self.bob = self.join("Ana"), self.join("Bob")
        for seat, example in zip((self.ana, self.bob), game.sheet_format.examples, strict=False):
            self.do(seat, "take_example", example=example.id)
        self.hers = next(iter(self[CHARACTERS]))

    @property
    def sheet(self):
        return sheet_of(self.scene(self.gm), self.hers)

    def propose(self, was=None, **sheet):
        return self.do(self.ana, "propose_change", sheet=sheet, was=was)

    def change(self, **sheet):
        self.do(self.gm, "change_sheet", character=self.hers, sheet=sheet, reason="Le récit")

    def accept(self):
        """The lines that the whole table reads."""
        start = len(self.records)
        self.do(self.gm, "accept_proposal")
        names = {id_: each.name for id_, each in self[CHARACTERS].items()}
        narrator = Narrator(self.rulebook.texts, "fr", {}, names)
        public = (each for each in self.records[start:] if each.audience is None)
        return [narrator.line(unpack(each.body)).replace("\u00a0", " ") for each in public]


@pytest.mark.parametrize(
    ("game", "field", "change", "line"),
    [
        ("guild", "concept", lambda _: "Reine des marais", "des marais → Reine des marais"),
        ("guild", "items", lambda rows: [*rows, {"name": "Fiole x2"}], "+ Fiole — Usages (2)"),
        ("gold", "mind", lambda _: 3, "Esprit : 1 → 3"),
        ("gold", "marks", lambda _: [{"kind": "wound", "words": "boiteuse"}], "+ boiteuse"),
        ("tarot", "skills", lambda rows: rows[1:], "− Mécanique"),
        ("sagas", "level", lambda _: 2, "Niveau : 1 → 2"),
        ("sagas", "inventory", lambda _: [{"name": "Torche", "count": 3}], "+ Torche — Nombre (3)"),
        ("sagas", "powers", lambda rows: [rows[0] | {"cost": 2}], "Hache · Coût en Actions : 1"),
    ],
)  # fmt: skip
def test_nothing_changes_until_the_gm_accepts_and_the_story_says_what_did(
    game, field, change, line
):
    table = Table(game)
    before = table.sheet
    table.propose(**{field: change(before[field])})
    assert table.sheet == before
    assert [len(table.view(seat)["proposals"]) for seat in (table.gm, table.ana, table.bob)] == [
        1,
        1,
        0,
    ]
    assert any(line in each for each in table.accept())
    assert {name for name in before if table.sheet[name] != before[name]} == {field}
    assert table.replayed() == table.state
    assert table.replayed(table.bob)[CHARACTERS] == table[CHARACTERS]
    table.do(table.gm, "undo")
    assert table.sheet == before
    table.do(table.gm, "decline_proposal")
    assert (table.sheet, table.view(table.ana)["proposals"]) == (before, [])


def test_what_play_changed_meanwhile_is_kept():
    table = Table("sagas")
    table.change(inventory=[{"name": "Flèche", "count": 10}, {"name": "Corde"}])
    table.propose(hp=20, max_hp=20, inventory=[{"name": "Flèche", "count": 20}, {"name": "Luth"}])
    table.do(table.gm, "sagas.harm", targets=[table.hers], amount=5)
    table.do(table.ana, "sagas.write_power", name="Cri")
    table.change(inventory=[{"name": "Clé"}, {"name": "Corde"}, {"name": "Flèche", "count": 7}])
    table.accept()
    assert (table.sheet["hp"], table.sheet["max_hp"]) == (15, 20)
    assert [tuple(each.values()) for each in table.sheet["inventory"]] == [
        *(("Flèche", 17), ("Clé", 1), ("Luth", 1))
    ]
    assert table.sheet["powers"][-1]["name"] == "Cri"


def test_a_form_that_was_opened_earlier_does_not_take_back_a_gift():
    table = Table("guild")
    seen = table.sheet["items"]
    table.do(table.gm, "guild.give_item", character=table.hers, name="Clé")
    table.propose(was={"items": seen}, items=seen[1:])
    table.accept()
    assert [each["name"] for each in table.sheet["items"]] == [
        seen[1]["name"],
        seen[2]["name"],
        "Clé",
    ]


def test_a_proposal_that_would_erase_or_overflow_cannot_be_accepted():
    table = Table("guild")
    table.propose(concept="Reine des marais")
    table.change(concept="Fantôme")
    assert table.refusal(table.gm, "accept_proposal") == "sheet_moved"
    table.propose(items=[*table.sheet["items"], *[{"name": "Dague"}] * 3])
    table.do(table.gm, "guild.give_item", character=table.hers, name="Clé")
    assert table.refusal(table.gm, "accept_proposal") == "wrong_count"


def test_the_gm_cannot_accept_what_she_has_not_seen():
    table = Table("sagas")
    table.propose(level=2)
    (seen,) = table.offers(table.gm, "accept_proposal")
    table.propose(level=20)
    assert table.refusal(table.gm, "accept_proposal", **seen["args"]) == "stale"


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ({"level": 1}, "sheet_unchanged"),
        ({"level": 0}, "out_of_range"),
        ({"mana": 3}, "unknown_argument"),
        ({"powers": [{"name": "Feu", "damage": "beaucoup"}]}, "bad_damage"),
    ],
)
def test_a_mistake_is_refused_to_the_player_and_not_to_the_gm(sheet, code):
    table = Table("sagas")
    assert table.refusal(table.ana, "propose_change", sheet=sheet) == code
    aim = {"character": table.hers, "sheet": {"level": 3}}
    assert table.refusal(table.bob, "propose_change", **aim) == "not_offered"
