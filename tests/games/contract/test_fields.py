"""Fields and forms take what they describe, and say why they refuse the rest."""

import attrs
import pytest

from tablee.games import Choice, Choices, Flag, Form, Number, Odds, Order, Refusal, Rows, Text
from tablee.games.contract.forms import choose
from tablee.games.engine.rulebook import explain

ROWS = Rows("x", (Text("name"), Flag("worn")), 1, 2)


def code_of(attempt, *args):
    with pytest.raises(Refusal) as refused:
        attempt(*args)
    return refused.value.code


@pytest.mark.parametrize(
    ("field", "given", "read"),
    [
        (Text("x", 4), "  Œufs\n", "Œufs"),
        (Text("x"), "a\u00a0b 👩\u200d🚀", "a\u00a0b 👩\u200d🚀"),
        (Text("x", lines=True), "a\nb", "a\nb"),
        (Text("x", optional=True), None, ""),
        (Text("x", optional=True, default="avant"), "", ""),
        (Number("x", -1, 1), -1, -1),
        (Number("x", 0, 5, default=3), 0, 0),
        (Number("x", 0, 5, default=0), None, 0),
        (Number("x", 0, 5, optional=True), None, None),
        (Flag("x"), None, False),
        (Flag("x", default=True), False, False),
        (Choice("x", "ab"), "b", "b"),
        (Choice("x", "ab", other=True), " autre ", "autre"),
        (Choices("x", "abc"), ["c", "a", "c"], ("c", "a")),
        (Choices("x", "abc", default=["a"]), [], ()),
        (Order("x", "abc"), None, ("a", "b", "c")),
        (Order("x", "abc"), ["c", "a", "b"], ("c", "a", "b")),
        (ROWS, [{"name": "Cape"}], ({"name": "Cape", "worn": False},)),
    ],
)
def test_a_field_reads_a_good_value(field, given, read):
    assert field.read({"x": given}) == read


@pytest.mark.parametrize(
    ("field", "given", "code"),
    [
        (Text("x"), None, "missing_argument"),
        (Text("x"), " \u00a0", "missing_argument"),
        (Text("x"), b"octets", "bad_argument"),
        (Text("x", 3), "Œufs", "too_long"),
        (Text("x", max_words=1), "a b", "too_many_words"),
        (Text("x"), "a\nb", "bad_character"),
        (Text("x"), "a\0b", "bad_character"),
        (Text("x", lines=True), "a\ud800", "bad_character"),
        (Number("x", 0, 5), 6, "out_of_range"),
        (Number("x", 0, 5), -1, "out_of_range"),
        *((Number("x", 0, 5), value, "bad_argument") for value in (True, 1.0, "1")),
        *((Flag("x"), value, "bad_argument") for value in (1, "false")),
        (Choice("x", "ab"), "c", "not_a_choice"),
        (Choice("x", "ab"), ["a"], "bad_argument"),
        (Choice("x", "ab", other=True), "", "missing_argument"),
        (Choices("x", "ab"), "ab", "bad_argument"),
        (Choices("x", "ab"), [["a"]], "bad_argument"),
        (Choices("x", "ab", 2), ["a", "a"], "wrong_count"),
        (Choices("x", "ab", 0, 1), ["a", "b"], "wrong_count"),
        (Order("x", "abc"), ["a", "b", "b"], "wrong_count"),
        (Order("x", "ab"), ["a", "z"], "not_a_choice"),
        (ROWS, [], "wrong_count"),
        (ROWS, [{"name": "Cape"}] * 3, "wrong_count"),
        (ROWS, ["Cape"], "bad_argument"),
        (ROWS, [{"worn": True}], "missing_argument"),
    ],
)
def test_a_field_refuses_a_bad_one(field, given, code):
    assert code_of(field.read, {"x": given}) == code


def test_a_form_needs_its_aim_and_drops_no_claim_in_silence():
    form = Form([Flag("concept")], {"turn": 4})
    assert form.read({"turn": 4, "items": []}) == {"turn": 4, "concept": False}
    assert code_of(form.read, {}) == "missing_argument"
    assert code_of(form.read, {"turn": 4, "items": ["i1"]}) == "unknown_argument"


def test_a_past_moment_is_stale_and_another_subject_is_not_offered():
    forms = [Form(aim={"turn": 4, "character": each}) for each in ("c1", "c2")]
    assert choose(forms, {"turn": 4, "character": "c2"}) is forms[1]
    assert code_of(choose, forms, {"turn": 3, "character": "c1"}, ["turn"]) == "stale"
    assert code_of(choose, forms, {"turn": 4, "character": "c3"}, ["turn"]) == "not_offered"


def test_a_refusal_names_its_field_in_the_readers_language():
    refusal = Refusal("too_long", field="name", most=60)
    assert explain(refusal, "fr") == "« Nom » : 60 caractères au plus."
    assert explain(refusal, "en") == "“Name”: 60 characters at most."


@pytest.mark.parametrize(
    ("made", "keep"),
    [
        (Choice("x", "ab"), Choice.kept_description),
        (Form(subject="x"), lambda form: form.kept_offers().setdefault("fr", [])),
        (Odds({}, lambda: {"success": 1}), Odds.packed),
    ],
)
def test_what_views_keep_of_a_value_is_none_of_its_fields(made, keep):
    assert keep(made) is keep(made)
    again = type(made)(**attrs.asdict(made))
    assert again == made
    assert keep(again) is not keep(made)
