"""Holds what clients make of changes against the sections that they stand for."""

import subprocess
from pathlib import Path

from tablee.clients.shared.changes import ReceivedSections
from tablee.events.serialize import pack, unpack


class Follower:
    """A connection that takes changes, with the Python client's code and later the page's."""

    def __init__(self):
        self.messages, self.expected, self._sections = [], [], ReceivedSections()

    def take(self, message, expected):
        """A test marks with `first` the message that begins a later connection."""
        given = unpack(message)
        sections = self._sections.take(given, is_first="first" in given)
        # Packed, so that the order of maps counts too, and 1 is not True.
        assert {n: pack(v) for n, v in sections.items()} == {
            n: pack(v) for n, v in expected.items()
        }
        self.messages.append(message)
        self.expected.append(expected)
        # A caller may alter what it is given.
        for section in sections.values():
            if isinstance(section, list | dict):
                section.clear()


def check_in_the_page(followers):
    script = Path(__file__).with_suffix(".mjs")
    given = pack([each.messages for each in followers])
    ran = subprocess.run(["node", script], input=given, capture_output=True)
    assert not ran.returncode, ran.stderr.decode()
    for follower, found in zip(followers, unpack(ran.stdout), strict=True):
        assert list(map(unpack, found)) == follower.expected
