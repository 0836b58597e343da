"""Every numbered rule has a test that names it."""

import re
from pathlib import Path

LAST_RULE = {"C": 5, "G": 24, "P": 7, "S": 10, "L": 15, "T": 3}
"""By its letter, how far each set of rules is numbered. A new game adds its own."""

RULES = {f"{letter}{number + 1}" for letter, last in LAST_RULE.items() for number in range(last)}

# The sources are read, rather than the collected tests, so that this holds when run alone.
MARK = re.compile(r'^(?:@|pytestmark = )pytest\.mark\.rule\("(\w+)"\)', re.MULTILINE)


def test_every_rule_has_a_marked_test_and_every_mark_names_a_rule():
    files = Path(__file__).parents[2].rglob("test_*.py")
    assert {rule for file in files for rule in MARK.findall(file.read_text("utf-8"))} == RULES
