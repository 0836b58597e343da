"""Tables as people paste them."""

# ruff: noqa: E501

import random

import pytest

from tablee.games import Refusal
from tablee.games.features.tables.reading import read_table

D6 = ("d6", [(1, 3, "Wolves"), (4, 5, "A pedlar, lost"), (6, 6, "2 ogres")])


def read(text):
    table = read_table(text)
    return table.die.removeprefix("1"), [(row.low, row.high, row.text) for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Wolves\n4-5 A pedlar, lost\n6 2 ogres",
        "On the road\n\nd6 Encounter\n1–3. Wolves\n4—5) A pedlar,\nlost\n6: 2 ogres\n\nRoll daily.",
        "Rencontres (1D6)\r\n1 à 3 – Wolves\r\n4 to 5 : A pedlar, lost\r\n6\xa02 ogres\r\n",
        "1-3\nWolves\n\n4-5\nA pedlar, lost\n\n6\n2 ogres",
        "\ufeffd6\tResult\n1-3\tWolves\n4-5\tA pedlar, lost\n6\t2 ogres\n\t\n",
        "sep=;\nThe road;\n;\nDé;Résultat\n01-03;Wolves\n04-05;A pedlar, lost\n06;2 ogres",
        '"Roll","Result"\n"1-3","Wolves"\n"4-5","A pedlar, lost"\n"6.0","2\nogres"',
        "1-3, Wolves\n4-5, A pedlar, lost\n6, 2 ogres",
        "| d6 | Result |\n|:--|--|\n| **1-3** | Wolves |\n| 4-5 | A pedlar, lost |\n| 6 | 2 ogres |",
        ";Result;Roll\n;2 ogres;6\n;Wolves;1-3\n;A pedlar, lost;4-5",
        "From\tTo\tResult\n1\t3\tWolves\n4\t5\tA pedlar, lost\n6\t6\t2 ogres",
        "d6\tResult\td6\tResult\n1-3\tWolves\t6\t2 ogres\n4-5\tA pedlar, lost",
        "d6\n3 or less Wolves\n4-5 A pedlar, lost\n6+ 2 ogres",
        "d6\n3 ou - Wolves\n4-5 A pedlar, lost\n6 et + 2 ogres",
        "De 1 à 3 : Wolves\nde 4 à 5 : A pedlar, lost\n6 : 2 ogres",
        "Result;Poids\nWolves;3\nNever;0\nA pedlar, lost;2\n2 ogres;1\nTotal;6",
        "Weight Result\n3 Wolves\n2 A pedlar, lost\n1 2 ogres",
        "3x Wolves\n2× A pedlar, lost\n1x 2 ogres",
    ],
)
def test_every_usual_form_gives_the_same_table(text):
    assert read(text) == D6


@pytest.mark.parametrize(
    ("text", "die", "ends"),
    [
        ("01–05 a\n06–95 b\n96-00 c", "d100", [(1, 5), (6, 95), (96, 100)]),
        ("d%\n01-99 a\n00 b", "d%", [(1, 99), (100, 100)]),
        ("d100\n00-49 a\n50-99 b", "d100-1", [(0, 49), (50, 99)]),
        ("1-8 a\n9-0 b", "d10", [(1, 8), (9, 10)]),
        ("11-26 a\n31-66 b", "d66", [(11, 26), (31, 66)]),
        ("1-26 a\n27-66 b", "d066", [(1, 26), (27, 66)]),
        ("2-6 a\n7-9 b\n10-12 c", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("2d6\n6- a\n7-9 b\n10+ c", "2d6", [(2, 6), (7, 9), (10, 12)]),
        ("d8 + d12\n2-10 a\n11-20 b", "d8+d12", [(2, 10), (11, 20)]),
        ("d6\n1-6 a", "d6", [(1, 6)]),
        ("1-3—a\n4 X marks the spot", "d4", [(1, 3), (4, 4)]),
        ("30% a\n70% b", "d100", [(1, 30), (31, 100)]),
        ("d3 Names\nAda\n1d6 rats\nCyr", "d3", [(1, 1), (2, 2), (3, 3)]),
        ("Loot\n- 2 gems\n- 5 coins", "d2", [(1, 1), (2, 2)]),
        ("1;10;gold\n2;50;gold\n3;90;gold", "d3", [(1, 1), (2, 2), (3, 3)]),
        ('1\t"Halt!" he says\n2\t"Go', "d2", [(1, 1), (2, 2)]),
        ("|1|[[Inn|a bed]]|\n|2|b|", "d2", [(1, 1), (2, 2)]),
    ],
)
def test_the_die_is_named_or_follows_from_the_rows(text, die, ends):
    found, rows = read(text)
    assert (found, [row[:2] for row in rows]) == (die, ends)


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        ("", "table_empty", None),
        ("d20,Result", "table_empty", None),
        ("Result,Weight\na,3E+00\nb,1E+00", "table_bad_row", "a,3E+00"),
        ("1-2 a\n5-6 b", "table_gap", "3, 4"),
        ("d8\n1-3 a\n4-6 b", "table_gap", "7, 8"),
        ("d66\n11-25 a\n31-66 b", "table_gap", "26"),
        ("1-3 a\n3-6 b", "table_overlap", 3),
        ("d4\n1-4 a\n5 b", "table_out_of_reach", "5 b"),
        ("2 gems\n5 coins", "table_no_die", 5),
        ("1-3 a\n6-4 b", "table_bad_row", "6-4 b"),
        ("1;a\ntwo;b\n3;c", "table_bad_row", "two b"),
        ("01-mars;a\n4;b\n5;c\n6;d", "table_date", "01-mars"),
        ("01/03/2024\ta\n04/06/2024\tb", "table_date", "01/03/2024 a"),
        ("1-5 a\n6-999999 b", "table_too_large", 10_000),
        ("1 a\n2 " + "b" * 2001, "table_long_row", 2000),
    ],
)
def test_a_mistake_is_named(text, code, named):
    with pytest.raises(Refusal) as refused:
        read_table(text)
    assert refused.value.code == code
    assert named is None or named in refused.value.details.values()


def test_any_text_is_a_table_with_one_row_for_each_total_or_a_refusal():
    rng, tables = random.Random(1), 0
    pieces = [*'01236-–+x%;,|"\t\n\n\n  a.', "00", "d6", "d66", "2d6", "Poids", "1-3", "4-6", "\r"]
    for _ in range(6000):
        try:
            rows = read_table("".join(rng.choices(pieces, k=rng.randrange(16)))).rows
        except Refusal:
            continue
        tables += 1
        assert all(row.low <= row.high for row in rows)
        assert all(a.high < b.low for a, b in zip(rows, rows[1:], strict=False))
    assert tables > 1000
