"""Under test, a `@value` cannot be changed, so any code that changes one fails its tests."""

import subprocess
import sys

import pytest
from attrs.exceptions import FrozenInstanceError

from support.process import ServerProcess
from tablee.events.record import Record

ASSIGN = "from tablee.events.record import Record; Record(1, 0, *[b''] * 5).seq = 2"


def test_a_record_is_frozen():
    record = Record(1, 0, b"", b"", b"", b"", b"")
    with pytest.raises(FrozenInstanceError):
        record.seq = 2


def test_it_is_frozen_in_the_environment_of_a_server_process(tmp_path):
    environment = ServerProcess(tmp_path).environment
    ended = subprocess.run(
        [sys.executable, "-c", ASSIGN], env=environment, capture_output=True, text=True
    )
    assert "FrozenInstanceError" in ended.stderr
